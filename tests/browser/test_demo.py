"""A newcomer in the demo, which a real desk can start and must not share anything with."""

import socket
import sqlite3
import subprocess
import urllib.request
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from judgedesk._desk.storage.old_folder import DATABASE
from tests.support.browser.person import LAPTOP, PHONE, Person
from tests.support.desks import Desk


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Desk(tmp_path_factory.mktemp("demo"), "").serving("demo") as started:
        yield started


@pytest.fixture
def visitor(browser, served):
    people = []

    def arrive(address, locale="en"):
        people.append(Person(browser, served.url, PHONE, locale=locale))
        people[-1].page.goto(address)
        return people[-1]

    yield arrive
    for person in people:
        person.context.close()
        assert person.troubles == []


def bar(person):
    return person.page.locator(".eyes")


def tries(person, thing):
    person.page.goto("/")
    person.press(thing)


def test_each_thing_to_try_can_be_done(visitor, served):
    newcomer = visitor(served.entry)
    tries(newcomer, "Judge a game on the console")
    expect(newcomer.page.get_by_role("button", name="Deal at random")).to_be_enabled()
    tries(newcomer, "Run a mafia tournament")
    newcomer.sees("Awaiting approval")
    tries(newcomer, "Approve an extra as the head judge")
    newcomer.press("Approve")
    expect(newcomer.main).not_to_contain_text("Awaiting approval")
    tries(newcomer, "Follow the standings")
    expect(newcomer.main.locator(".league img.avatar").first).to_be_visible()
    tries(newcomer, "Confirm your score in a Swiss round")
    newcomer.sees("30–55")
    tries(newcomer, "See a top cut's bracket")
    expect(newcomer.main.locator("#bracket")).to_be_in_viewport()
    tries(newcomer, "See a club's season and records")
    newcomer.sees("The third season")
    tries(newcomer, "Hold a prize ceremony")
    newcomer.press("Start the ceremony", "Yes, go on")  # an award is shared
    expect(newcomer.main.get_by_role("button", name="Reveal")).to_be_enabled()


def test_the_bar_gives_each_persons_rights_and_no_more(visitor, served):
    newcomer = visitor(served.entry)
    for eyes, opens in (
        ("Judge", {"desk/"}),
        ("Player", set()),
        ("Spectator", set()),
        ("Organiser", {"desk/", "desk/staff/"}),
    ):
        newcomer.page.goto("/e/swiss/")
        newcomer.press(eyes, within=bar(newcomer))
        assert "/e/swiss/" in newcomer.page.url
        expect(bar(newcomer).locator("[aria-current]")).to_have_text(eyes)
        answers = {
            path: newcomer.context.request.get(f"/e/swiss/{path}") for path in ("desk/", "desk/staff/")
        }
        assert {path for path, answer in answers.items() if answer.ok} == opens, eyes


def test_a_poll_that_a_switch_overtakes_leaves_the_new_session_alone(visitor, served):
    newcomer = visitor(served.entry)
    old = "; ".join(f"{each['name']}={each['value']}" for each in newcomer.context.cookies())
    newcomer.press("Player", within=bar(newcomer))
    with urllib.request.urlopen(
        urllib.request.Request(f"{served.url}/e/mafia/", headers={"Cookie": old})
    ) as late:
        assert "session" not in str(late.headers.get_all("Set-Cookie"))


def test_a_phone_without_the_link_can_judge_but_not_organise(visitor):
    stranger = visitor("/")
    expect(stranger.control("Hold a prize ceremony")).to_have_count(0)
    stranger.press("Approve an extra as the head judge")
    expect(bar(stranger).get_by_role("button")).to_have_text(["Judge", "Player", "Spectator"])
    sent = ({"eyes": "organiser"}, {"stop": "prizes"}, {"eyes": "owner"}, {"eyes": "player", "slug": "\0ї"})
    answers = [stranger.context.request.post("/demo/eyes/", form=each).status for each in sent]
    assert answers == [403, 403, 400, 200]
    assert stranger.context.request.get("/manage/").status == 403


@pytest.mark.parametrize(
    ("lang", "cup", "offer", "judge"),
    [("uk", "Кубок Сови", "з українськими іменами", "Суддя"), ("es", "Copa del Búho", "en español", "Juez")],
)
def test_the_names_are_in_the_visitors_language(visitor, served, lang, cup, offer, judge):
    newcomer = visitor(served.entry)
    newcomer.page.goto("/e/mafia/")
    newcomer.press("Judge", within=bar(newcomer))
    newcomer.page.goto(f"/e/mafia/?lang={lang}")
    expect(newcomer.page.get_by_role("banner")).to_contain_text("Owl Cup")  # an address means one event
    bar(newcomer).get_by_role("link", name=offer).click()
    expect(newcomer.page).to_have_url(f"/e/mafia-{lang}/desk/")
    expect(bar(newcomer).locator("[aria-current]")).to_have_text(judge)
    newcomer.page.goto("/")
    newcomer.sees(cup)
    expect(newcomer.main).not_to_contain_text("Owl Cup")


def test_an_empty_desk_opens_a_demo_that_stays_apart_and_ends_with_it(browser, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    desk = Desk(tmp_path / "desk", "")
    with desk.serving(log=subprocess.PIPE) as real:
        owner, password = Person(browser, real.url, LAPTOP), "seven owls at dusk"
        owner.page.goto(real.entry)
        owner.send({"Username": "olena", "Password": password, "Password confirmation": password}, "Continue")
        with owner.context.expect_page() as opened:
            owner.control("Open the demo").click()
        demo = opened.value
        demo.get_by_role("button", name="Follow the standings").click(timeout=120_000)
        expect(demo.get_by_role("banner")).to_contain_text("Owl Cup")
        assert len(list(temporary.glob(f"*/{DATABASE}"))) == 1

        owner.page.reload()
        owner.sees("Manage the desk")  # the demo's sign-outs were its own
        assert owner.context.request.post("/demo/eyes/", form={"eyes": "judge"}).status == 404
        port = urlsplit(demo.url).port
        owner.context.clear_cookies(name="judgedesk_session")
        demo.get_by_role("button", name="Organiser").click()
        expect(demo.get_by_role("link", name="Settings")).to_be_visible()
        assert owner.context.request.get("/manage/").status == 403
        owner.context.close()

        real.process.kill()
        # The demo writes its errors to the same pipe, which closes only when both have ended.
        assert real.process.communicate(timeout=120)[1] == ""
    assert list(temporary.iterdir()) == []
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
    with closing(sqlite3.connect(desk.folder / DATABASE)) as data:
        assert data.execute("SELECT username FROM auth_user").fetchall() == [("olena",)]
        assert data.execute("SELECT count(*) FROM desk_storedevent").fetchone() == (0,)
