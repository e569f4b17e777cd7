"""Priority 5: the seed decides, and nothing else does."""

import os
import random
import subprocess
import sys
from collections import Counter

import pytest

from judgedesk._games.swiss.pairing import pair_round
from tests.support import ROOT
from tests.support.pairing.states import event, field, tables, tight_plans


def in_another_process(call, hash_seed="0"):
    return subprocess.run(
        [sys.executable, "-c", f"from tests.games.swiss.pairing.test_chance import *; print({call})"],
        cwd=ROOT,
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
        check=True,
    ).stdout.strip()


def draws(order):
    states = [*tight_plans(range(100)), *event(random.Random(1), 25, 25, planned=True)]
    states += event(random.Random(2), 101, 8, drops=0.03)
    shuffle = random.Random(order).sample
    return [pair_round(shuffle(some, len(some)), seed=7, rounds_after=after) for some, after, _ in states]


def ordinary_events_import_networkx():
    for seed, size in enumerate([33, 64, 129, 300, 2048]):
        list(event(random.Random(seed), size, 11, drops=0.02, late=0.2, planned=True))
    return "networkx" in sys.modules


def assert_even(counts, outcomes):
    """Chi-squared, with a limit of five standard deviations over its mean."""
    expected = counts.total() / outcomes
    assert len(counts) == outcomes
    assert (
        sum((seen - expected) ** 2 / expected for seen in counts.values())
        < outcomes + 5 * (2 * outcomes) ** 0.5
    )


@pytest.mark.parametrize("other", [1, 2])
def test_the_draw_ignores_the_hash_seed_and_the_order_of_the_entrants(other):
    assert in_another_process(f"draws({other})", hash_seed=str(other)) == str(draws(0))


def test_ordinary_events_do_not_import_networkx():
    assert in_another_process("ordinary_events_import_networkx()") == "False"


@pytest.mark.parametrize(("size", "possible_rounds"), [(5, 15), (6, 15), (7, 105)])
def test_every_first_round_is_equally_likely(size, possible_rounds):
    entrants = field([0] * size)
    assert_even(
        Counter(tuple(tables(pair_round(entrants, seed=seed))) for seed in range(3000)), possible_rounds
    )


def test_who_moves_down_who_meets_them_and_who_rests_are_spread_evenly():
    entrants = field([3] * 5 + [0] * 6, "AF BG CH DI EJ", byes="K")
    rounds = [pair_round(entrants, seed=seed) for seed in range(3000)]
    mixed = [pair for drawn in rounds for pair in drawn.pairs if pair[0] <= "E" < pair[1]]
    assert len(mixed) == len(rounds)
    assert_even(Counter(higher for higher, _ in mixed), 5)
    assert_even(Counter(lower for _, lower in mixed if lower != "K"), 5)
    assert_even(Counter(drawn.bye for drawn in rounds), 5)


def test_ties_in_a_closed_group_are_spread_evenly_too():
    entrants = field([6, 6, 6, 4, 3, 0], "AB AC BC")
    assert_even(Counter(tuple(tables(pair_round(entrants, seed=seed))) for seed in range(1200)), 6)
