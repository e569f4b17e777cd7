"""Bad files and requests: `python benchmarks/guards.py [limits|fuzz|pages|api] [COUNT] [SEED]`.

It exits with 1 if anything is accepted that should not be, runs out of memory, crashes or gives a 500.
"""

import logging
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from judgedesk._desk.server.startup import open_desk
from tests.support.desks import Desk
from tests.support.trials import api, fuzz, oversize


def limits(folder):
    print(f"| file, under a cap of {oversize.CAP_MB} MB | refused as | seconds |\n|---|---|--:|")
    found = oversize.refusals(folder, oversize.CASES)
    for name, (code, seconds) in found.items():
        print(f"| {name} | {code} | {seconds:.2f} |")
    return [f"{name}: {code}" for name, (code, _) in found.items() if code != oversize.CASES[name][0]]


def spoiled(_folder, count=1000, start=0):
    print("| reader | accepted | refused | places that crashed |\n|---|--:|--:|--:|")
    faults = []
    for name in fuzz.readers():
        counts, crashes = fuzz.fuzz(name, range(start, start + count))
        print(f"| {name} | {counts['accepted']:,} | {counts['refused']:,} | {len(crashes)} |", flush=True)
        faults += (f"{name}, {each}" for each in crashes)
    return faults


def pages(folder, count=100, start=0):
    os.environ.pop("DATABASE_URL", None)
    open_desk(folder)
    logging.disable(logging.WARNING)
    from tests.support.desk import venue

    counts, crashes = fuzz.on_the_desk(venue, range(start, start + count))
    print(f"Spoiled events whose pages open: {counts['accepted']}. Places that crashed: {len(crashes)}.")
    return crashes


def described(folder, count=40, start=0):
    statuses, failures = api.run(Desk(folder / "desk", ""), examples=count, start=start)
    print("| status | answers |\n|---|--:|")
    for status, answers in sorted(statuses.items()):
        print(f"| {status} | {answers:,} |")
    return [f"{operation}: {failure}" for operation, failure in failures.items()]


TRIALS = {"limits": limits, "fuzz": spoiled, "pages": pages, "api": described}

if __name__ == "__main__":
    faults = []
    for chosen in sys.argv[1:2] or TRIALS:
        with tempfile.TemporaryDirectory() as scratch:
            faults += TRIALS[chosen](Path(scratch), *map(int, sys.argv[2:]))
        print(flush=True)
    sys.exit("\n".join(faults) or 0)
