"""A club's evening past midnight, its hosts under other names, and its list of players."""

import datetime
import importlib

import pytest
from babel.dates import format_date

from judgedesk._events.commands import ORGANISER, Actor
from judgedesk._events.entrants import AddEntrants, EditEntrant
from judgedesk._events.running import Finish
from judgedesk._games.mafia.event.evening import SeatGame
from tests.support.events.table import Evening

BOSS = Actor("Olena", ORGANISER)
TEN = ", ".join(f"P{at}" for at in range(10))


@pytest.fixture
def writing(desk):
    return importlib.import_module("judgedesk._desk.service.writing")


def at(monkeypatch, day, hour, minute=0):
    monkeypatch.setattr(
        "judgedesk._desk.games.mafia.tonight.now",
        lambda: datetime.datetime(2026, 10, day, hour, minute).astimezone(),
    )


def test_an_evening_that_ends_after_midnight_is_still_tonights(club, writing, monkeypatch):
    at(monkeypatch, 3, 19)
    club.post("evening/")
    [evening] = club.stored()
    for command in (AddEntrants(TEN, arrived=True), SeatGame(), Evening().protocol(1, seen=""), Finish()):
        writing.submit(evening, BOSS, command)
    at(monkeypatch, 4, 0, 20)
    assert "Reopen the evening" in club.words(club.post("evening/", 200))
    club.post("evening/", agreed="1")
    assert [each.date.day for each in club.stored()] == [3, 3]
    assert {each.name for each in club.stored()} == {evening.name, f"{evening.name} (2)"}
    at(monkeypatch, 4, 19)
    club.post("evening/")
    assert [each.date.day for each in club.stored()] == [3, 3, 4]


def seated(view):
    [table] = view.event.rounds[1].tables
    return sorted(view.names[each] for each in table.players), view.names.get(view.event.host_of(table))


@pytest.mark.parametrize("way", ["ticked", "typed", "added", "ticked after the start", "corrected"])
def test_a_host_who_was_renamed_is_not_seated_in_their_own_game(club, writing, way):
    phone = club.host("Owl")
    club.post("players/add/", names="Owl")
    if way != "ticked after the start":
        club.edit("Owl", "rename", name="Heron")
    url = phone.post(f"{club.url}evening/").url.removesuffix("desk/")
    if way == "ticked after the start":
        club.edit("Owl", "rename", name="Heron")
    if way.startswith("ticked"):
        phone.post(f"{url}regulars/", {"players": club.players()["Heron"].number})
    elif way == "corrected":
        phone.post(f"{url}do/arrive/", {"names": "Herron"})
        [entrant] = club.views()[0].names
        writing.submit(club.stored()[0], BOSS, EditEntrant(entrant, "Heron"))
    else:
        phone.post(
            f"{url}do/{'arrive' if way == 'typed' else 'add_entrants'}/", {"names": "Heron", "arrived": "on"}
        )
    phone.post(f"{url}do/arrive/", {"names": TEN})
    phone.post(f"{url}do/seat_game/")
    assert seated(club.views()[0]) == (TEN.split(", "), "Heron")


def test_a_name_that_only_the_club_knows_for_its_host_stops_the_seating(club):
    phone = club.host("Owl")
    club.post("players/add/", names="Owl")
    url = phone.post(f"{club.url}evening/").url.removesuffix("desk/")
    club.edit("Owl", "rename", name="Heron")
    phone.post(f"{url}do/arrive/", {"names": f"Heron, {TEN}"})
    page, [view] = phone.post(f"{url}do/seat_game/"), club.views()
    assert ("Heron hosts this game" in club.words(page), view.event.rounds) == (True, {})


def test_a_host_renamed_in_the_evening_is_still_known_by_their_link(club, writing):
    phone = club.host("Owl")
    url = phone.post(f"{club.url}evening/").url.removesuffix("desk/")
    entrant = writing.submit(club.stored()[0], BOSS, AddEntrants("Owl", arrived=True)).created
    writing.submit(club.stored()[0], BOSS, EditEntrant(entrant, "Heron"))
    phone.post(f"{url}do/arrive/", {"names": "Fox"})
    assert writing.store.entry_of(club.stored()[0].log.latest("number")).who == "Heron"


def test_a_list_for_the_club_is_shown_as_read_before_it_is_saved(club):
    page = club.post("players/add/", 200, names="№\tНік\n1\tСова\n2\tЛис")
    assert ("Сова\nЛис</textarea>" in page.text, club.players()) == (True, {})
    club.post("players/add/", names="Сова\nЛис", shown="yes")
    assert set(club.players()) == {"Сова", "Лис"}


def test_a_shared_evening_names_its_club_and_is_in_the_readers_language(club):
    url = club.post("evening/").url.removesuffix("desk/")
    [stored] = club.stored()
    page = club.owner.get(f"{url}embed/", {"lang": "es"})
    assert club.row.name in club.words(page)
    assert f"Velada del club, {format_date(stored.date, 'long', 'es')}" in club.words(page)
