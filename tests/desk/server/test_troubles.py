"""Each trouble gets a clear message, and loses nothing."""

import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.support.desks import Desk
from tests.support.trials.crashes import Judge, check_history, kill_during_writes
from tests.support.trials.phone import ask, once
from tests.support.trials.programs import as_ordinary_user, filled, small_disk
from tests.support.trials.stage import stage

SERVE = ("serve", "--host", "127.0.0.1", "--port", 0)


def refusal(ran):
    assert (ran.returncode, ran.stdout, "Traceback" in ran.stderr) == (2, "", False), ran.stderr
    return ran.stderr


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def code_of(reply):
    assert (reply.status, reply.headers["retry-after"]) == (503, "5"), reply
    return reply.json()["errors"][0]["code"]


def test_kills_on_sqlite(laptop, event):
    assert kill_during_writes(laptop, event, 3)["writes cut off"]


def test_a_killed_desk_leaves_no_worker_behind(laptop, event):
    with laptop.serving("serve", "--workers", 2) as served:
        assert ask(served.url, event.page).status == 200
        served.process.kill()
        # Its workers share its output, which ends with the last of them.
        served.process.communicate(timeout=60)
        socket.create_server(("127.0.0.1", urlsplit(served.url).port)).close()


def test_kills_and_a_restart_on_postgresql(postgres, tmp_path):
    desk = Desk(tmp_path / "desk", postgres.new_database())
    event = stage(desk, players=40, rounds=2, played=0)
    assert kill_during_writes(desk, event, 2)["writes cut off"]
    judge = Judge(event, 1, number=2)
    with (tmp_path / "log").open("w") as log, desk.serving(log=log) as served:
        once(served.url, judge.write)
        once(served.url, judge.prepare)
        with postgres.crashed():
            assert code_of(once(served.url, judge.send)) == "database_away"
            page = ask(served.url, event.page)
            assert (page.status, "database does not answer" in page.text) == (503, True)
            assert ask(served.url, "/healthz").status == 503
            assert "database does not answer" in refusal(desk.run("link"))
        once(served.url, judge.write)
        check_history(served.url, event, [judge])
    assert len(judge.acknowledged) == 2
    assert "Traceback" not in (tmp_path / "log").read_text()


def test_a_full_disk(laptop, event, tmp_path):
    judge = Judge(event, 1)
    with small_disk(4) as disk, (tmp_path / "log").open("w") as log:
        desk = Desk(shutil.copytree(laptop.folder, disk / "desk"), "")
        with desk.serving(log=log) as served:
            once(served.url, judge.write)
            with filled(disk):
                assert code_of(once(served.url, judge.send)) == "disk_full"
                joining = once(served.url, lambda phone: phone.submit(f"/join/{event.judges[0]}/"))
                assert (joining.status, "disk is full" in joining.text) == (503, True)
                assert ask(served.url, event.page).status == 200
                assert check_history(served.url, event, [judge]) == 0
            once(served.url, judge.write)
            check_history(served.url, event, [judge])
    said = (tmp_path / "log").read_text()
    assert ("disk is full" in said, "Traceback" in said, event.judges[0] in said) == (True, False, False)


@pytest.mark.skipif(sys.platform == "win32", reason="there chmod does not protect a folder")
def test_a_read_only_folder(laptop, event):
    desk, judge = laptop._replace(launcher=as_ordinary_user()), Judge(event, 1)
    with desk.serving() as served:
        once(served.url, judge.write)
        desk.folder.chmod(0o500)
        assert code_of(once(served.url, judge.send)) == "read_only"
        assert check_history(served.url, event, [judge]) == 0
    assert "may not write" in refusal(desk.run(*SERVE))
    assert "version 0" in desk.run("export", event.slug, "--output", "-").stdout
    desk.folder.chmod(0o700)
    (desk.folder / "desk.sqlite3").chmod(0o400)
    assert "may not write" in refusal(desk.run(*SERVE))


def test_a_busy_port(tmp_path):
    desk = Desk(tmp_path / "new", "")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another program is using it" in refusal(desk.run(*SERVE[:-1], taken.getsockname()[1]))
    assert not desk.folder.exists()


def _overwrite_an_index(database):
    """The desk could start with this, and fail at the first result."""
    with closing(sqlite3.connect(database)) as opened:
        query = "SELECT rootpage FROM sqlite_master WHERE type = 'index' AND tbl_name = 'desk_logentry'"
        page, size = opened.execute(query).fetchone()[0], opened.execute("PRAGMA page_size").fetchone()[0]
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"x" * size)


def _empty(database):
    database.write_bytes(b"")


def _make_newer(database):
    with closing(sqlite3.connect(database)) as opened, opened:
        opened.execute("INSERT INTO django_migrations VALUES (NULL, 'desk', '9999_later', '2030-01-01')")


@pytest.mark.parametrize(
    ("spoil", "said"), [(_overwrite_an_index, "is damaged"), (_empty, "is damaged"), (_make_newer, "newer")]
)
def test_a_damaged_or_newer_database_is_named_and_left_alone(laptop, spoil, said):
    spoil(laptop.folder / "desk.sqlite3")
    (laptop.folder / "backups").mkdir(exist_ok=True)
    (laptop.folder / "backups" / "cup.json").write_text("{}")
    before = contents(laptop.folder)
    assert said in refusal(laptop.run(*SERVE))
    assert contents(laptop.folder) == before


def test_a_damaged_index_loses_nothing(laptop, event, tmp_path):
    before, spare = laptop.run("export", event.slug, "--output", "-").stdout, Desk(tmp_path / "new", "")
    _overwrite_an_index(laptop.folder / "desk.sqlite3")
    spare.run("restore", laptop.folder).check_returncode()
    assert spare.run("export", event.slug, "--output", "-").stdout == before != ""


def test_a_garbled_event_is_named_as_damage_and_the_others_go_on(laptop, event, tmp_path):
    with closing(sqlite3.connect(laptop.folder / "desk.sqlite3")) as opened, opened:
        cup = "SELECT id FROM desk_storedevent WHERE slug = 'cup'"
        opened.execute(
            f"UPDATE desk_checkpoint SET document = substr(document, 1, 500) WHERE event_id = ({cup})"
        )
    with (tmp_path / "log").open("w") as log, laptop.serving(log=log) as served:
        assert code_of(ask(served.url, event.api)) == "damaged_database"
        assert ask(served.url, "/e/next/").status == 200
    assert "(cup: " in (tmp_path / "log").read_text("utf-8")
