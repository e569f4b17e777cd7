"""A protocol under a preset: what the page offers, and that each fact reaches the table and the files."""

import json
import re
from decimal import Decimal

import msgspec
import pytest

import judgedesk
from judgedesk._events.running import UseRulebook
from judgedesk._games.mafia.play.steps import BestMove, Check, Concede
from tests.support.console.phone import Phone
from tests.support.console.protocol import form, send
from tests.support.desk.opened import done, opened
from tests.support.mafia.game import Game
from tests.support.slips import ROLES

DEALT = {f"role{at}": role for at, role in enumerate(ROLES, start=1)}


def under(desk, preset):
    def prepare(running):
        running.do(UseRulebook(f'extends = "{preset}"'))

    return desk.Venue("mafia", prepare=prepare)


def standings(venue):
    answer = venue.client("public").get(f"{venue.api}/standings").text
    return json.loads(answer, parse_float=Decimal)["standings"]


def gains(venue, exports=("json", "csv"), **typed):
    """Each seat's points for the game that this protocol confirms. The preview must have shown the same."""
    names = [venue.running.view.names[each] for each in venue.running.seats(2, 1)]
    before = {row["player"]: row["total"] for row in standings(venue)}
    previewed = send(venue, **typed, preview="1").json()["points"]
    assert send(venue, **typed).status_code == 302
    after = {row["player"]: row["total"] for row in standings(venue)}
    assert [after[name] - before[name] for name in names] == list(map(Decimal, previewed))
    assert form(venue).items() >= typed.items()
    for kind in exports:
        assert judgedesk.score(venue.get("organiser", f"desk/export/{kind}/").content).standings == standings(
            venue
        )
    return previewed


@pytest.mark.parametrize(
    ("preset", "has", "lacks"),
    [
        ("imafia-3.0.1", "extra1 penalties1 best_move lift_cap", "withheld1 named_red"),
        ("blank", "extra1 best_move", "penalties1 lift_cap withheld1 named_red"),
        ("fiim", "withheld1 penalties1", "lift_cap named_red"),
        ("mafclub", "left1 bonus1-G3", "extra1 best_move bonus1-G1"),
        ("polemica", "best_move named_red", "penalties1 withheld1"),
    ],
)
def test_the_protocol_asks_for_what_the_rulebook_has(desk, preset, has, lacks):
    venue = under(desk, preset)
    page = venue.get("judge", "protocol/2/1/").text
    assert [name for name in f"{has} {lacks}".split() if f'name="{name}"' in page] == has.split()
    for paper in ("crib", "protocols"):
        assert venue.get("organiser", f"print/{paper}/").status_code == 200


def test_a_withheld_and_a_negative_extra(desk):
    points = gains(under(desk, "fiim"), **DEALT, result="red", withheld2="on", extra10="-0.4")
    assert points == ["1.3", "1", *["1.3"] * 5, "0.3", "0.3", "-0.1"]


def test_bonuses_by_who_left_and_by_a_tick(desk):
    ticks = dict.fromkeys(("left8", "left9", "left10", "bonus2-G3"), "on")
    points = gains(under(desk, "mafclub"), **DEALT, **ticks, result="red")
    assert points == ["4", "5", "4", "4", "4", "4", "9", "0", "0", "-3"]


def test_a_game_in_which_nobody_left_is_confirmed_only_after_a_question(desk):
    venue = under(desk, "mafclub")
    assert "does not say who had left" in send(venue, **DEALT, result="red").text
    assert "2-1" not in venue.event.results


def test_a_figure_is_set_and_emptied_in_the_settings_form(desk):
    venue = under(desk, "mafclub")
    asked = opened(venue, "organiser", "do/change_settings/").send(sheriff_win="", penalty_cap="3")
    assert asked.send(agreed="1").status == 302
    assert venue.event.settings == {"sheriff_win": "", "penalty_cap": "3"}
    ticks = dict.fromkeys(("left7", "left8", "left9", "left10"), "on")
    assert gains(venue, **DEALT, **ticks, result="red")[6] == "4"


def test_a_penalty_that_grows_over_the_event_is_previewed_at_its_real_cost(desk):
    def prepare(running):
        running.do(UseRulebook('extends = "fsm"\n[clauses.F1]\ngrows = "event"'))
        cards = dict.fromkeys(range(1, 11), "F1")
        for table in (1, 2):
            running.do(running.protocol(1, table, penalties=cards, reason="Cards"))

    venue = desk.Venue("mafia", prepare=prepare)
    assert gains(venue, ["json"], **DEALT, result="red", penalties1="F1")[0] == "0.7"


def test_colours_come_from_the_console(desk):
    venue = under(desk, "polemica")
    played = Game(first_killed_names="colours").quiet_day(1)
    played.do(Check(7), Check(8), BestMove((8,), (2, 9)), Concede("black"))
    Phone(venue).send(played.steps, settings=played.settings)
    assert gains(venue)[0] == "1.3"
    assert "1 names as red: 2, 9" in venue.get("public", "rounds/2/1/").text


@pytest.mark.parametrize(("voted_out", "ticked"), [(8, range(1, 8)), (2, ())])
def test_a_clean_win_is_ticked_from_the_log(desk, voted_out, ticked):
    venue = under(desk, "mafclub")
    played = Game(first_killed_names="nothing").quiet_day(1).speeches(voted_out).until("shot")
    assert voted_out in played.left
    Phone(venue).send(played.do(Concede("black")).steps, settings=played.settings)
    assert [name for name in form(venue) if name.startswith("bonus")] == [f"bonus{at}-G3" for at in ticked]


@pytest.mark.parametrize(("preset", "is_asked"), [("fiim", True), ("mafclub", False)])
def test_a_judge_is_asked_for_extras_only_where_the_rulebook_has_them(desk, preset, is_asked):
    venue = under(desk, preset)
    played = Game().do(Concede("black"))
    Phone(venue).send(played.steps, settings=played.settings)
    page = venue.get("judge", "protocol/2/1/").text
    assert "Confirm when all is right." in page
    assert ("Add the extras." in page) == is_asked


def test_a_practice_game_is_scored_under_an_events_rulebook(desk):
    venue = under(desk, "mafclub")
    assert "%22first_killed_names%22%3A%22nothing%22" in venue.get("judge", "rounds/2/1/").text
    log = msgspec.json.encode(
        {
            "format": "judgedesk-game",
            "version": 1,
            "players": list("ABCDEFGHIJ"),
            "steps": Game().do(Concede("red")).steps,
        }
    ).decode()

    def points(**more):
        page = venue.client("public").post("/console/practice/", {"log": log, **more}).text
        return re.findall(r"<b>(-?[\d.]+)</b></summary>", page)[5:7]

    assert (points(), points(event=venue.url.split("/")[2])) == (["1", "1"], ["0", "-3"])


@pytest.mark.parametrize(
    ("preset", "seats", "more", "gained"),
    [
        ("fiim", {2: {"withheld": True}, 10: {"extra": "-0.4"}}, {}, {1: "1.3", 2: "1", 10: "-0.1"}),
        ("mafclub", {2: {"bonuses": ["G3"]}, 7: {"left": True}}, {}, {1: "4", 2: "5", 7: "7"}),
        ("polemica", {}, {"first_killed": 1, "best_move": [8], "named_red": [2, 9]}, {1: "1.3"}),
    ],
)
def test_the_api_takes_each_presets_facts(desk, preset, seats, more, gained):
    venue = under(desk, preset)
    before = {row["player"]: row["total"] for row in standings(venue)}
    dealt = [{"role": role, **seats.get(at, {})} for at, role in enumerate(ROLES, start=1)]
    done(venue, "save_protocol", round=2, table=1, seats=dealt, result="red", **more)
    gains = {row["player"]: row["total"] - before[row["player"]] for row in standings(venue)}
    names = [venue.running.view.names[each] for each in venue.running.seats(2, 1)]
    assert {at: gains[names[at - 1]] for at in gained} == {at: Decimal(each) for at, each in gained.items()}


@pytest.mark.parametrize(("preset", "is_offered"), [("imafia-3.0.1", True), ("blank", False)])
def test_senior_staff_are_offered_only_where_the_rulebook_needs_them(desk, preset, is_offered):
    venue = under(desk, preset)
    for key, person in venue.event.staff.items():
        role = person.role.replace("department", "judge")
        done(venue, "save_staff", staff=key, name=person.name, role=role)
    asking = opened(venue, "organiser", "do/save_staff/")
    assert ["Gold" in asking.text, "department" in asking.text] == [is_offered] * 2
    assert asking.send(name="Ibis", role="department", category="gold").status == 302
    assert "department" in opened(venue, "organiser", "do/save_staff/").text


def test_a_new_event_takes_a_preset_and_keeps_its_own_copy(desk):
    _, browser = desk.organiser()
    assert "FIIM (unofficial)" in browser.get("/new/mafia/").text
    assert browser.post("/new/mafia/", {"name": "Cup", "rulebook": "other"}).status_code == 422
    board = browser.post("/new/mafia/", {"name": "Cup", "rulebook": "fiim"}).url
    exported = browser.get(board.replace("desk/", "desk/export/json/")).json()["event"]
    assert [each["name"] for each in exported["rulebook"]] == ["blank", "fiim"]
    assert "No federation has checked it" in browser.get(board.replace("desk/", "rules/")).text
