"""An evening's pages."""

from judgedesk._games.mafia.event.evening import Arrive, SeatGame
from tests.support.events.table import Evening


def opened(desk, evening):
    from judgedesk._desk.storage import creating

    user, browser = desk.organiser()
    return browser, f"/e/{creating.create(evening.event, evening.log, user).slug}/"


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
    first, second, coming = page.partition('class="slide tables"')[2].split("<h2")[1:]
    assert (">P1<" in first, ">P11<" in second, ">Owl<" in coming) == (True, True, True)


def test_an_evening_is_run_through_the_api_and_its_file_passes_the_check(desk, cli, tmp_path):
    from judgedesk._desk.storage import access, store

    evening = Evening(0)
    staff = evening.staff("Ana", "organiser").staff
    browser, url = opened(desk, evening)
    slug = url.split("/")[2]
    api, token = f"/api/v1/events/{slug}", access.tokens(store.find(slug), "staff", [staff])[staff]

    def call(action, **body):
        headers = {"Authorization": f"Bearer {token}"}
        return desk.client().post(f"{api}/{action}", body, "application/json", headers=headers)

    call("arrive", names=", ".join(f"P{at}" for at in range(9)))
    stale = browser.get(api).json()["evening"]["seen"]
    call("arrive", names="Owl", guest=True)
    assert call("seat_game", seen=stale).json()["errors"][0]["code"] == "queue_changed"
    seated = call("seat_game", seen=browser.get(api).json()["evening"]["seen"]).json()["entry"]
    assert call("revert", entry=seated).status_code == call("seat_game", unrated=True).status_code == 200

    shown = browser.get(api).json()
    assert [each["name"] for each in shown["players"] if each["guest"]] == ["Owl"]
    assert [table["rated"] for each in shown["rounds"] for table in each["tables"]] == [False]
    assert {turn["games"] for turn in shown["evening"]["queue"]} == {1}
    (tmp_path / "evening.json").write_bytes(browser.get(api + "/export").content)
    assert cli("check", "evening.json").status == 0
