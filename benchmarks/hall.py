"""A full hall on its phones: `python benchmarks/hall.py [cost | room [PLAYERS [GAME]]]`. It needs Linux.

`cost` counts what a result costs in a small event and a large one. `room` plays a round with 1,000 phones.
"""

import asyncio
import os
import re
import sys
import tempfile
import time
from pathlib import Path

import msgspec
from load import core_seconds, peak_megabytes
from measure import verdict

from judgedesk._desk.server.running import allow_many_connections
from judgedesk._games.swiss.event.matches import ReportResult
from tests.support.desks import Desk
from tests.support.trials import hall
from tests.support.trials.crowd import percentile
from tests.support.trials.stage import protocol

SIZES = {"swiss": (64, 2000), "mafia": (60, 2000)}
FEWEST_WRITES = 150


def _used():
    written = re.search(r"wchar: (\d+)", Path("/proc/self/io").read_text())[1]
    return time.process_time(), int(written)


def _writes(staged):
    """A whole round's, each with its writer's token."""
    tokens = dict(staged.players)
    for table, seated in staged.tables:
        if staged.game == "mafia":
            yield protocol(hall.PLAYED + 1, table), staged.organiser
        else:
            yield from ((ReportResult(hall.PLAYED + 1, table, 30, 20), tokens[each]) for each in seated)


def _send(staged, command, token):
    from judgedesk._desk.server.exchange import Request, answer_by_django

    headers = {"host": "localhost", "authorization": f"Bearer {token}"}
    path = f"{staged.api}/{command.action}"
    answer = answer_by_django(Request("POST", path, "", headers, msgspec.json.encode(command)))
    assert answer.status == 200, answer.body


def cost_of_a_write(game, players):
    """The mean over whole rounds, checkpoints included.

    A round's first write loads the event and its last makes a backup. Those two would flatter a small event.
    """
    count, seconds, written = 0, 0, 0
    while count < FEWEST_WRITES:
        staged = hall.store(game, players)
        first, *writes, _ = _writes(staged)
        _send(staged, *first)
        before = _used()
        for each in writes:
            _send(staged, *each)
        after = _used()
        count, seconds, written = (
            count + len(writes),
            seconds + after[0] - before[0],
            written + after[1] - before[1],
        )
    print(
        f"| {game}, {players:,} | {1000 * seconds / count:.1f} | {written / count / 1000:.0f} |", flush=True
    )
    return seconds / count, written / count


def costs():
    from judgedesk._desk.server.front import get_ready
    from judgedesk._desk.server.startup import open_desk

    os.environ.pop("DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as folder:
        open_desk(Path(folder))
        get_ready()
        print("| a result, by players | processor, ms | written, kB |\n|---|--:|--:|")
        found = {game: [cost_of_a_write(game, each) for each in sizes] for game, sizes in SIZES.items()}
    print("\n| measure | ours | target | |\n|---|--:|---|---|")
    return [
        verdict(f"{game}: {name}, large ÷ small", large[at] / small[at], most=3)
        for game, (small, large) in found.items()
        for at, name in enumerate(("processor time", "bytes written"))
    ]


def room(players, game):
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(Path(folder), "")
        staged = hall.stage(desk, game, players)
        with desk.serving() as served:
            pid = served.process.pid
            played = asyncio.run(hall.Room(served.url, staged, meter=lambda: core_seconds(pid)).play())
            megabytes = peak_megabytes(pid)
    figures, (idle_poll, idle_write) = played.figures, played.idle_seconds()
    print(
        f"\n{game}, {players:,} players. Errors: {dict(figures.errors + played.idle.errors) or 0}. "
        f"{played.drawn:,} polls found a change. The round took {100 * played.share:.0f}% of a core, "
        f"and the change of round {played.seconds_to_publish:.1f} s of processor time. "
        f"Every page was whole again after {played.slowest_to_see_the_round(whole=True):.1f} s.\n"
    )
    print("| requests | count | median, ms | 99th, ms | slowest, ms |\n|---|--:|--:|--:|--:|")
    kinds = {"idle polls": played.idle.polls, "polls in the round": played.polls_of_the_round}
    kinds["the same, and at the change of round"] = figures.polls
    kinds |= {"idle writes": played.idle.writes, "writes": figures.writes, **figures.others}
    for name, times in kinds.items():
        cells = (f"{1000 * percentile(times, share):.1f}" for share in (0.5, 0.99, 1))
        print(f"| {name} | {len(times):,} | {' | '.join(cells)} |")
    slow_poll = percentile(played.polls_of_the_round, 0.99)
    print("\n| measure | ours | target | |\n|---|--:|---|---|")
    return [
        verdict(f"{game}: errors", (figures.errors + played.idle.errors).total(), most=0),
        verdict(f"{game}: seconds until all have the next round", played.slowest_to_see_the_round(), most=5),
        verdict(f"{game}: polls' 99th in the round ÷ an idle one", slow_poll / idle_poll, most=30),
        verdict(
            f"{game}: writes' 99th ÷ an idle one", percentile(figures.writes, 0.99) / idle_write, most=30
        ),
        verdict(f"{game}: MB", megabytes, most=400),
    ]


if __name__ == "__main__":
    allow_many_connections()
    asked, met = sys.argv[1:], []
    if asked[:1] != ["cost"]:
        for each in asked[2:] or SIZES:
            met += room(int(asked[1]) if asked[1:] else 1000, each)
    if asked[:1] != ["room"]:
        met += costs()
    sys.exit(not all(met))
