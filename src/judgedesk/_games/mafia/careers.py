"""Mafia in a club: each seat of each game, and a player's figures by role."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from judgedesk._clubs.careers import Careers, Seated
from judgedesk._clubs.profile import Profile
from judgedesk._clubs.rating import Contest
from judgedesk._clubs.results import Charge, ClubGame, Play
from judgedesk._clubs.season import USUAL_MINIMUM, Method
from judgedesk._core.points import ZERO, add
from judgedesk._events.game import Scored
from judgedesk._events.view import View
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.final import as_final
from judgedesk._games.mafia.ledger import Ledger
from judgedesk._games.mafia.record import BEST_MOVE_SEATS, ROLES, SEATS, TEAM, WON, outcome
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.scored import ScoredMafia
from judgedesk._games.mafia.scoring import Score
from judgedesk._games.mafia.sums import game_sums, remainders


class KilledFirst(Play, frozen=True, gc=False):
    """The part of the red player who was killed first."""

    hits: int | None = None
    """The blacks that their best move named. None if they made none."""


class RoleRecord(NamedTuple):
    games: int
    wins: int
    points: Decimal


class BestMoves(NamedTuple):
    killed_first: int
    by_hits: list[int]
    """How many best moves named no black, one, two and three."""

    @property
    def hits(self) -> int:
        return sum(hits * count for hits, count in enumerate(self.by_hits))

    @property
    def chances(self) -> int:
        return sum(self.by_hits) * BEST_MOVE_SEATS


class Figures(NamedTuple):
    roles: dict[str, RoleRecord]
    best_moves: BestMoves


class MafiaCareers(Careers):
    has_sides = True
    usual_method = Method(average=True, min_games=USUAL_MINIMUM)
    usual_finalists = SEATS

    def sums(self, scored: Scored) -> Mapping[str, Mapping[str, Decimal | int]]:
        assert isinstance(scored, ScoredMafia)
        return game_sums(scored.ledger)

    def remainders(self, scored: Scored) -> Mapping[str, Mapping[str, Fraction]]:
        assert isinstance(scored, ScoredMafia)
        return remainders(scored.ledger)

    def games(self, view: View[MafiaEvent]) -> Iterator[Seated]:
        yield from _rated(view)
        yield from _unrated(view.event)

    def rulings(self, view: View[MafiaEvent]) -> Iterator[tuple[int, Charge]]:
        for ruling, score in _ledger(view).rulings:
            yield from ((view.ids[ruling.player], each) for each in _charges(score, view.rules))

    def figures(self, profile: Profile) -> Figures:
        roles = {role: _record([play for play in profile.plays if play.role == role]) for role in ROLES}
        hits = [play.hits for play in profile.plays if isinstance(play, KilledFirst)]
        return Figures(roles, BestMoves(len(hits), [hits.count(each) for each in range(BEST_MOVE_SEATS + 1)]))

    def make_final(self, event: MafiaEvent) -> None:
        as_final(event)


CAREERS = MafiaCareers()


def _record(plays: list[Play]) -> RoleRecord:
    return RoleRecord(
        len(plays), sum(play.outcome == WON for play in plays), add(play.points for play in plays)
    )


def _ledger(view: View[MafiaEvent]) -> Ledger:
    scored = view.scored()
    assert isinstance(scored, ScoredMafia)
    return scored.ledger


def _rated(view: View[MafiaEvent]) -> Iterator[Seated]:
    ledger = _ledger(view)
    # The ledger goes stage by stage, and keeps the order of play within each.
    by_stage = defaultdict(list)
    for game, scores in reversed(ledger.games):
        by_stage[game.stage].append((game, scores))
    for number, each, table, protocol in view.event.confirmed():
        game, scores = by_stage[each.stage].pop()
        seats, killed = {}, game.killed_red()
        for seat, (entrant, name, score) in enumerate(
            zip(table.players, game.players, scores, strict=True), 1
        ):
            points = add(line.amount for line in score.lines) * ledger.weight(name, game.stage)
            part = outcome(score.role, game.result), points, score.role, _charges(score, view.rules)
            seats[entrant] = KilledFirst(*part, game.hits()) if seat == killed else Play(*part)
        red, black = (
            tuple(entrant for entrant, play in seats.items() if TEAM[play.role] == team)
            for team in ("red", "black")
        )
        sides = Contest(red, black, {"red": 0, "black": 1}.get(game.result))
        extras = add(seat.extra for seat in protocol.seats if seat.extra > ZERO)
        yield ClubGame(number, table.number, view.event.round_name(number), sides, extras=extras), seats


def _unrated(event: MafiaEvent) -> Iterator[Seated]:
    for number, _, table, protocol in event.confirmed(unrated=True):
        if not table.rated:
            game = ClubGame(
                number, table.number, event.round_name(number), Contest((), (), None), is_rated=False
            )
            plays = (Play(outcome(seat.role, protocol.result), ZERO, seat.role) for seat in protocol.seats)
            yield game, dict(zip(table.players, plays, strict=False))  # there may be nine


def _charges(score: Score, rules: Rules) -> tuple[Charge, ...]:
    """As charged, before the cap on a game. One that was waived or has lapsed is no penalty."""
    return tuple(
        Charge(
            line.clause,
            rules.offences[line.clause].wording if line.reason == "penalty" else line.note,
            line.amount,
        )
        for line in score.lines
        if line.part == "penalty" and line.amount < ZERO
    )
