"""`judgedesk start`, as a double click runs it: nobody reads what it prints."""

import socket
import sys
import threading
from urllib.parse import urlsplit

import pytest

from judgedesk._core.problems import RefusedError
from judgedesk._desk.server import ports, presence
from judgedesk._desk.server.presence import Presence
from tests.support.desk.clicks import Browser, clicked, soon
from tests.support.desks import Desk
from tests.support.trials.visitor import PASSWORD, Visitor

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a shell script")


def visit(address):
    parts = urlsplit(address)
    return Visitor(f"http://{parts.netloc}"), address.partition(parts.netloc)[2]


def test_a_first_day_and_the_next(tmp_path):
    desk, browser = Desk(tmp_path / "Мій клуб", ""), Browser(tmp_path)
    with (
        clicked(desk, browser, "--port", 0, "--lang", "uk") as one,
        clicked(desk, browser, "--port", 0, "--lang", "uk") as other,
    ):
        first = browser.next_address()
        assert browser.next_address() == first, "an impatient second click finds the same desk and form"
        assert soon(lambda: {one.poll(), other.poll()} - {None}) == {0}
        owner, path = visit(first)
        assert 'lang="uk"' in owner.get(path).decode()[:100]
        assert owner.submit(path, username="Олена", password1=PASSWORD, password2=PASSWORD)[0] == 200

        with clicked(desk, browser, "--reset-password") as resetting:
            forgetful, path = visit(browser.next_address())
            assert (resetting.wait(), forgetful.url) == (0, owner.url)
        assert (
            forgetful.submit(path, new_password1="another phrase", new_password2="another phrase")[0] == 200
        )
        assert (forgetful.send("/backup/")[0], owner.send("/backup/")[0]) == (200, 403)
        assert forgetful.send(path)[0] == 404, "the link works once"
    # Both were killed, so the folder still says that a desk is running.
    assert (desk.folder / "running.json").exists()

    with clicked(desk, browser) as again:
        assert browser.next_address() == f"{owner.url}/", "printed cards hold yesterday's port"
        assert forgetful.send("/backup/")[0] == 200
        assert "has stopped" in desk.run("stop").stderr
        assert again.wait(60) == 0

    with socket.create_server(("127.0.0.1", urlsplit(owner.url).port)), clicked(desk, browser) as last:
        forgetful.url = browser.next_address().removesuffix("/manage/")
        assert forgetful.url != owner.url
        assert "Print any QR cards again" in forgetful.get("/manage/").decode()
        assert "No fault was found" in forgetful.get("/manage/check/").decode()
        assert "has stopped" in forgetful.submit("/manage/stop/")[1].decode()
        assert last.wait(60) == 0


def test_a_failed_start_is_told_in_the_browser_and_spoils_nothing(tmp_path):
    desk, browser = Desk(tmp_path / "a <club>", ""), Browser(tmp_path)
    desk.folder.mkdir()
    (desk.folder / "desk.sqlite3").write_bytes(damaged := b"not a database" * 100)
    with clicked(desk, browser, "--port", 0, "--lang", "es") as process:
        reader, path = visit(browser.next_address())
        assert Presence(desk.folder).take(), "another try does not wait for this one"
        page = reader.get(path).decode()
        assert process.wait(60) == 2
    assert all(each in page for each in ("No se ha podido", "a &lt;club&gt;", "dañada", "sin terminal"))
    assert (desk.folder / "desk.sqlite3").read_bytes() == damaged


def test_another_versions_database_is_not_opened_under_it(tmp_path, monkeypatch):
    desk, browser, older = Desk(tmp_path, ""), Browser(tmp_path), Presence(tmp_path)
    monkeypatch.setattr(presence, "__version__", "0.0.9")
    assert older.take()
    older.announce("http://127.0.0.1:1")
    with clicked(desk, browser):
        reader, path = visit(browser.next_address())
        assert "judgedesk, 0.0.9, is running" in reader.get(path).decode()
    assert not (tmp_path / "desk.sqlite3").exists()


def test_a_desk_that_is_stopping_is_waited_for_but_not_for_ever(tmp_path, monkeypatch):
    stopping = Presence(tmp_path)
    assert stopping.take()
    stopping.announce("http://127.0.0.1:1")
    stopping.withdraw()
    with monkeypatch.context() as patch:
        patch.setattr(presence, "_PATIENCE_SECONDS", 0.2)
        with pytest.raises(RefusedError) as refused:
            Presence(tmp_path).take_or_find()
    assert refused.value.faults[0].code == "desk_stuck"
    found = []
    waiting = threading.Thread(target=lambda: found.append(Presence(tmp_path).take_or_find()))
    waiting.start()
    stopping.release()
    waiting.join()
    assert found == [None]


@pytest.mark.parametrize("text", [b"", b"0", b"70000", b"-1", b"\xff\xfe"])
def test_a_spoilt_note_of_the_port_is_passed_over(tmp_path, text):
    (tmp_path / "port").write_bytes(text)
    assert ports.last_used(tmp_path) is None


@pytest.mark.parametrize("hosting", [(), ("--public-url", "http://desk.test")], ids=["laptop", "hosted"])
def test_stop_ends_a_desk_in_a_terminal_but_not_a_hosted_one(laptop, hosting):
    with laptop.serving("serve", *hosting) as served:
        assert Presence(laptop.folder).stop_the_desk() == (not hosting)
        assert served.process.poll() is None if hosting else served.process.wait(60) == 0


def test_a_stop_that_was_lost_is_repeated(desk, tmp_path, monkeypatch):
    from judgedesk._desk.server import attendant
    from judgedesk._desk.web import laptop

    interrupts = threading.Semaphore(0)
    monkeypatch.setattr(attendant.signal, "raise_signal", lambda _number: interrupts.release())
    monkeypatch.setattr(attendant, "_AGAIN_SECONDS", 0.01)
    monkeypatch.setattr(laptop, "here", None)
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        attendant.attending(Presence(tmp_path), listener),
    ):
        laptop.here.stopping.set()
        assert all(interrupts.acquire(timeout=60) for _ in range(2))
