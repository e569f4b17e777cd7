"""Whatever a form or an address holds, the desk answers and does not fail."""

import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from judgedesk._games.registry import GAMES
from tests.support.desk.junk import JUNK, junk


@pytest.mark.parametrize("game", GAMES)
def test_every_form_takes_junk(desk, game):
    chance, statuses = random.Random(1), set()
    for action, kind in GAMES[game].events.commands.items():
        venue = desk.Venue(game, 20 if game == "mafia" else 8)
        browser = venue.client({"decide": "head", "report_result": "player"}.get(action, "organiser"))
        for _ in range(0 if kind.is_slow else 8):
            fields = junk(chance, [*kind.__struct_fields__, "next", "key"])
            statuses.add(browser.get(f"{venue.url}do/{action}/", fields).status_code)
            files = {
                f"{name}_file": SimpleUploadedFile(
                    "a", chance.choice([b"PK\x03\x04", b"\xff\xfe\x00", b"a,b\n"])
                )
                for name in ("names", "cards", "toml")
            }
            statuses.add(
                browser.post(
                    f"{venue.url}do/{action}/", fields | (files if chance.random() < 0.3 else {})
                ).status_code
            )
        statuses |= {venue.get("organiser", page).status_code for page in ("desk/", "desk/history/")}
    assert {200, 302, 422} <= statuses <= {200, 302, 400, 403, 404, 409, 422}


def test_the_screens_for_results_take_junk(desk):
    chance, statuses = random.Random(1), set()
    mafia, swiss = desk.Venue("mafia"), desk.Venue("swiss")
    seats = [f"{name}{seat}" for name in ("role", "extra", "penalties", "left") for seat in (1, 7, 10)]
    whole = ["result", "first_killed", "best_move", "best_move_hits", "seen", "preview", "draft", "note"]
    sound = {f"role{seat}": each.role for seat, each in enumerate(mafia.running.protocol(2).seats, 1)} | {
        "result": "red"
    }
    for _ in range(150):
        fields = sound | junk(chance, chance.sample([*seats, *whole], 3))
        statuses.add(mafia.client("head").post(mafia.url + "protocol/2/1/", fields).status_code)
        statuses.add(
            swiss.client("judge")
            .post(swiss.url + "results/2/", junk(chance, ["a1", "b1", "winner1"]))
            .status_code
        )
    for venue in (mafia, swiss):
        for value in JUNK:
            for page in ("", "desk/history/", "print/standings/"):
                statuses.add(
                    venue.client("head")
                    .get(venue.url + page, dict.fromkeys(("round", "page", "lang"), value))
                    .status_code
                )
    assert {200, 302, 422} <= statuses <= {200, 302, 400, 404, 409, 422}


@pytest.mark.parametrize("game", GAMES)
def test_every_page_opens_for_an_empty_event_and_for_an_odd_import(desk, game):
    from judgedesk._api.events import imported
    from judgedesk._desk.storage import creating
    from judgedesk._desk.web.pages.paper import papers_of
    from tests.support.slips import game as played
    from tests.support.slips import matches, sheet

    twice_in_a_round = [
        [{**slip, "game": "a/b", "table": table} for slip in played("draw", c2={"minus": "3"})]
        for table in "AB"
    ]
    data = (
        sheet(*twice_in_a_round, played("red", stage="final"))
        if game == "mafia"
        else matches("3,A,", "3,B,", "3,C,D,,", "playoff,A,B,,,A")
    )
    user, browser = desk.organiser()
    pages = [
        "",
        "rounds/",
        "players/",
        "projector/",
        "rules/",
        "desk/",
        "desk/players/",
        "desk/history/",
        "desk/more/",
    ]
    pages += [
        *(f"print/{paper}/" for paper in papers_of(game)),
        *(f"desk/export/{form}/" for form in ("csv", "xlsx", "json")),
    ]
    pages += [
        *["fairness/"] * (game == "mafia"),
        *(
            f"do/{action}/"
            for action in GAMES[game].events.commands
            if action not in ("decide", "reconsider", "report_result")
        ),
    ]
    for event in (GAMES[game].events.new("Empty").event(), imported(data, "odd.csv", "").content.event):
        own = [f"rounds/{number}/{table.number}/" for number, _, table in event.tables()] + [
            f"players/{each}/" for each in event.entrants
        ]
        slug = creating.create(event, [], user).slug
        assert {page: browser.get(f"/e/{slug}/{page}").status_code for page in pages + own} == dict.fromkeys(
            pages + own, 200
        )
