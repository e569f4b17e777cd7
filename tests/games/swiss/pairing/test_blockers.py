import random

import pytest

from judgedesk._games.swiss.pairing import Unpairable, pair_round
from tests.support.pairing.oracle import may_meet
from tests.support.pairing.states import field, random_field


def witness(entrants, seed=0):
    try:
        pair_round(entrants, seed=seed)
    except Unpairable as blocked:
        return blocked
    return None


def test_a_player_who_has_met_everyone_is_named_alone():
    blocked = witness(field([0] * 6, "AB AC AD AE AF"))
    assert (blocked.stranded, blocked.groups, blocked.opponents) == (["A"], [["A"]], [])


def test_two_players_who_need_the_same_opponent_are_named_with_that_opponent():
    blocked = witness(field([0] * 8, " ".join(one + other for one in "AB" for other in "BDEFGH")))
    assert (blocked.groups, blocked.opponents) == ([["A"], ["B"]], ["C"])


@pytest.mark.parametrize("parity", [0, 1])
def test_every_witness_proves_that_no_round_exists(parity):
    checked = 0
    for seed in range(1000):
        rng = random.Random(seed)
        entrants = random_field(rng, 2 * rng.randint(1, 7) + parity)
        if blocked := witness(entrants, seed):
            checked += 1
            assert blocked.stranded == sorted({name for group in blocked.groups for name in group})
            assert not set(blocked.stranded) & set(blocked.opponents)
            assert len(blocked.groups) > len(blocked.opponents) + parity
            for group in blocked.groups:
                members = [entrant for entrant in entrants if entrant.name in group]
                reach = {other.name for other in entrants for member in members if may_meet(member, other)}
                assert len(group) % 2
                assert reach <= {*group, *blocked.opponents}
    assert checked > 100
