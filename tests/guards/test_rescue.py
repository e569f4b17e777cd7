"""A damaged data folder: `check` finds it, and its automatic backups make a new one."""

import json
import sqlite3
from contextlib import closing

import pytest

from judgedesk._desk.backup import backup_file
from tests.support.desks import Desk
from tests.support.trials.old_data import VERSIONS, copy_of


def faults(ran):
    found = json.loads(ran.data)["findings"]
    return ran.status, {(each["code"], each.get("event")) for each in found if each["verdict"] == "fault"}


@pytest.mark.parametrize(
    ("version", "table", "key"),
    [(VERSIONS[0], "desk_storedevent", "id"), (VERSIONS[-1], "desk_checkpoint", "event_id")],
)
def test_check_names_each_damaged_event_file_and_page(cli, tmp_path, version, table, key):
    folder = copy_of(version, tmp_path / "desk")
    (folder / "backups").mkdir()
    (folder / "backups" / "cup-20260101-100000-9.json").write_text('{"format": "judgedesk-backup"')
    with closing(sqlite3.connect(folder / "desk.sqlite3")) as database, database:
        event = "SELECT id FROM desk_storedevent WHERE slug = ?"
        edit = f"UPDATE {table} SET document = replace(document, ?, ?) WHERE {key} = ({event})"
        database.executemany(edit, [("[30,30]", "[31,30]", "open"), ('"entrants"', '"guests"', "cup")])
    found = {("history", "open"), ("unreadable", "cup"), ("backup", None)}
    assert faults(cli("check", folder, "--format", "json")) == (1, found)
    with (folder / "desk.sqlite3").open("r+b") as file:
        file.seek(5 * 4096)
        file.write(bytes(40 * 4096))
    assert faults(cli("check", folder, "--format", "json")) == (1, {("database", None), ("backup", None)})


def test_a_folder_of_backups_gives_each_events_newest_sound_one(desk, tmp_path):
    from judgedesk._desk.backup import backups

    folder = tmp_path / "old" / "backups"
    folder.mkdir(parents=True)
    (folder.parent / "secret-key").write_text("s" * 64)
    first, second = desk.Venue("swiss", 4), desk.Venue("swiss", 4)
    for entry, venue in ((9, first), (3, second), (10, first)):
        venue.call("head", "add_entrants", {"names": f"Late {entry}"})
        path = folder / f"{venue.slug}-20260101-100000-{entry}.json"
        path.write_bytes(backups.contents([venue.stored]))
    (folder / f"{first.slug}-20260101-110000-11.json").write_bytes(path.read_bytes()[:-99])
    (folder / "before-restore-20260101-120000.1234.json").write_bytes(backup_file.dumps({}, whole=True))
    new = Desk(tmp_path / "new", "")
    ran = new.run("restore", folder)
    assert (ran.returncode, "110000-11.json" in ran.stderr) == (0, True), ran.stderr
    with closing(sqlite3.connect(new.folder / "desk.sqlite3")) as database:
        restored = dict(
            database.execute(
                "SELECT slug, document FROM desk_storedevent JOIN desk_checkpoint ON event_id = id"
            )
        )
    assert restored == {venue.slug: venue.document for venue in (first, second)}
    assert (new.folder / "secret-key").read_text() == "s" * 64


def test_a_backup_and_an_export_each_name_the_command_that_takes_them(cli):
    assert "judgedesk restore" in cli("import", VERSIONS[-1] / "backup.json", "--event", "cup").err
    assert "judgedesk import" in cli("restore", VERSIONS[-1] / "cup.json", "--data", "new").err
