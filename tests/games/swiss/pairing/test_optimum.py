"""Priorities 1, 3 and 4, against a matching of the full graph and against brute force."""

import random

import pytest

from judgedesk._games.swiss.pairing import Entrant, Unpairable, cheapest, pair_round
from tests.support.pairing.oracle import assert_legal, blossom_cost, cost, legal_rounds
from tests.support.pairing.states import event, ladder, random_field
from tests.support.samples import sample


def engine_cost(entrants, seed=0):
    try:
        drawn = pair_round(entrants, seed=seed)
    except Unpairable:
        return None
    assert_legal(entrants, drawn)
    return cost(entrants, drawn.pairs, drawn.bye)


def test_small_fields_equal_brute_force():
    for seed in range(1000):
        rng = random.Random(seed)
        entrants = random_field(rng, rng.randint(2, 9))
        least = min((cost(entrants, *one) for one in legal_rounds(entrants)), default=None)
        assert engine_cost(entrants, seed) == least == blossom_cost(entrants), seed


def test_any_history_equals_blossom_on_the_full_graph():
    for seed in range(2000):
        rng = random.Random(seed)
        entrants = random_field(rng, rng.randint(6, 24))
        assert engine_cost(entrants, seed) == blossom_cost(entrants), seed


def test_events_with_drops_and_late_entries_equal_blossom_on_the_full_graph():
    for seed in range(100):
        rng = random.Random(seed)
        for entrants, _, drawn in event(rng, rng.randint(6, 40), 10, drops=0.04, late=0.3):
            assert_legal(entrants, drawn)
            assert cost(entrants, drawn.pairs, drawn.bye) == blossom_cost(entrants), seed


def test_the_fallback_alone_is_exact_with_points_of_any_size(monkeypatch):
    monkeypatch.setattr(cheapest, "sweep", lambda run: None)
    for seed in range(300):
        rng = random.Random(seed)
        entrants = [
            entrant._replace(points=entrant.points * 10**30 + rng.randrange(2))
            for entrant in random_field(rng, rng.randint(2, 14))
        ]
        assert engine_cost(entrants, seed) == blossom_cost(entrants), seed


@pytest.mark.parametrize("group_size", [1, 2, 3, 5])
@pytest.mark.parametrize("size", [60, 75])
def test_long_chains_of_small_groups_equal_blossom_on_the_full_graph(size, group_size):
    rng = random.Random(size)
    entrants = ladder(size, group_size, lambda at: [step for step in range(1, 9) if rng.random() < 0.8])
    assert engine_cost(entrants) == blossom_cost(entrants)


def real_states():
    for lines in sample("swiss-histories.txt").read_text(encoding="utf-8").strip().split("\n\n")[1:]:
        rounds = [[table.split(">") for table in line.split()] for line in lines.splitlines()]
        players = {
            name: Entrant(name, 0, 0, frozenset()) for one in rounds for table in one for name in table
        }
        for number, played in enumerate(rounds):
            for table in played:
                for name in table:
                    _, points, byes, met, *_ = players[name]
                    won, rested = name == table[0], len(table) == 1
                    players[name] = Entrant(name, points + 3 * won, byes + rested, met | set(table) - {name})
            following = rounds[min(number + 1, len(rounds) - 1)]
            yield [players[name] for table in following for name in table]


def test_every_prefix_of_the_real_events_equals_blossom_on_the_full_graph():
    states = list(real_states())
    assert len(states) > 20
    for entrants in states:
        assert engine_cost(entrants) == blossom_cost(entrants)
