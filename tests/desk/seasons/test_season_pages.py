"""Making seasons and series, and seeding their finals. A win pays 2, and a loss 1."""

import io
import re
from decimal import Decimal

import openpyxl
import pytest

from judgedesk._events.entrants import AddEntrants, Tick
from judgedesk._games.mafia.event.games import Disqualify
from judgedesk._games.mafia.event.seats import DrawSeating
from tests.support.desk.routes.seasons import ROUTES
from tests.support.events.table import Evening, Swiss


@pytest.fixture
def club(clubs):
    """P1 has 2, 3 and 6 from one, two and three games; P10 has 1, 3 and 3."""
    club = clubs.Club()
    days = (("red",), ("red", "black"), ("red", "red", "red"))
    club.events = [club.hold(clubs.tournament(*results), day) for day, results in enumerate(days, 1)]
    return club


@pytest.mark.parametrize("public", [True, False])
def test_every_route_against_a_clubs_roles(desk, clubs, public):
    club = clubs.Club(public=public)
    club.hold(clubs.tournament("red"), public=public)
    club.season()
    browsers = {
        "public": club.public,
        "stranger": desk.organiser()[1],
        "host": club.host(),
        "organiser": club.host(is_organiser=True),
        "owner": club.organiser,
    }
    for route in ROUTES:
        path = route.replace("c/<slug:slug>/", club.url).replace("<slug:form>", "csv")
        path = re.sub(r"<n:\w+>", "1", path)
        writes = any(word in route for word in ("new", "edit", "rules", "delete", "final"))
        for role, browser in browsers.items():
            if not public and role in ("public", "stranger"):
                assert browser.get(path).status_code == browser.post(path).status_code == 404
            elif writes and role not in ("organiser", "owner"):
                assert browser.get(path).status_code == browser.post(path).status_code == 403
            else:
                assert browser.get(path).status_code == (302 if "release" in route else 200), (route, role)


def test_a_season_takes_the_events_between_its_days(clubs, club):
    evening = Evening()
    evening.play()
    club.hold(evening, 4)
    club.hold(clubs.tournament("red"), None)

    def games(**fields):
        return club.table(club.season(**fields), "games")["P1"][0]

    assert games() == 8
    assert games(first_day="2026-03-02", last_day="2026-03-03") == 5
    assert games(first_day="2026-03-02", events=[club.events[2].slug]) == 3
    assert (games(only="evenings"), games(only="tournaments")) == (1, 7)
    assert "Not counted, as they have no date: Cup None." in club.page("seasons/2/", club.organiser)


def test_a_series_takes_the_events_that_are_ticked(clubs, club):
    first, second, third = (each.slug for each in club.events)
    series = club.season("new-series", events=[first, second, third], best=2, cut=7)
    rows = clubs.rows(club.page(series))
    assert (rows[0], rows[7], rows[8]) == (
        ["1", "P1", "9", "3", "6", "5", "1.83", "(2)", "3", "6"],
        ["Cut line"],
        ["8", "P10", "6", "3", "6", "1", "1.17", "(1)", "3", "3"],
    )
    fields = {"name": "Spring", "method": "average", "min_games": 3, "events": [first, second]}
    club.organiser.post(f"{club.url}{series}edit/", fields)
    assert club.table(series, "rank", "average")["P10"] == (8, Decimal("1.3333"))
    club.organiser.post(f"{club.url}{series}edit/", fields | {"min_games": 4})
    assert set(club.table(series, "rank").values()) == {(None,)}


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"name": "\u200b"}, "This field is required."),
        ({"name": "Season 1"}, "of this name already"),
        ({"first_day": "2026-03-02", "last_day": "2026-03-01"}, "The last day is before the first."),
        ({"last_day": "soon"}, "Enter a valid date."),
        ({"method": "average", "best": 2}, "An average takes every game."),
        ({"cut": 0}, "greater than or equal to 1"),
        ({"min_games": 10**30}, "less than or equal to"),
    ],
)
def test_a_bad_form_says_why_and_writes_nothing(clubs, fields, said):
    club = clubs.Club()
    club.season()
    answer = club.organiser.post(club.url + "seasons/new/", {"name": "Spring", "method": "sum", **fields})
    assert (answer.status_code, club.stored.seasons.count()) == (422, 1)
    assert said in answer.text


def test_another_clubs_event_cannot_be_counted(clubs, club):
    other = clubs.Club()
    fields = {"name": "Spring", "method": "sum", "events": [club.events[0].slug]}
    assert other.organiser.post(other.url + "seasons/new-series/", fields).status_code == 422


def test_a_final_is_seeded_once_and_stays_out_of_its_own_table(clubs, club):
    from judgedesk._desk.storage import store

    season = club.season(cut=3)
    before, address = club.table(season, "total"), f"{club.url}{season}final/"
    assert "Tied at the cut line" in club.page(season + "final/", club.organiser)
    assert club.organiser.post(address, {"name": "Final", "players": [1]}).status_code == 422
    fields = {"name": "Final", "players": [club.number(each) for each in clubs.TEN[::-1] if each != "P3"]}
    desk_page, again = (club.organiser.post(address, fields).url for _ in range(2))
    final = store.find(desk_page.split("/")[2])
    assert (again, club.stored.events.count()) == (desk_page, 4)
    assert list(store.view_of(final).names.values()) == [
        "P1",
        "P2",
        "P4",
        "P5",
        "P6",
        "P7",
        "P10",
        "P8",
        "P9",
    ]
    assert "but not in the final: P3." in club.page(season)

    club.write(final, AddEntrants("P3"))
    for entrant in store.view_of(store.find(final.slug)).names:
        club.write(final, Tick(entrant, "arrived", True))
    club.write(final, DrawSeating(1))
    club.correct(final, 1, "red")
    assert club.table(season, "total") == before
    assert "So far: 1. " in clubs.text_of(club.page(season))
    club.organiser.post(address + "release/")
    assert club.table(season, "total") == before
    assert "Seed the final" in club.page(season, club.organiser)


def test_a_swiss_series_and_its_final(clubs):
    from judgedesk._desk.storage import store

    club, running = clubs.Club("swiss"), Swiss(4)
    running.play(2)
    series = club.season("new-series", events=[club.hold(running, day).slug for day in (1, 2)], cut=3)
    table = club.table(series, "rank", "total", "qualified")
    assert list(table.values()) == [(1, 12, True), (2, 6, True), (2, 6, True), (4, 0, False)]
    ticked = club.organiser.get(f"{club.url}{series}final/").text.count(" checked")
    fields = {"name": "Final", "players": [club.number(name) for name in list(table)[:ticked]]}
    final = store.find(club.organiser.post(f"{club.url}{series}final/", fields).url.split("/")[2])
    assert (final.game, list(store.view_of(final).names.values())) == ("swiss", list(table)[:3])


def test_one_who_was_thrown_out_is_named(club):
    club.write(club.events[0], Disqualify(1, "A quarrel"))
    assert "Thrown out of an event, but their points in it count: P1." in club.page(club.season())


def test_deleting_a_season_keeps_its_events(club):
    season = club.season()
    club.organiser.post(f"{club.url}{season}delete/")
    assert (club.public.get(club.url + season).status_code, club.stored.events.count()) == (404, 3)


def test_names_stay_text_in_pages_and_downloads(clubs):
    club = clubs.Club()
    club.hold(clubs.tournament("red", players=["=1+1", "<b>x", *clubs.TEN[2:]]))
    season = club.season(name="<i>Spring")
    pages = [*club.everything(season).values(), club.page(season + "final/", club.organiser)]
    assert not any("<b>x" in page or "<i>Spring" in page for page in pages)
    assert ",=1+1" not in club.page(season + "table.csv")
    book = openpyxl.load_workbook(io.BytesIO(club.public.get(f"{club.url}{season}table.xlsx").content))
    assert {cell.data_type for page in book for row in page for cell in row if cell.value == "=1+1"} == {"s"}
