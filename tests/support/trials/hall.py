"""A full hall: each player is signed in on their own phone, polls their own page, and reports from it."""

import asyncio
import gc
import json
import random
import re
import subprocess
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec

from judgedesk._events.facts import Round, Table, table_key
from judgedesk._events.view import View
from judgedesk._games.swiss.event.event import Claim, Result, Score
from judgedesk._games.swiss.event.rounds import DrawRound, PublishRound, SetPlan
from tests.support import ROOT
from tests.support.events.table import Mafia, Swiss
from tests.support.trials.crowd import Figures, percentile
from tests.support.trials.phone import Phone
from tests.support.trials.stage import protocol

PLAYED = 3
"""Rounds that are over. The next is under way, and the one after it is still to come."""
_LANGUAGES = ("uk", "es", "en")


class Hall(NamedTuple):
    game: str
    slug: str
    organiser: str
    players: list
    """Ids and tokens."""
    tables: list
    """Of the round under way: each table's number, and its players."""

    @property
    def page(self):
        return f"/e/{self.slug}/"

    @property
    def api(self):
        return f"/api/v1/events/{self.slug}"


def _running(game, players):
    """The earlier results are put straight in, since entering them is what the hall is to measure."""
    running, chance = Swiss(players) if game == "swiss" else Mafia(players), random.Random(players)
    if game == "swiss":
        running.do(SetPlan(rounds=11))
    event, seats = running.event.draft(), 2 if game == "swiss" else 10
    for number in range(1, PLAYED + (2 if game == "swiss" else 3)):
        order = chance.sample(list(event.entrants), players)
        tables = (Table(at // seats + 1, tuple(order[at : at + seats])) for at in range(0, players, seats))
        event.rounds[number] = Round(tuple(tables), label=str(number))
    running.view = View(event)
    kinds = [_result(running, table) for table in range(1, min(players // seats, 20) + 1)]
    for number, _, table in event.tables(upto=PLAYED):
        event.results[table_key(number, table.number)] = chance.choice(kinds)
    running.view = View(event)
    return running


def _result(running, table):
    if isinstance(running, Swiss):
        score = Score((30, 13 + 2 * table))
        return Result(score, (Claim(0, score), Claim(1, score)))
    before = running.view
    result = running.do(protocol(1, table)).event.results[table_key(1, table)]
    running.view = before
    return result


def store(game, players):
    """In the desk that this process has open."""
    from judgedesk._desk.storage import access, creating

    running = _running(game, players)
    chief = running.staff("Chief", "organiser").staff
    stored = creating.create(running.event, running.log[-1:], None)
    tokens = list(access.tokens(stored, "entrant", running.event.entrants).items())
    tables = [(each.number, each.players) for each in running.event.rounds[PLAYED + 1].tables]
    return Hall(game, stored.slug, access.tokens(stored, "staff", [chief])[chief], tokens, tables)


def stage(desk, game, players):
    line = [sys.executable, "-m", __name__, str(desk.folder), game, str(players)]
    printed = subprocess.run(line, env=desk.environment(), cwd=ROOT, stdout=subprocess.PIPE, check=True)
    return Hall(*json.loads(printed.stdout))


def report_form(text):
    """Its address and hidden fields. A real parser would take longer than the desk does."""
    address, inside = re.search(r'action="([^"]+/report_result/[^"]*)"(.*?)</form>', text, re.DOTALL).groups()
    return address, dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', inside))


class Player:
    def __init__(self, phone, path):
        self.phone, self.path = phone, path
        self.text, self.etag, self.position = "", "", 0
        self.busy = asyncio.Lock()
        self.saw, self.saw_whole = {}, {}
        """When each round first led the page, and when the rest of the page had followed."""

    def show(self, reply):
        self.text, self.position = reply.text, int(re.search(r'data-position="(\d+)', reply.text)[1])
        self.saw.setdefault(self.position, time.perf_counter())
        if whole := re.search(r'data-live="&#34;(\w+)', self.text):
            self.etag = whole[1].join('""')
            self.saw_whole.setdefault(self.position, time.perf_counter())
        else:
            assert 'id="now"' in self.text, "in a rush the seat comes first"


class Room:
    """One round. A Swiss player opens the form and reports, and their opponent confirms once they see it.

    In mafia each table's protocol comes by the API, and the round that follows is seated already.
    """

    def __init__(self, url, hall, *, poll_every=3, within=60, meter=lambda: 0):
        """`meter` gives the processor time that the desk has used."""
        self._meter = meter
        self._url, self._hall, self._poll_every, self._within = url, hall, poll_every, within
        self._chance, self._is_over, self.players = random.Random(1), False, {}
        self.figures, self.idle = Figures(), Figures()
        self.drawn, self.published, self.share, self.seconds_to_publish = 0, 0, 0, 0
        self.polls_of_the_round = []
        """Until its last result. `figures` also has those of the change of round."""

    async def play(self):
        gc.disable()  # our own pauses would be counted against the desk
        async with AsyncExitStack() as stack:
            stack.callback(gc.enable)
            for entrant, token in self._hall.players:
                phone = Phone(self._url, accept_language=self._chance.choice(_LANGUAGES))
                await stack.enter_async_context(phone)
                await phone.sign_in(token)
                self.players[entrant] = Player(phone, f"{self._hall.page}players/{entrant}/")
                self.players[entrant].show(await phone.ask(self.players[entrant].path))
            quiet = min(5, len(self._hall.tables) // 2)
            await self._while_idle(self._hall.tables[:quiet])
            polls = asyncio.gather(*map(self._keep_polling, self.players.values()))
            await asyncio.sleep(self._poll_every)
            self.figures.polls.clear()
            self.drawn, began, used = 0, time.perf_counter(), self._meter()
            await asyncio.gather(*(self._in_time(*each) for each in self._hall.tables[quiet:]))
            self.share = (self._meter() - used) / (time.perf_counter() - began)
            self.polls_of_the_round, used = self.figures.polls[:], self._meter()
            await self._next_round()
            self._is_over, self.seconds_to_publish = True, self._meter() - used
            await polls
        return self

    def slowest_to_see_the_round(self, *, whole=False):
        seen = (each.saw_whole if whole else each.saw for each in self.players.values())
        return max(each.get(PLAYED + 2, float("inf")) for each in seen) - self.published

    async def _while_idle(self, tables):
        for table, seated in tables:
            await self._report(table, seated, self.idle)
        player = next(iter(self.players.values()))
        for _ in range(40):
            await asyncio.sleep(self._poll_every / 100)
            await self._poll(player, self.idle)

    def idle_seconds(self):
        """The medians of a poll that finds nothing new, and of a write."""
        return percentile(self.idle.polls, 0.5), percentile(self.idle.writes, 0.5)

    async def _poll(self, player, figures):
        async with player.busy:
            held = {"if_none_match": player.etag, "x_position": str(player.position)}
            asking = player.phone.ask(player.path, x_part="main", **held)
            if (reply := await figures.timed(asking, figures.polls, 200, 304)) and reply.status == 200:
                self.drawn += 1
                player.show(reply)

    async def _keep_polling(self, player):
        await asyncio.sleep(self._chance.random() * self._poll_every)
        while not self._is_over:
            await self._poll(player, self.figures)
            await asyncio.sleep(self._poll_every)

    async def _in_time(self, table, seated):
        await asyncio.sleep(self._chance.random() * (self._within - 2 * self._poll_every))
        await self._report(table, seated, self.figures)

    async def _report(self, table, seated, figures):
        if self._hall.game == "mafia":
            return await self._call(protocol(PLAYED + 1, table), figures)
        first, second = (self.players[each] for each in seated)
        async with first.busy:
            path = f"{self._hall.page}do/report_result/?round={PLAYED + 1}&table={table}"
            form = await figures.timed(first.phone.ask(path), figures.others["page"], 200)
        await self._send(first, form.text, figures, score_a=30, score_b=table % 29)
        async with asyncio.timeout(60):
            while 'name="score_a"' not in second.text:
                await (self._poll(second, Figures()) if figures is self.idle else asyncio.sleep(0.2))
        return await self._send(second, second.text, figures)

    async def _send(self, player, text, figures, **typed):
        address, values = report_form(text)
        async with player.busy:
            body, kind = urlencode(values | typed).encode(), "application/x-www-form-urlencoded"
            await figures.timed(player.phone.ask(address, body, content_type=kind), figures.writes, 302)
            if reply := await figures.timed(player.phone.ask(player.path), figures.others["page"], 200):
                player.show(reply)

    async def _call(self, command, figures, times=None):
        async with Phone(self._url) as phone:
            asking = phone.call(f"{self._hall.api}/{command.action}", self._hall.organiser, command)
            await figures.timed(asking, figures.writes if times is None else times, 200)

    async def _next_round(self):
        """At once, while every page is still being renewed for the round that has just ended."""
        for kind in (DrawRound, PublishRound) if self._hall.game == "swiss" else ():
            self.published = time.perf_counter()
            await self._call(kind(PLAYED + 2), self.figures, self.figures.others[kind.action])
        self.published = self.published or time.perf_counter()
        give_up = time.perf_counter() + 60
        while self.slowest_to_see_the_round(whole=True) == float("inf") and time.perf_counter() < give_up:
            await asyncio.sleep(0.2)


if __name__ == "__main__":
    from judgedesk._desk.server.startup import open_desk

    open_desk(Path(sys.argv[1]))
    print(msgspec.json.encode(store(sys.argv[2], int(sys.argv[3]))).decode())
