"""What publishing does to a user's folder, and the command."""

import errno
import itertools
from pathlib import Path

import pytest

from judgedesk._core.problems import RefusedError
from judgedesk._events.running import Freeze
from tests.support.desks import new_desk
from tests.support.events.table import BOSS, Swiss
from tests.support.slips import EXAMPLES
from tests.support.trials.published import faults_of, files_in


@pytest.fixture
def event(stored):
    running = Swiss(4)
    running.play(2)
    return stored(running)


def hide(event):
    from judgedesk._desk.service.writing import submit

    assert submit(event, BOSS, Freeze(True)).is_saved


def everything(folder):
    return sorted(folder.rglob("*")), files_in(folder)


def test_publishing_again_removes_stale_pages_and_keeps_other_peoples_files(event, published, tmp_path):
    site, theirs = tmp_path / "site", {".git/HEAD": b"ref", "CNAME": b"owls", "rounds/photo.jpg": b"jpg"}
    (site / ".git").mkdir(parents=True)
    assert {"index-round-1.html", "report.html"} < published(event, site).keys()
    for name, content in theirs.items():
        (site / name).write_bytes(content)
    hide(event)
    again = published(event, site)
    assert again == published(event) | theirs
    assert not {"index-round-1.html", "report.html"} & again.keys()


def test_a_list_that_names_files_outside_the_folder_does_not_reach_them(event, published, tmp_path):
    published(event, tmp_path / "site")
    (tmp_path / "diary.txt").write_text("mine")
    with (tmp_path / "site/.judgedesk-files").open("a") as listed:
        listed.write(f"../diary.txt\n{tmp_path / 'diary.txt'}\n")
    published(event, tmp_path / "site")
    assert (tmp_path / "diary.txt").read_text() == "mine"


def test_a_folder_that_holds_something_else_is_refused_untouched(event, stored, published, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/index.html").write_text("mine")
    published(stored(Swiss(4)), tmp_path / "other")
    published(event, tmp_path / "clash")
    listed = tmp_path / "clash/.judgedesk-files"
    listed.write_text(listed.read_text().replace("report.html\n", ""))
    before = everything(tmp_path)
    for name in ("own", "own/index.html", "other", "clash"):
        with pytest.raises(RefusedError) as refused:
            published(event, tmp_path / name)
        assert refused.value.faults[0].code == "folder_taken"
    assert everything(tmp_path) == before


@pytest.mark.parametrize(("step", "at"), [("write_bytes", 5), ("rename", 9)])
def test_a_failure_leaves_the_folder_as_it_was(event, published, tmp_path, monkeypatch, step, at):
    published(event, tmp_path / "site")
    hide(event)
    before, works = everything(tmp_path), getattr(Path, step)
    for name in ("site", "new/site"):
        calls = itertools.count()

        def failing(*arguments, calls=calls):
            if next(calls) == at:
                raise OSError(errno.ENOSPC, "")
            return works(*arguments)

        monkeypatch.setattr(Path, step, failing)
        with pytest.raises(RefusedError) as refused:
            published(event, tmp_path / name)
        assert "the disk is full" in refused.value.faults[0].message()
    assert everything(tmp_path) == before


@pytest.fixture
def laptop(tmp_path):
    with new_desk(tmp_path / "laptop") as desk:
        yield desk


def test_the_command(laptop, tmp_path):
    site = tmp_path / "Мій сайт"
    assert laptop.run("import", EXAMPLES / "swiss.csv", "--event", "open").returncode == 0
    ran = laptop.run("publish", "open", "--output", site, "--lang", "es")
    assert (ran.returncode, str(site / "index.html") in ran.stderr) == (0, True)
    assert faults_of(files_in(site)) == []
    assert '<html lang="es">' in (site / "index.html").read_text("utf-8")
    ran = laptop.run("publish", "--club", "owls", "--output", site)
    assert (ran.returncode, "There is no club “owls”" in ran.stderr) == (2, True)


@pytest.mark.parametrize("named", [(), ("open", "--club", "owls")])
def test_the_command_takes_one_event_or_one_club(cli, named):
    ran = cli("publish", *named, "--output", "site")
    assert (ran.status, "Name one event or one club" in ran.err) == (2, True)
