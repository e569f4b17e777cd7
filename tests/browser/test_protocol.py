"""The protocol by taps, on a phone."""

import pytest
from playwright.sync_api import expect

from judgedesk._events.running import UseRulebook
from judgedesk._games import event_file
from judgedesk._games.mafia.event.seats import DrawSeating
from tests.support.browser.audit import violations
from tests.support.browser.pages import Protocol
from tests.support.browser.person import PHONE
from tests.support.events.table import Mafia

_COUNT = """for (const kind of ["pointerdown", "keydown"])
    addEventListener(kind, () => sessionStorage[kind] = Number(sessionStorage[kind] ?? 0) + 1, true)"""


@pytest.fixture
def blank_protocol(room, request):
    def opened(preset="imafia-3.0.1", **options):
        cup = Mafia(10)
        cup.do(UseRulebook(f'extends = "{preset}"'))
        cup.do(DrawSeating(1))
        address = room.imported(
            event_file.event_file(cup.event, cup.log, []), f"cup{abs(hash(request.node.name))}"
        )
        judge = room._person(PHONE, is_mobile=True, has_touch=True, **options)
        judge.context.add_cookies(room.organiser.context.cookies())
        judge.page.goto(f"{address}protocol/1/1/?next={address}rounds/1/1/")
        return Protocol(judge)

    yield opened
    assert room.troubles() == []
    room.send_guests_home()


def confirmed_points(protocol):
    protocol.judge.press("Confirm the game")
    return [
        each.removesuffix(".0") for each in protocol.judge.main.locator(".game summary b").all_inner_texts()
    ]


def test_roles_a_result_a_best_move_and_two_extras_take_at_most_16_taps(blank_protocol):
    protocol = blank_protocol()
    judge, names = protocol.judge, protocol.players
    judge.page.evaluate(_COUNT)
    sending = judge.control("Confirm the game").bounding_box()
    winner = judge.field("Red won").bounding_box()
    assert winner["y"] + winner["height"] < sending["y"] < PHONE["height"] - sending["height"]

    protocol.tap(3, 7, 8, 5)
    judge.field("Red won").tap()
    protocol.tap(2, 3, 7, 9)
    protocol.give_extra(names[4], "0.4")
    protocol.give_extra(names[6], "0.2")
    # A win is 2 and a loss 1, and two blacks in a best move are 0.5.
    points = ["2", "2.5", "1", "2", "2.4", "2", "1.2", "1", "2", "2"]
    expect(judge.main.locator("output")).to_have_text(points)
    assert violations(judge.page, "dark") == []
    assert confirmed_points(protocol) == points
    taps, keys = judge.page.evaluate("[sessionStorage.pointerdown, sessionStorage.keydown]")
    assert (int(taps), keys) == (14, None)


def test_a_wrong_tap_is_taken_back_and_the_rest_outlives_a_reload(blank_protocol):
    protocol = blank_protocol()
    judge = protocol.judge

    def marked():
        return judge.main.locator("[data-mark]:visible b").all_text_contents()

    protocol.tap(1, 1, 2, 3, 4, 5, 5, 6)
    assert marked() == ["2", "3 4", "5", "5", "6"]
    judge.field("Black won").tap()
    for _ in range(3):
        judge.control("Undo").tap()
    expect(judge.field("Black won")).not_to_be_checked()
    protocol.tap(6, 7, 8, 7)
    assert marked() == ["2", "3 4", "5", "6", "8"]
    protocol.mark("don", 4)
    protocol.mark("mafia", 9)
    judge.sees("Tap a marked seat to clear it")
    protocol.tap(3, 9)
    judge.page.reload()
    assert marked() == ["4", "2 9", "5", "6", "8"]


def test_who_left_and_a_whole_teams_bonus(blank_protocol):
    protocol = blank_protocol("mafclub")
    protocol.tap(10, 8, 9, 1)
    protocol.judge.fill({"Red won": True})
    protocol.judge.main.get_by_label("For the whole team").tap()
    protocol.mark("don", 2)
    protocol.mark("Had left", 2, 8, 9)
    # Each red has 1 for the clean win. The sheriff's win is 7, with 2 for staying, and the don's loss is −3.
    assert confirmed_points(protocol) == ["10", "-3", "5", "5", "5", "5", "5", "0", "0", "5"]


def test_a_seat_is_named_in_one_colour_only(blank_protocol):
    protocol = blank_protocol("polemica")
    protocol.tap(10, 8, 9, 7, 1, 8, 2)
    protocol.mark("Named red", 2, 3)
    assert [protocol.judge.field(each).input_value() for each in ("Named black", "Named red")] == ["8", "2 3"]


def test_with_scripts_off_every_field_shows(blank_protocol):
    protocol = blank_protocol(java_script_enabled=False)
    roles = zip(protocol.players, ("don", "mafia", "mafia", "sheriff"), strict=False)
    protocol.judge.fill({f"Role: {name}": role for name, role in roles})
    protocol.judge.fill({"Black won": True, f"Extra: {protocol.players[0]}": "0.4"})
    assert confirmed_points(protocol) == ["2.4", "2", "2", *["1"] * 7]
