"""The ceremony's remote control, and what the room can learn before a prize is revealed."""

import re

import pytest
from django.conf import settings

from judgedesk._events.publicity import Copier
from judgedesk._events.running import Finish, Freeze, RevealPrize, StartCeremony
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.registry import GAMES
from tests.support.desk.secrecy import differing, pair_of
from tests.support.events.table import Mafia

BEST = {1: "0.8", 2: "0.6", 3: "0.4"}
OTHER_PAGES = [
    "report/",
    "embed/",
    "rounds/2/1/",
    "desk/ceremony/",
    *(f"players/{at + 1}/" for at in range(20)),
]


def hidden(extras, *commands):
    def prepare(running):
        running.do(Freeze(True))
        running.do(running.protocol(2, 1, extras=extras))
        running.play_on()
        for command in commands:
            running.do(command)

    return prepare


def form(page, step):
    own = next(each for each in page.text.split("<form")[1:] if f'value="{step}"' in each)
    return dict(re.findall(r'name="(\w+)" value="([^"]*)"', own.partition("</form>")[0]))


def press(venue, role, fields):
    return venue.client(role).post(venue.url + "desk/ceremony/", fields)


@pytest.fixture
def venue(desk):
    return desk.Venue("mafia", prepare=hidden(BEST, StartCeremony()))


def test_neither_a_form_sent_twice_nor_a_second_phone_skips_a_step(venue):
    mine, theirs = (
        form(venue.get(role, "desk/ceremony/"), "reveal_prize") for role in ("organiser", "co-organiser")
    )
    assert [press(venue, "organiser", mine).status_code for _ in range(2)] == [302, 302]
    late = press(venue, "co-organiser", theirs)
    assert "so this press did nothing" in late.text
    assert len(venue.event.ceremony.shown) == 1
    assert press(venue, "co-organiser", form(late, "reveal_prize")).status_code == 302
    assert len(venue.event.ceremony.shown) == 2


def test_a_correction_stops_a_press_that_did_not_see_it_and_leaves_the_screen_alone(venue):
    from judgedesk._desk.service.writing import submit
    from tests.support.events.table import BOSS

    assert venue.call("co-organiser", "reveal_prize", {"shown": 0}).json()["saved"]
    before = form(venue.get("organiser", "desk/ceremony/"), "reveal_prize")
    screen = venue.get("public", "projector/").text.partition('class="screen')[2]
    submit(venue.stored, BOSS, venue.running.protocol(2, 1, extras={4: "0.8"}, reason="A slip"))
    assert venue.get("public", "projector/").text.partition('class="screen')[2] == screen
    stopped = press(venue, "organiser", before)
    first = venue.running.view.names[venue.running.seats(2)[0]]
    assert f"Best red has changed since it was shown. The room saw: {first} (0.8)." in stopped.text
    press(venue, "organiser", form(stopped, "reveal_prize"))
    assert "Correction" in venue.get("public", "projector/").text
    assert f"revealed “Best red”: {first} (0.8)" in venue.get("organiser", "desk/history/").text


def test_the_api_tells_what_has_been_revealed_and_the_end_shows_the_standings(venue):
    public = venue.client("public")
    venue.call("co-organiser", "reveal_prize", {"shown": 0})
    assert [each["award"] for each in public.get(venue.api).json()["ceremony"]["shown"]] == ["red"]
    asked = press(venue, "organiser", form(venue.get("organiser", "desk/ceremony/"), "end_ceremony"))
    assert "Not revealed yet" in asked.text
    assert public.get(venue.api + "/standings").status_code == 403
    venue.call("co-organiser", "end_ceremony", {"shown": 1})
    assert public.get(venue.api + "/standings").status_code == 200
    assert "ceremony" not in public.get(venue.api).json()


@pytest.mark.parametrize("closing", [(), (Finish(),)])
def test_nothing_that_is_still_to_come_reaches_anyone_else(desk, closing):
    """The same player is the best red in both. Every later place differs, and so does the number of steps."""
    steps = (StartCeremony(), RevealPrize(0), *closing)
    events = pair_of(desk, "mafia", hidden(BEST, *steps), hidden({1: "0.8", 7: "0.6", 5: "0.6"}, *steps))
    for role in ("public", "player"):
        assert differing(*events, role, OTHER_PAGES) == [], role
    assert "/e/SLUG/projector/" not in differing(*events, "organiser")
    pictures = [each.get("organiser", "picture.png") for each in events]
    assert [(each.status_code, each.content) for each in pictures] == [(200, pictures[0].content)] * 2
    assert events[0].get("judge", "desk/history/").status_code == 403
    copies = [Copier(GAMES["mafia"].events.publicity).event(each.running.view) for each in events]
    assert copies[0] == copies[1]
    assert copies[0].ceremony.shown
    assert events[0].get("organiser", "desk/ceremony/").text.count("Best sheriff") == 0
    assert events[1].get("organiser", "desk/ceremony/").text.count("Best sheriff") > 0


def test_a_mirror_shows_each_step_from_what_was_stored(desk, tmp_path, monkeypatch):
    from judgedesk._desk.service.writing import submit
    from judgedesk._desk.storage import creating
    from tests.support.desk.mirrors import Mirrored
    from tests.support.events.table import BOSS

    monkeypatch.setattr(settings, "DATA", tmp_path)
    cup = Mafia(10)
    for command in (Freeze(True), DrawSeating(1)):
        cup.do(command)
    cup.do(cup.protocol(1, result="black", extras={10: "0.8"}))
    both = Mirrored(desk, creating.create(cup.event, cup.log, desk.organiser()[0]))
    for command in (StartCeremony(), RevealPrize(0)):
        submit(both.stored, BOSS, command)
    both.renew().assert_equal()
    screen = desk.client().get(both.url + "projector/").text
    assert ("Best black" in screen, f">{cup.view.names[cup.seats(1)[9]]}<" in screen) == (True, True)
