"""Kills the desk during writes, on each database: `python benchmarks/crashes.py [KILLS]`."""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.desks import Desk
from tests.support.trials.crashes import kill_during_writes
from tests.support.trials.programs import own_postgres
from tests.support.trials.stage import stage


def trial(database, kills):
    """It stops with an error at the first write that is lost, doubled or half done."""
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(Path(folder), database)
        return kill_during_writes(desk, stage(desk, players=40, rounds=1, played=0), kills)


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    with own_postgres() as postgres, ThreadPoolExecutor() as both:
        on_sqlite, on_postgres = both.map(trial, ("", postgres.new_database()), (count, count))
    print("| | SQLite | PostgreSQL |\n|---|--:|--:|")
    for measure in sorted(on_sqlite):
        print(f"| {measure} | {on_sqlite[measure]:,} | {on_postgres.get(measure, '–')} |")
    print("\nNo write was lost, doubled or half done.")
