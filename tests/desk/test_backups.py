"""A backup restores whole. `test_races.py` makes them while writes go on."""

import json

import pytest

from judgedesk._core.problems import RefusedError
from judgedesk._desk.backup import backup_file, backup_folder
from judgedesk._events.entrants import AddEntrants
from tests.support.desk.laptops import BOSS
from tests.support.desks import new_desk
from tests.support.trials import old_data


def test_every_row_of_every_table_comes_back_from_the_owners_download(laptop):
    made, owner = laptop.furnish(), laptop.client()
    owner.force_login(made.owner)
    before = laptop.rows()
    assert [name for name, rows in before.items() if not rows] == [], "add a row in furnished.py"
    data = owner.get("/backup/").content
    laptop.wipe()
    assert laptop.restore(data).saved is None
    assert laptop.rows() == before
    assert {each.fate for each in laptop.restore(data).items} == {"same"}
    assert {name: len(rows) for name, rows in laptop.rows().items()} == {
        name: len(rows) for name, rows in before.items()
    }


def test_events_backups_rebuild_their_club_beside_another_desks_data(laptop):
    made = laptop.furnish()
    before, files = laptop.seen(made), [laptop.backups.contents([laptop.store.find(s)]) for s in made.tokens]
    laptop.wipe()
    other = laptop.furnish("other-")
    others = laptop.seen(other)
    for data in files:
        laptop.restore(data)
    assert (laptop.seen(made), laptop.seen(other)) == (before, others)


def test_restoring_over_an_event_keeps_what_it_replaces_and_revives_no_link(laptop):
    from judgedesk._desk.storage import access

    made = laptop.furnish()
    cup = laptop.store.find("cup")
    data = laptop.backups.contents([cup])
    late = laptop.writing.submit(cup, BOSS, AddEntrants("Latecomer")).created
    token = access.tokens(cup, "entrant", [late])[late]
    cup.links.filter(kind="staff").update(revoked=True)
    kept = laptop.restore(data).saved
    assert (access.link_of(token), access.link_of(made.tokens["cup"])) == (None, None)
    assert "Latecomer" not in laptop.store.view_of(laptop.store.find("cup")).ids
    laptop.restore(kept.read_bytes())
    assert "Latecomer" in laptop.store.view_of(laptop.store.find("cup")).ids
    assert (access.link_of(token).subject, access.link_of(made.tokens["cup"])) == (late, None)


def test_a_changed_newer_or_incoherent_backup_is_refused_and_writes_nothing(laptop):
    laptop.furnish()
    data = laptop.backups.contents()
    tables = json.loads(data)["tables"]
    laptop.wipe()
    for code, spoiled in (
        ("bad_json", data[:-9]),
        ("bad_backup", data.replace(b"Heron", b"Egret")),
        ("newer_format", backup_file.dumps(tables | {"desk.later": [{"id": 1}]}, whole=True)),
        ("bad_backup", backup_file.dumps(tables | {"clubs.player": []}, whole=True)),
        ("bad_backup", backup_file.dumps(tables | {"seasons.part": tables["seasons.part"] * 2}, whole=True)),
    ):
        with pytest.raises(RefusedError) as refused:
            laptop.restore(spoiled)
        assert (refused.value.faults[0].code, any(laptop.rows().values())) == (code, False)


def test_only_the_owner_takes_the_desk_and_a_co_organiser_takes_no_password(desk):
    venue = desk.Venue("swiss", 4)
    user = venue.stored.owner
    user.set_password("a long pass phrase")
    user.save()
    assert b"pbkdf2" not in venue.get("co-organiser", "desk/export/backup/").content
    browser = desk.client()
    browser.force_login(user)
    assert b"pbkdf2" in browser.get(venue.url + "desk/export/backup/").content
    assert browser.get("/backup/").status_code == 403


def test_an_event_keeps_its_ten_newest_automatic_backups(laptop):
    running = old_data.VERSIONS[-1] / "backup.json"
    laptop.restore(running.read_bytes())
    folder = laptop.backups.folder()
    neighbour = laptop.backups.keep("open-2-20200101-000000-1.json", laptop.backups.contents([]))
    for entry in range(1, 13):
        laptop.backups.automatic(laptop.store.find("open"), entry)
    entries = sorted(int(path.stem.rpartition("-")[2]) for path in backup_folder.automatic_in(folder, "open"))
    assert (entries, neighbour.exists()) == (list(range(3, 13)), True)


def test_the_automatic_backups_hold_an_archive_and_what_became_of_its_events(laptop, monkeypatch):
    from judgedesk._desk.restore import restoring
    from tests.support.clubs.archives import evening
    from tests.support.clubs.club import OwnClub

    monkeypatch.setattr(laptop.backups, "_EVENTS_A_FILE", 3)
    club = OwnClub()
    club.move_in(*(evening(f"2026-09-0{day}", "red") for day in range(1, 6)))
    deleted, released, *staying = club.stored()
    club.owner.post(f"/e/{deleted.slug}/desk/delete/")
    club.post("manage/events/", do="release", events=released.pk)
    before = [laptop.store.export(each) for each in (released, *staying)]
    laptop.wipe()
    assert restoring.recover(backup_folder.newest_in(laptop.backups.folder())[0], "backups").saved is None
    assert [each.slug for each in club.stored()] == [each.slug for each in staying]
    assert [laptop.store.export(laptop.store.find(each.slug)) for each in (released, *staying)] == before
    assert (laptop.store.find(deleted.slug), len(club.players())) == (None, 10)


def test_one_command_moves_a_data_folder_to_this_database(tmp_path):
    version = old_data.VERSIONS[-1]
    old = old_data.copy_of(version, tmp_path / "old")
    with new_desk(tmp_path / "new") as desk:
        ran = desk.run("restore", old)
        assert ran.returncode == 0, ran.stderr
        with desk.serving() as served:
            old_data.assert_served_as_then(served.url, version)
    assert (old / "desk.sqlite3").read_bytes() == (version / "desk.sqlite3").read_bytes()
