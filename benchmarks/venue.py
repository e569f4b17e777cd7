"""A full venue: `python benchmarks/venue.py`, and with `ceiling`, ever larger ones. Needs Linux."""

import asyncio
import re
import resource
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from measure import verdict

from tests.desks import Desk
from tests.trials.crowd import Crowd, idle_request, percentile
from tests.trials.stage import stage

CROWDS = (2000, 3000, 4000, 6000, 8000, 10000)


def peak_megabytes(pid):
    """Of a process and all its children."""
    own = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    children = " ".join(each.read_text() for each in Path(f"/proc/{pid}/task").glob("*/children"))
    return own + sum(map(peak_megabytes, children.split()))


def allow_many_connections():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


@contextmanager
def venue():
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(Path(folder), "")
        event = stage(desk)
        with desk.serving() as served:
            yield served, event


def heading():
    print("| load | polls | median, ms | 99th, ms | signed in: 99th, ms | slowest write, ms ", end="")
    print("| result shown, s | errors | MB |\n|---|" + "--:|" * 8)


def row(name, figures, megabytes):
    times = (percentile(figures.polls, 0.5), percentile(figures.polls, 0.99))
    times += (percentile(figures.own_polls, 0.99), max(figures.writes))
    cells = [f"{len(figures.polls):,}", *(f"{1000 * each:.1f}" for each in times)]
    cells += [f"{figures.slowest_to_show():.1f}", str(dict(figures.errors) or 0), f"{megabytes:.0f}"]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def trial(name, spectators, rounds, **more):
    with venue() as (served, event):
        idle = asyncio.run(idle_request(served.url, event))
        figures = asyncio.run(Crowd(served.url, event).gather(spectators, event.open_rounds[:rounds], **more))
        megabytes = peak_megabytes(served.process.pid)
    row(name, figures, megabytes)
    return idle, figures, megabytes


def verdicts(name, idle, figures, megabytes):
    ratio = percentile(figures.polls, 0.99) / max(idle, 0.001)
    return [
        verdict(f"{name}: errors", figures.errors.total(), most=0),
        verdict(
            f"{name}: 99th percentile of spectators' polls ÷ an idle one ({1000 * idle:.1f} ms)",
            ratio,
            most=30,
        ),
        verdict(f"{name}: seconds until every watcher has a result", figures.slowest_to_show(), most=5),
        verdict(f"{name}: MB", megabytes, most=300),
    ]


def full_venue():
    runs = {
        "1,000 spectators": trial("1,000 spectators", 1000, 6),
        "with 50 stalled": trial("and 50 stalled requests", 1000, 3, stalled=50),
    }
    trial("and 100 players signed in", 1000, 3, players=100)
    plain = runs["1,000 spectators"][1]
    print(f"\nAll arrive within 3 s, and 99 in 100 wait at most {percentile(plain.arrivals, 0.99):.2f} s.")
    print(f"Bodies sent: {plain.received / (len(plain.polls) + len(plain.arrivals)):.0f} bytes a request.")
    print("\n| measure | ours | target | |\n|---|--:|---|---|")
    return all([met for name, run in runs.items() for met in verdicts(name, *run)])  # noqa: C419


def ceiling():
    """The largest crowd with no error, 99 polls in 100 answered within a second, and results within 5 s."""
    held = 0
    for spectators in CROWDS:
        _, figures, _ = trial(f"{spectators:,} spectators", spectators, 2)
        if figures.errors or percentile(figures.polls, 0.99) > 1 or figures.slowest_to_show() > 5:
            break
        held = spectators
    print(f"\nThe ceiling: {held:,} spectators.")
    return held > 0


if __name__ == "__main__":
    allow_many_connections()
    heading()
    sys.exit(not (ceiling() if sys.argv[1:] == ["ceiling"] else full_venue()))
