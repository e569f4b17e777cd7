"""The short forms of `benchmarks/races.py`."""

import pytest

from tests.desks import new_desk
from tests.trials import days, races


def test_many_writers_on_four_workers_lose_nothing_and_no_backup_is_torn(tmp_path):
    with new_desk(tmp_path / "desk") as desk:
        counts = races.race(desk, writers=6, players=8, rounds=2, corrections=1)
    assert all(counts[each] for each in ("conflicts", "backups by the page", "backups by command"))


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_after_each_step_of_a_random_day_the_standings_are_those_of_a_fresh_export(desk, game):
    taken = days.play(desk, game, days=3, steps=40)
    assert all(taken[each] for each in ("result", "correction", "drop", "merge", "revert")), taken
