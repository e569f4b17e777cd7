"""The short form of `benchmarks/races.py`."""

from tests.support.desks import new_desk
from tests.support.trials import races


def test_many_writers_on_four_workers_lose_nothing_and_no_backup_is_torn(tmp_path):
    with new_desk(tmp_path / "desk") as desk:
        counts = races.race(desk, writers=5, players=6, rounds=1, corrections=1)
    assert all(counts[each] for each in ("conflicts", "backups by the page", "backups by command"))
