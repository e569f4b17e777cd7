"""Seats 1–6 are citizens, 7 the sheriff, 8 and 9 the mafia, and 10 the don."""

import re
import time

import pytest
from msgspec.structs import replace

from judgedesk._games.mafia.play.steps import Foul, Nominate
from tests.support.console.phone import Phone, text
from tests.support.mafia.game import Game


@pytest.fixture
def venue(desk):
    return desk.Venue("mafia")


def link(venue, **terms):
    page = venue.client("head").get(f"{venue.url}console/overlay/", {"table": 1, "delay": 0, **terms})
    return re.search(r"/overlay/[\w-]+/", page.text)[0]


def watch(venue, **terms):
    return venue.client("public").get(link(venue, **terms))


def test_without_roles_nothing_of_the_night_shows_until_the_morning(venue):
    game = Game().speeches()
    Phone(venue).send(game.steps)
    dusk = re.sub(r'data-now="\d+"', "", watch(venue).text)
    Phone(venue).send(game.night(4).steps)
    assert re.sub(r'data-now="\d+"', "", watch(venue).text) == dusk
    assert not re.search("mafia|sheriff|citizen|don", dusk)
    assert watch(venue, roles="on").text.count('class="citizen out"') == 1
    Phone(venue).send(game.until("last_word").steps)
    assert watch(venue).text.count('class="out"') == 1


def test_a_delay_is_kept_by_the_desk(venue):
    def ago(seconds, *steps):
        return [replace(step, at=int(time.time() - seconds) * 1000) for step in steps]

    Phone(venue).send([*ago(900, *Game().steps), *ago(400, Nominate(5)), *ago(100, Foul(2))])
    shown = [text(watch(venue, delay=delay, roles="on")) for delay in (0, 300, 600, 1200)]
    assert [("●" in each, "Nominees 5" in each, "sheriff" in each) for each in shown] == [
        (True, True, True),
        (False, True, True),
        (False, False, True),
        (False, False, False),
    ]


def test_a_link_cannot_be_edited_into_a_better_one(venue):
    address, public = link(venue, delay=300), venue.client("public")
    edited = [
        address.replace("-1-300-0-", each) for each in ("-1-300-0-", "-1-0-0-", "-1-300-1-", "-2-300-0-")
    ]
    assert [public.get(each).status_code for each in edited] == [200, 404, 404, 404]


def test_the_overlay_follows_the_game_that_is_being_played_not_the_one_begun_last(desk):
    venue, begun = desk.Venue("mafia"), [replace(step, at=1000) for step in Game().steps]
    Phone(venue).send(begun)
    Phone(venue, "head", at=(1, 1)).send([replace(begun[0], at=2000)])
    assert "Round 1" in text(watch(venue))
    Phone(venue).send([*begun, Foul(2, at=3000)])
    assert "Round 2" in text(watch(venue))
