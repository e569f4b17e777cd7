"""Reading and saving events. Only the service decides what is saved."""

import hashlib
import secrets
import threading
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Max
from django.dispatch import Signal

from judgedesk._core.i18n import Msg
from judgedesk._core.json_faults import json_fault
from judgedesk._core.problems import refusal
from judgedesk._core.text import harmless
from judgedesk._desk.models import LogEntry, StoredEvent
from judgedesk._desk.storage import basis as bases
from judgedesk._desk.storage.troubles import DamagedError
from judgedesk._events.commands import Actor
from judgedesk._events.export import EventFile, StepLog
from judgedesk._events.facts import Event
from judgedesk._events.history import Entry, now, plain
from judgedesk._events.view import View
from judgedesk._games.event_file import decode_event, decode_log, event_file

changed = Signal()
"""Sent with `stored` and `event`, inside the transaction that changes an event's facts."""


def find(slug: str) -> StoredEvent | None:
    return StoredEvent.objects.defer("document").filter(slug=slug).first()


class Snapshot(NamedTuple):
    revision: str
    view: View[Any]
    basis: str


class _Latest:
    def __init__(self) -> None:
        self.decoding = threading.Lock()
        self.kept: Snapshot | None = None


@lru_cache(maxsize=32)
def _view(_event: int) -> _Latest:
    """One for each event, so that a busy event neither pushes the others out nor keeps its past."""
    return _Latest()


def snapshot(stored: StoredEvent) -> Snapshot:
    """After a write in between, it is newer than `stored`, and never older."""
    latest = _view(stored.pk)
    if (kept := latest.kept) and kept.revision == stored.revision:
        return kept
    row = StoredEvent.with_deleted.values_list("revision", "document", *bases.LAST_ENTRY)
    revision, document, *last = row.get(pk=stored.pk)
    with latest.decoding:
        if latest.kept is None or latest.kept.revision != revision:
            try:
                event = decode_event(document)
            except msgspec.DecodeError as error:
                raise DamagedError(f"{stored.slug}: {error}") from None
            latest.kept = Snapshot(revision, View(event), bases.named(*last))
        return latest.kept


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
        "document": encoded(event),
        "revision": secrets.token_hex(8),
        "game": event.game,
        "name": harmless(info.name),
        "date": info.date,
        "public": info.public,
    }


def log_columns(log: StepLog) -> dict[str, str]:
    return {"game": log.game, "document": encoded(log), "revision": secrets.token_hex(8)}


def entry_of(row: LogEntry) -> Entry:
    return msgspec.json.decode(row.entry, type=Entry)


def locked(stored: StoredEvent) -> StoredEvent:
    return StoredEvent.with_deleted.select_for_update().defer("document").get(pk=stored.pk)


def export(stored: StoredEvent) -> EventFile:
    with transaction.atomic():
        return event_file(
            view_of(locked(stored)).event,
            [entry_of(row) for row in stored.log.order_by("number")],
            [decode_log(row.document) for row in stored.game_logs.order_by("pk")],
        )


def view_at(stored: StoredEvent, basis: str) -> View[Any]:
    with transaction.atomic():
        return bases.view_at(stored, view_of(locked(stored)), basis)


def last_entry(stored: StoredEvent) -> int:
    return int(stored.log.aggregate(last=Max("number"))["last"] or 0)


def _append(stored: StoredEvent, entry: Entry, **more: Any) -> int:
    number = last_entry(stored) + 1
    LogEntry.objects.create(event=stored, number=number, entry=encoded(entry), **more)
    return number


def save(stored: StoredEvent, event: Event, entry: Entry, **of_the_request: Any) -> int:
    """Call it under the lock. Returns the entry's number."""
    StoredEvent.with_deleted.filter(pk=stored.pk).update(**event_columns(event))
    changed.send(None, stored=stored, event=event)
    return _append(stored, entry, **of_the_request)


def note(stored: StoredEvent, actor: Actor, action: str, reason: str = "", set_aside: object = None) -> None:
    """Logs something that changes no fact of the event."""
    with transaction.atomic():
        _append(locked(stored), Entry(now(), actor.name, action, reason=reason, set_aside=plain(set_aside)))
        renew(stored)


def renew(stored: StoredEvent) -> None:
    """Has live pages drawn again."""
    StoredEvent.objects.filter(pk=stored.pk).update(revision=secrets.token_hex(8))
