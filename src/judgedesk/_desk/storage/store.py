"""Reading and saving events. Only the service decides what is saved."""

import hashlib
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import msgspec
from django.db import connection, transaction
from django.db.models import Max
from django.dispatch import Signal

from judgedesk._core.i18n import Msg
from judgedesk._core.json_faults import json_fault
from judgedesk._core.problems import refusal
from judgedesk._core.text import harmless
from judgedesk._desk.models import LogEntry, StoredEvent
from judgedesk._desk.storage import basis as bases
from judgedesk._desk.storage import checkpoints, queries
from judgedesk._desk.storage.live import Snapshot, new_revision, snapshot
from judgedesk._events.commands import Actor
from judgedesk._events.export import EventFile, StepLog
from judgedesk._events.facts import Event
from judgedesk._events.history import Entry, now, plain, tells_all
from judgedesk._events.view import View
from judgedesk._games.event_file import decode_log, event_file

_turn = threading.Lock()

changed = Signal()
"""Sent with `stored` and `event`, inside the transaction that changes an event's facts.

A write also sends the event as it was `before`.
"""


def find(slug: str) -> StoredEvent | None:
    return queries.first(StoredEvent, "slug = %s AND deleted IS NULL", slug)


def view_of(stored: StoredEvent) -> View[Any]:
    return snapshot(stored).view


def digest_of(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()


def encoded(value: Event | Entry | StepLog) -> str:
    """Nothing is stored that could not be read back: one overlong field would lock the whole event."""
    text = msgspec.json.encode(value).decode()
    try:
        msgspec.json.decode(text, type=type(value))
    except msgspec.ValidationError as error:
        cause = Msg("The request cannot be read: {reason}.", reason=json_fault(error))
        raise refusal("bad_value", cause) from None
    return text


def event_columns(event: Event) -> dict[str, Any]:
    info = event.info
    return {
        "game": event.game,
        "name": harmless(info.name),
        "date": info.date,
        "public": info.public,
    }


def log_columns(log: StepLog) -> dict[str, str]:
    return {"game": log.game, "document": encoded(log), "revision": secrets.token_hex(8)}


def entry_of(row: LogEntry) -> Entry:
    return msgspec.json.decode(row.entry, type=Entry)


def entry_by_key(stored: StoredEvent, key: str) -> LogEntry | None:
    return queries.first(LogEntry, "event_id = %s AND key = %s", stored.pk, key)


def locked(stored: StoredEvent) -> StoredEvent:
    lock = " FOR UPDATE" if connection.features.has_select_for_update else ""
    if found := queries.first(StoredEvent, f"id = %s{lock}", stored.pk):
        return found
    raise StoredEvent.DoesNotExist


@contextmanager
def in_turn() -> Iterator[None]:
    """A transaction that will write.

    SQLite has a writer sleep and try again, ever more rarely, so in a full hall one could wait for seconds.
    """
    waits = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _turn if waits else nullcontext(), transaction.atomic():
        yield


def export(stored: StoredEvent) -> EventFile:
    with transaction.atomic():
        return event_file(
            view_of(locked(stored)).event,
            [entry_of(row) for row in stored.log.order_by("number")],
            [decode_log(row.document) for row in stored.game_logs.order_by("pk")],
        )


def view_at(stored: StoredEvent, basis: str) -> View[Any]:
    if then := snapshot(stored).earlier(basis):
        return then
    with transaction.atomic():
        return bases.view_at(stored, view_of(locked(stored)), basis)


def last_entry(stored: StoredEvent) -> int:
    return int(stored.log.aggregate(last=Max("number"))["last"] or 0)


def save(stored: StoredEvent, before: Snapshot, event: Event, entry: Entry, **of_the_request: Any) -> int:
    """Call it under the lock. Returns the entry's number."""
    number, is_told = before.entry + 1, tells_all(entry, before.view.event, event)
    if not is_told or checkpoints.is_due(stored.pk, number):
        checkpoints.keep([(stored.pk, checkpoints.Document(encoded(event), number))])
    columns = event_columns(event) if event.info != before.view.event.info else {}
    revision = new_revision(before.revision if is_told else "")
    StoredEvent.with_deleted.filter(pk=stored.pk).update(revision=revision, **columns)
    changed.send(None, stored=stored, event=event, before=before.view.event)
    LogEntry.objects.create(event=stored, number=number, entry=encoded(entry), **of_the_request)
    return number


def note(stored: StoredEvent, actor: Actor, action: str, reason: str = "", set_aside: object = None) -> None:
    """Logs something that changes no fact of the event."""
    with transaction.atomic():
        entry = Entry(now(), actor.name, action, reason=reason, set_aside=plain(set_aside))
        LogEntry.objects.create(event=locked(stored), number=last_entry(stored) + 1, entry=encoded(entry))
        renew(stored)


def renew(stored: StoredEvent) -> None:
    """Has all live pages drawn again."""
    StoredEvent.with_deleted.filter(pk=stored.pk).update(revision=new_revision())


def redraw(stored: StoredEvent) -> None:
    """As `renew`, but the event is not read again. A write since `stored` was read has done the same."""
    unchanged = StoredEvent.with_deleted.filter(pk=stored.pk, revision=stored.revision)
    unchanged.update(revision=new_revision(stored.revision))
