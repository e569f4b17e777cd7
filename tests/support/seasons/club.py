"""A stored club, and its pages as text. Import it only once the desk is open."""

import datetime
import html
import json
import re
from decimal import Decimal

from msgspec.structs import replace

from judgedesk._desk.clubs import club_events, membership, reading
from judgedesk._desk.seasons import scored
from judgedesk._desk.service import writing
from judgedesk._desk.storage import store
from judgedesk._events.facts import Round, Table
from tests.support.desk import venue
from tests.support.events.table import BOSS, Mafia

TEN = [f"P{at}" for at in range(1, 11)]


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def tiles(page):
    return {
        text_of(label): text_of(figure) for label, figure in re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", page)
    }


def rows(page, after=""):
    """Of the first table after some words, without its headings."""
    body = re.search(f"(?s){after}.*?<tbody[^>]*>(.*?)</tbody>", page)[1]
    return [
        [text_of(cell) for cell in re.findall("(?s)<t[dh].*?</t[dh]>", row)]
        for row in body.split("</tr>")[:-1]
    ]


def tournament(*results, players=TEN, **first_game):
    """Everyone keeps their seat: 1–6 are citizens, 7 the sheriff, 8 and 9 the mafia, and 10 the don."""
    running = Mafia(0)
    table = Table(1, tuple(map(running.add, players)))
    for number, result in enumerate(results, start=1):
        running.event.rounds[number] = Round((table,))
        running.do(running.protocol(number, result=result, **(first_game if number == 1 else {})))
    return running


class Club:
    def __init__(self, game="mafia", **details):
        owner, self.organiser = venue.organiser()
        self.public = venue.client()
        self.stored = club_events.create_club("Owls", game, owner, **details)
        self.url = self.stored.url

    def hold(self, running, day=1, *, public=True):
        """On a day of March 2026."""
        date = day and datetime.date(2026, 3, day)
        running.event.info = replace(running.event.info, name=f"Cup {day}", date=date, public=public)
        return self.store(running)

    def store(self, running):
        return club_events.create_event(self.stored, running.event)

    def host(self, **options):
        host, browser = membership.add_host(self.stored, "Heron", **options), venue.client()
        session = browser.session
        session[membership.SESSION] = {self.stored.slug: host.token_hash}
        session.save()
        return browser

    def write(self, event, command):
        assert writing.submit(event, BOSS, command).entry

    def correct(self, event, number, result):
        running = Mafia(0)
        running.view = store.view_of(store.find(event.slug))
        self.write(event, running.protocol(number, result=result, reason="Misheard"))

    def season(self, kind="new", **fields):
        """Gives its path."""
        fields = {"name": f"Season {self.stored.seasons.count() + 1}", "method": "sum", **fields}
        answer = self.organiser.post(f"{self.url}seasons/{kind}/", fields)
        assert answer.status_code == 302, text_of(answer.text)
        return answer.url.removeprefix(self.url)

    def number(self, name):
        return self.stored.players.get(name=name).number

    def page(self, path, browser=None):
        answer = (browser or self.public).get(self.url + path)
        assert answer.status_code == 200
        return re.split("<main[^>]*>", answer.text)[-1]  # what is above it holds the time

    def player(self, name, browser=None, query=""):
        return self.page(f"players/{self.number(name)}/{query}", browser)

    def table(self, season, *keys, browser=None):
        told = json.loads(self.page(season + "table.json", browser), parse_float=Decimal)
        return {row["player"]: tuple(row[key] for key in keys) for row in told["standings"]}

    def ratings(self):
        return {name: int(rating) for _, name, rating, *_ in rows(self.page("rating/"))}

    def everything(self, season, numbers=None):
        """What the public reads of the season, the rating and each player."""
        self.stored.refresh_from_db()
        players = (f"players/{each}/?rating=now" for each in numbers or reading.roll(self.stored).players)
        return {path: self.page(path) for path in (season, "rating/", *players)}

    def restart(self):
        scored._keeper.cache_clear()
