"""A venue at work: spectators poll, and a judge at each table confirms a protocol every so often."""

import asyncio
import gc
import random
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from tests.support.trials.phone import LOST, Phone

_LANGUAGES = ("uk-UA,uk;q=0.9", "uk", "es-ES,es;q=0.9", "en-GB,en;q=0.9")
_PAGES = {"": 55, "rounds/": 20, "players/": 10, "players/{}/": 10, None: 5}  # None is the API


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


@dataclass
class Figures:
    arrivals: list = field(default_factory=list)
    """Seconds for each first visit, with its new connection."""
    polls: list = field(default_factory=list)
    own_polls: list = field(default_factory=list)
    """Those of judges and players who are signed in."""
    writes: list = field(default_factory=list)
    errors: Counter = field(default_factory=Counter)
    confirmed: dict = field(default_factory=dict)
    """When each table's result was acknowledged."""
    seen: list = field(default_factory=list)
    """For each spectator of the API, when they first saw each table settled."""
    requests: int = 0
    received: int = 0
    others: dict = field(default_factory=lambda: defaultdict(list))
    """Seconds for each other kind of request."""

    async def timed(self, asking, times, *good):
        try:
            reply = await asking
        except LOST as error:
            self.errors[type(error).__name__] += 1
            return None
        times.append(reply.seconds)
        self.requests += 1
        self.received += len(reply.sent)
        if reply.status not in good:
            self.errors[reply.status] += 1
            return None
        return reply

    def slowest_to_show(self):
        return max(
            each.get(table, float("inf")) - at for each in self.seen for table, at in self.confirmed.items()
        )


class Crowd:
    def __init__(self, url, event, *, tls=None, poll_every=3, write_every=10):
        self.url, self.event, self.tls = url, event, tls
        self._poll_every, self._write_every = poll_every, write_every
        self.is_over, self._settled, self._chance = False, {}, random.Random(1)
        self.figures = Figures()

    async def gather(self, spectators, rounds, *, players=0, stalled=0, meanwhile=(), throughout=()):
        """`players` are signed in, each on their own page.

        Each of `meanwhile` is run once as the judges begin, and each of `throughout` until `is_over`.
        """
        event, chance = self.event, self._chance
        gc.disable()  # our own pauses would be counted against the desk
        async with AsyncExitStack() as stack:
            stack.callback(gc.enable)

            async def phone(token=None):
                made = Phone(self.url, self.tls, accept_language=chance.choice(_LANGUAGES))
                await stack.enter_async_context(made)
                if token:
                    await made.sign_in(token)
                return made

            for number in range(stalled):
                stack.callback((await self._stall(number)).transport.abort)
            own = [(await phone(token), "desk/") for token in event.judges]
            own += [(await phone(token), f"players/{each}/") for each, token in event.players[:players]]
            polling = [self._poll(each, event.page + page, self.figures.own_polls) for each, page in own]
            for page in [None, *chance.choices(list(_PAGES), list(_PAGES.values()), k=spectators - 1)]:
                path = (
                    event.api if page is None else event.page + page.format(chance.choice(event.players)[0])
                )
                polling.append(self._poll(await phone(), path, self.figures.polls))
            polls = asyncio.gather(*polling)
            await asyncio.sleep(2 * self._poll_every)  # everyone arrives within one poll, and settles
            self.figures.polls.clear()
            self.figures.own_polls.clear()
            judges = [self._judge(await phone(), at + 1, rounds) for at in range(len(event.judges))]
            others = asyncio.gather(*(each(self) for each in throughout))
            await asyncio.gather(*judges, *(each(self) for each in meanwhile))
            await self._until_all_have_seen()
            self.is_over = True
            await asyncio.gather(polls, others)
        return self.figures

    async def _until_all_have_seen(self):
        give_up = time.perf_counter() + 20
        while self.figures.confirmed and time.perf_counter() < give_up:
            if self.figures.slowest_to_show() < float("inf"):
                return
            await asyncio.sleep(0.5)

    async def _stall(self, number):
        """Half of them stop inside the headers, and half inside the body."""
        _, writer = await asyncio.open_connection("127.0.0.1", urlsplit(self.url).port)
        head = f"POST {self.event.api}/save_protocol HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900\r\n"
        writer.write(head.encode() + (b"\r\n{" if number % 2 else b"Accept"))
        return writer

    def timed(self, asking, times, *good):
        return self.figures.timed(asking, times, *good)

    async def _poll(self, phone, path, times):
        due, etag, seen = time.perf_counter() + self._chance.random() * self._poll_every, "", {}
        if path == self.event.api:
            self.figures.seen.append(seen)
        while True:
            await asyncio.sleep(due - time.perf_counter())
            if self.is_over:
                return
            due += self._poll_every
            asking = phone.ask(path, if_none_match=etag) if etag else phone.ask(path)
            reply = await self.timed(asking, times if etag else self.figures.arrivals, 200, 304)
            if reply and reply.status == 200:
                etag = reply.headers["etag"]
                if path == self.event.api:
                    seen |= dict.fromkeys(self._settled_in(reply) - seen.keys(), time.perf_counter())

    def _settled_in(self, reply):
        etag = reply.headers["etag"]
        if etag not in self._settled:
            self._settled[etag] = {
                (each["round"], table["table"])
                for each in reply.json()["rounds"]
                for table in each["tables"]
                if table["settled"]
            }
        return self._settled[etag]

    async def _judge(self, phone, table, rounds):
        began = time.perf_counter()
        for at, number in enumerate(rounds):
            await asyncio.sleep(
                began + (at + self._chance.random()) * self._write_every - time.perf_counter()
            )
            if await self.timed(phone.enter(self.event, number, table), self.figures.writes, 200):
                self.figures.confirmed[number, table] = time.perf_counter()


async def idle_request(url, event, tls=None):
    """The median seconds of a poll that finds nothing new, on a desk with nobody else."""
    async with Phone(url, tls) as phone:
        etag, times = (await phone.ask(event.page)).headers["etag"], []
        for _ in range(40):
            await asyncio.sleep(0.03)
            times.append((await phone.ask(event.page, if_none_match=etag)).seconds)
    return percentile(times, 0.5)
