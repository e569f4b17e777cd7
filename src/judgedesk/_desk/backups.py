"""Making backups. Each is of one moment, whatever is being written meanwhile."""

import logging
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.db import connection, transaction

from judgedesk._core.files import write_file
from judgedesk._desk import backup_file, tables
from judgedesk._desk.backup_file import Row, Tables
from judgedesk._desk.models import Link, StoredEvent
from judgedesk._events.history import now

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
    links = found[tables.label(Link)]
    links[:] = [each for each in links if each["kind"] not in _ONE_USE_LINKS]
    return found


def _of_events(events: Iterable[StoredEvent]) -> Tables:
    with one_moment():
        chosen = tables.around(each.pk for each in events)
        return {tables.label(table): list(_within(table, chosen)) for table in chosen}


def _within(table: tables.Table, chosen: dict[tables.Table, set[Any]]) -> Iterator[Row]:
    """A row that needs another event is left out, and one that only mentions it forgets it."""
    parents, columns = tables.parents(table), tables.columns(table)
    for row in tables.rows(table).filter(pk__in=chosen[table]).values():
        outside = [name for name, parent in parents.items() if row[name] not in chosen[parent]]
        if all(columns[name].null for name in outside):
            yield row | dict.fromkeys(outside)


def contents(events: Iterable[StoredEvent] | None = None) -> bytes:
    """Of the given events with all that they need, or of the whole desk."""
    return backup_file.dumps(_whole() if events is None else _of_events(events), whole=events is None)


def for_download(stored: StoredEvent, user_id: int | None) -> bytes:
    """A co-organiser must not carry off the hash of someone else's password."""
    found = _of_events([stored])
    for user in found[tables.label(User)]:
        if user["id"] != user_id:
            user["password"] = UNUSABLE_PASSWORD_PREFIX
    return backup_file.dumps(found, whole=False)


def folder() -> Path:
    return Path(settings.DATA, "backups")


def keep(name: str, events: Iterable[StoredEvent] | None = None) -> Path:
    folder().mkdir(exist_ok=True)
    write_file(folder() / name, contents(events), private=True)
    return folder() / name


def keep_before_restore(events: Iterable[StoredEvent] | None) -> Path:
    """The dot keeps its name from being read as an automatic backup's."""
    return keep(f"before-restore-{stamp()}.{secrets.token_hex(2)}.json", events)


def stamp() -> str:
    return f"{now().astimezone():%Y%m%d-%H%M%S}"


def automatic(stored: StoredEvent, entry: int) -> None:
    """The event's older ones make room, since each holds its whole history so far."""
    made = keep(f"{stored.slug}-{stamp()}-{entry}.json", [stored])
    earlier = [
        path for path in backup_file.automatic_in(folder(), stored.slug).get(stored.slug, ()) if path != made
    ]
    for path in earlier[KEPT_OF_AN_EVENT - 1 :]:
        path.unlink(missing_ok=True)


def of_an_archive(slugs: Sequence[str]) -> None:
    """Many events to a file, or each would carry its own copy of the club's players."""
    for at in range(0, len(slugs), _EVENTS_A_FILE):
        events = StoredEvent.objects.filter(slug__in=slugs[at : at + _EVENTS_A_FILE]).only("pk")
        keep(f"{backup_file.ARCHIVE}-{stamp()}.{secrets.token_hex(4)}.json", events)


@contextmanager
def at_no_risk() -> Iterator[None]:
    """Around an automatic backup: the write before it is safe, and must not be reported as failed."""
    try:
        yield
    except Exception:
        logging.getLogger("judgedesk").exception("The automatic backup failed")
