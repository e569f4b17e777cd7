"""An evening's pages."""

from judgedesk._events.mafia.evening import Arrive, SeatGame
from tests.events.table import Evening


def opened(desk, evening):
    from judgedesk._desk import store

    user, browser = desk.organiser()
    return browser, f"/e/{store.create(evening.event, evening.log, user).slug}/"


def test_a_game_of_nine_is_previewed_and_saved_from_its_form(desk):
    evening = Evening(9)
    evening.do(SeatGame())
    browser, url = opened(desk, evening)
    roles = ["don", "mafia", "sheriff", *["citizen"] * 6]
    typed = {f"role{seat}": role for seat, role in enumerate(roles, start=1)} | {"result": "black"}
    assert browser.post(url + "protocol/1/1/", typed | {"preview": 1}).json()["notes"] == []
    assert browser.post(url + "protocol/1/1/", typed).status_code == 302
    assert "Black won" in browser.get(url + "desk/").text


def test_the_projector_shows_every_game_under_way_and_who_is_next(desk):
    evening = Evening(20)
    for command in (SeatGame(), SeatGame(), Arrive("Owl")):
        evening.do(command)
    browser, url = opened(desk, evening)
    page = browser.get(url + "projector/").text
    first, second, coming = page.partition('class="slide tables"')[2].split("<h2>")[1:]
    assert (">P1<" in first, ">P11<" in second, ">Owl<" in coming) == (True, True, True)
