"""Stored events, and a signed-in client for each role."""

import secrets

from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from judgedesk._desk.storage import access, checkpoints, creating, live, store
from judgedesk._games.mafia.event.moves import AssignJudge
from judgedesk._games.mafia.event.seats import DrawSeating
from tests.support.events.table import Mafia, Swiss

STAFF = {
    "co-organiser": "organiser",
    "head": "head_judge",
    "department": "department",
    "judge": "judge",
    "other judge": "judge",
    "spectator": "spectator",
}
ROLES = (
    "public",
    "stranger",
    "spectator",
    "other player",
    "player",
    "other judge",
    "judge",
    "department",
    "head",
    "co-organiser",
    "organiser",
)


def client(**options):
    return Client(HTTP_HOST="localhost", **options)


def organiser():
    user, browser = User.objects.create(username=secrets.token_hex(6)), client()
    browser.force_login(user)
    return user, browser


def queries(browser, path):
    live.latest.cache_clear()
    with CaptureQueriesContext(connection) as captured:
        assert browser.get(path).status_code == 200
    return len(captured)


class Venue:
    """Round 1 is played and round 2 is under way. The player and the judge are at its table 1."""

    def __init__(self, game, players=20, prepare=None):
        self.running = running = Mafia(players) if game == "mafia" else Swiss(players)
        if game == "mafia":
            running.do(DrawSeating(2))
            for table in running.event.rounds[1].tables:
                running.do(running.protocol(1, table.number))
        else:
            running.play(1)
            running.start_round()
        self.subjects = {
            name: ("staff", running.staff(f"Staff {name}", role, "gold").staff)
            for name, role in STAFF.items()
        }
        self.subjects |= {
            "player": ("entrant", running.seats(2, 1)[0]),
            "other player": ("entrant", running.seats(2, 2)[0]),
        }
        if game == "mafia":
            running.do(AssignJudge(2, 1, self.subjects["judge"][1]))
        if prepare:
            prepare(running)
        user, browser = organiser()
        self.slug = creating.create(running.event, running.log, user).slug
        self.clients = {"organiser": browser, "stranger": organiser()[1], "public": client()}
        self.url, self.api = f"/e/{self.slug}/", f"/api/v1/events/{self.slug}"

    @property
    def stored(self):
        return store.find(self.slug)

    @property
    def event(self):
        return store.view_of(self.stored).event

    @property
    def document(self):
        return checkpoints.document_of(self.stored.pk).text

    @property
    def history(self):
        return store.export(self.stored).history

    def token(self, role):
        kind, subject = self.subjects[role]
        return access.tokens(self.stored, kind, [subject])[subject]

    def client(self, role):
        if role not in self.clients:
            self.clients[role] = client()
            assert self.clients[role].post(f"/join/{self.token(role)}/").status_code == 302
        return self.clients[role]

    def get(self, role, path=""):
        return self.client(role).get(self.url + path)

    def post(self, role, action, **fields):
        return self.client(role).post(f"{self.url}do/{action}/", fields)

    def call(self, role, action, body, **headers):
        if role in self.subjects:
            headers["Authorization"] = f"Bearer {self.token(role)}"
        return client().post(f"{self.api}/{action}", body, "application/json", headers=headers)
