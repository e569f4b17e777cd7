"""A series' final, run through its pages."""

import datetime
from decimal import Decimal

import pytest

from tests.support.desk.opened import Opened
from tests.support.slips import ROLES

PROTOCOL = {f"role{at}": role for at, role in enumerate(ROLES, 1)} | {"result": "black", "agreed": "1"}


@pytest.fixture
def final(clubs):
    """Its club, its address and a host who plays in it. It is seated as its form comes."""
    from judgedesk._desk.clubs import membership

    club = clubs.Club()
    club.hold(clubs.tournament("red", players=["Heron", *clubs.TEN[1:]]))
    host = club.host()
    membership.add_host(club.stored, "Falcon")
    address = f"{club.url}{club.season()}final/"
    fields = {"name": "Final", "players": [club.number(each) for each in ("Heron", *clubs.TEN[1:])]}
    url = club.organiser.post(address, fields).url.removesuffix("desk/")
    club.organiser.post(url + "do/check_in_all/")
    assert Opened(club.organiser, url + "do/draw_seating/", "draw_seating").send(agreed="1").status == 302
    return club, url, host


def view_at(url):
    from judgedesk._desk.storage import store

    return store.view_of(store.find(url.split("/")[2]))


def test_a_final_has_a_date_four_games_the_finals_compensation_and_no_further_cut(final):
    club, url, _ = final
    assert abs(view_at(url).event.info.date - datetime.date.today()) <= datetime.timedelta(days=1)
    assert len(view_at(url).event.rounds) == 4
    for number in range(1, 5):
        killed = {"first_killed": "1"} if number == 1 else {}
        assert club.organiser.post(f"{url}protocol/{number}/1/", PROTOCOL | killed).status_code == 302
    assert sum(row["compensation"] for row in view_at(url).scored().standings) == Decimal("0.3")  # 2.2
    desk = club.organiser.get(url + "desk/").text
    assert ("do/finish/" in desk, "make_cut" in desk) == (True, False)


def test_a_host_who_plays_in_it_neither_judges_nor_gives_themselves_extras(final):
    club, url, host = final
    event = view_at(url).event
    assert {event.staff[table.judge].name for _, _, table in event.tables()} == {"Falcon"}
    club.organiser.post(url + "do/assign_judge/", {"round": 1, "table": 1})
    assert host.post(url + "protocol/1/1/", PROTOCOL | {"extra1": "1"}).status_code == 403
    assert host.get(url + "console/1/1/").status_code == 403
