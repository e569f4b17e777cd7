"""What the benchmarks of a desk under load share. They need Linux."""

import os
import re
import sys
import time
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.trials.crowd import percentile

_HEADINGS = (
    "polls",
    "median, ms",
    "99th, ms",
    "signed in: 99th, ms",
    "slowest write, ms",
    "result shown, s",
    "errors",
)


def peak_megabytes(pid):
    """Of a process and all its children."""
    own = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    children = " ".join(each.read_text() for each in Path(f"/proc/{pid}/task").glob("*/children"))
    return own + sum(map(peak_megabytes, children.split()))


def core_seconds(pid):
    counts = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(counts[11]) + int(counts[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def share_of_a_core(pid):
    """The list gets it at the end, in per cent."""
    share, used, began = [], core_seconds(pid), time.perf_counter()
    yield share
    share.append(100 * (core_seconds(pid) - used) / (time.perf_counter() - began))


def heading(*more):
    names = (*_HEADINGS, *more)
    print(f"| load | {' | '.join(names)} |\n|---|" + "--:|" * len(names))


def row(name, figures, *more):
    slowest = max(figures.writes + figures.others["tap"])
    times = (percentile(figures.polls, 0.5), percentile(figures.polls, 0.99))
    times += (percentile(figures.own_polls, 0.99), slowest)
    cells = [f"{len(figures.polls):,}", *(f"{1000 * each:.1f}" for each in times)]
    cells += [f"{figures.slowest_to_show():.1f}", str(dict(figures.errors) or 0)]
    print(f"| {name} | {' | '.join([*cells, *(f'{each:.0f}' for each in more)])} |", flush=True)
