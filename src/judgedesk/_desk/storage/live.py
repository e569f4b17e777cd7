"""Each process keeps its running events in memory, and brings them forward by their history's new entries.

Only what the database holds gets here, so a refused command leaves no trace, and all workers agree.
"""

import secrets
import threading
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import astuple

from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import basis as bases
from judgedesk._desk.storage import checkpoints, queries
from judgedesk._desk.storage.troubles import DamagedError
from judgedesk._events.carrying import Trail
from judgedesk._events.history import Entry, values_after
from judgedesk._events.view import View
from judgedesk._games.event_file import decode_event

_ENTRIES_FROM = """
SELECT event.revision, log.number, log.key, log.entry FROM desk_storedevent AS event
LEFT JOIN desk_logentry AS log ON log.event_id = event.id AND log.number >= %s
WHERE event.id = %s ORDER BY log.number
"""
_ERA = 16
_KEPT_BASES = 4000


def new_revision(after: str = "") -> str:
    """Its first half is its era. A write keeps that, if its entry tells all that it has changed."""
    return era_of(after) + secrets.token_hex(_ERA // 2)


def era_of(revision: str) -> str:
    return revision[:_ERA]


class Snapshot(NamedTuple):
    revision: str
    view: View[Any]
    basis: str
    entry: int
    """The number of its last."""
    bases: dict[int, str]
    """Those of its latest entries."""

    def earlier(self, basis: str) -> View[Any] | None:
        """The event as it was, if that is still in memory."""
        number = bases.number_in(basis)
        return self.view.earlier(number) if number <= self.entry and self.bases.get(number) == basis else None


class _Latest:
    def __init__(self) -> None:
        self.reading = threading.Lock()
        self.kept: Snapshot | None = None


@lru_cache(maxsize=32)
def latest(_event: int) -> _Latest:
    """One for each event, so that a busy event does not push the others out."""
    return _Latest()


def snapshot(stored: StoredEvent) -> Snapshot:
    """After a write in between, it is newer than `stored`, and never older."""
    held, revision = latest(stored.pk), stored.revision
    while not (kept := held.kept) or kept.revision != stored.revision:
        # The lock is not held over a query, which may wait for a writer who waits for the lock.
        start = kept or _read(stored, revision)
        rows = _entries_from(stored, start.entry)
        revision = rows[0][0]
        with held.reading:
            if held.kept is kept:
                held.kept = _brought_forward(start, rows, stored.slug)
                if held.kept:
                    return held.kept
    return kept


def _read(stored: StoredEvent, revision: str) -> Snapshot:
    """Its basis is still unknown. If the era has changed since `revision`, it will be read again."""
    document = checkpoints.document_of(stored.pk)
    try:
        event = decode_event(checkpoints.whole(document, stored.slug))
    except msgspec.DecodeError as error:
        raise DamagedError(f"{stored.slug}: {error}") from None
    return Snapshot(revision, View(event, Trail(), document.entry), "", document.entry, {})


def _entries_from(stored: StoredEvent, number: int) -> list[Any]:
    rows = queries.fetched(_ENTRIES_FROM, number, stored.pk)
    if not rows:
        raise StoredEvent.DoesNotExist
    return rows


def _brought_forward(start: Snapshot, rows: list[Any], name: str) -> Snapshot | None:
    """None if the event has to be read anew."""
    revision = rows[0][0]
    known = {0: bases.named(0, None, "")} | {
        number: bases.named(number, key, text) for _, number, key, text in rows if number
    }
    if era_of(revision) != era_of(start.revision) or start.basis not in ("", known.get(start.entry)):
        return None
    view, last = start.view, start.entry
    start.bases[last] = known.get(last, "")
    for _, number, _, text in rows:
        if (number or 0) > last:
            try:
                values = values_after(view.event, msgspec.json.decode(text, type=Entry))
            except msgspec.DecodeError:
                values = None
            if values is None or number != last + 1:
                raise DamagedError(f"{name}: entry {last + 1}")
            view, last = view.after(values), number
            start.bases[last] = known[last]
            start.bases.pop(last - _KEPT_BASES, None)
    return Snapshot(revision, view, start.bases[last], last, start.bases)


class _Touched(msgspec.Struct):
    field: str
    key: str | None


class _Touching(msgspec.Struct):
    changes: list[_Touched] = []


@lru_cache(maxsize=32)
def _last_changes(_event: int, _era: str) -> dict[tuple[str, str | None] | None, int]:
    """Under None, the last entry that has been read."""
    return {None: 0}


def last_change(stored: StoredEvent, field: str, key: str) -> int:
    """The last entry that touched one thing. Unlike its content, this does not come back with an undo."""
    now = snapshot(stored)
    known = _last_changes(stored.pk, era_of(now.revision))
    if known[None] < now.entry:
        rows = stored.log.filter(number__gt=known[None]).order_by("number").values_list("number", "entry")
        found = {
            slot: number
            for number, text in rows
            for slot in (None, *map(astuple, msgspec.json.decode(text, type=_Touching).changes))
        }
        with latest(stored.pk).reading:
            if found.get(None, 0) > known[None]:
                known |= found
    return known.get((field, key), 0)
