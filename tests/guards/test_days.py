"""The short form of the random days in `benchmarks/races.py`."""

import pytest

from tests.support.trials import days


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_a_random_day_has_true_standings_no_misplaced_result_and_always_a_way_on(desk, game):
    taken = days.play(desk, game, days=2, steps=50)
    assert all(
        taken[each]
        for each in (
            "result",
            "correction",
            "drop",
            "merge",
            "revert",
            "slow form saved",
            "slow form stale",
            "followed",
        )
    ), taken


def test_a_random_top_cut_does_too(desk):
    taken = days.play(desk, "cut", days=2, steps=50)
    assert all(taken[each] for each in ("draw_cut", "result", "correction", "ruling", "followed")), taken
