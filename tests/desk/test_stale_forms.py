"""A form is opened, something else is written, and then the form is sent."""

from decimal import Decimal

import pytest

from judgedesk._games.mafia.play.steps import Concede, Undo
from tests.support.console.phone import Phone
from tests.support.desk.opened import Opened, done, name, opened, seats
from tests.support.mafia.game import Game
from tests.support.slips import ROLES

FILLED_IN = {f"role{at}": role for at, role in enumerate(ROLES, 1)} | {"result": "red", "extra1": "0.4"}


def substitute(venue):
    spare = done(venue, "add_entrants", names="Spare", arrived=True)["created"]
    done(venue, "substitute", entrant=seats(venue)[0], by=spare, from_round=2)


def reseat(venue):
    done(venue, "draw_seating", rounds=2, keep=1, seed=5)


def rename(venue):
    done(venue, "edit_entrant", entrant=seats(venue)[0], name="Somebody Else")


def swap(venue):
    for other in seats(venue, 3) + seats(venue, 4):
        body = {"first": seats(venue)[1], "second": other}
        if venue.call("co-organiser", "swap_players", body).status_code == 200:
            return
    raise AssertionError("every swap is a rematch")


@pytest.mark.parametrize("meanwhile", [substitute, reseat, rename])
def test_a_protocol_is_not_saved_onto_other_players(desk, meanwhile):
    venue = desk.Venue("mafia")
    form, before = opened(venue, "head", "protocol/2/1/"), [name(venue, each) for each in seats(venue)]
    meanwhile(venue)
    again = form.send(**FILLED_IN)
    assert (again.status, "2-1" in venue.event.results) == (409, False)
    for at, (old, entrant) in enumerate(zip(before, seats(venue), strict=True), 1):
        assert (f"Seat {at} {old} {name(venue, entrant)}" in again.text) == (old != name(venue, entrant))
    assert again.values.items() >= FILLED_IN.items()
    assert again.send().status == 302
    assert venue.event.results["2-1"].seats[0].extra == Decimal("0.4")


def test_a_mistake_in_a_stale_protocol_does_not_make_it_fresh(desk):
    venue = desk.Venue("mafia")
    form = opened(venue, "head", "protocol/2/1/")
    substitute(venue)
    mistaken = form.send(**FILLED_IN, penalties2="nonsense")
    assert (mistaken.status, mistaken.send(penalties2="").status) == (422, 409)


def test_a_judge_whose_table_went_to_another_is_shown_what_they_typed(desk):
    venue = desk.Venue("mafia")
    form = opened(venue, "judge", "protocol/2/1/")
    done(venue, "assign_judge", round=2, table=1, judge=venue.subjects["other judge"][1])
    page = form.send(**FILLED_IN, comment1="Found the don")
    assert (page.status, "0.4 · Found the don" in page.text, "2-1" in venue.event.results) == (
        409,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("role", "path", "typed"),
    [
        ("judge", "do/enter_result/?round=2&table=1", {"score_a": "50", "score_b": "20"}),
        ("player", "do/report_result/?round=2&table=1", {"score_a": "50", "score_b": "20"}),
        ("judge", "results/2/", {"a1": "50", "b1": "20"}),
        ("judge", "do/rule/?round=2&table=1", {"side": "1", "incident": "conduct", "sanction": "forfeit"}),
    ],
)
def test_a_swiss_result_is_not_saved_on_another_pair(desk, role, path, typed):
    venue = desk.Venue("swiss")
    form, (stays, left) = opened(venue, role, path), seats(venue)
    swap(venue)
    again = form.send(**typed)
    assert (again.status, "2-1" in venue.event.results) == (409, False)
    assert " – ".join(name(venue, each) for each in (stays, left)) in again.text
    assert again.values.items() >= typed.items()


def test_what_happens_at_other_tables_stops_nobody(desk):
    venue = desk.Venue("swiss")
    form = opened(venue, "judge", "do/enter_result/?round=2&table=1")
    done(venue, "enter_result", round=2, table=2, score_a=1, score_b=2)
    done(venue, "add_entrants", names="Late")
    assert form.send(score_a=50, score_b=20).status == 302
    assert form.send(score_a=50, score_b=20).status == 302, "nor does sending it twice"


def test_a_yes_is_not_carried_over_to_another_pair(desk):
    venue = desk.Venue("swiss")
    asked = opened(venue, "judge", "do/enter_result/?round=2&table=1").send(score_a=1, score_b=9, winner="a")
    swap(venue)
    assert (asked.status, asked.send().status, "2-1" in venue.event.results) == (200, 409, False)


def test_an_edit_does_not_put_back_what_another_has_changed(desk):
    venue = desk.Venue("swiss")
    first, second = (opened(venue, role, "do/edit_event/") for role in ("organiser", "co-organiser"))
    assert first.send(venue="The library").status == 302
    again = second.send(about="Bring a pen")
    assert (again.status, venue.event.info.venue) == (409, "The library")
    assert ("Venue – The library" in again.text, again.values["about"]) == (True, "Bring a pen")


def ended(venue, *more):
    Phone(venue).send([*Game().steps, Concede("black"), *more])


def test_a_protocol_filled_in_from_an_undone_ending_is_not_confirmed(desk):
    venue = desk.Venue("mafia")
    ended(venue)
    form = opened(venue, "judge", "protocol/2/1/")
    ended(venue, Undo(), Concede("red"))
    again = form.send(extra8="0.4")
    assert (again.status, "Result Red won Black won" in again.text) == (409, True)
    page = Opened(again.client, again.response, "protocol")
    assert "the game's log says “Black won”" in page.send().text
    assert "2-1" not in venue.event.results
    assert page.send(from_log="1").send().status == 302
    assert (venue.event.results["2-1"].result, venue.event.results["2-1"].seats[7].extra) == (
        "black",
        Decimal("0.4"),
    )


def test_a_yes_answers_only_the_questions_that_were_asked(desk):
    venue = desk.Venue("mafia")
    asked = opened(venue, "head", "protocol/2/1/").send(**FILLED_IN | {"result": "draw"})
    assert "its extra points lapse" in asked.text
    ended(venue)
    asked_again = asked.send()
    assert ("the game's log says “Red won”" in asked_again.text, "2-1" in venue.event.results) == (
        True,
        False,
    )
    assert asked_again.send().status == 302


def test_an_undone_correction_is_not_filled_in_again(desk):
    """The phone keeps what was typed under the version that its form names."""
    venue = desk.Venue("mafia")

    def version():
        return venue.get("head", "protocol/2/1/").text.partition('data-version="')[2][:16]

    opened(venue, "head", "protocol/2/1/").send(**FILLED_IN)
    first = version()
    opened(venue, "head", "protocol/2/1/").send(extra1="0.8", reason="A slip").send()
    done(venue, "revert", entry=len(venue.history))
    assert venue.event.results["2-1"].seats[0].extra == Decimal("0.4")
    assert version() == version() != first


def test_the_api_takes_a_basis_and_works_without_one(desk):
    venue = desk.Venue("swiss")
    basis, pair = venue.client("public").get(venue.api).json()["basis"], seats(venue)
    swap(venue)
    result = {"round": 2, "table": 1, "score_a": 50, "score_b": 20}
    refused = venue.call("judge", f"enter_result?basis={basis}", result)
    before, after = (" – ".join(name(venue, each) for each in both) for both in (pair, seats(venue)))
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (409, "stale")
    assert refused.json()["changed"] == [{"what": "Round 2, table 1", "before": before, "after": after}]
    assert venue.call("judge", f"enter_result?basis={refused.json()['basis']}", result).json()["saved"]
    assert venue.call("judge", "enter_result", result | {"table": 2}).json()["saved"]


@pytest.mark.parametrize("basis", ["3.00000000", "999999.e3b0c442", "junk"])
def test_a_basis_from_another_history_is_never_taken_for_this_one(desk, basis):
    result = {"round": 2, "table": 1, "score_a": 50, "score_b": 20}
    assert desk.Venue("swiss").call("judge", f"enter_result?basis={basis}", result).status_code == 409
