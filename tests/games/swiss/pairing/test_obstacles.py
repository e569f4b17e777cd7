"""The proofs that a plan is impossible, on graphs too large for a brute force of whole rounds."""

import random
from itertools import combinations

import networkx

from judgedesk._games.swiss.pairing.plan.budget import Budget
from judgedesk._games.swiss.pairing.plan.graph import graph_of, pairs_of
from judgedesk._games.swiss.pairing.plan.obstacles import cut_off
from judgedesk._games.swiss.pairing.plan.schedule import Scheduler


def crossing(pairs, side):
    return sum((side >> one & 1) != (side >> other & 1) for one, other in pairs)


def test_the_narrowest_odd_cut_equals_brute_force():
    size = 10
    for seed in range(150):
        rng = random.Random(seed)
        camp = [rng.randrange(3) for _ in range(size)]
        pairs = [
            (one, other)
            for one, other in combinations(range(size), 2)
            if rng.random() < (0.9 if camp[one] == camp[other] else 0.2)
        ]
        least = min(crossing(pairs, side) for side in range(1 << size - 1) if side.bit_count() % 2)
        side = cut_off(graph_of(size, pairs), least + 1, Budget(size))
        assert (side.bit_count() % 2, crossing(pairs, side)) == (1, least)
        assert not cut_off(graph_of(size, pairs), least, Budget(size))


def test_rounds_hidden_among_spare_meetings_are_found():
    for seed in range(60):
        rng = random.Random(seed)
        size, rounds = rng.randrange(12, 33, 2), rng.randint(2, 6)
        hidden = networkx.empty_graph(size)
        for _ in range(rounds):
            free = networkx.complement(hidden)
            for one, other in free.edges:
                free[one][other]["weight"] = rng.randrange(1, 100)
            hidden.add_edges_from(networkx.max_weight_matching(free, maxcardinality=True))
        graph = graph_of(size, [*hidden.edges, *(rng.sample(range(size), 2) for _ in range(seed % 9))])
        found = Scheduler(Budget(size)).schedule(graph, rounds)
        played = [pair for pairs in found for pair in pairs]
        assert len(set(played) & set(pairs_of(graph))) == rounds * size // 2
        assert all(sorted(player for pair in pairs for player in pair) == [*range(size)] for pairs in found)
