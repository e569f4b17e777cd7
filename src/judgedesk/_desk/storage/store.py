"""Reading events, and the one way to change them."""

import hashlib
import secrets
import threading
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Max
from django.dispatch import Signal
from django.utils.crypto import salted_hmac

from judgedesk._core.i18n import Msg, Text, speaking
from judgedesk._core.json_faults import json_fault
from judgedesk._core.problems import refusal
from judgedesk._core.text import harmless
from judgedesk._desk.backup import backups
from judgedesk._desk.models import LogEntry, StoredEvent, StoredLog
from judgedesk._desk.storage import basis as bases
from judgedesk._desk.storage.troubles import DamagedError
from judgedesk._events.commands import STAFF, Actor, Command, Write
from judgedesk._events.facts import Announced, Event
from judgedesk._events.grounds import Difference, StaleError, moved_between, overwritten
from judgedesk._events.history import Change, Entry, changes_between, now, plain
from judgedesk._events.view import View, differences
from judgedesk._games.event_file import EventFile, decode_event, event_file
from judgedesk._games.mafia.event.logs import TableLog

_FRESH_SEEDS = 10**9
_REHEARSALS = 3

changed = Signal()
"""Sent with `stored` and `event`, inside the transaction that changes an event's facts."""

checks: list[Callable[[StoredEvent, Command, Write[Any]], None]] = []
"""Each is called under the lock, once a command has run on its draft. It may refuse, or add questions."""


class Written(NamedTuple):
    is_saved: bool
    """False if it was only tried, or waits for the writer's yes."""
    entry: int | None = None
    created: int | None = None
    questions: Sequence[Text] = ()
    ranks: Sequence[tuple[str, Announced | None, Announced | None]] | None = None
    changes: Sequence[Change] = ()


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


def encoded(value: Event | Entry | TableLog) -> str:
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


def log_columns(log: TableLog) -> dict[str, str]:
    return {"game": log.game, "document": encoded(log), "revision": secrets.token_hex(8)}


def log_of(row: StoredLog) -> TableLog:
    return msgspec.json.decode(row.document, type=TableLog)


def entry_of(row: LogEntry) -> Entry:
    return msgspec.json.decode(row.entry, type=Entry)


def locked(stored: StoredEvent) -> StoredEvent:
    return StoredEvent.with_deleted.select_for_update().defer("document").get(pk=stored.pk)


def export(stored: StoredEvent) -> EventFile:
    with transaction.atomic():
        return event_file(
            view_of(locked(stored)).event,
            [entry_of(row) for row in stored.log.order_by("number")],
            map(log_of, stored.game_logs.order_by("pk")),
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


def note(stored: StoredEvent, actor: Actor, action: str, reason: str = "", set_aside: object = None) -> None:
    """Logs something that changes no fact of the event."""
    with transaction.atomic():
        _append(locked(stored), Entry(now(), actor.name, action, reason=reason, set_aside=plain(set_aside)))
        renew(stored)


def renew(stored: StoredEvent) -> None:
    """Has live pages drawn again."""
    StoredEvent.objects.filter(pk=stored.pk).update(revision=secrets.token_hex(8))


def write(
    stored: StoredEvent,
    actor: Actor,
    command: Command,
    key: str = "",
    *,
    basis: str = "",
    moved_outside: Callable[[View[Any]], Sequence[Difference]] = lambda _view: (),
    agreed: bool | Collection[str] = True,
    trying: bool = False,
    doubts: Sequence[Text] = (),
) -> Written:
    """One transaction: lock the event, run the command on it, save it, and log before and after.

    With a `basis`, nothing is written on grounds that have changed since, those that `moved_outside` knows
    of included. `doubts` are asked along with the command's own questions. `agreed` may be the marks of those
    that were answered, and then a new one is still asked.
    """
    key = digest_of(actor.name, actor.staff, actor.entrant, key or secrets.token_hex())
    digest = digest_of(command.action, command)
    chance = int(salted_hmac("draw", key, algorithm="sha256").hexdigest(), 16) % _FRESH_SEEDS

    def logged(number: int) -> Entry | None:
        row = stored.log.filter(number=number).first()
        return entry_of(row) if row else None

    if command.is_slow and not stored.log.filter(key=key).exists():
        # A write during the search may change what is searched for, and that must not be done under the lock.
        for _ in range(_REHEARSALS):
            stored = find(stored.slug) or stored
            command.run(Write(view_of(stored), actor, now(), chance, logged))
            if StoredEvent.objects.filter(pk=stored.pk, revision=stored.revision).exists():
                break
    with transaction.atomic():
        _, before, current = snapshot(locked(stored))
        if earlier := stored.log.filter(key=key).first():
            if earlier.digest != digest:
                raise refusal(
                    "key_reused",
                    Msg("This idempotency key was used for another request."),
                    Msg("Use a new one."),
                )
            return Written(True, earlier.number, earlier.created)
        then = bases.view_at(stored, before, basis) if basis not in ("", current) else None
        moved = moved_between(command.grounds(then), command.grounds(before)) if then else []
        if moved := [*moved, *moved_outside(before)]:
            raise StaleError(moved)
        work = Write(before, actor, now(), chance, logged)
        work.questions.extend(doubts)
        after = command.run(work)
        for check in checks:
            check(stored, command, work)
        changes = changes_between(before.event, after.event)
        # A player's write touches only what is theirs, and must not show them what is the staff's.
        if then and actor.is_in(STAFF) and (unseen := overwritten(then, changes)):
            raise StaleError((), unseen)
        work.previews &= bool(changes)
        if (changes and trying) or _has_to_ask(work, agreed):
            ranks = differences(before.table_now(), after.table_now()) if work.previews or trying else None
            return Written(False, questions=work.questions, ranks=ranks, changes=changes)
        if not changes:
            return Written(not trying, questions=work.questions)
        StoredEvent.with_deleted.filter(pk=stored.pk).update(**event_columns(after.event))
        changed.send(None, stored=stored, event=after.event)
        entry = Entry(work.now, actor.name, command.action, changes, getattr(command, "reason", ""))
        number = _append(stored, entry, key=key, digest=digest, created=work.created)
    if _milestones(after) > _milestones(before):
        back_up(stored)
    return Written(True, number, work.created, work.questions)


def _has_to_ask(work: Write[Any], agreed: bool | Collection[str]) -> bool:
    if isinstance(agreed, bool):
        return not agreed and bool(work.questions or work.previews)
    return any(mark_of(each) not in agreed for each in work.questions)


def mark_of(question: Text) -> str:
    with speaking("en"):
        return digest_of(str(question))[:8]


def _milestones(view: View[Any]) -> int:
    event = view.event
    settled = (
        each.published and all(event.is_settled(number, table) for table in each.tables)
        for number, each in event.rounds.items()
    )
    return sum(settled) + len(event.announcements)


def back_up(stored: StoredEvent) -> None:
    with backups.at_no_risk():
        backups.automatic(stored, last_entry(stored))
