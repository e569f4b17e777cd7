"""The desk is killed while judges write. After each restart its history must match what they were told."""

import asyncio
import random
from collections import Counter

from tests.support.trials.phone import LOST, Phone, once
from tests.support.trials.stage import protocol


class Judge:
    """Corrects one table's protocol again and again. Each version has a name, in its note and its reason."""

    def __init__(self, event, table, number=1):
        self.event, self.table, self.number = event, table, number
        self._place = f"round {number}, table {table},"
        self.acknowledged = {}  # each version's place in the history
        self.unanswered = None

    async def write(self, phone):
        reply = await self.send(phone)
        assert reply.status == 200, reply

    async def send(self, phone):
        """What was not acknowledged is sent again as it was, as a browser would."""
        if self.unanswered is None:
            await self.prepare(phone)
        sent = self.unanswered
        reply = await phone.call(f"{self.event.api}/save_protocol", self.event.organiser, sent, sent.note)
        if reply.status == 200:
            self.acknowledged[sent.note], self.unanswered = reply.json()["entry"], None
        return reply

    async def prepare(self, phone):
        shown = (await phone.call(self.event.api, self.event.organiser)).json()
        name = f"{self._place} version {len(self.acknowledged)}"
        seen = shown["rounds"][self.number - 1]["tables"][self.table - 1]["seen"]
        self.unanswered = protocol(self.number, self.table, note=name, reason=name, seen=seen)

    def check(self, exported):
        """Returns whether the write that got no answer was saved."""
        logged = [
            (entry["reason"], number)
            for number, entry in enumerate(exported["history"], 1)
            if entry.get("reason", "").startswith(self._place)
        ]
        told, rest = logged[: len(self.acknowledged)], [name for name, _ in logged[len(self.acknowledged) :]]
        assert told == list(self.acknowledged.items()), "an acknowledged write is lost, or is there twice"
        assert rest in ([], self.unanswered and [self.unanswered.note]), "a write is there twice"
        stored = exported["event"]["results"].get(f"{self.number}-{self.table}", {}).get("note")
        assert stored == (logged[-1][0] if logged else None), "the event and its history disagree"
        return bool(rest)


def check_history(url, event, judges, tls=None):
    """Returns how many writes were saved, but never answered."""
    exported = once(url, lambda phone: phone.call(f"{event.api}/export", event.organiser), tls).json()
    return sum(judge.check(exported) for judge in judges)


async def _write_until_killed(served, judges, seconds):
    under_way = asyncio.Event()

    async def keep_writing(judge):
        async with Phone(served.url) as phone:
            try:
                while True:
                    await judge.write(phone)
                    under_way.set()
            except LOST:
                assert is_killed, "the desk dropped a judge before it was killed"
            finally:
                under_way.set()

    is_killed = False
    writing = asyncio.gather(*map(keep_writing, judges))
    await under_way.wait()
    await asyncio.sleep(seconds)
    is_killed = True
    served.process.kill()
    await writing


def kill_during_writes(desk, event, kills):
    chance, figures = random.Random(1), Counter()
    judges = [Judge(event, table + 1) for table in range(len(event.judges))]
    for turn in range(kills + 1):
        with desk.serving() as served:
            figures["saved, but never answered"] += check_history(served.url, event, judges)
            if turn < kills:
                asyncio.run(_write_until_killed(served, judges, chance.uniform(0, 0.15)))
                served.process.wait()
                figures["kills"] += 1
                figures["writes cut off"] += sum(judge.unanswered is not None for judge in judges)
                if not desk.database:
                    figures["kills that left a journal"] += (desk.folder / "desk.sqlite3-journal").exists()
    figures["writes acknowledged"] = sum(len(judge.acknowledged) for judge in judges)
    return figures


def write_throughout(url, judges, trouble, tls=None):
    """The judges write without a pause for as long as `trouble` runs, and none may get an error."""

    async def run():
        troubling = asyncio.create_task(trouble())

        async def keep_writing(judge):
            async with Phone(url, tls) as phone:
                while not troubling.done():
                    await judge.write(phone)

        await asyncio.gather(troubling, *map(keep_writing, judges))

    asyncio.run(run())
