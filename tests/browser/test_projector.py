"""The projector with the longest names, and a ceremony that is stepped from a phone."""

import datetime

import pytest
from playwright.sync_api import expect

from judgedesk._core.limits import NAME_LENGTH
from judgedesk._events.entrants import AddEntrants
from judgedesk._events.running import ChangeSettings, EditEvent, Freeze
from judgedesk._games import event_file
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.swiss.event.cut import DrawCut
from judgedesk._games.swiss.event.playoffs import PlayOff
from judgedesk._games.swiss.event.rounds import ExtendTable, StartClock
from tests.support.browser.audit import violations
from tests.support.events.table import Mafia, Swiss

SCREENS = ({"width": 1024, "height": 768}, {"width": 1920, "height": 1080})
NAMES = ("Шщ" * NAME_LENGTH, "María de los Ángeles Fernández-Villaverde " * 3, "Володимир Великий", "Owl")

# By where the letters are drawn, which does not rest on how the page measures them.
_SPILLS = """() => [...document.querySelectorAll(".name, h1, h2, .bout span:not(.unseen), .champion, .clock")]
  .filter((each) => each.offsetParent)
  .filter((each) => {
    const letters = new Range();
    letters.selectNodeContents(each);
    const text = letters.getBoundingClientRect();
    const cell = (each.closest("li, .bout p, .marquee") ?? each).getBoundingClientRect();
    const boxes = [each.getBoundingClientRect(), cell, new DOMRect(0, 0, innerWidth, innerHeight)];
    const isOut = ({ left, right, top, bottom }) =>
      text.left < left - 2 || text.right > right + 2 || text.top < top - 2 || text.bottom > bottom + 2;
    const size = parseFloat(getComputedStyle(each).fontSize);
    const wraps = each.matches(".clock") && text.height > 1.5 * size;
    return text.width && (boxes.some(isOut) || wraps || size < 7);
  })
  .map((each) => each.textContent)"""


def with_long_names(running, players):
    names = (f"{at}{NAMES[at % len(NAMES)]}"[:NAME_LENGTH].strip() for at in range(players))
    running.do(EditEvent(NAMES[1][:NAME_LENGTH]))
    running.do(AddEntrants("\n".join(names), arrived=True))
    return running


def mafia():
    cup = with_long_names(Mafia(0), 40)
    cup.do(DrawSeating(2, seed=1))
    for table in range(1, 5):
        cup.do(cup.protocol(1, table, extras={table: "0.4"}))
    return cup


def swiss():
    cup = with_long_names(Swiss(0), 21)
    cup.play(1)
    cup.start_round()
    cup.now = datetime.datetime.now(datetime.UTC).replace(microsecond=0)
    for command in (StartClock(2), ExtendTable(2, 1, 100)):
        cup.do(command)
    return cup


def top_cut():
    cup = with_long_names(Swiss(0), 8)
    cup.do(ChangeSettings({"top_cut": "8", "third_place": "yes"}))
    cup.play(cup.event.planned(cup.view.rules))
    for _ in range(3):
        cup.do(DrawCut(seed=1))
        cup.play_on()
    return cup


def play_off():
    cup = with_long_names(Swiss(0), 4)
    for _ in range(cup.event.planned(cup.view.rules)):
        cup.start_round()
        cup.play_on((30, 30))
    cup.do(PlayOff(1, 2))
    cup.play_on()
    return cup


def opened(room, running, slug):
    address = room.imported(event_file.event_file(running.event, running.log), slug)
    projector = room._person(SCREENS[0])
    projector.page.goto(address + "projector/")
    projector.page.evaluate("document.fonts.ready")
    return address, projector


def is_whole(projector):
    for screen in SCREENS:
        projector.page.set_viewport_size(screen)
        projector.page.evaluate("dispatchEvent(new Event('resize'))")
        assert projector.page.evaluate(_SPILLS) == [], screen


@pytest.mark.parametrize(
    ("made", "wanted"),
    [(mafia, "Table 4"), (swiss, "Bye"), (top_cut, "Match for third"), (play_off, "Play-off")],
)
def test_every_name_is_whole_on_every_slide(room, made, wanted):
    running = made()
    _, projector = opened(room, running, made.__name__.replace("_", "-"))
    seen = ""
    for _ in range(projector.main.locator(".slide").count()):
        is_whole(projector)
        seen += projector.main.locator(".slide:visible").inner_text()
        projector.page.keyboard.press("ArrowRight")
    assert [each for each in (wanted, *running.view.names.values()) if each not in seen] == []
    assert room.troubles() == []
    room.send_guests_home()


def test_every_name_is_whole_on_the_overlay(room):
    address, stream = opened(room, mafia(), "stream")
    room.organiser.page.goto(address + "console/overlay/")
    room.organiser.press("Make the link")
    stream.page.set_viewport_size(SCREENS[1])
    stream.page.goto(room.organiser.main.get_by_role("link", name="/overlay/").inner_text())
    expect(stream.main.locator(".name")).to_have_count(10)
    stream.page.wait_for_function(f"() => document.fonts.status === 'loaded' && !({_SPILLS})().length")
    room.send_guests_home()


def test_a_new_round_is_signalled_and_its_tables_come_up(room):
    cup = Swiss(8)
    cup.play(1)
    address, projector = opened(room, cup, "signal")
    room.organiser.page.goto(address + "desk/")
    room.organiser.press("Pair round 2", "Publish the round")
    expect(projector.main.get_by_text("Round 2: the tables are ready")).to_be_visible()
    expect(projector.main.get_by_role("heading", name="Tables")).to_be_visible()
    room.send_guests_home()


def test_a_ceremony_is_stepped_from_a_phone_to_the_podium(room):
    cup = top_cut()
    cup.do(Freeze(True))
    first, second, third = (row.name for row in cup.view.scored().rows[:3])
    address, projector = opened(room, cup, "prizes")
    phone = room.phone("about:blank")
    phone.context.add_cookies(room.organiser.context.cookies())
    phone.page.goto(address + "desk/")
    phone.press("Prize ceremony", "Start the ceremony")
    projector.sees("Prize ceremony")
    is_whole(projector)

    phone.press("Reveal: Place 3")
    phone.page.evaluate("document.querySelector('.controls .primary').click()")  # a double tap's second half
    projector.sees(third)
    assert [each in projector.page.content() for each in (first, second)] == [False, False]
    moving = "getComputedStyle(document.querySelector('.winners')).animationName"
    assert projector.page.evaluate(moving) == "rise"
    projector.page.emulate_media(reduced_motion="reduce")
    assert projector.page.evaluate(moving) == "none"

    for step, name in (("Place 2", second), ("Place 1", first), ("The podium", third)):
        phone.press(f"Reveal: {step}")
        projector.sees(name)
        is_whole(projector)
    assert violations(projector.page, "dark") + violations(phone.page, "light") == []
    phone.press("Go one step back")
    expect(projector.main).not_to_contain_text(third)
    phone.press("Reveal: The podium", "End and show the standings")
    projector.sees("Standings")
    assert room.troubles() == []
    room.send_guests_home()
