"""A phone's side of the sync, with no browser."""

import re

import msgspec

from judgedesk._games.mafia.event.logs import game_key
from tests.support.mafia.game import Game


class Phone:
    def __init__(self, venue, role="judge", device="first", at=(2, 1)):
        self.client, self.device = venue.client(role), device
        self.url, self.game = f"{venue.url}console/{at[0]}/{at[1]}/", game_key(venue.event, *at)

    def post(self, steps, start=0, **more):
        upload = {"game": self.game, "device": self.device, "settings": Game().settings, "start": start}
        body = msgspec.json.encode(upload | {"steps": steps[start:]} | more)
        return self.client.post(f"{self.url}steps/", body, "application/json")

    def send(self, steps, start=0, **more):
        return self.post(steps, start, **more).json()


def kept(venue):
    from judgedesk._desk.storage import store

    return store.export(venue.stored).logs


def text(response):
    assert response.status_code == 200
    return " ".join(re.sub("<[^>]+>", " ", response.text).split())
