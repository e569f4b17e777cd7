"""Making backups. Each is of one moment, whatever is being written meanwhile."""

import logging
import platform
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import F, Model, QuerySet
from django.db.models.functions import Greatest
from django.utils.crypto import salted_hmac

from judgedesk._core.files import write_file
from judgedesk._desk.backup import backup_file, backup_folder, tables
from judgedesk._desk.backup.backup_file import Row, Tables
from judgedesk._desk.models import Checkpoint, Link, LogEntry, StoredEvent
from judgedesk._desk.storage import checkpoints
from judgedesk._events.history import now

BEFORE_RESTORE = "before-restore"
KEPT_OF_AN_EVENT = 10
_EVENTS_A_FILE = 200
# These name an account by its id, which another desk may give to someone else.
_ONE_USE_LINKS = ("owner", "password", "demo")


@contextmanager
def one_moment() -> Iterator[None]:
    """On SQLite, writers wait until it is over. On PostgreSQL they go on, unseen."""
    is_outermost = not connection.in_atomic_block
    with transaction.atomic():
        if is_outermost and connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield


def _whole() -> Tables:
    with one_moment():
        found = {tables.label(table): list(tables.rows(table).values()) for table in tables.kept()}
        _add_documents(found, Checkpoint.objects.all())
    links = found[tables.label(Link)]
    links[:] = [each for each in links if each["kind"] not in _ONE_USE_LINKS]
    return found


def this_desk() -> str:
    """A copy of the data folder, on this computer or another, is another desk."""
    return salted_hmac("desk", f"{platform.node()} {settings.DATA}", algorithm="sha256").hexdigest()[:16]


def _of(start: tables.Table, rows: Iterable[Model]) -> Tables:
    with one_moment():
        chosen = tables.around(start, (each.pk for each in rows))
        found = {tables.label(table): list(_within(table, chosen)) for table in chosen}
        _add_documents(found, Checkpoint.objects.filter(event__in=chosen[StoredEvent]))
    return found


def _add_documents(found: Tables, kept: QuerySet[Checkpoint]) -> None:
    """From rows that were read with no index, since a rescue must get past a damaged one."""
    rows = list(kept.values_list("event", "entry", "document"))
    last = {event: entry for event, entry, _ in rows}
    entries = ((each["event_id"], each["number"], each["entry"]) for each in found[tables.label(LogEntry)])
    documents = dict(
        checkpoints.joined([*rows, *(each for each in entries if each[1] > last.get(each[0], inf))])
    )
    for row in found[tables.label(StoredEvent)]:
        row["document"] = documents.get(row["id"], checkpoints.MISSING).text


def _within(table: tables.Table, chosen: dict[tables.Table, set[Any]]) -> Iterator[Row]:
    """A row that needs another event is left out, and one that only mentions it forgets it."""
    parents, columns = tables.parents(table), tables.columns(table)
    for row in tables.rows(table).filter(pk__in=chosen[table]).values():
        outside = [name for name, parent in parents.items() if row[name] not in chosen[parent]]
        if all(columns[name].null for name in outside):
            yield row | dict.fromkeys(outside)


def contents(events: Iterable[StoredEvent] | None = None) -> bytes:
    """Of the given events with all that they need, or of the whole desk."""
    found = _whole() if events is None else _of(StoredEvent, events)
    return backup_file.dumps(found, whole=events is None, desk=this_desk())


def for_download(stored: StoredEvent, user_id: int | None) -> bytes:
    """A co-organiser must not carry off the hash of someone else's password."""
    found = _of(StoredEvent, [stored])
    for user in found[tables.label(User)]:
        if user["id"] != user_id:
            user["password"] = UNUSABLE_PASSWORD_PREFIX
    return backup_file.dumps(found, whole=False, desk=this_desk())


def folder() -> Path:
    return Path(settings.DATA, "backups")


def keep(name: str, data: bytes) -> Path:
    folder().mkdir(exist_ok=True)
    write_file(folder() / name, data, private=True)
    return folder() / name


def keep_before_restore(events: Iterable[StoredEvent] | None) -> Path:
    """The dot keeps its name from being read as an automatic backup's."""
    return keep(f"{BEFORE_RESTORE}-{stamp()}.{secrets.token_hex(2)}.json", contents(events))


def stamp() -> str:
    return f"{now().astimezone():%Y%m%d-%H%M%S}"


def _earlier(stem: str) -> dict[Path, backup_folder.Recency]:
    return {path: backup_folder.recency_of(path) for path in backup_folder.automatic_in(folder(), stem)}


def _make_room(earlier: dict[Path, backup_folder.Recency], made: Path) -> None:
    """Each backup holds the whole history so far, so the older ones can be deleted."""
    for path in sorted(earlier.keys() - {made}, key=earlier.__getitem__, reverse=True)[
        KEPT_OF_AN_EVENT - 1 :
    ]:
        path.unlink(missing_ok=True)


def automatic(stored: StoredEvent, entry: int) -> None:
    """Its counter passes those in the folder, even if the database was set back to an old copy."""
    earlier = _earlier(stored.slug)
    last = max((each.backups for each in earlier.values()), default=0)
    StoredEvent.with_deleted.filter(pk=stored.pk).update(last_backup=Greatest("last_backup", last) + 1)
    _make_room(earlier, keep(f"{stored.slug}-{stamp()}-{entry}.json", contents([stored])))


def of_a_row(row: Model, stem: str, number: int) -> None:
    """An automatic backup of something that is no event, such as a club, with all that belongs to it."""
    data = backup_file.dumps(_of(type(row), [row]), whole=False, desk=this_desk())
    _make_room(_earlier(stem), keep(f"{stem}-{stamp()}-{number}.json", data))


def of_an_archive(slugs: Sequence[str]) -> None:
    """Many events to a file, or each would carry its own copy of the club's players."""
    for at in range(0, len(slugs), _EVENTS_A_FILE):
        events = StoredEvent.with_deleted.filter(slug__in=slugs[at : at + _EVENTS_A_FILE]).only("pk")
        events.update(last_backup=F("last_backup") + 1)
        keep(f"{backup_folder.ARCHIVE}-{stamp()}.{secrets.token_hex(4)}.json", contents(events))


@contextmanager
def at_no_risk() -> Iterator[None]:
    """Around an automatic backup: the write before it is safe, and must not be reported as failed."""
    try:
        yield
    except Exception:
        logging.getLogger("judgedesk").exception("The automatic backup failed")
