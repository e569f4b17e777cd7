"""A spectator's and a player's phone, on the pages that follow an event."""

import pytest
from playwright.sync_api import expect

from judgedesk._games import event_file
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.swiss.event.matches import EnterResult
from tests.support.browser.audit import violations
from tests.support.browser.person import PHONE, Person
from tests.support.events.table import Mafia, Swiss

ROWS = ".league tbody tr[id]:not(.opened)"
_UNCOVERED = """elements => {
    const tabs = document.querySelector(".tabs").getBoundingClientRect().top;
    return elements.filter((each) => each.getBoundingClientRect().bottom <= tabs).length;
}"""
_SENT = "performance.getEntries().filter((each) => each.encodedBodySize).map((each) => each.toJSON())"
_FIRST_PARTS = """text => {
    const parts = new DOMParser().parseFromString(text, "text/html").querySelectorAll("[data-first]");
    return `<main>${[...parts].map((each) => each.outerHTML).join("")}</main>`;
}"""
_LISTEN = """() => {
    window.heard = {tones: 0, shift: 0};
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { heard.tones++; start.call(this, at); };
    new PerformanceObserver((seen) => { for (const each of seen.getEntries()) heard.shift += each.value; })
        .observe({type: "layout-shift"});
}"""


def stored(room, running, slug):
    running.url = room.imported(event_file.event_file(running.event, running.log), slug)
    return running


@pytest.fixture(scope="module")
def cup(room):
    """Two rounds are played, and the third is at the tables."""
    cup = Mafia(30)
    cup.do(DrawSeating(3))
    for number in (1, 2):
        for table in (1, 2, 3):
            cup.do(cup.protocol(number, table, extras={table: "0.4", 7: f"0.{2 * table}"}))
    return stored(room, cup, "cup")


@pytest.fixture(autouse=True)
def _no_trouble(room):
    yield
    assert room.troubles() == []
    room.send_guests_home()


def test_the_first_screen_has_eleven_players_and_is_light(room, cup):
    page = room.phone(cup.url + "?lang=uk").page
    assert page.locator(ROWS).evaluate_all(_UNCOVERED) >= 11
    page.wait_for_load_state("networkidle")
    sent = page.evaluate(_SENT)
    assert sum(each["name"].endswith(".woff") for each in sent) == 2
    assert sum(each["transferSize"] for each in sent) < 150_000
    assert sent[0]["encodedBodySize"] < sent[0]["decodedBodySize"] / 3


def test_a_players_first_screen_has_their_table_and_seat(room, cup):
    page = room.phone(f"{cup.url}players/{cup.seats(3, 2)[6]}/?lang=uk").page
    expect(page.locator("#now dl > div")).to_have_text(["Стіл2", "Місце7"])
    assert page.locator("#now dd, #rank, #strip").evaluate_all(_UNCOVERED) == 4


def test_a_spectator_says_who_they_are_and_is_shown_first(room, cup):
    me = cup.seats(3, 3)[0]
    fan = room.phone(cup.url)
    page, name = fan.page, cup.view.names[me]
    page.locator(f"#p{me}").click()
    expect(page.locator(".opened .strip li")).to_have_count(2)
    fan.control("This is me").click()
    expect(page.locator(ROWS).first.get_by_role("link")).to_have_text(name)
    for scheme in ("light", "dark"):
        assert violations(page, scheme) == []
    fan.tab("Tables")
    expect(fan.main.get_by_role("heading", level=2).first).to_have_text("Table 3")
    fan.tab("Where do I sit?")
    expect(fan.main.get_by_role("listitem").first.get_by_role("link")).to_have_text(name)
    fan.press(name)
    for scheme in ("light", "dark"):
        assert violations(page, scheme) == []
    fan.control("This is me").click()
    fan.tab("Standings")
    expect(page.locator(ROWS)).to_have_count(30)
    assert [each["name"] for each in fan.context.cookies() if "session" in each["name"]] == []


def test_without_scripts_the_full_table_and_a_players_games_are_a_tap_away(browser, room, cup):
    address = room.organiser.page.evaluate("location.origin")
    reader = Person(browser, address, PHONE, java_script_enabled=False)
    reader.page.goto(cup.url)
    headings = reader.page.locator(".league").get_by_role("columnheader")
    assert headings.all_inner_texts() == ["#", "Player", "Points", "Σ"]
    reader.field("Full table").check()
    assert {"BM", "Ci", "Don"} <= set(headings.all_inner_texts())
    reader.press("P1")
    expect(reader.page.locator(".strip li")).to_have_count(2)
    expect(reader.control("This is me")).to_have_count(0)
    reader.context.close()


def test_an_update_keeps_the_readers_place_and_a_new_round_is_signalled(room):
    swiss = Swiss(40)
    swiss.start_round()
    for table in range(1, 20):
        swiss.do(EnterResult(1, table, 30 + table, 10))
    stored(room, swiss, "open")
    fan, organiser = room.phone(swiss.url), room.organiser
    page = fan.page
    page.evaluate(_LISTEN)
    fan.control("Sound for a new round").click()
    page.locator(f"#p{swiss.seats(1, 5)[0]}").click()
    opened = page.locator(".opened")
    expect(opened.locator(".strip li")).to_have_count(1)
    opened.evaluate("row => row.scrollIntoView({block: 'center'})")
    place = opened.bounding_box()
    page.evaluate("heard.tones = heard.shift = 0")

    organiser.page.goto(swiss.url + "do/enter_result/?round=1&table=20")
    for side, total in (("a", "90"), ("b", "10")):
        organiser.page.locator(f"[name=score_{side}]").fill(total)
    with organiser.page.expect_navigation():
        organiser.page.keyboard.press("Enter")
    expect(page.locator(ROWS).first).to_have_id(f"p{swiss.seats(1, 20)[0]}")
    assert opened.bounding_box() == pytest.approx(place, abs=1)
    assert page.evaluate("heard") == {"tones": 0, "shift": 0}
    expect(page.locator(".new-round")).to_have_count(0)

    organiser.page.goto(swiss.url + "desk/")
    organiser.press("Pair round 2", "Publish the round")
    expect(page.get_by_role("status")).to_contain_text("Round 2: the tables are ready")
    assert page.evaluate("heard.tones") > 0
    expect(opened).to_be_in_viewport()
    fan.press("Round 2: the tables are ready", within=page)
    expect(fan.main.get_by_role("heading", level=1)).to_have_text("Round 2")


def test_a_seat_that_comes_first_leaves_the_rest_of_the_page_until_the_next_poll(room):
    swiss = Swiss(8)
    swiss.play(1)
    stored(room, swiss, "rush")
    page = room.phone(f"{swiss.url}players/1/").page
    rank, held = page.locator("#rank").inner_text(), page.locator("main").get_attribute("data-live")
    positions = []

    def in_a_rush(route):
        """A real one takes a hall, so the parts are cut from the whole page. test_held.py compares them."""
        positions.append(route.request.headers["x-position"])
        whole = route.fetch(url=route.request.url.replace("desk.test", "127.0.0.1"))  # only Chromium knows it
        if whole.status != 200:
            return route.fulfill(response=whole)
        return route.fulfill(body=page.evaluate(_FIRST_PARTS, whole.text()), content_type="text/html")

    page.route("**/players/1/", in_a_rush)
    room.organiser.page.goto(swiss.url + "desk/")
    room.organiser.press("Pair round 2", "Publish the round")
    expect(page.locator("#now")).to_contain_text("Round 2")
    expect(page.get_by_role("status")).to_contain_text("Round 2: the tables are ready")
    assert (positions[0], page.locator("#rank").inner_text()) == ("1", rank)
    expect(page.locator("main")).to_have_attribute("data-live", held)
    expect(page.get_by_role("heading", name="Still to play")).to_have_count(0)
    page.unroute_all(behavior="wait")
    expect(page.get_by_role("heading", name="Still to play")).to_be_visible()


def test_the_gallery_is_accessible(room):
    assert violations(room.phone("/gallery/").page, "light") == []
