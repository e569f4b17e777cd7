"""Reading events, and the one way to change them."""

import hashlib
import secrets
import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Max
from django.dispatch import Signal
from django.utils.crypto import salted_hmac

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.json_faults import json_fault
from judgedesk._core.problems import refusal
from judgedesk._core.text import harmless
from judgedesk._desk import backups
from judgedesk._desk.models import LogEntry, StoredEvent, StoredLog
from judgedesk._desk.server.storage import DamagedError
from judgedesk._events.commands import Actor, Command, Write
from judgedesk._events.facts import Announced
from judgedesk._events.file import AnyEvent, EventFile, decode_event, event_file
from judgedesk._events.history import Change, Entry, changes_between, now, plain
from judgedesk._events.mafia.logs import TableLog, replaced_games, table_of
from judgedesk._events.view import View, differences

_FRESH_SEEDS = 10**9
_REHEARSALS = 3

changed = Signal()
"""Sent with `stored` and `event`, inside the transaction that changes an event's facts."""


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


class _Latest:
    def __init__(self) -> None:
        self.decoding = threading.Lock()
        self.kept: tuple[str, View[Any]] | None = None


@lru_cache(maxsize=32)
def _view(_event: int) -> _Latest:
    """One for each event, so that a busy event neither pushes the others out nor keeps its past."""
    return _Latest()


def view_of(stored: StoredEvent) -> View[Any]:
    """After a write in between, it is newer than `stored`, and never older."""
    latest = _view(stored.pk)
    if (kept := latest.kept) and kept[0] == stored.revision:
        return kept[1]
    revision, document = StoredEvent.with_deleted.values_list("revision", "document").get(pk=stored.pk)
    with latest.decoding:
        if latest.kept is None or latest.kept[0] != revision:
            try:
                event = decode_event(document)
            except msgspec.DecodeError as error:
                raise DamagedError(f"{stored.slug}: {error}") from None
            latest.kept = revision, View(event)
        return latest.kept[1]


def digest_of(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()


def encoded(value: AnyEvent | Entry | TableLog) -> str:
    """Nothing is stored that could not be read back: one overlong field would lock the whole event."""
    text = msgspec.json.encode(value).decode()
    try:
        msgspec.json.decode(text, type=type(value))
    except msgspec.ValidationError as error:
        cause = Msg("The request cannot be read: {reason}.", reason=json_fault(error))
        raise refusal("bad_value", cause) from None
    return text


def event_columns(event: AnyEvent) -> dict[str, Any]:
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
    agreed: bool = True,
    trying: bool = False,
    doubts: Sequence[Text] = (),
) -> Written:
    """One transaction: lock the event, run the command on it, save it, and log before and after.

    `doubts` are asked along with the command's own questions.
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
        before = view_of(locked(stored))
        if earlier := stored.log.filter(key=key).first():
            if earlier.digest != digest:
                raise refusal(
                    "key_reused",
                    Msg("This idempotency key was used for another request."),
                    Msg("Use a new one."),
                )
            return Written(True, earlier.number, earlier.created)
        work = Write(before, actor, now(), chance, logged)
        work.questions.extend(doubts)
        after = command.run(work)
        work.questions.extend(_interruptions(stored, before.event, after.event))
        changes = changes_between(before.event, after.event)
        if changes and (trying or (not agreed and (work.questions or work.previews))):
            ranks = differences(before.table_now(), after.table_now()) if work.previews or trying else None
            return Written(False, questions=work.questions, ranks=ranks, changes=changes)
        if not changes:
            return Written(not trying)
        StoredEvent.with_deleted.filter(pk=stored.pk).update(**event_columns(after.event))
        changed.send(None, stored=stored, event=after.event)
        entry = Entry(work.now, actor.name, command.action, changes, getattr(command, "reason", ""))
        number = _append(stored, entry, key=key, digest=digest, created=work.created)
    if _milestones(after) > _milestones(before):
        back_up(stored)
    return Written(True, number, work.created, work.questions)


def _interruptions(stored: StoredEvent, before: AnyEvent, after: AnyEvent) -> list[Text]:
    """A command knows nothing of the games that are running on phones."""
    games = replaced_games(before, after)
    running = stored.game_logs.filter(game__in=games).values_list("game", flat=True) if games else ()
    return [
        Msg(
            "{table}: a game has begun on the console. This ends it, and keeps only its log.",
            table=before.table_name(*table_of(game)),
        )
        for game in running
    ]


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
