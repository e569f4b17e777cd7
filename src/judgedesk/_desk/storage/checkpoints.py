"""An event is stored as a checkpoint of its document, and the later entries of its history.

They are joined as text, so that the same rows give the same bytes in every version of judgedesk.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import msgspec
from django.db.models import F
from msgspec import Raw, Struct

from judgedesk._desk.models import Checkpoint, LogEntry
from judgedesk._desk.storage.queries import fetched
from judgedesk._desk.storage.troubles import DamagedError
from judgedesk._events.facts import Event
from judgedesk._games.event_file import decode_event

_BYTES_A_WRITE = 4096
"""What checkpoints add to the average write, whatever the event's size."""
_BATCH = 200
_NULL = Raw(b"null")


class _Change(Struct):
    field: str
    key: str | None
    after: Raw


class _Entry(Struct):
    changes: list[_Change] = []


class Document(NamedTuple):
    text: str
    entry: int
    """The last of the history that it holds."""
    is_whole: bool = True
    """If not, an entry is missing or garbled. A backup takes the rest, and `check` names the fault."""


MISSING = Document("", 0, is_whole=False)


def _joined(rows: list[tuple[int, int, str]]) -> Document:
    (_, first, text), *later = rows
    last = rows[-1][1]
    if not later:
        return Document(text, last)
    try:
        fields: dict[str, Raw | dict[str, Raw]] = {**msgspec.json.decode(text, type=dict[str, Raw])}
    except msgspec.DecodeError:
        return Document(text, last, is_whole=False)
    is_whole = last == first + len(later)
    for _, _, entry in later:
        try:
            for change in msgspec.json.decode(entry, type=_Entry).changes:
                _apply(change, fields)
        except msgspec.DecodeError:
            is_whole = False
    return Document(msgspec.json.encode(fields).decode(), last, is_whole)


def _apply(change: _Change, fields: dict[str, Raw | dict[str, Raw]]) -> None:
    if change.key is None:
        fields[change.field] = change.after
        return
    held = fields.setdefault(change.field, {})
    if isinstance(held, Raw):
        held = fields[change.field] = msgspec.json.decode(held, type=dict[str, Raw])
    if change.after == _NULL:
        held.pop(change.key, None)
    else:
        held[change.key] = change.after


def documents(events: Iterable[int]) -> Iterator[tuple[int, Document]]:
    """Each is read in one query, and so is of one moment."""
    wanted = list(events)
    for start in range(0, len(wanted), _BATCH):
        batch = wanted[start : start + _BATCH]
        kept = Checkpoint.objects.filter(event__in=batch).values_list("event", "entry", "document")
        later = LogEntry.objects.filter(event__in=batch, number__gt=F("event__checkpoint__entry"))
        yield from joined(kept.union(later.values_list("event", "number", "entry"), all=True))


def joined(rows: Iterable[tuple[int, int, str]]) -> Iterator[tuple[int, Document]]:
    """The rows are checkpoints and the entries after them: each an event, an entry's number and a text."""
    for event, own in groupby(sorted(rows), key=itemgetter(0)):
        yield event, _joined(list(own))


def document_of(event: int) -> Document:
    return dict(documents([event])).get(event, MISSING)


def whole(document: Document, name: object) -> str:
    if not document.is_whole:
        raise DamagedError(f"{name}: its history does not fit its checkpoint")
    return document.text


def is_due(event: int, entry: int) -> bool:
    return bool(fetched("SELECT 1 FROM desk_checkpoint WHERE event_id = %s AND due <= %s", event, entry))


def keep(made: Iterable[tuple[int, Document]]) -> None:
    rows = (
        Checkpoint(
            event_id=event,
            entry=each.entry,
            due=each.entry + len(each.text) // _BYTES_A_WRITE,
            document=each.text,
        )
        for event, each in made
    )
    Checkpoint.objects.bulk_create(
        rows,
        _BATCH,
        update_conflicts=True,
        update_fields=["entry", "due", "document"],
        unique_fields=["event"],
    )


def event_of(event: int) -> Event:
    """Past the few events in memory, which are those that are running."""
    return decode_event(whole(document_of(event), event))
