"""A full venue: `python benchmarks/venue.py`, and with `ceiling`, ever larger ones."""

import asyncio
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from load import heading, peak_megabytes, row, share_of_a_core
from measure import verdict

from judgedesk._desk.server.running import allow_many_connections
from tests.support.desks import Desk
from tests.support.trials import chores
from tests.support.trials.crowd import Crowd, idle_request, percentile
from tests.support.trials.stage import stage

CROWDS = (1000, 1500, 2000, 2500, 3000, 4000, 6000, 8000, 10000)


def trial(staged, event, name, spectators, rounds, **more):
    """Each has a desk of its own."""
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(shutil.copytree(staged.folder, Path(folder, "desk")), "")
        with desk.serving() as served:
            idle = asyncio.run(idle_request(served.url, event))
            with share_of_a_core(served.process.pid) as core:
                crowd = Crowd(served.url, event)
                figures = asyncio.run(crowd.gather(spectators, event.open_rounds[:rounds], **more))
            megabytes = peak_megabytes(served.process.pid)
    row(name, figures, megabytes, *core)
    return idle, figures, megabytes


def verdicts(name, idle, figures, megabytes):
    ratio = percentile(figures.polls, 0.99) / max(idle, 0.001)
    return [
        verdict(f"{name}: errors", figures.errors.total(), most=0),
        verdict(f"{name}: 99th percentile ÷ an idle poll ({1000 * idle:.1f} ms)", ratio, most=30),
        verdict(f"{name}: seconds until every watcher has a result", figures.slowest_to_show(), most=5),
        verdict(f"{name}: MB", megabytes, most=300),
    ]


def full_venue(run):
    plain = run("1,000 spectators", 1000, 4)
    stalled = run("and 50 stalled requests", 1000, 2, stalled=50)
    run("and 10 consoles and 2 overlays", 1000, 2, throughout=[chores.consoles])
    run("and 100 players signed in", 1000, 2, players=100)
    sheet = chores.sheet_of(1500)
    heavy = [
        chores.again_and_again(lambda crowd, turn: chores.draw_seating(crowd, seed=turn)),
        chores.again_and_again(lambda crowd, _: chores.upload(crowd, sheet)),
    ]
    _, busy, _ = run("and seatings and imports, without a pause", 1000, 2, throughout=heavy)
    figures = plain[1]
    print(f"\nAll arrive within 3 s, and 99 in 100 wait at most {percentile(figures.arrivals, 0.99):.2f} s.")
    print(f"Bodies sent: {figures.received / figures.requests:.0f} bytes a request.")
    for chore in ("seating", "import"):
        print(f"The slowest {chore} of {len(busy.others[chore])} took {max(busy.others[chore]):.1f} s.")
    print("\n| measure | ours | target | |\n|---|--:|---|---|")
    return all(
        [
            *verdicts("1,000 spectators", *plain),
            *verdicts("With 50 stalled", *stalled),
            verdict("With seatings and imports: errors", busy.errors.total(), most=0),
            verdict("With seatings and imports: slowest write, s", max(busy.writes), most=1),
        ]
    )


def ceiling(run):
    """The largest crowd with no error, 99 polls in 100 answered within a second, and results within 5 s."""
    held = 0
    for spectators in CROWDS:
        _, figures, _ = run(f"{spectators:,} spectators", spectators, 2)
        if figures.errors or percentile(figures.polls, 0.99) > 1 or figures.slowest_to_show() > 5:
            break
        held = spectators
    print(f"\nThe ceiling: {held:,} spectators.")
    return held > 0


if __name__ == "__main__":
    allow_many_connections()
    heading("MB", "% of a core")
    with tempfile.TemporaryDirectory() as kept:
        first = Desk(Path(kept), "")
        measure = ceiling if sys.argv[1:] == ["ceiling"] else full_venue
        sys.exit(not measure(partial(trial, first, stage(first))))
