"""What else a desk is asked to do while a crowd watches."""

import asyncio
import itertools
import json
import random
import re

from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.record import DEAL
from tests.support.trials.phone import Phone


async def draw_seating(crowd, rounds=15, seed=1):
    async with Phone(crowd.url, crowd.tls) as phone:
        command = DrawSeating(rounds, seed=seed)
        asking = phone.call("/api/v1/events/next/draw_seating", crowd.event.unseated, command)
        await crowd.timed(asking, crowd.figures.others["seating"], 200)


def sheet_of(games):
    chance, roles = random.Random(1), [role for role, count in DEAL.items() for _ in range(count)]
    rows = (
        f"{game + 1},Player {player},{role},red"
        for game in range(games)
        for player, role in zip(chance.sample(range(300), 10), roles, strict=True)
    )
    return "\n".join(["game,player,role,result", *rows]).encode()


async def upload(crowd, sheet):
    async with Phone(crowd.url, crowd.tls) as phone:
        await phone.ask(crowd.event.owner)
        await crowd.timed(phone.submit("/upload/", sheet), crowd.figures.others["import"], 200)


def again_and_again(chore):
    async def repeat(crowd):
        for turn in itertools.count(1):
            await chore(crowd, turn)
            if crowd.is_over:
                return

    return repeat


async def _console(crowd, table, every):
    event = crowd.event
    path = f"{event.page}console/{event.open_rounds[-1]}/{table}/steps/"
    async with Phone(crowd.url, crowd.tls, content_type="application/json") as phone:
        await phone.sign_in(event.judges[table - 1])
        told = (await phone.ask(path)).json()
        game = {name: told["tables"][0][name] for name in ("game", "settings")} | {"device": f"phone{table}"}
        steps = [{"do": "deal", "roles": [role for role, count in DEAL.items() for _ in range(count)]}]
        while not crowd.is_over:
            await asyncio.sleep(every * 2 * random.random())
            start = max(len(steps) - 2, 0)
            sent = json.dumps(game | {"start": start, "steps": steps[start:]}).encode()
            asking = phone.ask(path, sent, x_csrftoken=told["token"])
            if reply := await crowd.timed(asking, crowd.figures.others["tap"], 200):
                assert not reply.json()["resend"], "a step that was acknowledged is missing"
                steps.append({"do": "note", "text": f"step {len(steps)}"})


async def _overlay(crowd, table, every):
    async with Phone(crowd.url, crowd.tls) as phone:
        await phone.sign_in(crowd.event.organiser)
        page = await phone.ask(f"{crowd.event.page}console/overlay/?table={table}&delay=0")
        phone.cookies.clear()
        path = re.search(r"/overlay/\d[\w-]+/", page.text)[0]
        while not crowd.is_over:
            await asyncio.sleep(every)
            await crowd.timed(phone.ask(path), crowd.figures.others["overlay"], 200)


async def consoles(crowd, every=2):
    """Every judge taps in a game on the console, and two tables are streamed."""
    tapping = (_console(crowd, table + 1, every) for table in range(len(crowd.event.judges)))
    await asyncio.gather(*tapping, *(_overlay(crowd, table, every / 2) for table in (1, 2)))
