"""Bringing a backup into a desk, empty or not, in one transaction."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction
from django.urls import NoReverseMatch

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, refusal
from judgedesk._core.text import alphabetical
from judgedesk._desk.backup import backups, tables
from judgedesk._desk.backup.backup_file import Backup, misfit
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.models import LogEntry, StoredEvent
from judgedesk._desk.restore.incoming import Choices
from judgedesk._desk.restore.merge import Merge
from judgedesk._desk.restore.report import Outcome, Reported

_MISFITS = (
    ValidationError,
    IntegrityError,
    DataError,
    LookupError,
    TypeError,
    ValueError,
    OverflowError,
    NoReverseMatch,
)


def usual_choices(backup: Backup) -> Choices:
    """This desk's own backup takes it back to that time. Another desk's undoes nothing that was done here."""
    return Choices(None if backup.desk == backups.this_desk() else ())


def restore(
    backup: Backup, name: str = "", choices: Choices | None = None, *, trying: bool = False
) -> Outcome:
    """Adds what is missing, and brings forward the events that have gone further. See `Choices` for the rest.

    A preview is `trying`: the same work, rolled back, so it cannot say one thing and do another.
    """
    with _all_or_nothing([backup], name, trying):
        merge, saved = Merge(backup, choices or usual_choices(backup)), None
        if not trying and (merge.replaced or merge.may_change_clubs):
            saved = backups.keep_before_restore(None if merge.may_change_clubs else merge.replaced)
        outcome = merge.write()
    return _with_saved(outcome, saved)


def _with_saved(outcome: Outcome, saved: Path | None) -> Outcome:
    if saved and not any(each.fate == "replaced" for each in outcome.items):
        saved.unlink()
        return outcome
    return outcome._replace(saved=saved)


def recover(found: Sequence[Backup], name: str, *, trying: bool = False) -> Outcome:
    """From a desk's automatic backups: each event and each club, at its last revision."""
    items: dict[str, Reported] = {}
    written, saved = [], None
    with _all_or_nothing(found, name, trying):
        if not trying and (StoredEvent.with_deleted.exists() or Club.with_deleted.exists()):
            saved = backups.keep_before_restore(None)
        for backup in _latest(found):
            outcome = Merge(backup, Choices(recovering=True)).write()
            items = {each.key: each for each in outcome.items} | items
            written += outcome.written
    return _with_saved(
        Outcome(sorted(items.values(), key=lambda each: alphabetical(each.name)), written), saved
    )


def _latest(found: Sequence[Backup]) -> Iterator[Backup]:
    """Each backup, without the events of which another has a later state. The latest clubs come first."""
    revisions: dict[str, list[tuple[object, ...]]] = {}
    for at, backup in enumerate(found):
        entries = Counter(row["event_id"] for row in backup.rows(tables.label(LogEntry)))
        for row in backup.rows(tables.label(StoredEvent)):
            revision = (row.get("last_backup", 0), entries[row["id"]], _club_changes(backup), backup.made, at)
            revisions.setdefault(row["uid"], []).append(revision)
    latest = {uid: max(each)[-1] for uid, each in revisions.items()}
    for at, backup in sorted(enumerate(found), key=lambda each: _club_changes(each[1]), reverse=True):
        rows = backup.rows(tables.label(StoredEvent))
        yield _without(backup, {row["id"] for row in rows if latest[row["uid"]] != at})


def _club_changes(backup: Backup) -> int:
    return max((row["last_change"] for row in backup.rows(tables.label(Club))), default=0)


def _without(backup: Backup, events: set[int]) -> Backup:
    columns = {tables.label(table): name for table, name in tables.children(StoredEvent)}
    columns[tables.label(StoredEvent)] = "id"
    left = {
        table: [row for row in backup.rows(table) if row.get(name) not in events]
        for table, name in columns.items()
    }
    return msgspec.structs.replace(backup, tables=backup.tables | left)


@contextmanager
def _all_or_nothing(found: Sequence[Backup], name: str, trying: bool) -> Iterator[None]:
    for backup in found:
        _refuse_unknown(backup, name)
    try:
        with transaction.atomic():
            hold_writers()
            yield
            transaction.set_rollback(trying)
    except _MISFITS as error:
        raise misfit(name, error) from None


def _refuse_unknown(backup: Backup, name: str) -> None:
    """Dropping what this version has no place for would lose it in silence."""
    known = {tables.label(table): tables.columns(table).keys() for table in tables.kept()}
    if any(
        not row.keys() <= known.get(table, set()) for table, rows in backup.tables.items() for row in rows
    ):
        cause = Msg("The backup is from a newer judgedesk.")
        raise refusal("newer_format", cause, Msg("Upgrade judgedesk."), place=Place(name))


def hold_writers() -> None:
    """No write may fall between saving an event and replacing it. On SQLite, a transaction ensures that."""
    if connection.vendor == "postgresql":
        order = sorted(tables.kept(), key=lambda table: table is not StoredEvent)  # as writers do
        names = ", ".join(connection.ops.quote_name(table._meta.db_table) for table in order)
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
