"""Empty desks in the tests' one database, between which backups can travel."""

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction

from judgedesk._desk.backup import backup_file
from judgedesk._events.commands import ORGANISER, Actor

BOSS = Actor("Organiser", ORGANISER)


def _passing():
    """The tables that no backup holds."""
    return [each for each in apps.get_models() if not getattr(each, "travels", True)]


class Laptop:
    def __init__(self, venues, folders):
        from judgedesk._desk.backup import backups, tables
        from judgedesk._desk.restore import restoring
        from judgedesk._desk.service import writing
        from judgedesk._desk.storage import checkpoints, store
        from tests.support.trials.furnished import furnish

        self.backups, self.store, self.tables, self.client = backups, store, tables, venues.client
        self.furnish, self._restore, self.organiser = furnish, restoring.restore, venues.organiser
        self.writing, self._documents = writing, checkpoints.documents
        self._stored = [*tables.kept(), *_passing()]
        self._folders, self._name, self._others = folders, "first", {}

    def switch(self, name, *, copy=False):
        """To another desk, with a folder of its own. A new one is empty, or a copy of this one."""
        self._others[self._name] = {table: list(self.tables.rows(table)) for table in self._stored}
        rows = self._others.get(self._name if copy else name, {})
        self._name, settings.DATA = name, self._folders / name
        settings.DATA.mkdir(exist_ok=True)
        self.wipe()
        for table, own in rows.items():
            table._base_manager.bulk_create(own)
        self.reset_sequences()

    def reset_sequences(self):
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), self.tables.kept()):
                cursor.execute(statement)

    def wipe(self):
        for table in reversed(self._stored):
            self.tables.rows(table)._raw_delete("default")

    def restore(self, data, *choices):
        return self._restore(backup_file.read_backup(data, "backup.json"), "backup.json", *choices)

    def rows(self):
        """Read without the backup's own code. Revisions are renewed on purpose."""
        found = {}
        passing = {each._meta.db_table for each in _passing()}
        with connection.cursor() as cursor:
            for name in set(connection.introspection.table_names()) - passing:
                if not name.startswith(("django_", "auth_")) or name == "auth_user":
                    cursor.execute(f"SELECT * FROM {name} ORDER BY 1")
                    columns = [each[0] for each in cursor.description]
                    found[name] = [
                        {key: value for key, value in zip(columns, row, strict=True) if "revision" not in key}
                        for row in cursor.fetchall()
                    ]
        found["documents"] = list(self._documents(row["id"] for row in found["desk_storedevent"]))
        return found

    def seen(self, made):
        pages = [f"/api/v1/events/{slug}/export" for slug in made.tokens]
        tokens = [{"Authorization": f"Bearer {token}"} for token in made.tokens.values()]
        seasons = [self.client().get(f"/c/{made.club}/seasons/{number}/table.json") for number in (1, 2)]
        exports = [self.client().get(path, headers=token) for path, token in zip(pages, tokens, strict=True)]
        assert {each.status_code for each in seasons + exports} == {200}
        return [each.content for each in seasons + exports]


@pytest.fixture
def laptop(desk, tmp_path, monkeypatch):
    """An empty desk, which gives the other tests' rows back afterwards."""
    (tmp_path / "first").mkdir()
    monkeypatch.setattr(settings, "DATA", tmp_path / "first")
    with transaction.atomic():
        laptop = Laptop(desk, tmp_path)
        laptop.wipe()
        yield laptop
        transaction.set_rollback(True)
    laptop.reset_sequences()


def new_event(browser, name, game="mafia"):
    return browser.post(f"/new/{game}/", {"name": name, "key": name.encode().hex()[-40:]}).url.split("/")[2]


def events():
    from judgedesk._desk.models import StoredEvent

    return dict(StoredEvent.objects.values_list("name", "owner__username"))


def tournament(club, name, *players):
    from judgedesk._desk.clubs import club_events
    from judgedesk._events.facts import Info

    return club_events.create_event(club.row, club_events.blank_event(club.row, Info(name), players))


def who_played(club):
    from judgedesk._desk.clubs import reading

    held, members = reading.events(club.row), reading.roll(club.row).players
    found = reading.players_in(club.row, [each.pk for each in held])
    return {each.name: sorted(members[number].name for number in found[each.pk].values()) for each in held}
