"""The log of writes: who, when, before and after."""

import datetime
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from itertools import chain, compress, filterfalse
from operator import is_not
from typing import Any, TypeVar, get_origin

import msgspec

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._events.facts import Event, Fact, Line, Moment, Note

_MORNING = datetime.timedelta(hours=6)

E = TypeVar("E", bound=Event)

Slot = tuple[str, Hashable]
"""A field of an event, and a key in it. The key is None if the field is no dictionary."""

_UNLOGGED = ("last_id",)
_MISFITS = (LookupError, TypeError, AttributeError, msgspec.ValidationError)
"""An imported log may say anything."""


class Change(Fact, frozen=True):
    field: Line
    key: Line | None
    before: Any
    after: Any


class Entry(Fact, frozen=True):
    at: Moment
    who: Line
    action: Line
    changes: tuple[Change, ...] = ()
    reason: Note = ""
    set_aside: Any = None
    """What someone sent that lost to another's version of the same result."""


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC).replace(microsecond=0)


def night_of(moment: datetime.datetime) -> datetime.date:
    """The date that an evening has, even when it is past midnight."""
    return (moment.astimezone() - _MORNING).date()


def plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def replaced_between(before: Event, after: Event) -> dict[Slot, object]:
    """What stood in each slot that differs, or None. A fact that was left alone is not even compared."""
    replaced: dict[Slot, object] = {}
    for field in after.__struct_fields__:
        old, new = getattr(before, field), getattr(after, field)
        if old is new or old == new:
            continue
        if not isinstance(new, dict):
            replaced[field, None] = old
            continue
        touched = compress(old, map(is_not, old.values(), map(new.get, old)))
        for key in chain(touched, filterfalse(old.__contains__, new)):
            if old.get(key) != new.get(key):
                replaced[field, key] = old.get(key)
    return replaced


def changes_between(before: Event, after: Event) -> tuple[Change, ...]:
    return tuple(
        Change(field, None if key is None else str(key), plain(old), plain(value_in(after, field, key)))
        for (field, key), old in replaced_between(before, after).items()
        if field not in _UNLOGGED
    )


def value_in(event: Event, field: str, key: Hashable) -> object:
    return getattr(event, field) if key is None else getattr(event, field).get(key)


def with_values(event: E, values: Mapping[Slot, object]) -> E:
    """Only the dictionaries that change are copied. None takes a key out."""
    fields: dict[str, Any] = {}
    for (field, key), value in values.items():
        if key is None:
            fields[field] = value
            continue
        if field not in fields:
            fields[field] = dict(getattr(event, field))
        if value is None:
            fields[field].pop(key, None)
        else:
            fields[field][key] = value
    return msgspec.structs.replace(event, **fields)


def _typed(event: Event, field: str, key: str | None, value: Any) -> tuple[Slot, object]:
    kind = _types_of(type(event))[field]
    if key is None:
        return (field, None), msgspec.convert(value, kind, str_keys=True)
    if value is None:
        return (field, key if key in getattr(event, field) or not key.isdecimal() else int(key)), None
    ((typed_key, typed),) = msgspec.convert({key: value}, kind, str_keys=True).items()
    return (field, typed_key), typed


def as_before(event: Event, entries: Sequence[Entry]) -> Event | None:
    """The event before its latest entries. Only what they touched is decoded. None if they do not fit it."""
    earliest = {
        (each.field, each.key): each.before for entry in entries[::-1] for each in entry.changes[::-1]
    }
    try:
        return with_values(event, dict(_typed(event, *slot, value) for slot, value in earliest.items()))
    except _MISFITS:
        return None


def values_after(event: Event, entry: Entry) -> dict[Slot, object] | None:
    """What an entry puts into the event. None if it does not fit it."""
    try:
        return dict(_typed(event, each.field, each.key, each.after) for each in entry.changes)
    except _MISFITS:
        return None


def tells_all(entry: Entry, before: Event, after: Event) -> bool:
    """Whether the entry alone gives `after`. It has no place for a new id, nor for another order of keys."""
    values = values_after(before, entry)
    if values is None or (replayed := with_values(before, values)) != after:
        return False
    types = _types_of(type(after))
    return all(
        list(getattr(replayed, field)) == list(held)
        for field, held in msgspec.structs.asdict(after).items()
        if isinstance(held, dict)
    ) and all(  # a limit on a whole dictionary is not checked key by key
        key is None or get_origin(types[field]) is dict for field, key in values
    )


@cache
def _types_of(kind: type[Event]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}


def reverted(event: Event, entry: Entry) -> Event:
    """Takes one write back, and leaves alone what later ones changed elsewhere."""
    document = plain(event)
    try:
        for change in entry.changes:
            holder, key = (
                (document, change.field) if change.key is None else (document[change.field], change.key)
            )
            # An entry of an earlier release lacks the fields that facts have gained since.
            before, after = (
                None if each is None else plain(_typed(event, change.field, change.key, each)[1])
                for each in (change.before, change.after)
            )
            holder[key] = _undone(before, after, holder.get(key))
            if holder[key] is None:
                del holder[key]
        return msgspec.json.decode(msgspec.json.encode(document), type=type(event))
    except (_OverwrittenError, *_MISFITS):
        cause = Msg("A later change has touched the same thing.")
        raise refusal(
            "changed_since", cause, Msg("Undo the later changes that depend on it first.")
        ) from None


class _OverwrittenError(Exception):
    pass


def _undone(before: Any, after: Any, current: Any) -> Any:
    if before == after:
        return current
    if current == after:
        return before
    versions = before, after, current
    if all(isinstance(each, dict) for each in versions):
        return {key: _undone(before.get(key), after.get(key), value) for key, value in current.items()}
    if all(isinstance(each, list) for each in versions) and len(before) == len(after) == len(current):
        return list(map(_undone, before, after, current))
    raise _OverwrittenError
