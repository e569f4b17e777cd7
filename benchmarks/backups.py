"""Backing up, checking and moving a large desk: `python benchmarks/backups.py [EVENTS]`."""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from measure import JUDGEDESK, run

from judgedesk._desk.backup.backup_file import read_backup
from judgedesk._desk.server.startup import open_desk
from judgedesk._games.mafia.event.seats import DrawSeating
from tests.support.events.table import Mafia, Swiss
from tests.support.trials.programs import own_postgres


def fill(folder, count):
    """Half are mafia events of 30 players and 30 games, and half Swiss of 32 players and 5 rounds."""
    open_desk(folder)
    from judgedesk._desk.storage import creating

    mafia, swiss = Mafia(30), Swiss(32)
    mafia.do(DrawSeating(10, seed=1))
    mafia.play_on()
    swiss.play(5)
    for number in range(count):
        running = (mafia, swiss)[number % 2]
        creating.create(running.event, running.log, None, slug=f"event-{number}")


def measured(name, *arguments):
    seconds, megabytes = run([JUDGEDESK, *arguments])
    print(f"| {name} | {seconds:.1f} | {megabytes:.0f} |", flush=True)


def rows(path):
    tables = read_backup(path.read_bytes(), path.name).tables
    return {name: [row | {"revision": "", "last_backup": 0} for row in held] for name, held in tables.items()}


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    os.environ.pop("DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as scratch, own_postgres() as postgres:
        old, first, second = (Path(scratch, name) for name in ("old", "first.json", "second.json"))
        fill(old, count)
        print(f"| {count:,} events | seconds | MB |\n|---|--:|--:|")
        measured("`backup`", "backup", "--data", old, "-o", first)
        measured("`check`", "check", old)
        measured("`restore`", "restore", first, "--data", Path(scratch, "new"))
        os.environ["DATABASE_URL"] = postgres.new_database()
        measured("Moving to PostgreSQL", "restore", old, "--data", old)
        measured("`backup` of PostgreSQL", "backup", "--data", old, "-o", second)
        assert rows(first) == rows(second), "the move changed a row"
        print(f"\nThe backup is {first.stat().st_size / 2**20:.0f} MB. The move kept every row.")
