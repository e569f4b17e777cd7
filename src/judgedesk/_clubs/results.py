"""What a club keeps in mind of one event: everyone's placing, and each game as each player had it.

All of it is derived from confirmed results, and says who is who by the event's own ids.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct

from judgedesk._clubs.rating import Contest
from judgedesk._clubs.season import Placing
from judgedesk._core.i18n import Text
from judgedesk._core.points import ZERO, add
from judgedesk._events.facts import Event, Progress

WON, DRAW, LOST, BYE = "won", "draw", "lost", "bye"
RECORD_PLACES = 3


class ClubGame(NamedTuple):
    round: int
    table: int
    name: Text
    sides: Contest[int]
    is_played: bool = True
    """False for a bye and a forfeit, which say nothing of skill."""
    is_rated: bool = True
    extras: Decimal = ZERO
    """The points that its host gave at their own discretion."""


class Charge(NamedTuple):
    clause: str
    wording: Text
    amount: Decimal


class Play(Struct, frozen=True, gc=False):
    """One player's part in one game. A game's own figures may need a subclass that keeps more."""

    outcome: str
    points: Decimal
    role: str = ""
    charges: tuple[Charge, ...] = ()


class Results(NamedTuple):
    """Game by game, for a player's page."""

    plays: dict[int, list[tuple[ClubGame, Play]]]
    unrated: dict[int, list[tuple[ClubGame, Play]]]
    """Listed, and counted in nothing."""
    rulings: dict[int, list[Charge]]
    games: list[ClubGame]


class Hosted(NamedTuple):
    """The rated games that one person ran."""

    name: str
    games: int
    wins: tuple[int, int]
    """Each side's."""
    extras: Decimal


class BestGame(NamedTuple):
    entrant: int
    points: Decimal
    round: int
    table: int


class Run(NamedTuple):
    """One player's wins in a row, in one event."""

    games: int
    opening: int
    longest: int
    closing: int


class Summary(Struct, frozen=True, array_like=True, gc=False):
    """All that seasons, records and the rating need. It is plain data, so it can outlast a restart."""

    placings: dict[int, Placing]
    contests: tuple[Contest[int], ...]
    games: int
    thrown_out: tuple[int, ...]
    progress: Progress
    hosts: tuple[Hosted, ...] = ()
    best_games: tuple[BestGame, ...] = ()


def outsiders(event: Event) -> set[int]:
    return {number for number, each in event.entrants.items() if each.guest or each.unranked}


def hosts_of(event: Event, results: Results) -> tuple[Hosted, ...]:
    judges = {(number, table.number): table.judge for number, _, table in event.tables()}
    games: dict[str, list[ClubGame]] = {}
    for game in results.games:
        if game.is_played and (host := event.staff.get(judges[game.round, game.table] or 0)):
            games.setdefault(host.name, []).append(game)
    hosted = []
    for name, own in games.items():
        winners = [game.sides.winner for game in own]
        extras = add(game.extras for game in own)
        hosted.append(Hosted(name, len(own), (winners.count(0), winners.count(1)), extras))
    return tuple(hosted)


def best_games(event: Event, results: Results) -> tuple[BestGame, ...]:
    """Only those that could stand among a club's records, since a summary stays in memory."""
    found = []
    for entrant, plays in results.plays.items():
        if not event.entrants[entrant].guest:
            game, play = max(plays, key=lambda each: each[1].points)
            found.append(BestGame(entrant, play.points, game.round, game.table))
    least = min(heapq.nlargest(RECORD_PLACES, (each.points for each in found)), default=ZERO)
    return tuple(each for each in found if each.points >= least)


@lru_cache(maxsize=4096)
def _run(outcomes: str) -> Run:
    """A win is a plus, and any other game a space."""
    runs = list(map(len, outcomes.split(" ")))
    return Run(len(outcomes), runs[0], max(runs), runs[-1])


class Attended:
    """An event's results, with its entrants known as the club's players."""

    def __init__(
        self, event: int, summary: Summary, players: Mapping[int, int], results: Callable[[], Results]
    ) -> None:
        self._event, self.summary, self.players, self._results = event, summary, players, results
        self.placings: dict[int, Placing] = {}
        for entrant, placing in summary.placings.items():
            if (player := players.get(entrant)) is not None:
                self.placings[player] = (
                    placing.joined(self.placings[player]) if player in self.placings else placing
                )

    @property
    def results(self) -> Results:
        """This may have to score the event, so ask it of a few events, and the summary of many."""
        return self._results()

    @cached_property
    def entrants(self) -> dict[int, list[int]]:
        entrants: dict[int, list[int]] = {}
        for entrant in self.summary.placings:
            if entrant in self.players:
                entrants.setdefault(self.players[entrant], []).append(entrant)
        return entrants

    @cached_property
    def contests(self) -> tuple[Contest[int], ...]:
        """A guest is rated as a newcomer each time, under a number that no player has."""
        rated = {
            entrant: self.players.get(entrant, -(self._event << 32 | entrant))
            for entrant in self.summary.placings
        }.__getitem__
        return tuple(
            Contest(tuple(map(rated, first)), tuple(map(rated, second)), winner)
            for first, second, winner in self.summary.contests
        )

    @cached_property
    def runs(self) -> dict[int, Run]:
        """By player. Byes and forfeits neither lengthen a run nor end it."""
        outcomes: dict[int, str] = defaultdict(str)
        for first, second, winner in self.summary.contests:
            for side, entrants in enumerate((first, second)):
                for entrant in entrants:
                    outcomes[self.players.get(entrant, 0)] += "+" if side == winner else " "
        outcomes.pop(0, None)
        return {player: _run(own) for player, own in outcomes.items()}

    def opponent(self, match: ClubGame, player: int) -> int:
        """0 for a bye, and for a guest."""
        others = (self.players.get(each, 0) for each in match.sides.first + match.sides.second)
        return next((each for each in others if each != player), 0)

    def plays_of(self, player: int) -> list[tuple[ClubGame, Play]]:
        """With the unrated, in the order of play."""
        lists = (self.results.plays, self.results.unrated)
        plays = (
            each for entrant in self.entrants[player] for kept in lists for each in kept.get(entrant, ())
        )
        return sorted(plays, key=lambda each: each[0].round)
