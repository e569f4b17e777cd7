"""Many writers on four workers, on each database, and random event days: `python benchmarks/races.py`.

It stops with an error at the first lost update, doubled round, torn backup or stale standing.
"""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from hypothesis import HealthCheck, settings

from judgedesk._desk.server.startup import open_desk
from tests.support.desks import Desk
from tests.support.trials import days, races
from tests.support.trials.programs import own_postgres


def show(columns):
    print(f"\n| | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for measure in sorted({each for counts in columns.values() for each in counts}):
        print(
            f"| {measure} | {' | '.join(f'{counts[measure]:,}' for counts in columns.values())} |", flush=True
        )


def race(folder, database):
    folder.mkdir()
    return races.race(Desk(folder / "desk", database), writers=12, players=24, rounds=3, corrections=2)


if __name__ == "__main__":
    os.environ.pop("DATABASE_URL", None)
    settings.register_profile(
        "days", derandomize=True, database=None, suppress_health_check=list(HealthCheck)
    )
    settings.load_profile("days")
    with tempfile.TemporaryDirectory() as scratch:
        with own_postgres() as postgres:
            databases = {"SQLite": "", "PostgreSQL": postgres.new_database()}
            show({name: race(Path(scratch, name), url) for name, url in databases.items()})
        open_desk(Path(scratch, "days"))
        from tests.support.desk import venue

        show({game: days.play(venue, game, days=12, steps=50) for game in ("mafia", "swiss")})
