"""Who may do what in a club, its hosts, its evenings and its events."""

import random
import re

import pytest

from tests.support.clubs.archives import TEN, evening, played
from tests.support.desk.junk import junk
from tests.support.desk.routes.clubs import CLUB
from tests.support.slips import sheet

ORGANISERS = {"owner", "co-organiser"}
HOSTS = ORGANISERS | {"host"}
ANYONE = HOSTS | {"public", "stranger", "another club's host"}
OPEN = {"", "players/", "rules/", "join/<slug:token>/"}


@pytest.mark.parametrize("public", [True, False], ids=["public", "private"])
def test_every_page_against_every_role(desk, clubs, public):
    club = clubs(public=public)
    club.move_in(evening("2026-09-05", "red"))
    roles = {
        "owner": club.owner,
        "co-organiser": club.host("Heron", is_organiser="on"),
        "host": club.host("Falcon"),
        "another club's host": clubs().host("Falcon", is_organiser="on"),
        "stranger": desk.organiser()[1],
        "public": desk.client(),
    }
    for route in CLUB:
        number = club.row.hosts.first().pk if "hosts" in route else 1
        is_link = route.startswith("join")
        address = club.link("Falcon") if is_link else club.url + route.replace("<n:number>", str(number))
        allowed = HOSTS if route == "evening/" else ANYONE if route in OPEN else ORGANISERS
        allowed = allowed if public or is_link else allowed & HOSTS
        for role, browser in roles.items():
            if role in allowed:
                assert browser.get(address).status_code == (405 if route == "evening/" else 200), (
                    route,
                    role,
                )
            else:
                turned_away = 403 if public or role in HOSTS else 404
                statuses = {browser.get(address).status_code, browser.post(address).status_code}
                assert statuses == {turned_away}, (route, role)
    tonight = roles["host"].post(club.url + "evening/").url
    ticked = {role: browser.post(tonight.replace("desk/", "regulars/")) for role, browser in roles.items()}
    assert {role for role, response in ticked.items() if response.status_code == 302} == HOSTS
    listing = {role for role, browser in roles.items() if club.url in browser.get("/").text}
    assert listing == (ANYONE - {"stranger"} if public else HOSTS)


def test_a_hosts_link_signs_in_by_post_and_ends_when_it_is_replaced(desk, club):
    phone, link = club.host("Falcon"), club.link("Falcon")
    previewer = desk.client()
    previewer.get(link)
    assert previewer.post(club.url + "evening/").status_code == 403
    assert link.split("/")[-2] not in str(list(club.row.hosts.values()))
    assert "on the list already" in club.post("manage/", 422, name="FALCON").text
    tonight = phone.post(club.url + "evening/").url
    assert phone.get(tonight).status_code == 200
    club.post(f"manage/hosts/{club.row.hosts.get().pk}/", do="replace")
    assert (phone.get(tonight).status_code, phone.post(link).status_code) == (403, 404)
    phone.post(club.link("Falcon"))
    assert phone.get(tonight).status_code == 200


def test_two_hosts_start_one_evening_and_tick_the_clubs_players(club):
    odd = ("Owl", "Owl (Lviv)", "Smith, John", "Tom", "Том")
    club.post("players/add/", names="\n".join((*TEN, *odd)), shown="yes")
    phone = club.host("Сова")
    tonight = phone.post(club.url + "evening/").url
    assert club.post("evening/").url == tonight
    numbers = [club.players()[name].number for name in ("Сова", *odd)]
    for browser in (phone, club.owner):
        browser.post(tonight.replace("desk/", "regulars/"), {"players": numbers})
    (view,) = club.views()
    came = {each.name: each.hosts for each in view.event.entrants.values()}
    assert came == {"Сова": True, **dict.fromkeys(odd, False)}
    assert len(club.players()) == len(TEN) + len(odd)


def test_a_tournament_gets_the_clubs_hosts_and_a_form_sent_twice_makes_one(desk, clubs):
    club = clubs("swiss")
    phone = club.host("Falcon")
    addresses = {club.post("new/", name="Cup", public="on", key="once").url for _ in range(2)}
    (view,) = club.views()
    assert [each.name for each in view.event.staff.values()] == ["Falcon"]
    (address,) = addresses
    assert (phone.get(address).status_code, phone.get(address + "staff/").status_code) == (200, 403)
    again = {"name": club.row.name, "game": "swiss", "public": "on"}
    assert club.owner.post("/clubs/new/", again).url == club.url


def test_an_event_is_brought_in_and_taken_out_by_its_owner_alone(desk, club):
    club.owner.post("/new/mafia/", {"name": "Old cup"})
    own = club.user.storedevent_set.get()
    club.owner.post(f"/e/{own.slug}/do/add_entrants/", {"names": "Owl\nFox"})
    club.post("manage/events/", 422, do="adopt", events=desk.Venue("mafia").stored.pk)
    helper = club.host("Heron", is_organiser="on")
    assert helper.post(club.url + "manage/events/", {"do": "adopt", "events": own.pk}).status_code == 422
    club.post("manage/events/", do="adopt", events=own.pk)
    assert club.players().keys() == {"Owl", "Fox"}
    public = desk.client()  # the event is private
    assert not any(re.search("Old cup|Fox", public.get(club.url + each).text) for each in ("", "players/"))
    club.post("manage/events/", do="release", events=own.pk)
    assert (club.players(), club.stored(), club.owner.get(f"/e/{own.slug}/").status_code) == ({}, [], 200)


def test_the_public_page_names_who_came_first_unless_the_standings_are_hidden(desk, clubs):
    club = clubs()
    club.url = club.owner.post("/clubs/new/", {"name": "Нічні сови", "game": "mafia", "public": "on"}).url
    assert club.url.startswith("/c/nichni-sovy")
    club.move_in(("2026-09-05.csv", sheet(played(citizen={"extra": "0.4"}))))
    assert "Saturday 1 game · 10 players First place: Сова" in club.words(desk.client().get(club.url))
    club.row.seasons.create(number=1, name="All time")
    assert "All time All time Сова 1 2.4 " in club.words(desk.client().get(club.url))
    event = f"/e/{club.stored()[0].slug}/do/"
    club.owner.post(event + "reopen/", {"reason": "Prizes", "agreed": "1"})
    club.owner.post(event + "freeze/", {"frozen": "true"})
    assert "Сова" not in desk.client().get(club.url).text


@pytest.mark.parametrize("game", ["mafia", "swiss"])
def test_every_form_takes_junk(clubs, game):
    club, chance, statuses = clubs(game), random.Random(1), set()
    club.post("players/add/", names="Owl\nFox")
    names = ["name", "names", "aliases", "other", "part", "events", "toml", "since", "rescore", "win"]
    names += ["carried", "same", "venue", "about", "q", "page"]
    for route in (each.replace("<n:number>", "1") for each in CLUB if "hosts" not in each):
        for do in ("", "rename", "merge", "unmerge", "split", "save", "release"):
            fields = junk(chance, names)
            statuses.add(club.owner.post(club.url + route, fields | {"do": do}).status_code)
        statuses.add(club.get(route, **fields).status_code)
    assert {200, 302, 422} <= statuses <= {200, 302, 400, 404, 405, 422}
