"""A laptop and its mirror, on loopback: `python benchmarks/mirror.py [PLAYERS]`."""

import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path

from measure import verdict

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.trials.crashes import Judge
from tests.support.trials.crowd import percentile
from tests.support.trials.mirroring import two_desks
from tests.support.trials.phone import Phone

PLAYED, TURNS, SECONDS = 10, 4, 3


async def corrections(url, judge):
    """Each write's seconds. About ten a second is far more than any room sends."""
    took, end = [], time.monotonic() + SECONDS
    async with Phone(url) as phone:
        while time.monotonic() < end:
            reply = await judge.send(phone)
            assert reply.status == 200, reply
            took.append(reply.seconds)
            await asyncio.sleep(0.07)
    return took


def writes(desks):
    """With the mirror and without take turns, so that a busy moment falls on each alike."""
    judge, took, pushes = Judge(desks.event, 1), {"without": [], "with": []}, []
    asyncio.run(corrections(desks.laptop.url, judge))
    for _ in range(TURNS):
        took["without"] += asyncio.run(corrections(desks.laptop.url, judge))
        desks.paste()
        earlier = len(desks.line.pushes)
        took["with"] += asyncio.run(corrections(desks.laptop.url, judge))
        pushes += desks.line.pushes[earlier:]
        desks.stop()
        time.sleep(1)  # the sender looks for its link once a second
    return took, pushes


def main(folder, players):
    with two_desks(folder, players=players, rounds=PLAYED + 5, played=PLAYED) as desks:
        os.setpriority(os.PRIO_PROCESS, desks.host.process.pid, 19)  # a real host has its own processor
        took, pushes = writes(desks)
        lags = desks.play_through_troubles()
        compared, differing = desks.compare()
    print(
        f"{players} players. A judge's write, in ms:\n\n| mirror | writes | median | 95% |\n|---|--:|--:|--:|"
    )
    for name, each in took.items():
        median, slow = (1000 * percentile(each, at) for at in (0.5, 0.95))
        print(f"| {name} | {len(each)} | {median:.1f} | {slow:.1f} |")
    print(f"\nMeanwhile there were {len(pushes)} pushes, the largest of {max(pushes) / 1024:.0f} KB.")
    print("\n| measure | ours | target | |\n|---|--:|---|---|")
    met = [
        verdict(
            f"A write, {name}: with ÷ without",
            percentile(took["with"], at) / percentile(took["without"], at),
            most=most,
        )
        for name, at, most in (("median", 0.5, 1.2), ("95%", 0.95, 1.5))
    ]
    met += (verdict(f"Seconds to catch up after {name}", seconds, most=10) for name, seconds in lags.items())
    return verdict(f"Public pages that differ, of {compared}", len(differing), most=0) and all(met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(not main(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 150))
