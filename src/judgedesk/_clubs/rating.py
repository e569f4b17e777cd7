"""A skill rating, from who won and lost alone. It is an estimate in floats, and never feeds official points.

The model is openskill's Bradley-Terry. A side's strength is the sum of its players' skills, counted from the
average, over the square root of their number: one player of three sways a game more than one of seven.
Where the sides differ, the first side's advantage is one more player on it, and is learned like any other.
"""

import math
from collections.abc import Hashable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull, BradleyTerryFullRating

P = TypeVar("P", bound=Hashable)

AVERAGE = 1500
GAMES_FOR_A_RANK = 10
# In rating points. One player of ten sways a game far less than one of two sways a match.
_SPREAD = 100.0
_SIDE_SPREAD = 200.0
_LUCK = {True: 180.0, False: 100.0}
_DRIFT = 1.0


class Contest(NamedTuple, Generic[P]):
    first: tuple[P, ...]
    """Where the sides differ, this is always the same one."""
    second: tuple[P, ...]
    winner: int | None
    """0 or 1; None for a draw."""


class Skill(NamedTuple):
    mean: float = 0.0
    doubt: float = _SPREAD
    games: int = 0
    event: int = -1
    """The position of the event after which it stood so."""

    @property
    def rating(self) -> int:
        return round(AVERAGE + self.mean)

    @property
    def margin(self) -> int:
        return round(self.doubt)

    @property
    def is_settled(self) -> bool:
        return self.games >= GAMES_FOR_A_RANK


_NEWCOMER = Skill()


@cache
def _model(has_sides: bool) -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull

    return BradleyTerryFull(mu=0.0, sigma=_SPREAD, beta=_LUCK[has_sides], tau=_DRIFT, gamma=_whole_step)


def _whole_step(*_: object) -> float:
    """The library damps what a game teaches, for races of many teams. Two sides need no damping."""
    return 1.0


def _weigh(ratings: "Sequence[BradleyTerryFullRating]", weight: float) -> None:
    """The library's own weights share out an update, but do not enter the forecast."""
    for each in ratings:
        each.mu *= weight
        each.sigma *= weight


class Ratings(Generic[P]):
    """Always what a replay of every game would give. Only the unchanged start is not played again."""

    def __init__(self, *, has_sides: bool) -> None:
        self._has_sides = has_sides
        self._events: list[Sequence[Contest[P]]] = []
        self._sides = [Skill(doubt=_SIDE_SPREAD)]
        self.history: dict[P, tuple[Skill, ...]] = {}
        """Each player's skill after each of their events."""
        self.settled: dict[P, int] = {}
        """Today's ratings of those with enough games for a rank."""

    def catch_up(self, events: Sequence[Sequence[Contest[P]]]) -> None:
        kept = self._unchanged(events)
        while len(self._events) > kept:
            self._take_back()
        for contests in events[kept:]:
            self._play(contests)

    def _unchanged(self, events: Sequence[Sequence[Contest[P]]]) -> int:
        for at, (old, new) in enumerate(zip(self._events, events, strict=False)):
            if old is not new and old != new:
                return at
        return min(len(self._events), len(events))

    def _take_back(self) -> None:
        self._sides.pop()
        for player in {player for each in self._events.pop() for player in each.first + each.second}:
            self._keep(player, self.history[player][:-1])

    def _keep(self, player: P, skills: tuple[Skill, ...]) -> None:
        self.settled.pop(player, None)
        if not skills:
            del self.history[player]
            return
        self.history[player] = skills
        if skills[-1].is_settled:
            self.settled[player] = skills[-1].rating

    def _play(self, contests: Sequence[Contest[P]]) -> None:
        model, at = _model(self._has_sides), len(self._events)
        players = dict.fromkeys(player for each in contests for player in each.first + each.second)
        before = {player: self.history.get(player, (_NEWCOMER,))[-1] for player in players}
        held = {player: model.rating(skill.mean, skill.doubt) for player, skill in before.items()}
        games = {player: skill.games for player, skill in before.items()}
        side = [model.rating(*self._sides[-1][:2])] if self._has_sides else []
        for first, second, winner in contests:
            ours, theirs = ([held[player] for player in each] for each in (first, second))
            weight, ranks = math.sqrt(len(second) / len(first)), [float(winner == 1), float(winner == 0)]
            _weigh(ours, weight)
            ours, theirs = model.rate([ours + side, theirs], ranks=ranks)
            ours, side = ours[: len(first)], ours[len(first) :]
            _weigh(ours, 1 / weight)
            for player, rating in zip(first + second, ours + theirs, strict=True):
                held[player] = rating
                games[player] += 1
        for player, rating in held.items():
            self._keep(
                player, (*self.history.get(player, ()), Skill(rating.mu, rating.sigma, games[player], at))
            )
        self._sides.append(Skill(side[0].mu, side[0].sigma) if side else self._sides[-1])
        self._events.append(contests)

    def now(self) -> dict[P, Skill]:
        return {player: skills[-1] for player, skills in self.history.items()}

    @property
    def first_side_advantage(self) -> float:
        """In rating points. It is negative where the second side wins more often."""
        return self._sides[-1].mean
