"""How the games went, by seat; and how each judge scored them, beside the others."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from statistics import NormalDist, mean, pvariance
from typing import NamedTuple

from judgedesk._core.points import add
from judgedesk._games.mafia.record import DRAW, SEATS, TEAM, GameRecord
from judgedesk._games.mafia.scoring import Score

FEWEST_GAMES = 3


class SeatStatistics(NamedTuple):
    seat: int
    red_wins: int
    red_games: int
    black_wins: int
    black_games: int
    killed_first: int


def by_seat(games: Sequence[GameRecord]) -> list[SeatStatistics]:
    def record(seat: int) -> SeatStatistics:
        counts = []
        for team in ("red", "black"):
            results = [game.result for game in games if TEAM[game.seats[seat - 1].role] == team]
            counts += [results.count(team), len(results)]
        return SeatStatistics._make((seat, *counts, sum(game.first_killed == seat for game in games)))

    return [record(seat) for seat in range(1, SEATS + 1)]


class Habit(NamedTuple):
    """What one judge gives in a game, to all ten together, and what the other judges do."""

    games: int
    average: Fraction | None
    other_games: int
    other_average: Fraction | None
    lean: int | None
    """1 or −1 where neither chance nor one other judge explains the gap, else 0. None with too few games."""


class Judging(NamedTuple):
    judge: int
    extras: Habit
    penalties: Habit


def by_judge(judged: Iterable[tuple[int, GameRecord, Sequence[Score]]]) -> list[Judging]:
    """Extras as given, and penalties as charged, before any weight. A draw has no extras to give (1.9)."""
    extras: dict[int, list[Fraction]] = defaultdict(list)
    penalties: dict[int, list[Fraction]] = defaultdict(list)
    for judge, game, scores in judged:
        if game.result != DRAW:
            extras[judge].append(Fraction(add(seat.extra for seat in game.seats)))
        charged = (line.amount for score in scores for line in score.lines if line.part == "penalty")
        penalties[judge].append(-Fraction(add(charged)))

    def habit(judge: int, given: dict[int, list[Fraction]]) -> Habit:
        own = given.get(judge, [])
        by_other = [amounts for other, amounts in given.items() if other != judge]
        others = list(chain(*by_other))
        found = lean(own, others)
        if found:
            # One very generous judge would make all the rest look sparing.
            furthest = (min if found > 0 else max)(by_other, key=mean)
            rest = [each for amounts in by_other if amounts is not furthest for each in amounts]
            found = found if lean(own, rest) in (found, None) else 0
        return Habit(
            len(own), mean(own) if own else None, len(others), mean(others) if others else None, found
        )

    return [Judging(judge, habit(judge, extras), habit(judge, penalties)) for judge in penalties]


def lean(own: Sequence[Fraction], others: Sequence[Fraction]) -> int | None:
    """Student's two-sample test at 5%. A game is one observation, since its seats are not independent."""
    if min(len(own), len(others)) < FEWEST_GAMES:
        return None
    gap, freedom = mean(own) - mean(others), len(own) + len(others) - 2
    spread = (len(own) * pvariance(own) + len(others) * pvariance(others)) / freedom
    noise = spread * (Fraction(1, len(own)) + Fraction(1, len(others)))
    return 0 if gap**2 <= critical_t(freedom) ** 2 * noise else 1 if gap > 0 else -1


def critical_t(freedom: int) -> float:
    """Fisher's series for the 97.5th percentile. From 4 degrees of freedom it is within 0.01."""
    z = NormalDist().inv_cdf(0.975)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / float(freedom) ** power for power, term in enumerate(terms, 1))
