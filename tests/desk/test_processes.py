"""The desk's commands, as real processes."""

import json
import re
import socket
import sqlite3
import urllib.request
from contextlib import ExitStack, closing

import pytest

import judgedesk
from judgedesk._desk.backup.backup_file import read_backup
from tests.support.desks import Desk, new_desk
from tests.support.slips import EXAMPLES


@pytest.fixture
def laptop(tmp_path):
    with new_desk(tmp_path / "laptop") as desk:
        yield desk


@pytest.fixture
def spare(tmp_path):
    """Always on SQLite, so that with PostgreSQL these tests move data between the two."""
    return Desk(tmp_path / "spare", "")


def fetch(address, **options):
    with urllib.request.urlopen(urllib.request.Request(address, **options), timeout=30) as answer:
        return answer.read()


def done(ran):
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_import_serve_and_export(laptop, tmp_path):
    done(laptop.run("import", EXAMPLES / "mafia.csv", "--event", "cup", "--set", "compensation=series"))
    expected = judgedesk.score(EXAMPLES / "mafia.csv", settings={"compensation": "series"})
    with laptop.serving("serve", "--workers", 2) as served:
        assert "/join/" in served.entry
        assert "█" in served.printed
        assert json.loads(fetch(served.url + "/healthz")) == {"status": "ok"}
        assert fetch(served.url + "/api/v1/events/cup/standings") == expected.render("json")
        assert "Búho" in fetch(served.url + "/e/cup/").decode()
    for name in ("cup.json", "cup.xlsx", "cup.csv"):
        done(laptop.run("export", "cup", "--output", tmp_path / name))
        settings = {"compensation": "series"} if name == "cup.csv" else {}
        assert judgedesk.score(tmp_path / name, settings=settings).standings == expected.standings


def test_the_demos_events_survive_export_import_export(laptop, tmp_path):
    with laptop.serving("demo") as served:
        browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
        assert b"/e/mafia/desk/" in browser.open(served.entry).read()
        files = {
            slug: browser.open(f"{served.url}/e/{slug}/desk/export/json/").read()
            for slug in ("mafia", "swiss")
        }
    assert not laptop.folder.exists(), "the demo keeps nothing"
    for slug, first in files.items():
        (tmp_path / "first.json").write_bytes(first)
        done(laptop.run("import", tmp_path / "first.json", "--event", slug))
        assert done(laptop.run("export", slug, "--output", "-")).encode() == first
        assert len(json.loads(first)["history"]) > 10


def test_a_backup_opens_on_another_laptop_and_a_restore_loses_nothing(laptop, spare, tmp_path):
    done(laptop.run("import", EXAMPLES / "swiss.csv", "--event", "open"))
    done(laptop.run("backup", "--output", tmp_path / "backup.json"))
    done(spare.run("import", EXAMPLES / "mafia.csv", "--event", "open"))
    its_own = done(spare.run("export", "open", "--output", "-"))
    restored = spare.run("restore", tmp_path / "backup.json")
    assert done(spare.run("export", "open", "--output", "-")) == its_own, "an address is only a label"
    beside = re.search(r"/e/(open-[\w-]+)/", restored.stdout + restored.stderr)[1]
    assert done(spare.run("export", beside, "--output", "-")) == done(
        laptop.run("export", "open", "--output", "-")
    )


def test_refusals_write_nothing(laptop, spare, tmp_path):
    (tmp_path / "bad.csv").write_text("round,player_a,player_b,score_a,score_b\n1,A,B,x,1")
    attempts = {
        "“x”": ("import", tmp_path / "bad.csv", "--event", "bad"),
        "small Latin": ("import", EXAMPLES / "swiss.csv", "--event", "No Way"),
        "damaged": ("restore", tmp_path / "bad.csv"),
        "no desk": ("export", "bad", "--output", tmp_path / "out.json"),
    }
    for said, arguments in attempts.items():
        ran = spare.run(*arguments)
        assert (ran.returncode, said in ran.stderr, spare.folder.exists()) == (2, True, False), ran.stderr
    done(laptop.run("import", EXAMPLES / "swiss.csv", "--event", "open"))
    assert "already" in laptop.run("import", EXAMPLES / "mafia.csv", "--event", "open").stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert (
            "another program"
            in laptop.run("serve", "--host", "127.0.0.1", "--port", taken.getsockname()[1]).stderr
        )


def test_a_damaged_or_newer_database_is_named_and_left_alone(spare):
    done(spare.run("import", EXAMPLES / "swiss.csv", "--event", "open"))
    with closing(sqlite3.connect(spare.folder / "desk.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('desk', '9999_later', '2030-01-01')"
        )
    assert "newer judgedesk" in spare.run("link").stderr
    (spare.folder / "desk.sqlite3").write_bytes(b"rubbish" * 1000)
    ran = spare.run("link")
    assert (ran.returncode, "cannot be used" in ran.stderr) == (2, True)
    assert (spare.folder / "desk.sqlite3").read_bytes() == b"rubbish" * 1000


def test_half_sent_requests_hold_up_nobody_and_huge_ones_are_refused(laptop):
    with laptop.serving() as served, ExitStack() as stack:
        address = ("127.0.0.1", int(served.url.rpartition(":")[2]))
        head = b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n"
        stalled = [stack.enter_context(socket.create_connection(address, timeout=30)) for _ in range(20)]
        for each in stalled:
            each.sendall(head[:-10] + b"\r\n\r\nx")
        assert b"ok" in fetch(served.url + "/healthz")
        huge = stack.enter_context(socket.create_connection(address, timeout=30))
        huge.sendall(head)
        assert huge.recv(100).startswith(b"HTTP/1.1 413")


def test_the_models_need_no_further_migration(desk):
    from django.core.management import call_command

    assert call_command("makemigrations", "desk", check=True, dry_run=True, verbosity=0) is None


def test_a_password_is_reset_and_links_survive_a_restore(desk):
    from django.conf import settings

    from judgedesk._desk.restore import restoring
    from judgedesk._desk.storage import access

    venue = desk.Venue("swiss")
    token, owner = venue.token("judge"), venue.stored.owner
    saved = read_backup(venue.get("organiser", "desk/export/backup/").content, "backup.json")
    venue.stored.delete()
    secret, settings.SECRET_KEY = settings.SECRET_KEY, "another laptop"
    try:
        restoring.restore(saved)
        assert desk.client().post(f"/join/{token}/").status_code == 302
    finally:
        settings.SECRET_KEY = secret
    assert venue.stored.owner == owner
    chosen = dict.fromkeys(("new_password1", "new_password2"), "a new pass phrase")
    assert desk.client().post(access.account_link("password", owner), chosen).status_code == 302
    assert desk.client().login(username=owner.username, password="a new pass phrase")
