"""Priority 2."""

import random
from itertools import combinations

import pytest

from judgedesk._games.swiss.pairing import Entrant, Outlook, pair_round
from judgedesk._games.swiss.pairing.plan import budget, schedule
from tests.support.pairing.oracle import assert_legal, cost, legal_rounds, rounds_keeping_the_plan
from tests.support.pairing.states import event, field, tight_plans


def assert_equals_brute_force(entrants, after, drawn):
    keeping = rounds_keeping_the_plan(entrants, after)
    plain = min(cost(entrants, *one) for one in legal_rounds(entrants))
    least = min((cost(entrants, *one) for one in keeping), default=plain)
    assert_legal(entrants, drawn)
    assert cost(entrants, drawn.pairs, drawn.bye) == least
    assert drawn.outlook is (Outlook.POSSIBLE if keeping else Outlook.IMPOSSIBLE)
    assert drawn.limited_by_plan == (least != plain)
    if keeping:
        assert set(map(frozenset, drawn.pairs)) in [set(map(frozenset, pairs)) for pairs, _ in keeping]


def only_these_left(size, meetings):
    left = set(map(frozenset, meetings))
    return [
        Entrant(str(one), one % 4, 0, {str(other) for other in range(size) if {one, other} not in left})
        for one in range(size)
    ]


def test_small_fields_equal_brute_force():
    steered = 0
    for entrants, after, drawn in tight_plans(range(1500)):
        assert_equals_brute_force(entrants, after, drawn)
        steered += drawn.limited_by_plan
    assert steered > 30


def test_the_search_is_exact_even_when_random_drawing_never_helps(monkeypatch):
    lucky = schedule.draw_rounds
    monkeypatch.setattr(
        schedule, "draw_rounds", lambda graph, rounds, *rest: lucky(graph, 1, *rest) if rounds == 1 else None
    )
    for entrants, after, drawn in tight_plans(range(300)):
        assert_equals_brute_force(entrants, after, drawn)


def test_six_players_get_stuck_only_without_the_look_ahead():
    def finished(planned):
        return [len(list(event(random.Random(seed), 6, 5, planned=planned))) == 5 for seed in range(60)]

    assert all(finished(planned=True))
    assert not all(finished(planned=False))


@pytest.mark.parametrize("size", [8, 9, 12, 15, 16, 21, 26, 31, 32])
def test_a_full_round_robin_is_played_to_the_end(size):
    rounds = size - 1 + size % 2
    played = [drawn for _, _, drawn in event(random.Random(size), size, rounds, planned=True)]
    assert {drawn.outlook for drawn in played} == {Outlook.POSSIBLE}
    assert len({frozenset(pair) for drawn in played for pair in drawn.pairs}) == size * (size - 1) // 2


def test_where_drops_spoil_the_plan_the_round_is_still_paired():
    drawn = pair_round(field([3, 3, 0, 0], "AY BZ"), seed=1, rounds_after=3)
    assert (len(drawn.pairs), drawn.outlook, drawn.limited_by_plan) == (2, Outlook.IMPOSSIBLE, False)


def test_too_few_players_without_a_bye_spoil_even_a_short_plan():
    entrants = field([0] * 21, byes="ABCDEFGHIJKLMNOPQRS")
    assert pair_round(entrants, seed=1, rounds_after=1).outlook is Outlook.POSSIBLE
    assert pair_round(entrants, seed=1, rounds_after=2).outlook is Outlook.IMPOSSIBLE


def test_two_odd_camps_need_a_meeting_between_them_for_every_round():
    camps = [*combinations(range(15), 2), *combinations(range(15, 32), 2)]
    entrants = only_these_left(32, camps + [(one, one + 16) for one in range(6)])
    assert pair_round(entrants, seed=1, rounds_after=6).outlook is Outlook.IMPOSSIBLE
    drawn = pair_round(entrants, seed=1, rounds_after=5)
    assert drawn.outlook is Outlook.POSSIBLE
    assert sum((int(one) < 15) != (int(other) < 15) for one, other in drawn.pairs) == 1


def test_the_petersen_graph_holds_no_second_round_though_no_count_forbids_it():
    petersen = [
        pair for at in range(5) for pair in [(at, (at + 1) % 5), (at, at + 5), (at + 5, (at + 2) % 5 + 5)]
    ]
    for after in (1, 2):
        assert (
            pair_round(only_these_left(10, petersen), seed=1, rounds_after=after).outlook
            is Outlook.IMPOSSIBLE
        )


@pytest.mark.parametrize(("size", "outlook"), [(32, Outlook.POSSIBLE), (34, Outlook.UNKNOWN)])
def test_the_budget_binds_only_above_32_players(monkeypatch, size, outlook):
    monkeypatch.setattr(budget, "_STEPS", 100)
    entrants = only_these_left(size, combinations(range(size), 2))
    drawn = pair_round(entrants, seed=1, rounds_after=size - 2)
    assert_legal(entrants, drawn)
    assert drawn.outlook is outlook


def test_a_vast_round_robin_is_paired_without_a_search():
    entrants = [Entrant(str(number), 0, 0, set()) for number in range(5000)]
    drawn = pair_round(entrants, seed=1, rounds_after=4998)
    assert (len(drawn.pairs), drawn.outlook) == (2500, Outlook.UNKNOWN)
