"""Bringing a backup into a desk, empty or not, in one transaction."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Max

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, refusal
from judgedesk._core.text import clipped
from judgedesk._desk import backups, store, tables
from judgedesk._desk.backup_file import Backup, Row, damaged
from judgedesk._desk.models import Link, StoredEvent
from judgedesk._desk.tables import Table
from judgedesk._events.file import decode_event

_BATCH = 200
_ACCESS = ("owner_id", "_nonce")
_MISFITS = (ValidationError, IntegrityError, DataError, LookupError, TypeError, ValueError, OverflowError)


def slugs_in(backup: Backup) -> list[str]:
    return [str(row.get("slug")) for row in backup.rows(tables.label(StoredEvent))]


def restore(backup: Backup, name: str = "") -> Path | None:
    """Adds what is missing, and replaces events of the same name. Returns where the desk was saved first."""
    _refuse_unknown(backup, name)
    try:
        with transaction.atomic():
            _hold_writers()
            replaced = list(StoredEvent.with_deleted.filter(slug__in=slugs_in(backup)).only("pk"))
            kept = None
            if replaced or (backup.whole and any(tables.rows(each).exists() for each in _overwritable())):
                kept = backups.keep_before_restore(None if backup.whole else replaced)
            _clear(replaced, backup)
            was_empty = not any(tables.rows(each).exists() for each in tables.kept())
            _Merge(backup).write()
            for stored in (
                () if was_empty else StoredEvent.with_deleted.filter(slug__in=slugs_in(backup)).iterator()
            ):
                with suppress(msgspec.DecodeError):  # `check` names an event that was saved damaged
                    store.changed.send(None, stored=stored, event=decode_event(stored.document))
    except _MISFITS as error:
        reason = Msg("its rows do not fit together ({detail})", detail=clipped(str(error)))
        raise damaged(name, reason) from None
    return kept


def restore_all(found: Iterable[Backup], name: str) -> list[Path]:
    """All or none. Give the newest first: an event, or a club, comes from the first that holds it."""
    kept, done = [], set[str]()
    with transaction.atomic():
        for each in found:
            kept.append(restore(_without(each, done), name))
            done.update(slugs_in(each))
    return [path for path in kept if path]


def _without(backup: Backup, slugs: set[str]) -> Backup:
    gone = {row.get("id") for row in backup.rows(tables.label(StoredEvent)) if row.get("slug") in slugs}
    columns = {tables.label(table): name for table, name in tables.children(StoredEvent)}
    columns[tables.label(StoredEvent)] = "id"
    left = {
        table: [row for row in backup.rows(table) if row.get(name) not in gone]
        for table, name in columns.items()
    }
    return msgspec.structs.replace(backup, tables=backup.tables | left) if gone else backup


def _overwritable() -> set[Table]:
    return set(tables.kept()) - tables.below(StoredEvent) - {User}


def _refuse_unknown(backup: Backup, name: str) -> None:
    """Dropping what this version has no place for would lose it in silence."""
    known = {tables.label(table): tables.columns(table).keys() for table in tables.kept()}
    if any(
        not row.keys() <= known.get(table, set()) for table, rows in backup.tables.items() for row in rows
    ):
        cause = Msg("The backup is from a newer judgedesk.")
        raise refusal("newer_format", cause, Msg("Upgrade judgedesk."), place=Place(name))


def _hold_writers() -> None:
    """Else a write could fall between saving an event and replacing it. SQLite's transaction does this."""
    if connection.vendor == "postgresql":
        order = sorted(tables.kept(), key=lambda table: table is not StoredEvent)  # as writers do
        names = ", ".join(connection.ops.quote_name(table._meta.db_table) for table in order)
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {names} IN EXCLUSIVE MODE")


def _clear(replaced: list[StoredEvent], backup: Backup) -> None:
    """Ids given out since the backup will be given again, so the links made since must die."""
    saved = {row["token_hash"] for row in backup.rows(tables.label(Link))}
    for stored in replaced:
        later = [
            number for number, hashed in stored.links.values_list("pk", "token_hash") if hashed not in saved
        ]
        stored.links.filter(pk__in=later).update(revoked=True)
        for table, column in tables.children(StoredEvent):
            if table is not Link:
                tables.rows(table).filter(**{column: stored.pk}).delete()


class _Merge:
    """An empty table takes the backup's ids. In any other, a row is known by its keys or gets a new id."""

    def __init__(self, backup: Backup) -> None:
        self._whole = backup.whole
        self._rows = {table: _typed(table, backup.rows(tables.label(table))) for table in tables.kept()}
        self._ids: dict[Table, dict[Any, Any]] = {table: {} for table in self._rows}
        self._present: dict[Table, set[Any]] = {table: set() for table in self._rows}
        if User.objects.filter(is_superuser=True).exists():  # a desk has one owner
            for user in self._rows[User]:
                user["is_superuser"] = False
        for table in self._rows:
            self._match(table)

    def _here(self, table: Table, row: Row) -> Row:
        """With this desk's ids."""
        homes = {tables.pk(table): table} | tables.parents(table)
        return {
            name: self._ids[homes[name]][value] if name in homes and value is not None else value
            for name, value in row.items()
        }

    def _match(self, table: Table) -> None:
        pk, parents = tables.pk(table), tables.parents(table)
        last = tables.rows(table).aggregate(last=Max("pk"))["last"]
        keys = [key for key in tables.keys(table) if table not in map(parents.get, key)]
        known = {
            key: {each[1:]: each[0] for each in tables.rows(table).values_list("pk", *key)}
            for key in (keys if self._rows[table] else ())
        }
        for row in self._rows[table]:
            held = (
                (key, tuple(self._here(table, {name: row[name] for name in key}).values())) for key in known
            )
            found = (
                known[key][values] for key, values in held if values in known[key] and None not in values
            )
            number = None if last is None else next(found, None)
            if number is not None:
                self._present[table].add(number)
            elif pk in parents:
                number = self._ids[parents[pk]][row[pk]]
            elif last is None or table._meta.auto_field is None:
                number = row[pk]
            else:
                number = last = last + 1
            self._ids[table][row[pk]] = number

    def write(self) -> None:
        for table, rows in self._rows.items():
            new = []
            for row in (self._here(table, each) for each in rows):
                row |= {name: secrets.token_hex(8) for name in row if _is_revision(name)}
                if row[tables.pk(table)] in self._present[table]:
                    self._update(table, row)
                else:
                    new.append(table(**row))
            table._base_manager.bulk_create(new, batch_size=_BATCH)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(self._rows)):
                cursor.execute(statement)

    def _update(self, table: Table, row: Row) -> None:
        """Nobody's access comes back, no counter goes back, and one event's backup leaves its club alone."""
        if table is User:
            return
        here = tables.rows(table).filter(pk=row.pop(tables.pk(table)))
        lasting = [name for name in row if name == "revoked" or name.startswith("last_")]
        old = here.values("pk", *lasting).get()
        changes = {
            name: value
            for name, value in row.items()
            if _is_revision(name) or (not name.endswith(_ACCESS) and (self._whole or table is StoredEvent))
        }
        changes |= {name: max(old[name], row[name]) for name in lasting if None not in (old[name], row[name])}
        if changes:
            here.update(**changes)


def _is_revision(column: str) -> bool:
    """Each is renewed, so that what was derived from the old rows is not served again."""
    return column.endswith("revision")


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
