"""Publishing a club as files, at two sizes: `uv run python benchmarks/publishing.py [GAMES GAMES]`.

The command runs in a process of its own, while this one corrects a game every half second.
"""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from club import GAMES_AN_EVENING, Desk, archive, peak
from measure import timed, verdict

SIZES = (300, 3000)
# A child's peak memory starts from its parent's, so a small process stands between us and the command.
_APART = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL)
print(*resource.getrusage(resource.RUSAGE_CHILDREN))
"""


def measure(games, folder):
    desk, (files, played) = Desk(folder / "data"), archive(games)
    from judgedesk._desk.imports.archive_import import move_in

    move_in(desk.club, files, "Olena")
    event = desk.first_event_of(max(played, key=played.__getitem__))

    def write():
        time.sleep(0.5)
        return timed(lambda: desk.correct(event))

    command = ["publish", "--club", desk.club.slug, "--output", folder / "site", "--data", folder / "data"]
    alone, beside = [write() for _ in range(10)], []
    line = [sys.executable, "-S", "-c", _APART, sys.executable, "-m", "judgedesk", *command]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as publishing:
        while publishing.poll() is None:
            beside.append(write())
        used = resource.struct_rusage(map(float, publishing.stdout.read().split()))
    sizes = [each.stat().st_size for each in (folder / "site").rglob("*") if each.is_file()]
    print(
        f"| {games} | {games // GAMES_AN_EVENING} | {len(sizes)} | {sum(sizes) / 2**20:.0f} "
        f"| {used.ru_utime + used.ru_stime:.0f} | {peak(used):.0f} | {statistics.median(alone) * 1000:.0f} "
        f"| {statistics.median(beside) * 1000:.0f} | {max(beside) * 1000:.0f} |",
        flush=True,
    )
    return (used.ru_utime + used.ru_stime) / len(sizes), peak(used)


def measured(games):
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure, games, Path(folder)).result()


if __name__ == "__main__":
    print(
        "| games | events | files | MB | processor, s | peak MB | a write alone, ms | beside it | the worst |"
    )
    print("|---|---|---|---|---|---|---|---|---|", flush=True)
    small, large = map(measured, tuple(map(int, sys.argv[1:])) or SIZES)
    met = [
        verdict("Time for each file, large club to small", large[0] / small[0], most=1.5),
        verdict("Peak memory, large club to small", large[1] / small[1], most=3),
    ]
    sys.exit(not all(met))
