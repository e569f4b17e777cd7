"""The rating against the plain win rate, on players of known skill: `uv run python benchmarks/rating.py`."""

import bisect
import math
import random
import sys
from collections import Counter
from statistics import correlation, fmean
from typing import NamedTuple

from judgedesk._clubs.rating import Contest, Ratings

CLUBS = 100
PLAYERS = 40
SKILL = 0.4
"""The spread of skills, in log-odds."""


class Habits(NamedTuple):
    red_advantage: float = 0
    """In log-odds."""
    unevenness: float = 0
    """How much more often some come than others."""
    cliques: float = 0
    """How much players keep to their own level."""
    red_weight: float = 3 / 7
    """Of one red against one black. The rating assumes neither this nor 1."""
    is_swiss: bool = False


HABITS = {
    "Mafia: even sides, and all come alike": Habits(),
    "Mafia: black is favoured, and some come more often": Habits(-0.6, 0.8),
    "Mafia: the same, and a red matters as much as a black": Habits(-0.6, 0.8, red_weight=1),
    "Mafia: the strong mostly play the strong": Habits(-0.6, 0.8, cliques=0.5),
    "Swiss: paired by score": Habits(unevenness=0.8, is_swiss=True),
}
# Red then wins at strong tables and black at weak ones, which the rating takes for luck. No target.
AGAINST_ITS_MODEL = {
    "Mafia: the strong play the strong, and a red matters as much": Habits(-0.6, 0.8, 0.5, red_weight=1)
}


def winner(chance, lead):
    return int(chance.random() > 1 / (1 + math.exp(-lead)))


def evening(chance, skills, here, habits):
    for _ in range(5):
        table = tuple(chance.sample(here, 10))
        red, black = (sum(skills[each] for each in side) for side in (table[:7], table[7:]))
        lead = habits.red_weight * red - black + habits.red_advantage
        yield Contest(table[:7], table[7:], winner(chance, lead))


def swiss(chance, skills, here):
    wins = Counter()
    for _ in range(4):
        order = sorted(here, key=lambda each: (wins[each], chance.random()))
        for pair in zip(order[::2], order[1::2], strict=True):
            won = winner(chance, 2 * (skills[pair[0]] - skills[pair[1]]))
            wins[pair[won]] += 1
            yield Contest(pair[:1], pair[1:], won)


def club(seed, habits):
    """The skills, and 100 evenings of five games, or 20 Swiss events of four rounds."""
    chance = random.Random(seed)
    skills = [chance.gauss(0, SKILL) for _ in range(PLAYERS)]
    keenness = [chance.lognormvariate(0, habits.unevenness) for _ in skills]
    events = []
    for _ in range(20 if habits.is_swiss else 100):
        level = chance.gauss(0, SKILL)
        comes_at = [
            chance.expovariate(keen * math.exp(-habits.cliques * ((skill - level) / SKILL) ** 2))
            for keen, skill in zip(keenness, skills, strict=True)
        ]
        first = sorted(range(PLAYERS), key=comes_at.__getitem__)
        games = (
            swiss(chance, skills, first[:16])
            if habits.is_swiss
            else evening(chance, skills, first[:13], habits)
        )
        events.append(list(games))
    return skills, events


def spearman(*columns):
    def ranks(values):
        order = sorted(values)
        return [bisect.bisect_left(order, each) + bisect.bisect(order, each) for each in values]

    return correlation(*map(ranks, columns))


def agreement(seed, habits):
    """How well the rating, and the win rate, follow the true order of those with enough games for a rank."""
    skills, events = club(seed, habits)
    ratings = Ratings(has_sides=not habits.is_swiss)
    ratings.catch_up(events)
    games = [game for event in events for game in event]
    played = Counter(each for game in games for each in game.first + game.second)
    won = Counter(each for game in games for each in game[game.winner])
    true = [skills[each] for each in ratings.settled]
    rates = [won[each] / played[each] for each in ratings.settled]
    return spearman(true, list(ratings.settled.values())), spearman(true, rates)


def main():
    print(f"| Club | Rating | Win rate | The rating is closer, of {CLUBS} |\n|:--|--:|--:|--:|")
    met = []
    for name, habits in (HABITS | AGAINST_ITS_MODEL).items():
        pairs = [agreement(seed, habits) for seed in range(CLUBS)]
        ours, plain = map(fmean, zip(*pairs, strict=True))
        print(f"| {name} | {ours:.3f} | {plain:.3f} | {sum(one > other for one, other in pairs)} |")
        met.append(ours > plain or name in AGAINST_ITS_MODEL)
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
