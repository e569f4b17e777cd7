"""The short form of the random days in `benchmarks/races.py`."""

import pytest

from tests.trials import days


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_after_each_step_of_a_random_day_the_standings_are_those_of_a_fresh_export(desk, game):
    taken = days.play(desk, game, days=2, steps=40)
    assert all(taken[each] for each in ("result", "correction", "drop", "merge", "revert")), taken
