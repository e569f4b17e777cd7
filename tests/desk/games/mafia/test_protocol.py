"""From a log to a protocol, and to the public page."""

from decimal import Decimal

import pytest

from judgedesk._games.mafia.event.facts import Charge
from judgedesk._games.mafia.play.steps import BestMove, Check, Concede, Next, Note, Remove, Shoot, Undo
from tests.support.console.phone import Phone, text
from tests.support.console.protocol import form, send
from tests.support.mafia.game import Game


def played():
    """Seat 1 is killed first and names two blacks. Seat 3 is removed, and red concedes."""
    game = Game().quiet_day(1).do(Check(7), Check(8), BestMove((8, 9, 2)), Next())
    return game.do(Note("Seat 5 winked"), Remove(3), Concede("red")).steps


@pytest.fixture
def venue(desk):
    venue = desk.Venue("mafia")
    Phone(venue).send(played())
    return venue


def stored(venue):
    return next((each for key, each in venue.event.results.items() if key.startswith("2")), None)


def test_nothing_is_charged_or_confirmed_until_the_judge_decides(venue):
    assert (send(venue).status_code, stored(venue)) == (422, None)
    assert send(venue, draft="1").status_code == 302
    assert [seat.charges for seat in stored(venue).seats] == [()] * 10
    assert (stored(venue).result, stored(venue).first_killed, stored(venue).best_move) == (
        "black",
        1,
        (8, 9, 2),
    )


@pytest.mark.parametrize(
    ("verdict", "choice", "charges"),
    [
        ("charge", "6.1", (Charge("6.1"),)),
        ("charge", "6.3", (Charge("6.3"),)),
        ("waive", "6.1", (Charge("6.1", waived=True),)),
        ("no", "6.1", ()),
    ],
)
def test_a_proposal_is_accepted_changed_or_waived_and_opens_again_as_it_was_left(
    venue, verdict, choice, charges
):
    decided = {"verdict3-6.1-1": verdict, "charge3-6.1-1": choice}
    assert send(venue, **decided).status_code == 302
    assert stored(venue).seats[2].charges == charges
    assert form(venue).items() >= (decided | {"penalties3": ""}).items()


def test_an_edited_extra_reaches_the_standings_with_its_comment(venue):
    def points():
        return venue.get("public", "rounds/2/1/"), venue.client("public").get(f"{venue.api}/standings").text

    send(venue, **{"verdict3-6.1-1": "charge"})
    _, before = points()
    send(venue, extra8="0.4", comment8="<b>Kept calm</b>", reason="Forgotten", agreed="1")
    page, after = points()
    assert (stored(venue).seats[7].extra, after != before) == (Decimal("0.4"), True)
    assert "&lt;b&gt;Kept calm" in page.text


def test_a_draw_takes_who_had_left_from_the_log(desk):
    venue = desk.Venue("mafia")
    Phone(venue).send(Game().quiet_day(4).quiet_day().quiet_day().quiet_day().steps)
    filled = form(venue)
    assert (filled["result"], [name for name in filled if name.startswith("left")]) == ("draw", ["left4"])


def test_the_story_is_public_only_once_confirmed_and_without_notes(venue):
    assert "checks 7" not in text(venue.get("public", "rounds/2/1/"))
    send(venue, **{"verdict3-6.1-1": "charge"})
    told = text(venue.get("public", "rounds/2/1/"))
    killed = venue.running.view.names[venue.running.seats(2, 1)[0]]
    assert f"Night 1 Killed: 1 {killed} The don checks 7" in told
    assert ("winked" in told, "differs" in told, "winked" in text(venue.get("judge", "rounds/2/1/"))) == (
        False,
        False,
        True,
    )
    venue.post("organiser", "freeze", frozen="true")
    assert "Killed" not in text(venue.get("public", "rounds/2/1/"))


def test_a_protocol_that_departs_from_its_log_says_so_and_can_be_filled_in_again(venue):
    send(venue, result="red", extra2="0.2", agreed="1", **{"verdict3-6.1-1": "no"})
    assert "The protocol differs from this log" in text(venue.get("public", "rounds/2/1/"))
    assert form(venue, "?from_log=1").items() >= {"result": "black", "extra2": "0.2"}.items()


def test_each_answer_stays_with_its_own_night(desk):
    venue, miss = desk.Venue("mafia"), Shoot({8: 1, 9: 2, 10: 1})
    Phone(venue).send(Game().speeches().do(miss).speeches().do(miss, Concede("red")).steps)
    for first in ({}, {"verdict9-5.1.1-1": "no"}):
        answers = first | {"verdict9-5.1.1-2": "charge"}
        assert send(venue, draft="1", **answers).status_code == 302
        assert {name: value for name, value in form(venue).items() if "verdict9" in name} == answers


def test_a_confirmed_games_story_changes_only_by_review(venue):
    send(venue, **{"verdict3-6.1-1": "no"})
    answer = Phone(venue).send([*played(), Undo(), Concede("black")])["log"]
    assert (answer["closed"], answer["set_aside"]) == ("confirmed", True)
    assert "Red concedes" in text(venue.get("public", "rounds/2/1/"))


def test_no_role_is_on_the_form_before_the_game_is_decided(desk):
    venue = desk.Venue("mafia")
    Phone(venue).send(Game().steps)
    assert {value for name, value in form(venue).items() if name.startswith("role")} == {"citizen"}
