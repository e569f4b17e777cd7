"""Between an event's matches and the pairing engine: who stands where before a round."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from decimal import Decimal

from judgedesk._core import limits
from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Problem, RefusedError
from judgedesk._core.ranking import Merit
from judgedesk._games.swiss.apart import kept_apart, yielded_text
from judgedesk._games.swiss.citations import Citations
from judgedesk._games.swiss.pair_downs import pair_downs
from judgedesk._games.swiss.pairing import Entrant, Outlook, Round, Unpairable, pair_round
from judgedesk._games.swiss.record import PLAYOFF, Match, Record, entries_of, is_swiss, wishes_of
from judgedesk._games.swiss.rules import Rules
from judgedesk._games.swiss.scoring import Totals, ledger_of, totals_in

MOST_PLAYERS = 500_000

_NOTHING: Totals = (Decimal(0), 0)
_NOBODY: frozenset[str] = frozenset()
_GROUPS_NAMED = 6


def last_round(record: Record) -> int:
    return max(filter(is_swiss, {match.round for match in record}), default=0)


class Field:
    """The given players as they stand before a round. Those who are `sitting` it out come back after it."""

    def __init__(
        self, record: Record, rules: Rules, players: Iterable[str], number: int, sitting: Collection[str] = ()
    ) -> None:
        self.number, self.cites = number, rules.cites
        played = [match for match in record if PLAYOFF < match.round < number]
        totals = totals_in(played, rules)
        self.totals = {player: totals.get(player, _NOTHING) for player in players}
        self._merits: Mapping[str, Merit] = self.totals
        if rules.has_own_tie_breaks():
            from judgedesk._games.swiss.tie_breaks import TieBreaks  # most draws start sooner without

            ledger = ledger_of(played, rules)
            entered = {player: ledger.get(player, []) for player in (*ledger, *self.totals)}
            barred = entries_of(record).unranked.union(
                *(each.expelled for each in record if each.round < number)
            )
            self._merits = TieBreaks(entered, rules.tie_breaks, barred).merits
        # The engine counts in whole numbers from 0, and only the gaps between totals matter to it.
        distinct = {points for points, _ in self.totals.values()}
        lowest = min(distinct, default=0)
        scale = 1 if all(points == int(points) for points in distinct) else 10**limits.DECIMALS
        whole = {points: int((points - lowest) * scale) for points in distinct}
        self.scale = scale
        self.points = {count: points for points, count in whole.items()}
        # To the engine, a teammate is one more player whom one may not meet, so its proof holds as it is.
        self.teammates = entries_of(record).teammates()
        self.apart = kept_apart(wishes_of(record), rules, number)
        downs = pair_downs(ledger_of(played, rules)) if rules.spread_pair_downs else {}
        met = defaultdict(set, {player: set(mates) for player, mates in self.teammates.items()})
        byes: dict[str, int] = defaultdict(int)
        for match in played:
            if match.player_b:
                met[match.player_a].add(match.player_b)
                met[match.player_b].add(match.player_a)
            else:  # Reading: a stated bye uses up a player's turn only if it paid as much as the draw's
                byes[match.player_a] += match.stated is None or match.stated >= rules.bye
        self.entrants = [
            Entrant(
                name, whole[points], byes[name], met[name], self.apart.get(name, _NOBODY), downs.get(name, 0)
            )
            for name, (points, _) in self.totals.items()
        ]
        for match in (*record, *wishes_of(record).byes) if sitting else ():
            if match.round == number and match.stated is not None:
                byes[match.player_a] += match.stated >= rules.bye
        self.entrants += (Entrant(name, 0, byes[name], met[name], sits_out=True) for name in sorted(sitting))

    def draw(self, seed: int, rounds_after: int, pair: Callable[..., Round] = pair_round) -> Round:
        """Tables are numbered from the top of the standings."""
        try:
            drawn = pair(self.entrants, seed=seed, rounds_after=rounds_after)
        except Unpairable as blocked:
            raise RefusedError(
                _who_blocks(blocked, self.number, self.cites, in_teams=bool(self.teammates))
            ) from None
        return drawn._replace(pairs=self.by_standing(drawn.pairs))

    def by_standing(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
        totals = self._merits
        ordered = [(a, b) if totals[a] >= totals[b] else (b, a) for a, b in pairs]
        return sorted(ordered, key=lambda pair: totals[pair[0]] + totals[pair[1]], reverse=True)


def matches_of(drawn: Round, number: int) -> list[Match]:
    return [
        *(Match(number, *pair) for pair in drawn.pairs),
        *([Match(number, drawn.bye)] if drawn.bye else []),
    ]


def draw_warnings(drawn: Round, field: Field, planned: int) -> list[Problem]:
    found = outlook_warnings(drawn.outlook, planned, field.cites)
    if field.apart and drawn.outlook is Outlook.IMPOSSIBLE:
        found = [found[0]._replace(fix=Msg("Plan fewer rounds, or let those who are kept apart meet."))]
    if drawn.yielded:
        found.append(Problem("not_kept_apart", yielded_text(drawn.yielded), clause=field.cites.pairing))
    return found


def outlook_warnings(outlook: Outlook, planned: int, cites: Citations) -> list[Problem]:
    if outlook is Outlook.IMPOSSIBLE:
        cause = Msg(
            "This round is legal, but this field cannot play {count} round without a rematch or a"
            " second bye.",
            "This round is legal, but this field cannot play all {count} rounds without a rematch"
            " or a second bye.",
            count=planned,
        )
        return [Problem("plan_impossible", cause, Msg("Plan fewer rounds."), cites.pairing)]
    if outlook is Outlook.UNKNOWN:
        cause = Msg(
            "The search ran out of its budget before settling whether {count} round stays possible.",
            "The search ran out of its budget before settling whether all {count} rounds stay possible.",
            count=planned,
        )
        return [
            Problem(
                "plan_unknown",
                cause,
                Msg("The round is legal; plan fewer rounds to be sure of the rest."),
                cites.pairing,
            )
        ]
    return []


def _who_blocks(blocked: Unpairable, number: int, cites: Citations, *, in_teams: bool) -> Problem:
    alone = sorted(group[0] for group in blocked.groups if len(group) == 1)
    circles = sorted(sorted(group) for group in blocked.groups if len(group) > 1)
    reasons = [
        Msg("{players}: an odd number, with no new opponent outside their group.", players=group)
        for group in circles[:_GROUPS_NAMED]
    ]
    if alone:
        reasons.insert(0, Msg("{players}: no new opponent is left.", players=alone))
    if blocked.opponents:
        reasons.append(
            Msg("The only exceptions are {players}, too few to go round.", players=sorted(blocked.opponents))
        )
    verdict = (
        Msg("Round {round} cannot be paired without a rematch or a match between teammates.", round=number)
        if in_teams
        else Msg("Round {round} cannot be paired without a rematch.", round=number)
    )
    cause = Joined(" ", verdict, *reasons)
    return Problem("no_legal_round", cause, Msg("End the event here, or change who plays."), cites.pairing)
