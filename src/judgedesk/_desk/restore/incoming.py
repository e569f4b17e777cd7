"""A backup's rows on their way into the desk, where each may get another id."""

import secrets
from collections import defaultdict
from collections.abc import Container, Iterable
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import connection

from judgedesk._desk.backup import tables
from judgedesk._desk.backup.backup_file import Backup, Row
from judgedesk._desk.backup.tables import Table
from judgedesk._desk.restore.report import Reported

_BATCH = 200
_LABELS = (
    "id",
    "uid",
    "slug",
    "number",
    "owner_id",
    "revoked",
    "last_backup",
    "last_change",
    "last_number",
    "last_edit",
)


class Choices(NamedTuple):
    replace: Container[str] | None = ()
    """The keys of the things whose version here gives way to the backup's. None is all of them."""
    owner: User | None = None
    """Who gets what belongs to accounts that this desk lacks. With None, those accounts are added."""
    recovering: bool = False
    """The backups are this desk's own automatic ones, so their counters can be compared with its."""

    def takes(self, key: str) -> bool:
        return self.replace is None or key in self.replace


class Incoming:
    def __init__(self, backup: Backup, choices: Choices) -> None:
        self.whole, self.choices = backup.whole, choices
        self.rows = {table: _typed(table, backup.rows(tables.label(table))) for table in tables.kept()}
        self.ids: dict[Table, dict[Any, Any]] = {table: {} for table in self.rows}
        """From a row's id in the backup to its id here, or to None if it is left out."""
        self.added: dict[Table, set[Any]] = {table: set() for table in self.rows}
        """By their ids in the backup."""
        self.items: list[Reported] = []
        self._groups: dict[tuple[Table, str], dict[Any, list[Row]]] = {}

    def of(self, table: Table, column: str, value: object) -> list[Row]:
        if (table, column) not in self._groups:
            groups = self._groups[table, column] = defaultdict(list)
            for row in self.rows[table]:
                groups[row[column]].append(row)
        return self._groups[table, column].get(value, [])

    def here(self, table: Table, row: Row) -> Row:
        """The row with its references turned into this desk's ids. Its own id is still the backup's."""
        parents = tables.parents(table).items()
        return row | {name: self.ids[parent][row[name]] for name, parent in parents if row[name] is not None}

    def add(self, table: Table, rows: Iterable[Row]) -> None:
        """The rows must have been through `here`. In an empty table they keep the backup's ids."""
        pk, listed = tables.pk(table), list(rows)
        if not listed:
            return
        keeps_ids = table._meta.auto_field is None or not tables.rows(table).exists()
        made = [table(**row | renewed(row) | ({} if keeps_ids else {pk: None})) for row in listed]
        table._base_manager.bulk_create(made, batch_size=_BATCH)
        self.ids[table] |= {row[pk]: each.pk for row, each in zip(listed, made, strict=True)}
        self.added[table] |= {row[pk] for row in listed}
        if keeps_ids and table._meta.auto_field and connection.vendor == "postgresql":
            _count_on_from(table, max(row[pk] for row in listed))


def _count_on_from(table: Table, last: int) -> None:
    """Only ever forward: a sequence is not rolled back with a preview, and would reuse ids."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT setval(name, GREATEST(nextval(name), %s)) FROM pg_get_serial_sequence(%s, %s) AS name",
            [last, table._meta.db_table, table._meta.pk.column],
        )


def renewed(row: Row) -> Row:
    """New revisions, so that what was derived from the old rows is not served again."""
    return {name: secrets.token_hex(8) for name in row if name.endswith("revision")}


def facts(row: Row) -> Row:
    """What a restore may replace: no label, no counter, and nothing that gives anyone access."""
    return {
        name: value
        for name, value in row.items()
        if name not in _LABELS and not name.endswith(("revision", "nonce"))
    }


def changes(row: Row, present: object) -> Row:
    return {name: value for name, value in facts(row).items() if getattr(present, name) != value}


def _typed(table: Table, rows: list[Row]) -> list[Row]:
    """A column that is newer than the backup takes its default."""
    columns = tables.columns(table).items()
    return [
        {
            name: field.get_default()
            if name not in row
            else None
            if row[name] is None
            else field.to_python(row[name])
            for name, field in columns
        }
        for row in rows
    ]
