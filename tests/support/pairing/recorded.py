"""Draws that depend on nothing but seeds, so that two releases can be compared."""

import random

import judgedesk
from judgedesk._games.swiss.pairing import Unpairable, pair_round
from tests.support.pairing import states

EVENTS = ((5, 5), (6, 5), (8, 7), (9, 4), (13, 9), (19, 5), (32, 6), (65, 7))
"""Players and rounds."""


def _line(pairs, bye):
    return " ".join([*("-".join(pair) for pair in pairs), *([bye] if bye else [])])


def draws():
    """A line for each round: first of whole events with drops, then of fields with any history."""
    for size, rounds in EVENTS:
        rng, sheet = random.Random(size), ""
        players = [f"P{number}" for number in range(size)]
        for number in range(1, rounds + 1):
            results = f"round,player_a,player_b,score_a,score_b\n{sheet}".encode() if sheet else None
            drawn = judgedesk.pair(results, players=players, rounds=rounds, seed=rng.randrange(10**9))
            yield _line(drawn.pairs, drawn.bye)
            for first, second in drawn.pairs:
                sheet += f"{number},{first},{second},{rng.randrange(0, 60, 5)},{rng.randrange(0, 60, 5)}\n"
            sheet += f"{number},{drawn.bye},,,\n" if drawn.bye else ""
            players = [each for each in players if size < 10 or rng.random() > 0.03]
    for seed in range(120):
        rng = random.Random(seed)
        try:
            yield _line(*pair_round(states.random_field(rng, rng.randint(6, 24)), seed=seed)[:2])
        except Unpairable:
            yield "none"
    for _, _, drawn in states.tight_plans(range(60)):
        yield _line(drawn.pairs, drawn.bye)
    for group_size in (5, 12):  # too many equal outcomes to list, so networkx pairs these
        entrants = states.ladder(60, group_size, lambda at: range(1, 13))
        yield _line(*pair_round(entrants, seed=1)[:2])
