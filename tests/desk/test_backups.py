"""A backup restores whole. `test_races.py` makes them while writes go on."""

import json

import pytest
from django.core.management.color import no_style
from django.db import connection, transaction

from judgedesk._core.problems import RefusedError
from judgedesk._desk import backup_file
from judgedesk._events.commands import ORGANISER, Actor
from judgedesk._events.entrants import AddEntrants
from tests.desks import new_desk
from tests.trials import old_data

BOSS = Actor("Organiser", ORGANISER)


class Laptop:
    def __init__(self, venues):
        from judgedesk._desk import backups, restoring, store, tables
        from tests.trials.furnished import furnish

        self.backups, self.store, self.tables, self.client = backups, store, tables, venues.client
        self.furnish, self._restore = furnish, restoring.restore

    def wipe(self):
        for table in reversed(self.tables.kept()):
            self.tables.rows(table)._raw_delete("default")

    def restore(self, data):
        return self._restore(backup_file.read_backup(data, "backup.json"))

    def rows(self):
        """Read without the backup's own code. Revisions are renewed on purpose."""
        found = {}
        with connection.cursor() as cursor:
            for name in connection.introspection.table_names():
                if not name.startswith(("django_", "auth_")) or name == "auth_user":
                    cursor.execute(f"SELECT * FROM {name} ORDER BY 1")
                    columns = [each[0] for each in cursor.description]
                    found[name] = [
                        {key: value for key, value in zip(columns, row, strict=True) if "revision" not in key}
                        for row in cursor.fetchall()
                    ]
        return found

    def seen(self, made):
        pages = [f"/api/v1/events/{slug}/export" for slug in made.tokens]
        tokens = [{"Authorization": f"Bearer {token}"} for token in made.tokens.values()]
        seasons = [self.client().get(f"/c/{made.club}/seasons/{number}/table.json") for number in (1, 2)]
        exports = [self.client().get(path, headers=token) for path, token in zip(pages, tokens, strict=True)]
        assert {each.status_code for each in seasons + exports} == {200}
        return [each.content for each in seasons + exports]


@pytest.fixture
def laptop(desk):
    """An empty desk, which gives the other tests' rows back afterwards."""
    with transaction.atomic():
        laptop = Laptop(desk)
        laptop.wipe()
        yield laptop
        transaction.set_rollback(True)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), laptop.tables.kept()):
            cursor.execute(statement)


def test_every_row_of_every_table_comes_back_from_the_owners_download(laptop):
    made, owner = laptop.furnish(), laptop.client()
    owner.force_login(made.owner)
    before = laptop.rows()
    assert [name for name, rows in before.items() if not rows] == [], "add a row in furnished.py"
    data = owner.get("/backup/").content
    laptop.wipe()
    assert laptop.restore(data) is None
    assert laptop.rows() == before
    assert laptop.restore(data).name.startswith("before-restore")
    assert len(laptop.rows()["clubs_player"]) == len(before["clubs_player"]), "a second time adds nothing"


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
    from judgedesk._desk import access

    made = laptop.furnish()
    cup = laptop.store.find("cup")
    data = laptop.backups.contents([cup])
    late = laptop.store.write(cup, BOSS, AddEntrants("Latecomer")).created
    token = access.tokens(cup, "entrant", [late])[late]
    cup.links.filter(kind="staff").update(revoked=True)
    kept = laptop.restore(data)
    assert (access.link_of(token), access.link_of(made.tokens["cup"])) == (None, None)
    assert "Latecomer" not in laptop.store.view_of(laptop.store.find("cup")).ids
    laptop.restore(kept.read_bytes())
    assert "Latecomer" in laptop.store.view_of(laptop.store.find("cup")).ids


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
    neighbour = laptop.backups.keep("open-2-20200101-000000-1.json", [])
    for entry in range(1, 13):
        laptop.backups.automatic(laptop.store.find("open"), entry)
    entries = [int(path.stem.rpartition("-")[2]) for path in backup_file.automatic_in(folder)["open"]]
    assert (entries, neighbour.exists()) == (list(range(12, 2, -1)), True)


def test_the_automatic_backups_hold_an_archive_and_what_became_of_its_events(laptop, tmp_path, monkeypatch):
    from judgedesk._desk import restoring
    from tests.clubs.archives import evening
    from tests.clubs.club import OwnClub

    monkeypatch.setattr(laptop.backups, "folder", lambda: tmp_path)
    monkeypatch.setattr(laptop.backups, "_EVENTS_A_FILE", 3)
    club = OwnClub()
    club.move_in(*(evening(f"2026-09-0{day}", "red") for day in range(1, 6)))
    deleted, released, *staying = club.stored()
    club.owner.post(f"/e/{deleted.slug}/desk/delete/")
    club.post("manage/events/", do="release", events=released.pk)
    before = [laptop.store.export(each) for each in (released, *staying)]
    laptop.wipe()
    assert restoring.restore_all(backup_file.newest_in(tmp_path)[0], "backups") == []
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
