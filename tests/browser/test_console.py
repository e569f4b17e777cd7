"""The console on a phone, on plain HTTP, with everything going wrong."""

import re
import socket
from contextlib import ExitStack, contextmanager

import msgspec
import pytest
from playwright.sync_api import expect

from judgedesk._core.json_file import dumps
from judgedesk._games import event_file
from judgedesk._games.mafia.event.log_files import read_log
from judgedesk._games.mafia.event.moves import AssignJudge
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.course import followed
from judgedesk._games.registry import GAMES, load_rulebook
from tests.support.browser.audit import LANGUAGES, LOOKS, faults_of
from tests.support.browser.console import DESK, Console, practising
from tests.support.browser.pages import Protocol
from tests.support.browser.person import PHONE, Person
from tests.support.browser.room import HOST, Room
from tests.support.desks import new_desk
from tests.support.events.table import Mafia
from tests.support.mafia.game import Game
from tests.support.samples import sample
from tests.support.slips import EXAMPLES

BOOK = load_rulebook(GAMES["mafia"], None, {})[1]
# The blacks are 3, 7 and 9. Seat 9 gets a fourth foul; then 3 and 6 split, and are lifted.
EXAMPLE = read_log((EXAMPLES / "game.json").read_bytes(), "game.json", BOOK)


def until(day, phase):
    """How many of the example's steps lead there."""
    states = (followed(EXAMPLE.steps[:count], EXAMPLE.settings).state for count in range(len(EXAMPLE.steps)))
    return next(count for count, state in enumerate(states) if (state.day, state.phase) == (day, phase))


def untimed(taken):
    return [msgspec.structs.replace(step, at=0) for step in taken]


class Hall(Room):
    """Falcon judges the only table of six rounds. The desk can be killed."""

    def __init__(self, browser, desk, stack):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        super().__init__(browser, desk, f"http://{HOST}:{self.port}")
        cup = Mafia(10)
        cup.do(DrawSeating(6))
        falcon = cup.staff("Falcon").staff
        for number in range(1, 7):
            cup.do(AssignJudge(number, 1, falcon))
        self.names = {number: [cup.view.names[each] for each in cup.seats(number)] for number in range(1, 7)}
        path = desk.folder / "cup.json"
        path.write_bytes(dumps(event_file.event_file(cup.event, cup.log)))
        self._stack = stack
        self.start()
        self.organiser.page.goto(self.served.entry)
        password = "seven owls at dusk"
        self.organiser.send(
            {"Username": "olena", "Password": password, "Password confirmation": password}, "Continue"
        )
        imported = desk.run("import", path, "--event", "cup")
        assert imported.returncode == 0, imported.stderr
        self.organiser.page.goto("/e/cup/desk/")

    def start(self):
        self.served = self._stack.enter_context(
            self._desk.serving("serve", "--port", self.port, "--public-url", self._url)
        )

    def kill(self):
        self.served.process.kill()
        self.served.process.wait()

    def log(self, number):
        text = self.organiser.page.evaluate(
            "it => fetch(it).then(answer => answer.text())", f"/e/cup/console/{number}/1/log.json"
        )
        return msgspec.json.decode(text, type=steps.Log).steps


@pytest.fixture(scope="module")
def hall(browser, tmp_path_factory):
    with ExitStack() as stack:
        opened = Hall(browser, stack.enter_context(new_desk(tmp_path_factory.mktemp("desk"))), stack)
        yield opened
        opened.send_guests_home()
        opened.organiser.context.close()


@contextmanager
def no_network(person):
    person.context.set_offline(True)
    yield
    person.context.set_offline(False)


def script_errors(hall):
    return [each for each in hall.troubles() if "net::ERR_" not in each]


def test_a_whole_game_survives_a_reload_no_network_a_killed_desk_and_a_request_sent_twice(hall):
    judge, head = hall.staff_phone("Falcon"), hall.organiser
    judge.press("Run the game")
    assert judge.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    console, sent = Console(judge.page, EXAMPLE.settings), []
    judge.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    voting, cut, restored, lift = until(1, "vote"), until(2, "shot"), until(4, "shot"), until(4, "lift")

    console.play(EXAMPLE.steps[:voting])
    console.is_received()
    head.page.goto("/e/cup/desk/")
    head.sees("Day 1 · Who is against 7?")
    assert not re.search(
        "mafia|sheriff|citizen", judge.main.inner_html().partition('id="seats"')[2].partition("</ol>")[0]
    )
    console.seat(1)
    judge.page.reload()
    console.shows("main", "Against 7 · hands: 1")
    console.play(EXAMPLE.steps[voting:cut])
    console.is_received()
    head.sees("Night 2 · The blacks shoot")

    with no_network(judge):
        console.play(EXAMPLE.steps[cut:restored])
        console.is_on_the_phone()
        assert len(hall.log(1)) == cut
        hall.kill()
    # The tab is lost as well, while there is no desk to load it from.
    address, console.page = judge.page.url, judge.context.new_page()
    judge.page.close()
    console.page.goto(address)
    console.shows("phase", "The blacks shoot")
    console.play(EXAMPLE.steps[restored:lift])
    assert (
        console.page.locator(".foul").nth(8).evaluate("it => getComputedStyle(it, '::before').content")
        == '"4"'
    )
    console.is_on_the_phone()
    hall.start()
    console.is_received()

    old = [each for each in sent if each.post_data_json["steps"][1:]]
    again = """([url, token, body]) =>
      fetch(url, {method: "POST", headers: {"X-CSRFToken": token}, body}).then(it => it.status)"""
    for each in (old[0], old[-1], old[-1]):
        assert console.page.evaluate(again, [each.url, each.headers["x-csrftoken"], each.post_data]) == 200
    console.play(EXAMPLE.steps[lift:])
    console.is_received()
    assert untimed(hall.log(1)) == EXAMPLE.steps

    judge.page, judge.main = console.page, console.page.get_by_role("main")
    console.shows("main", "To the protocol")
    with judge.page.expect_navigation():
        console.tap("#main")
    names = hall.names[1]
    expect(judge.field("Red won")).to_be_checked()
    assert [
        judge.field(each).input_value() for each in ("Killed first", "Best move", f"Role: {names[6]}")
    ] == ["2", "3 7 8", "don"]
    judge.press("Confirm the game")
    judge.sees("The log shows 6.1. Charge it, waive it, or mark that it does not apply.")
    assert faults_of(judge.page, "en", set(), LOOKS[1]) == []
    for proposal in judge.main.get_by_role("group", name="Proposed").all():
        is_removal = "Removed" in proposal.inner_text()
        proposal.get_by_label("Charge" if is_removal else "Does not apply").check()
    Protocol(judge).give_extra(names[0], "0.4")
    judge.fill({f"What the extra is for (public): {names[0]}": "Led the lift"})
    with no_network(judge):
        judge.control("Confirm the game").click()
        judge.sees("What you have typed is kept on this device")
        expect(judge.page.locator("#unsent")).to_be_visible()
    judge.page.goto("/e/cup/protocol/1/1/")
    judge.press("Confirm the game")

    public = hall.phone("/e/cup/rounds/1/1/")
    for told in (
        "Led the lift",
        "Clause 6.1",
        "Against 7: 1, 4, 5, 6, 8, 10 (6)",
        "Lifted: 3, 6",
        "Foul 4 for 9",
    ):
        public.sees(told)
    assert "5.1" not in public.main.inner_text()
    assert script_errors(hall) == []
    hall.send_guests_home()


def test_a_second_phone_takes_over_and_what_the_first_still_held_is_reviewed(hall):
    first, head = hall.staff_phone("Falcon"), hall.organiser
    first.page.goto("/e/cup/console/2/1/")
    dead = Console(first.page, EXAMPLE.settings, touch=False)
    dead.shows("main", "Deal at random")
    dead.play(EXAMPLE.steps[:3])
    dead.is_received()
    with no_network(first):
        dead.play([steps.Nominate(8), steps.Next(), steps.Foul(4)])
        dead.tap("#more")
        with first.page.expect_download() as saved:
            dead.tap("#file")
        assert read_log(saved.value.path().read_bytes(), "saved.json", BOOK).state.nominees == (8,)
        first.page.evaluate("location.hash = '#cup/3/1'")
        expect(first.page.locator("#seats li").first).to_contain_text(hall.names[3][0])
        first.page.evaluate("location.hash = '#cup/2/1'")

        head.page.goto("/e/cup/console/2/1/log/")
        second = hall._signed_in("Falcon", head.main)
        spare = Console(second.page, EXAMPLE.settings)
        spare.shows("main", "Another phone has this game.")
        spare.tap("#take")
        spare.shows("asked", re.compile("from “Day 0 · Seat 1 speaks”"))
        spare.tap("#yes")
        spare.shows("main", "Next → Seat 2 speaks")
        spare.seat(5)
        spare.is_received()
        head.page.goto("/e/cup/desk/")
    dead.shows("main", "Another phone has this game.")
    expect(first.page.locator("#main")).to_be_disabled()
    dead.tap("#take")
    first.page.get_by_role("button", name="Cancel").click()
    spare.shows("trouble", re.compile("Late steps are waiting"))
    dead.shows("agenda", "Nominees: 5")

    head.press("Review them")
    for line in ("1 nominates 5", "1 nominates 8", "Foul 1 for 4"):
        head.sees(line)
    assert faults_of(head.page, "en", set(), LOOKS[0]) == []
    head.main.get_by_label("The rest of that version").uncheck()
    head.press("Add what is ticked")
    expect(second.page.locator(".foul").nth(3)).to_have_attribute("data-fouls", "1")
    spare.shows("trouble", re.compile("The desk has changed this game's log"))
    spare.shows("agenda", "Nominees: 5")
    head.press("Late steps from Falcon, reviewed by olena", "Use this version instead", "Yes, go on")
    spare.shows("agenda", "Nominees: 8")
    assert script_errors(hall) == []
    hall.send_guests_home()


def test_a_phone_whose_table_has_other_players_keeps_its_steps_and_asks(hall):
    judge, head = hall.staff_phone("Falcon"), hall.organiser
    judge.page.goto("/e/cup/console/4/1/")
    console = Console(judge.page, EXAMPLE.settings, touch=False)
    console.shows("main", "Deal at random")
    first, second = hall.names[4][:2]
    with no_network(judge):
        console.play([*EXAMPLE.steps[:3], steps.Foul(1)])
        console.shows("title", "Offline: do not reload")
        head.page.goto("/e/cup/rounds/4/1/")
        head.field("More").click()
        head.press("Put another player in a seat")
        head.fill({"Seat": 1, "Player": second})
        with head.page.expect_navigation():
            head.main.locator("button.primary").click()
    console.shows("trouble", re.compile("The desk has other players at this table"))
    assert hall.log(4) == []
    console.tap("#settle")
    console.shows("asked", re.compile(f"Seat 1 was recorded as {first}, and is now {second}"))
    console.tap("#yes")
    console.is_received()
    expect(judge.page.locator("#trouble")).to_be_hidden()
    expect(judge.page.locator("#seats li").first).to_contain_text(second)
    assert untimed(hall.log(4))[-1] == steps.Foul(1)
    assert script_errors(hall) == []
    hall.send_guests_home()


def test_with_no_network_a_finished_game_leads_to_the_next_table_and_the_list_is_in_order(hall):
    judge = hall.staff_phone("Falcon")
    console = Console(judge.page, EXAMPLE.settings, touch=False)
    for number in (1, 6, 5):
        judge.page.goto(f"/e/cup/console/{number}/1/")
        console.shows("title", f"Round {number}, table 1")
        console.is_received()
    with no_network(judge):
        console.play(EXAMPLE.steps[:3])
        console.job("red_concedes")
        console.shows("other", "Next table")
        console.tap("#other")
        console.shows("title", re.compile("Round 6|Offline"))
        expect(judge.page.locator("#seats li").first).to_contain_text(hall.names[6][0])
        console.tap("#more")
        judge.page.get_by_role("link", name="My tables").click()
        listed = judge.page.locator("#games a")
        expect(listed.last).to_contain_text("Round 6")
        rounds = [int(re.search(r"Round (\d)", each)[1]) for each in listed.all_inner_texts()]
    is_confirmed = "Red won" in hall.phone("/e/cup/rounds/1/1/").main.inner_text()
    assert rounds == [1, 2, 3, 4, 5, 6][is_confirmed:]
    hall.send_guests_home()


def test_no_hand_is_up_in_a_re_vote_until_the_judge_raises_it(hall):
    game = Game().speeches(5, 6).votes((1, 2, 3, 4, 6)).until("vote")
    console = practising(hall.phone("about:blank").page, game.settings)
    console.play(game.steps)
    console.shows("main", "Against 5 · hands: 0")
    console.shows("other", "Hands as before")
    console.tap("#other")
    console.shows("main", "Against 5 · hands: 5")
    console.tap("#undo")
    for seat in (1, 2, 3, 4, 6, 7):
        console.seat(seat)
    console.tap("#main")
    assert console.held().left == (5,)
    hall.send_guests_home()


def test_a_miss_names_each_black_marks_the_targets_and_takes_two_quick_taps(hall):
    game = Game().speeches()
    console = practising(hall.phone("about:blank").page, game.settings)
    console.play(game.steps)
    console.tap("#main")
    console.shows("hint", "If you saw it: whom did seat 8 shoot?")
    console.page.evaluate("() => { performance.now = () => 1e9 }")
    console.page.locator(".pick").nth(2).dblclick()
    console.shows("hint", "If you saw it: whom did seat 10 shoot?")
    expect(console.page.locator(".pick").nth(2)).to_contain_text("← 8, 9")
    hall.send_guests_home()


def test_a_fourth_foul_can_be_taken_off_and_a_practice_game_is_wiped_only_when_asked(hall):
    console = practising(hall.phone("about:blank").page, EXAMPLE.settings)
    console.play([*EXAMPLE.steps[:3], *[steps.Foul(4)] * 4, steps.Next()])
    console.job("pardon")
    console.seat(4)
    assert (console.held().left, console.held().vote_cancelled, 4 in console.held().queue) == (
        (),
        False,
        True,
    )
    for answer, phase in (("#question button", "speech"), ("#yes", "deal")):
        console.tap("#more")
        console.tap("#afresh")
        console.tap(answer)
        console.shows("phase", "The deal" if phase == "deal" else "Seat 2 speaks")
    hall.send_guests_home()


def test_an_iphone_hears_the_timer_when_silenced_and_a_chats_browser_is_told_to_leave(hall):
    judge = hall.staff_phone("Falcon")
    expect(judge.page.locator("#in-app")).to_be_hidden()
    judge.page.add_init_script("navigator.audioSession = {type: 'auto'}; window.TelegramWebviewProxy = {}")
    judge.page.reload()
    expect(judge.page.locator("#in-app")).to_be_visible()
    judge.page.goto("/e/cup/console/6/1/")
    console = Console(judge.page, EXAMPLE.settings)
    console.shows("trouble", re.compile("Open your link in Safari or Chrome"))
    console.tap("#more")
    console.shows("sound", "Sound: on")
    assert judge.page.evaluate("navigator.audioSession.type") == "playback"
    console.tap("#sound")
    console.shows("sound", "Sound: off")
    assert judge.page.evaluate("navigator.audioSession.type") == "auto"
    hall.send_guests_home()


@pytest.mark.parametrize("address", ["/", "/console/"])
def test_only_a_browser_that_is_too_old_is_told_so(hall, address):
    page = hall.phone(address).page
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    styles = (DESK / "static" / "browsers.css").read_text().replace(":has(", ":lacks(")
    page.route("**/browsers.css", lambda route: route.fulfill(body=styles, content_type="text/css"))
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    hall.send_guests_home()


def test_timers_run_on_while_the_screen_is_locked_and_roles_show_only_while_held(hall):
    judge = hall.phone("about:blank")
    judge.page.clock.install(time=1_800_000_000)
    judge.page.add_init_script(
        "window.buzzes = []; navigator.vibrate = pattern => buzzes.push(pattern.length)"
    )
    console = practising(judge.page, EXAMPLE.settings)
    judge.page.clock.pause_at(1_800_000_100)
    console.tap("#main")
    console.tap("#main")
    roles = judge.page.locator("#seats li:is(.citizen, .sheriff, .mafia, .don)")
    judge.page.locator("#roles").hover()
    judge.page.mouse.down()
    assert sorted(roles.locator("small").all_inner_texts()) == [
        *["citizen"] * 6,
        "don",
        "mafia",
        "mafia",
        "sheriff",
    ]
    judge.page.mouse.up()
    expect(roles).to_have_count(0)

    judge.page.clock.fast_forward(45_100)  # no timer fires meanwhile, as with the screen off
    console.shows("timer", "0:15")
    console.tap("#timer")
    judge.page.clock.fast_forward(600_000)
    judge.page.reload()
    console.shows("timer", "0:15")
    console.tap("#timer")
    judge.page.clock.run_for(18_200)
    console.shows("timer", "+0:03")
    assert judge.page.evaluate("buzzes") == [1, 3]
    console.tap("#main")
    console.tap("#undo")
    console.shows("timer", "+0:03")

    judge.page.clock.set_system_time(1_800_009_000)  # a clock that jumps ahead, and is put right
    console.tap("#main")
    judge.page.clock.set_system_time(1_800_001_000)
    console.tap("#main")
    judge.page.clock.run_for(5200)
    console.shows("timer", "0:55")
    hall.send_guests_home()


def test_a_practice_game_needs_no_event_and_every_tap_can_be_undone(hall):
    guest = hall.phone("about:blank")
    console = practising(guest.page, EXAMPLE.settings)
    console.play(EXAMPLE.steps[: until(0, "speech") + 2])
    before = console.taps
    console.play([steps.Next()] * 9)
    assert console.taps - before == 9
    console.play(EXAMPLE.steps[until(1, "shot") :])
    guest.press("To the protocol")
    guest.sees("Proposed: 6.1")
    guest.sees("Lifted: 3, 6")
    guest.press("Back to the console")
    console.shows("phase", "Red won")
    guest.page.evaluate("() => { while (!undo.disabled) undo.click() }")
    console.shows("main", "Deal at random")
    assert script_errors(hall) == []
    hall.send_guests_home()


def test_a_mouse_shows_each_seat_its_role_in_turn(hall):
    page = hall.organiser.context.new_page()
    practising(page, EXAMPLE.settings).tap("#main")
    roles = re.compile("citizen|sheriff|mafia|don")
    for seat in (1, 2, 3, 1):
        button = page.locator(f"#seats li:nth-child({seat}) .pick")
        button.hover()
        page.mouse.down()
        expect(button).to_contain_text(roles)
        page.mouse.up()
        expect(button).not_to_contain_text(roles)
    page.close()


def test_every_item_of_the_menu_does_what_it_says(hall):
    console = practising(hall.phone("about:blank").page, EXAMPLE.settings)
    console.play([*EXAMPLE.steps[:3], steps.Foul(2), steps.Remove(10)])
    told = {
        ("technical", 5): ("technical_fouls", (0, 0, 0, 0, 1, 0, 0, 0, 0, 0)),
        ("remove", 5): ("left", (10, 5)),
        ("forfeit", 7): ("result", "red"),
        ("pardon", 2): ("fouls", (0,) * 10),
        ("floor", 9): ("queue", (9, *range(1, 9))),
        ("out", 5): ("left", (10, 5)),
        ("back", 10): ("left", ()),
        ("nominees", 6, 2, 0): ("nominees", (6, 2)),
        ("roles", 1, 2, 3, 4, 0): ("roles", ("don", "mafia", "mafia", "sheriff", *["citizen"] * 6)),
        ("keep_vote",): ("vote_cancelled", False),
        ("night",): ("phase", "shot"),
        **{(job,): ("result", "red") for job in ("black_concedes", "red")},
        **{(job,): ("result", "black") for job in ("red_concedes", "black")},
        ("draw",): ("result", "draw"),
    }
    for (job, *seats), (fact, value) in told.items():
        console.job(job)
        for seat in seats:
            console.seat(seat) if seat else console.tap("#main")
        assert getattr(console.held(), fact) == value, job
        for _ in range(1 + len(seats)):
            console.tap("#undo")
    hall.send_guests_home()


def test_a_double_tap_is_one_tap_and_undo_takes_back_just_the_last(hall):
    page = hall.phone("about:blank").page
    console = practising(page, EXAMPLE.settings)
    console.play(EXAMPLE.steps[: until(1, "don")])
    page.evaluate("() => { performance.now = () => 1e9 }")
    page.locator(".pick").nth(8).dblclick()
    console.shows("phase", "The sheriff checks")
    console.tap("#undo")
    console.play(EXAMPLE.steps[until(1, "don") : until(1, "vote")])

    for seat in (1, 4):
        console.seat(seat)
    console.play([steps.Foul(6), steps.Foul(8, technical=True)])
    console.job("remove")
    console.tap("#main")
    console.shows("main", "Against 7 · hands: 2")
    console.seat(6, "foul")
    console.tap("#other")
    console.shows("main", "Against 7 · hands: 9")
    for _ in range(2):
        console.tap("#undo")
        console.shows("main", "Against 7 · hands: 2")
    assert (console.held().fouls[5], console.held().technical_fouls[7]) == (1, 1)
    page.set_viewport_size({"width": 740, "height": 360})
    for part in ("#main", "#undo", "#phase", "#seats li:last-child"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    hall.send_guests_home()


def test_the_real_games_can_be_tapped_in(hall):
    page = hall.phone("about:blank").page
    for number in range(1, 7):
        played = read_log(sample(f"mafiaratings/game-{number}.json").read_bytes(), "", BOOK)
        console = practising(page, played.settings)
        console.play(played.steps)
        ended, recorded = console.held(), played.state
        assert (ended.result, ended.left, ended.fouls) == (recorded.result, recorded.left, recorded.fouls)
    hall.send_guests_home()


def test_in_a_secure_context_the_console_reloads_with_no_network(browser, hall):
    judge = Person(browser, f"http://localhost:{hall.port}", PHONE)
    console = practising(judge.page, EXAMPLE.settings)
    console.play(EXAMPLE.steps[:4])
    judge.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    judge.context.new_cdp_session(judge.page).send("Network.clearBrowserCache")
    hall.kill()
    try:
        judge.page.reload()
        console.shows("agenda", "Nominees: 5")
        judge.page.goto("/console/#practice")
        console.shows("agenda", "Nominees: 5")
    finally:
        hall.start()
        judge.context.close()


def test_the_overlay_follows_the_game_on_a_clear_background(hall):
    head = hall.organiser
    head.page.goto("/e/cup/console/overlay/")
    head.send({"Show the roles": True}, "Make the link")
    stream = hall._person({"width": 1920, "height": 1080})
    stream.page.goto(head.main.get_by_role("link", name="/overlay/").inner_text())
    judge = hall.phone("about:blank")
    judge.context.add_cookies(head.context.cookies())
    stream.page.evaluate("delete AbortSignal.timeout")  # as in OBS 27
    judge.page.goto("/e/cup/console/3/1/")
    console = Console(judge.page, EXAMPLE.settings, touch=False)
    console.shows("main", "Deal at random")
    console.play([*EXAMPLE.steps[:5], steps.Foul(6)])
    stream.sees("Day 0 · Seat 2 speaks")
    expect(stream.main.locator("li[aria-current]")).to_contain_text(hall.names[3][1])
    expect(stream.main.locator("li").nth(5)).to_contain_text("●")
    expect(stream.main.locator("li").nth(6)).to_contain_text("don")
    stream.sees("Nominees 5")
    behind = "[document.documentElement, document.body, document.elementFromPoint(960, 540)]"
    assert set(stream.page.evaluate(f"{behind}.map(each => getComputedStyle(each).backgroundColor)")) == {
        "rgba(0, 0, 0, 0)"
    }
    head.press("End all of this event's overlay links")
    expect(stream.main.locator("li")).to_have_count(0)
    hall.send_guests_home()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_console_and_its_protocol_fit_are_translated_and_are_accessible(hall, lang):
    page = hall.phone(f"/console/?lang={lang}").page
    look = LOOKS[LANGUAGES.index(lang)]
    console = practising(page, EXAMPLE.settings)
    console.play(EXAMPLE.steps[: until(1, "vote")])
    page.evaluate("document.getElementById('built').remove()")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert faults_of(page, lang, set(), look) == []
    console.tap("#more")
    assert faults_of(page, lang, set(), look) == []
    console.tap("#close")
    console.play(EXAMPLE.steps[until(1, "vote") :])
    with page.expect_navigation():
        console.tap("#main")
    assert faults_of(page, lang, set(), look) == []
    hall.send_guests_home()


def test_a_seat_is_named_black_then_red_then_not_at_all(hall):
    game = Game(first_killed_names="colours").quiet_day(1).until("best_move")
    console = practising(hall.phone("about:blank").page, game.settings)
    console.play(game.steps)
    for seat in (8, 2, 2, 5, 5, 5, 9):
        console.seat(seat)
    console.shows("main", "Black: 8, 9 · red: 2")
    assert console.page.locator(".pick:enabled").count() == 3
    console.tap("#main")
    assert (console.held().best_move, console.held().named_red) == ((8, 9), (2,))
    console.shows("latest", "1 names as black: 8, 9. 1 names as red: 2")
    hall.send_guests_home()
