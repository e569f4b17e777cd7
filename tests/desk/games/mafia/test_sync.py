"""Who may add to a log, and what becomes of the rest."""

import io
import re

import msgspec
import pytest

from judgedesk._games.mafia.event.logs import as_file
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.play.steps import Foul, Next, Nominate, Note
from tests.support.console.phone import Phone, kept, text
from tests.support.desk.roles import ALL, SENIORS
from tests.support.mafia.game import Game

BEGUN = Game().steps


@pytest.fixture
def venue(desk):
    return desk.Venue("mafia")


def test_a_phone_is_told_to_resend_when_the_desk_has_less_than_it_thought(venue):
    phone, steps = Phone(venue), [*BEGUN, Next(), Foul(2)]
    phone.send(BEGUN[:1])
    assert (phone.send(steps, 3)["resend"], kept(venue)[0].steps) == (True, BEGUN[:1])
    assert (phone.send(steps)["resend"], kept(venue)[0].steps) == (False, steps)


def test_a_takeover_that_is_delivered_late_does_not_take_the_game_back(venue):
    first, second = Phone(venue), Phone(venue, device="second")
    first.send(BEGUN)
    watching = second.send([])
    assert (watching["log"]["taken"], len(watching["steps"])) == (True, len(BEGUN))
    assert not second.send(BEGUN, take_over=1)["log"]["taken"]
    assert not first.send(BEGUN, take_over=2)["log"]["taken"]
    assert second.send(BEGUN, take_over=1)["log"]["taken"]


def test_a_board_that_is_opened_again_shows_the_steps_since(venue):
    Phone(venue).send(BEGUN)
    held = {"If-None-Match": venue.get("head", "desk/")["ETag"], "Accept": "text/html"}
    Phone(venue).send([*BEGUN, Next()])
    assert "Seat 2 speaks" in text(venue.client("head").get(venue.url + "desk/", headers=held))


def test_the_public_sees_when_a_game_began_and_no_later_step_renews_its_pages(venue):
    def clocks(role, path):
        return re.findall(r'data-began="(\d+)"', venue.get(role, path).text)

    own, other = (f"players/{venue.subjects[each][1]}/" for each in ("player", "other player"))
    assert clocks("player", own) == []
    steps = [msgspec.structs.replace(each, at=1_700_000_000_000 + 5000 * at) for at, each in enumerate(BEGUN)]
    Phone(venue).send(steps)
    assert clocks("player", own) == clocks("public", "rounds/") == ["1700000000"]
    assert clocks("other player", other) == []
    revision = venue.stored.revision
    Phone(venue).send([*steps, Next()])
    assert venue.stored.revision == revision
    assert "speaks" not in text(venue.get("public", "rounds/"))


def test_a_log_that_the_rules_refuse_is_kept_and_flagged(venue):
    steps = [*BEGUN, Nominate(2), Nominate(3), Next()]
    assert Phone(venue).send(steps)["log"]["fault"].startswith("Day 0, step 5: A speaker nominates one")
    assert kept(venue)[0].steps == steps
    board = text(venue.get("head", "desk/"))
    assert ("Seat 2 speaks" in board, "a step that the rules refuse" in board) == (True, True)


def test_another_tables_judge_learns_no_role_and_changes_nothing_but_loses_nothing(venue):
    Phone(venue).send(BEGUN)
    answer = Phone(venue, "other judge", "second").post([*BEGUN[:1], Note("late")], take_over=1)
    assert "sheriff" not in answer.text
    (log,) = kept(venue)
    assert (log.steps, log.devices, log.leftovers[0].steps) == (BEGUN, ("first",), [Note("late")])


def test_a_judge_who_is_moved_during_the_game_can_finish_it(venue):
    phone = Phone(venue)
    phone.send(BEGUN)
    other = venue.subjects["other judge"][1]
    assert venue.call("head", "assign_judge", {"round": 2, "table": 1, "judge": other}).status_code == 200
    phone.send([*BEGUN, Next()])
    assert kept(venue)[0].steps == [*BEGUN, Next()]


def test_a_voided_game_keeps_its_log_and_the_table_starts_afresh(venue):
    phone = Phone(venue)
    phone.send(BEGUN)
    draft = msgspec.json.encode(venue.running.protocol(2, confirmed=False)).decode()
    assert venue.call("head", "save_protocol", draft).status_code == 200
    assert (
        venue.call("head", "void_game", {"round": 2, "table": 1, "reason": "Cards seen"}).status_code == 200
    )
    answer = phone.send([*BEGUN, Next()])
    assert (answer["tables"][0]["game"] != phone.game, kept(venue)[0].leftovers[0].steps) == (True, [Next()])
    assert Phone(venue).send([])["steps"] is None
    assert "Save an earlier game" in text(venue.get("judge", "console/2/1/log/"))


@pytest.mark.parametrize(
    "body",
    [b"", b"\xff", b"[" * 9999, b'{"game": "2-1-0-0"}', {"game": "1-1-0-0"}, {"steps": [{"do": "fly"}]}],
    ids=range(6),
)
def test_junk_is_refused_with_nothing_written(venue, body):
    phone = Phone(venue)
    answer = (
        phone.client.post(f"{phone.url}steps/", body, "application/json")
        if isinstance(body, bytes)
        else phone.post(body.get("steps", BEGUN), game=body.get("game", phone.game))
    )
    assert (answer.status_code, "Save the log to a file" in answer.json()["message"], kept(venue)) == (
        422,
        True,
        [],
    )


def test_a_saved_file_carries_a_game_to_the_desk_unless_it_is_another_tables(venue):
    def add(table):
        names = [venue.running.view.names[each] for each in venue.running.seats(2, table)]
        saved = io.BytesIO(msgspec.json.encode(as_file(names, BEGUN, Game().settings)))
        saved.name = "saved.json"
        return venue.client("judge").post(f"{venue.url}console/2/1/log/", {"file": saved})

    refused = add(2)
    assert (refused.status_code, "of other players" in refused.text, kept(venue)) == (422, True, [])
    Phone(venue).send(BEGUN[:1])
    assert (add(1).status_code, add(1).status_code) == (302, 302)
    assert [(log.steps, log.leftovers, log.devices) for log in kept(venue)] == [(BEGUN, (), ("first",))]


def test_only_the_tables_judges_open_its_console_or_its_file(venue):
    Phone(venue).send(BEGUN)
    for path, status in (("console/2/1/", 302), ("console/2/1/log.json", 200)):
        assert {role for role in ALL if venue.get(role, path).status_code == status} == SENIORS | {"judge"}


def test_a_takeover_code_never_gives_more_than_its_viewer_has(venue):
    def codes(viewer, table):
        page = venue.get(viewer, f"console/2/{table}/log/").text
        return {role for role in venue.subjects if venue.token(role) in page}

    assert (codes("judge", 1), codes("judge", 2)) == ({"judge"}, {"judge"})
    assert codes("head", 2) == {"head", "judge", "other judge"}


def test_the_shell_holds_no_data_and_is_kept_for_good(venue):
    address = venue.get("judge", "console/2/1/").url.partition("#")[0]
    own, anyones = (venue.client(role).get(address) for role in ("judge", "public"))
    assert (own.content, own.cookies, own.get("Vary")) == (anyones.content, {}, None)
    assert "immutable" in own["Cache-Control"]
    assert venue.client("public").get("/console/old/en/").url == address


def test_drawing_a_running_game_again_is_asked_about_and_its_log_keeps_its_players(venue):
    phone, names = Phone(venue), [venue.running.view.names[each] for each in venue.running.seats(2, 1)]
    phone.send(BEGUN)
    redraw = {"command": msgspec.json.encode(DrawSeating(2, seed=99)).decode()}
    assert "Round 2, table 1: a game has begun on the console" in text(
        venue.post("organiser", "draw_seating", **redraw)
    )
    assert venue.post("organiser", "draw_seating", agreed="1", **redraw).status_code == 302
    assert phone.send(BEGUN)["log"]["closed"] == "replaced"
    assert venue.get("head", f"console/2/1/log.json?game={phone.game}").json()["players"] == names
