"""The checker behind `judgedesk check`, against brute force."""

import random
import subprocess
import sys
from collections import Counter

import pytest

from judgedesk._games.swiss import second_opinion
from judgedesk._games.swiss.second_opinion import Standing, judge
from tests.support.pairing import oracle, states


def opinion(entrants, pairs, bye, after=0):
    ids = {each.name: at for at, each in enumerate(entrants)}
    field = {
        ids[each.name]: Standing(
            each.points, each.byes, frozenset(ids[met] for met in each.met if met in ids)
        )
        for each in entrants
    }
    tables = [*pairs, *([(bye,)] if bye else [])]
    return judge(field, [[ids[name] for name in table] for table in tables], after).kind


@pytest.mark.parametrize("pool", [2, 12])
def test_exactly_the_cheapest_rounds_are_optimal(monkeypatch, pool):
    """Pools of two put the lower bound to work on fields small enough to list."""
    monkeypatch.setattr(second_opinion, "_POOL", pool)
    seen = Counter()
    for seed in range(200):
        chance = random.Random(seed)
        entrants = states.random_field(chance, chance.randint(2, 9))
        rounds = sorted(oracle.legal_rounds(entrants), key=lambda each: oracle.cost(entrants, *each))
        for each in rounds[:4] + rounds[-1:]:
            is_best = oracle.cost(entrants, *each) == oracle.cost(entrants, *rounds[0])
            assert opinion(entrants, *each) == ("optimal" if is_best else "not_optimal"), seed
            seen[is_best] += 1
    assert min(seen.values()) > 40


def test_the_planned_rounds_come_before_the_points():
    seen = Counter()
    for entrants, after, _ in states.tight_plans(range(70)):
        legal, keeping = list(oracle.legal_rounds(entrants)), oracle.rounds_keeping_the_plan(entrants, after)
        legal.sort(key=lambda each: oracle.cost(entrants, *each))
        best = min(oracle.cost(entrants, *each) for each in keeping or legal)
        for each in legal[:4] + [each for each in keeping if oracle.cost(entrants, *each) == best][:1]:
            if keeping and each not in keeping:
                expected = "spoils_plan"
            elif oracle.cost(entrants, *each) != best:
                expected = "not_optimal"
            else:
                expected = "optimal" if best == oracle.cost(entrants, *legal[0]) else "steered"
            assert opinion(entrants, *each, after) == expected
            seen[expected] += 1
    assert len(seen) == 4


def test_a_large_events_rounds_are_proved_by_the_bound_alone():
    for entrants, after, drawn in states.event(random.Random(1), 601, 6, drops=0.02, planned=True):
        assert opinion(entrants, drawn.pairs, drawn.bye, after) == "optimal"
    first, *middle, last = drawn.pairs
    assert opinion(entrants, [*middle, *zip(first, last, strict=True)], drawn.bye) == "undecided"


def test_a_rematch_is_named():
    assert opinion(states.field([3, 3, 0, 0], "BA"), ["AB", "CD"], None) == "rematch"


def test_it_shares_no_code_with_the_engine():
    loaded = "import sys, judgedesk._games.swiss.second_opinion; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", loaded], capture_output=True, text=True, check=True
    ).stdout
    assert "swiss.second_opinion" in modules
    assert "swiss.pairing" not in modules
