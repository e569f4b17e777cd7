import random
from collections import Counter

import pytest

from judgedesk._games.swiss.pairing import Entrant, pair_round
from judgedesk._games.swiss.pairing.check import check_round
from judgedesk._games.swiss.pairing.plan import budget
from tests.support.pairing.oracle import cost, legal_rounds, rounds_keeping_the_plan
from tests.support.pairing.states import field, tight_plans


def test_verdicts_equal_brute_force():
    seen = Counter()
    for entrants, after, _ in tight_plans(range(150)):
        legal = list(legal_rounds(entrants))
        keeping = rounds_keeping_the_plan(entrants, after) or legal
        best = min(keeping, key=lambda one: cost(entrants, *one))
        best_bye, best_groups = cost(entrants, *best)
        for given in [best, *random.Random(1).sample(legal, min(4, len(legal)))]:
            bye, groups = cost(entrants, *given)
            faults = {2: given not in keeping, 3: bye != best_bye, 4: groups != best_groups}
            broken = next((priority for priority, fault in faults.items() if fault), None)
            verdict = check_round(entrants, *given, rounds_after=after)
            seen[broken] += 1
            assert (verdict.optimal, verdict.broken, verdict.certain) == (broken is None, broken, True)
            assert (verdict.bye, verdict.best_bye) == (bye, best_bye)
            assert cost(entrants, verdict.best.pairs, verdict.best.bye) == (best_bye, best_groups)
            totals = sorted({entrant.points for entrant in entrants}, reverse=True)
            worse = [row for row in zip(totals, groups, best_groups, strict=True) if row[1] != row[2]]
            assert verdict.shortfall == (worse[0] if broken == 4 else None)
    assert set(seen) == {None, 2, 3, 4}


def test_the_draw_of_any_seed_is_optimal():
    entrants = field([6, 6, 6, 3, 3, 3, 3, 0, 0], "AB DE")
    for seed in range(20):
        drawn = pair_round(entrants, seed=seed)
        assert check_round(entrants, drawn.pairs, drawn.bye).optimal


def test_a_rematch_breaks_the_first_priority():
    verdict = check_round(field([6, 3, 0, 0], "BA"), [("B", "A"), ("C", "D")], None)
    assert (verdict.optimal, verdict.broken, verdict.rematches) == (False, 1, [("A", "B")])


def test_where_no_round_is_legal_there_is_no_best_one():
    verdict = check_round(field([3, 0], "AB"), [("A", "B")], None)
    assert (verdict.broken, verdict.best) == (1, None)


def test_a_verdict_says_when_the_look_ahead_ran_out(monkeypatch):
    monkeypatch.setattr(budget, "_STEPS", 100)
    entrants = [Entrant(str(number), 0, 0, set()) for number in range(34)]
    verdict = check_round(entrants, pair_round(entrants, seed=1).pairs, None, rounds_after=32)
    assert (verdict.optimal, verdict.certain) == (True, False)


@pytest.mark.parametrize("pairs", [["AB"], ["AB", "CC"], ["AB", "CZ"], ["AB", "CD", "AB"]])
def test_a_round_must_hold_exactly_the_entrants(pairs):
    with pytest.raises(ValueError, match="exactly once"):
        check_round(field([0] * 4), map(tuple, pairs), None)
