"""Giving each of a sheet's knockout matches its round, from its words or else from who plays."""

from collections import Counter
from collections.abc import Mapping

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._games.swiss.cut.bracket import Bracket
from judgedesk._games.swiss.cut.checks import cut_faults
from judgedesk._games.swiss.cut.seeding import in_bracket_order
from judgedesk._games.swiss.cut.stages import PLAYERS, ROUND_OF
from judgedesk._games.swiss.record import FINAL, SEMIFINAL, THIRD, Entered, Match, is_swiss
from judgedesk._games.swiss.rules import Rules
from judgedesk._games.swiss.sheet.stages import UNNAMED, Sign
from judgedesk._games.swiss.sheet.witness import Origin
from judgedesk._games.swiss.standings import Ranking

Read = tuple[list[Match], list[Origin]]


def with_rounds(
    read: Read, signs: Mapping[int, Sign], rules: Rules, faults: list[Problem], warnings: list[Problem]
) -> Read:
    """`signs` are by the match's place in the list. A match whose round cannot be told is left out."""
    matches, origins = read
    swiss = {match.round for at, match in enumerate(matches) if at not in signs}
    # “Top 8” beside a Swiss match may only say that its winner has qualified.
    doubted = [at for at, sign in signs.items() if sign.is_remark and sign.number in swiss]
    turns = Counter((sign.named, each) for at, sign in signs.items() for each in matches[at].players())
    # Likewise “Top 8” may head the whole knockout, and then someone plays twice under it.
    whole = {sign.named for sign in signs.values() if sign.is_size} & {
        key[0] for key in turns if turns[key] > 1
    }
    rounds = {
        at: sign.named
        for at, sign in signs.items()
        if sign.named and sign.named not in whole and at not in doubted
    }
    if unnamed := [at for at in signs if at not in rounds and at not in doubted]:
        order = sorted((at for at in signs if at not in doubted), key=lambda at: signs[at].number or 0)
        in_rows = all(signs[at].number for at in order)
        told = _by_who_plays({at: matches[at] for at in (order if in_rows else sorted(order))})
        if told and told.items() >= rounds.items():
            rounds = told
            cause = Msg(
                "The knockout's rounds are not named, so they are told by who plays: a top {size}.",
                size=PLAYERS[min(told.values())],
            )
            place = signs[unnamed[0]].place
            warnings.append(Problem("knockout_inferred", cause, UNNAMED.fix, rules.cites.top_cut, place))
    faults += [UNNAMED.at(sign.place) for at, sign in signs.items() if at not in rounds]
    kept = [at for at in range(len(matches)) if at in rounds or at not in signs]
    return (
        [matches[at]._replace(round=rounds[at]) if at in rounds else matches[at] for at in kept],
        [origins[at] for at in kept],
    )


def _by_who_plays(matches: Mapping[int, Match]) -> dict[int, int]:
    """Each match is a round further on than its players' last. Empty unless the first round is whole."""
    size = len({player for match in matches.values() for player in match.players()})
    ladder = [number for number, players in PLAYERS.items() if players <= size and size in ROUND_OF]
    played: Counter[str] = Counter()
    beaten: set[str] = set()
    rounds = {}
    for at, match in matches.items():
        depths = {played[each] for each in match.players()}
        if len(depths) > 1 or not match.player_b or (depth := depths.pop()) >= len(ladder):
            return {}
        rounds[at] = THIRD if ladder[depth] == FINAL and match.player_a in beaten else ladder[depth]
        played.update(match.players())
        if ladder[depth] == SEMIFINAL:
            beaten.add(match.opponent(match.winner()))
    return rounds


def without_misplaced(read: Read, rules: Rules, faults: list[Problem]) -> Read:
    """Leaving a match out may leave a later one without its players, so this repeats."""
    matches, origins = read
    entered = {player for match in matches if is_swiss(match.round) for player in match.players()}
    while found := dict(cut_faults(Bracket(matches), entered, rules)):
        rows = list(zip(matches, origins, strict=True))
        faults += [
            found[match].at(layout.sheet.place(index)) for match, (layout, index) in rows if match in found
        ]
        matches = [match for match, _ in rows if match not in found]
        origins = [origin for match, origin in rows if match not in found]
    return matches, origins


def with_bracket_order(record: Entered, rules: Rules) -> Entered:
    opening = Bracket(record).opening()
    if not opening:
        return record
    arranged = iter(in_bracket_order(opening, Ranking(record, rules).merits))
    return Entered(
        (next(arranged) if each.round == opening[0].round else each for each in record),
        record.entries,
        record.wishes,
    )
