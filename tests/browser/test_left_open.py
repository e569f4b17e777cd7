"""A protocol that is left open, or come back to."""

import pytest
from playwright.sync_api import expect

from judgedesk._games import event_file
from judgedesk._games.mafia.event.logs import TableLog, game_key
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.play.steps import Concede
from tests.support.events.table import Mafia
from tests.support.mafia.game import Game


@pytest.fixture
def cup(room, request):
    """Its only game has ended on the console, where black conceded. The organiser has the protocol open."""
    cup, game = Mafia(10), Game().do(Concede("black"))
    cup.do(DrawSeating(1))
    cup.add("Spare")
    log = TableLog(game_key(cup.event, 1, 1), game.settings, game.steps)
    cup.url = room.imported(event_file.event_file(cup.event, cup.log, [log]), request.node.name[:40])
    cup.first = cup.view.names[cup.seats(1)[0]]
    room.organiser.page.goto(cup.url + "protocol/1/1/")
    yield cup
    assert room.troubles() == []


def test_a_substitution_in_another_tab_is_shown_before_anything_is_saved(room, cup):
    organiser = room.organiser
    organiser.fill({f"Extra: {cup.first}": "0.4"})
    other = organiser.context.new_page()
    other.goto(f"{cup.url}do/swap_seat/?round=1&table=1")
    other.locator("select").nth(0).select_option(index=1)
    other.locator("select").nth(1).select_option(label="Spare")
    other.get_by_role("button", name="Save").click()
    other.get_by_role("button", name="Yes, go on").click()
    expect(other.get_by_text("Saved")).to_be_visible()
    other.close()
    organiser.press("Confirm the game")
    assert organiser.cells() == [["Round 1, table 1 · Seat 1", cup.first, "Spare"]]
    expect(organiser.field("Extra: Spare")).to_have_value("0.4")
    organiser.press("Confirm the game")
    assert str(organiser.standings()["Spare"][1]) == "2.4"


def test_enter_confirms_and_does_not_fill_in_from_the_log(room, cup):
    organiser = room.organiser
    organiser.send({"Black won": True, f"Extra: {cup.first}": "0.4"}, "Confirm the game")
    with organiser.page.expect_navigation():
        organiser.field("Best move").press("Enter")
    organiser.sees("the game's log says “Red won”, and this protocol says “Black won”")
    organiser.press("Fill it in from the log")
    expect(organiser.field("Red won")).to_be_checked()
    expect(organiser.field(f"Extra: {cup.first}")).to_have_value("0.4")


def test_an_undone_correction_is_not_filled_in_again(room, cup):
    organiser, extra = room.organiser, f"Extra: {cup.first}"
    organiser.press("Confirm the game")
    organiser.page.goto(cup.url + "protocol/1/1/")
    organiser.send({extra: "0.8", "The reason for the correction": "A slip"}, "Confirm the game")
    organiser.press("Yes, go on")
    organiser.tab("History")
    organiser.main.get_by_role("group").first.locator("summary").click()
    organiser.press("Undo")
    organiser.sees("Round 1, table 1")
    organiser.press("Undo", "Yes, go on")
    organiser.page.goto(cup.url + "protocol/1/1/")
    expect(organiser.field(extra)).to_have_value("0")


def test_a_yes_cannot_be_given_once_the_form_under_the_question_has_changed(room, cup):
    organiser = room.organiser
    organiser.press("Confirm the game")
    organiser.page.goto(cup.url + "protocol/1/1/")
    extra = f"Extra: {cup.first}"
    organiser.send({extra: "0.4", "The reason for the correction": "Missed"}, "Confirm the game")
    expect(organiser.control("Yes, go on")).to_be_enabled()
    organiser.fill({extra: "0.6"})
    expect(organiser.control("Yes, go on")).to_be_disabled()
    organiser.press("Confirm the game", "Yes, go on")
    assert str(organiser.standings()[cup.first][1]) == "2.6"
