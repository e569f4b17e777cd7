"""Keeping apart and spreading pair-downs, alone and together, against brute force."""

import random
from collections import Counter

import pytest

from judgedesk._games.swiss import second_opinion
from judgedesk._games.swiss.pairing import Outlook, Unpairable, cheapest, pair_round
from judgedesk._games.swiss.pairing.check import check_round
from judgedesk._games.swiss.pairing.explain import explain_round
from judgedesk._games.swiss.pairing.reasons import WhyDown
from judgedesk._games.swiss.second_opinion import Standing, judge
from tests.support.pairing import states
from tests.support.pairing.oracle import (
    assert_legal,
    best_rounds,
    can_go_on,
    cost_with_options,
    legal_rounds,
    rounds_keeping_the_plan,
)


def fields(seeds, fewest, most):
    for seed in seeds:
        rng = random.Random(seed)
        entrants = states.random_field(rng, rng.randint(fewest, most))
        if seed % 2:  # few totals leave many rounds equal
            entrants = [each._replace(points=each.points % 3) for each in entrants]
        entrants = states.with_options(rng, entrants)
        try:
            drawn = pair_round(entrants, seed=seed)
        except Unpairable:
            assert len(entrants) > 9 or not list(legal_rounds(entrants))
            continue
        assert_legal(entrants, drawn)
        yield entrants, drawn


def opinion(entrants, pairs, bye, after=0):
    ids = {each.name: at for at, each in enumerate(entrants)}

    def numbers(names):
        return frozenset(ids[name] for name in names if name in ids)

    field = {
        ids[each.name]: Standing(each.points, each.byes, numbers(each.met), numbers(each.apart), each.downs)
        for each in entrants
    }
    return judge(field, [list(numbers(table)) for table in [*pairs, *([(bye,)] if bye else [])]], after).kind


@pytest.mark.parametrize("solver", ["sweep", "blossom"])
def test_small_fields_equal_brute_force(monkeypatch, solver):
    if solver == "blossom":
        monkeypatch.setattr(cheapest, "sweep", lambda run: None)
    seen = Counter()
    for entrants, drawn in fields(range(700), 2, 9):
        costs = sorted(cost_with_options(entrants, *each) for each in legal_rounds(entrants))
        assert cost_with_options(entrants, drawn.pairs, drawn.bye) == costs[0]
        assert len(drawn.yielded) == costs[0][0]
        explain_round(entrants, drawn)
        seen["yields"] += bool(drawn.yielded)
        seen["spreads"] += any(each[:2] == costs[0][:2] and each != costs[0] for each in costs)
    assert min(seen.values()) > 25


def test_larger_fields_equal_the_second_opinions_matching_of_the_full_graph():
    for entrants, drawn in fields(range(250), 10, 26):
        assert opinion(entrants, drawn.pairs, drawn.bye) == "optimal"


def with_a_large_club(rng, entrants, share):
    club = frozenset(each.name for each in rng.sample(entrants, round(share * len(entrants))))
    return [each._replace(apart=each.apart | club) if each.name in club else each for each in entrants]


def test_a_club_of_over_half_the_field_is_paired_exactly():
    for seed, (entrants, _) in enumerate([*fields(range(300), 3, 9), *fields(range(60), 10, 24)]):
        rng = random.Random(seed)
        entrants = [each._replace(apart=frozenset()) for each in entrants] if seed % 3 else entrants
        entrants = with_a_large_club(rng, entrants, rng.uniform(0.5, 1))
        drawn = pair_round(entrants, seed=seed)
        assert opinion(entrants, drawn.pairs, drawn.bye) == "optimal", seed
        if len(entrants) < 10:
            best = min(cost_with_options(entrants, *each) for each in legal_rounds(entrants))
            assert cost_with_options(entrants, drawn.pairs, drawn.bye) == best, seed


def test_a_large_club_needs_no_matching_of_the_whole_field(monkeypatch):
    monkeypatch.delattr(cheapest, "_yielding")
    rng = random.Random(1)
    for plain, *_ in states.event(rng, 257, 3):
        assert len(pair_round(with_a_large_club(rng, plain, 0.7), seed=1).yielded) == (180 - 77) // 2


def test_the_plan_is_kept_where_no_more_pairs_yield_for_it():
    seen = Counter()
    for seed, (plain, after, _) in enumerate(states.tight_plans(range(160))):
        entrants = states.with_options(random.Random(seed), plain)
        drawn, best = pair_round(entrants, seed=seed, rounds_after=after), best_rounds(entrants, after)[0]
        keeping = rounds_keeping_the_plan(entrants, after)
        assert cost_with_options(entrants, drawn.pairs, drawn.bye) == cost_with_options(entrants, *best), seed
        assert drawn.outlook is (Outlook.POSSIBLE if best in keeping else Outlook.IMPOSSIBLE), seed
        assert check_round(entrants, *best, rounds_after=after).optimal, seed
        assert opinion(entrants, *best, after) in ("optimal", "steered"), seed
        explain_round(entrants, drawn, rounds_after=after)
        seen["steered"] += drawn.limited_by_plan
        seen["plan given up"] += bool(keeping) and best not in keeping
    assert min(seen.values()) > 0, seen


def test_the_plan_is_kept_for_those_who_sit_out_and_come_back():
    seen = Counter()
    for seed, (everyone, after, _) in enumerate(states.tight_plans(range(250))):
        resting = 1 + seed % 2
        playing = everyone[resting:]
        rounds = sorted(legal_rounds(playing), key=lambda each: cost_with_options(playing, *each))
        if len(everyone) > 8 or not rounds:
            continue
        entrants = [each._replace(sits_out=each not in playing) for each in everyone]
        after += seed % 3 == 0
        keeping = [each for each in rounds if can_go_on(everyone, each, after)]
        drawn = pair_round(entrants, seed=seed, rounds_after=after)
        played, least = (drawn.pairs, drawn.bye), cost_with_options(playing, *(keeping or rounds)[0])
        assert cost_with_options(playing, *played) == least, seed
        assert can_go_on(everyone, played, after) == bool(keeping) == (drawn.outlook is Outlook.POSSIBLE), (
            seed
        )
        for each in rounds[:3]:
            is_best = each in (keeping or rounds) and cost_with_options(playing, *each) == least
            assert check_round(entrants, *each, rounds_after=after).optimal == is_best, seed
            assert (opinion(entrants, *each, after) in ("optimal", "steered")) == is_best, seed
        explain_round(entrants, drawn, rounds_after=after)
        seen["steered" if drawn.limited_by_plan else drawn.outlook] += 1
    assert len(seen) == 3, seen


@pytest.mark.parametrize("pool", [2, 12])
def test_both_checkers_pass_exactly_the_best_rounds(monkeypatch, pool):
    monkeypatch.setattr(second_opinion, "_POOL", pool)
    seen = Counter()
    for entrants, _ in fields(range(120), 4, 8):
        rounds = sorted(legal_rounds(entrants), key=lambda each: cost_with_options(entrants, *each))
        best = cost_with_options(entrants, *rounds[0])
        for each in rounds[:4] + rounds[-1:]:
            yielded, (bye, groups), downs = cost_with_options(entrants, *each)
            worse = {
                1: yielded != best[0],
                3: bye != best[1][0],
                4: groups != best[1][1],
                5: downs != best[2],
            }
            broken = next((priority for priority in worse if worse[priority]), None)
            assert check_round(entrants, *each).broken == broken
            assert opinion(entrants, *each) == {None: "optimal", 1: "not_apart"}.get(broken, "not_optimal")
            seen[broken] += 1
    assert len(seen) == 5


def test_a_large_field_spreads_its_pair_downs_and_the_bound_alone_proves_it():
    rng = random.Random(1)
    for plain, after, _ in states.event(rng, 401, 5, drops=0.02):
        entrants = [each._replace(downs=rng.choice([0, 1, 1, 2])) for each in plain]
        drawn = pair_round(entrants, seed=1)
        assert opinion(entrants, drawn.pairs, drawn.bye, after) == "optimal"


def test_the_reasons_name_whoever_was_spared_and_allow_for_those_kept_apart():
    first, *others = states.field([3, 3, 3, 0])
    entrants = [first, *(each._replace(downs=1) for each in others)]
    (move,) = explain_round(entrants, pair_round(entrants, seed=1)).moves
    assert (move.player, move.alternative, move.spared in "BC") == ("A", None, True)
    entrants = [first._replace(apart={"B", "C"}), *others]
    (move,) = explain_round(entrants, pair_round(entrants, seed=1)).moves
    assert (move.player, move.why, move.spared) == ("A", WhyDown.MET_ALL, None)
