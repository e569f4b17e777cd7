"""Timing whole commands. Every figure is a ratio between runs made in turn on one machine."""

import os
import subprocess
import sys
import time
from pathlib import Path

JUDGEDESK = str(Path(sys.executable).with_name("judgedesk"))


def run(command):
    """Seconds, and peak memory in MB. Needs POSIX for the memory."""
    # Users' Pythons keep their bytecode, so the benchmark's must too.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    # A child's peak starts from its parent's, so a small process stands between us and the command.
    report = subprocess.run(
        [sys.executable, "-S", __file__, *map(str, command)], env=environment, capture_output=True, check=True
    )
    seconds, megabytes = map(float, report.stdout.split())
    return seconds, megabytes


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def verdict(name, value, *, most=None, least=None):
    met = (most is None or value <= most) and (least is None or value >= least)
    target = f"at most {most}" if least is None else f"at least {least}"
    print(f"| {name} | {value:.1f} | {target} | {'met' if met else 'MISSED'} |")
    return met


if __name__ == "__main__":
    import resource

    quiet = subprocess.DEVNULL
    took = timed(lambda: subprocess.run(sys.argv[1:], stdout=quiet, stderr=quiet, check=True))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(took, peak / (1024**2 if sys.platform == "darwin" else 1024))
