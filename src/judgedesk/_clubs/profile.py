"""One player's figures over all their events. The cost follows their own games, not the club's."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from judgedesk._clubs.results import BYE, DRAW, LOST, WON, Attended, Charge, Play
from judgedesk._clubs.season import Placing, per_game
from judgedesk._core.i18n import Text
from judgedesk._core.points import ZERO, add


class HeadToHead(NamedTuple):
    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


class Penalties(NamedTuple):
    clause: str
    wording: Text
    times: int
    amount: Decimal


class Stretch(NamedTuple):
    """One event on the chart, or several in a long career."""

    last: int
    """The position of its last event."""
    per_game: Decimal | None
    so_far: Decimal | None


class Company:
    """Results beside, or against, each other player."""

    def __init__(self) -> None:
        self.met: dict[str, list[int | None]] = {WON: [], DRAW: [], LOST: []}

    def records(self, but: int, most: int | None) -> tuple[list[tuple[int, HeadToHead]], int]:
        """The most frequent first; and how many there are."""
        won, drawn = Counter(self.met[WON]), Counter(self.met[DRAW])
        games = won.copy()
        games.update(self.met[DRAW] + self.met[LOST])
        del games[None], games[but]
        least = min(heapq.nlargest(most, games.values()), default=0) if most else 0
        others = [each for each, count in games.items() if count >= least and each is not None]
        others.sort(key=lambda each: (-games[each], -won[each], each))
        return [
            (each, HeadToHead(won[each], drawn[each], games[each] - won[each] - drawn[each]))
            for each in others[:most]
        ], len(games)


class Profile:
    def __init__(self, player: int, events: Sequence[Attended]) -> None:
        self.placings: list[Placing] = [event.placings[player] for event in events]
        self.points = add(each.points for each in self.placings)
        self.games = sum(each.games for each in self.placings)
        self.wins = sum(each.wins for each in self.placings)
        self.partners, self.rivals = Company(), Company()
        self.plays: list[Play] = []
        self._rulings: list[Charge] = []
        for event in events:
            known = event.players.get
            for entrant in event.entrants[player]:
                self._rulings += event.results.rulings.get(entrant, ())
                for game, play in event.results.plays.get(entrant, ()):
                    self.plays.append(play)
                    if game.is_played:
                        first, second, _ = game.sides
                        own, other = (first, second) if entrant in first else (second, first)
                        self.partners.met[play.outcome] += map(known, own)
                        self.rivals.met[play.outcome] += map(known, other)
        self.byes = [play.outcome for play in self.plays].count(BYE)

    def penalties(self) -> list[Penalties]:
        """The costliest first, each in the words of its latest rulebook."""
        by_clause = defaultdict(list)
        for charge in (*(each for play in self.plays for each in play.charges), *self._rulings):
            by_clause[charge.clause].append(charge)
        found = (
            Penalties(clause, charges[-1].wording, len(charges), add(each.amount for each in charges))
            for clause, charges in by_clause.items()
        )
        return sorted(found, key=lambda each: (each.amount, each.clause))

    def over_time(self, most: int) -> list[Stretch]:
        stretches, points, games, first = [], ZERO, 0, 0
        for last in spaced(len(self.placings), most):
            part = self.placings[first : last + 1]
            earned, played = add(each.points for each in part), sum(each.games for each in part)
            points, games, first = points + earned, games + played, last + 1
            stretches.append(Stretch(last, per_game(earned, played), per_game(points, games)))
        return stretches


def spaced(count: int, most: int) -> Iterable[int]:
    """At most so many positions, evenly apart, ending with the last."""
    return reversed(range(count - 1, -1, -max(-(-count // most), 1)))
