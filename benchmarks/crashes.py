"""Kills the desk during writes, on each database: `python benchmarks/crashes.py [KILLS]`."""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.desks import Desk
from tests.trials.crashes import kill_during_writes
from tests.trials.programs import own_postgres
from tests.trials.stage import stage


def trial(name, database, kills):
    """It stops with an error at the first write that is lost, doubled or half done."""
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(Path(folder), database)
        figures = kill_during_writes(desk, stage(desk, players=40, rounds=1, played=0), kills)
    print(f"\n| {name} | |\n|---|--:|")
    for measure, count in figures.items():
        print(f"| {measure} | {count:,} |")
    print("No write was lost, doubled or half done.", flush=True)


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 200
    trial("SQLite", "", count)
    with own_postgres() as postgres:
        trial("PostgreSQL", postgres.new_database(), count)
