"""The log of writes: who, when, before and after."""

import datetime
from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._events.facts import Event, Fact, Line, Moment, Note

_UNLOGGED = ("last_id",)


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


def plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def changes_between(before: Event, after: Event) -> tuple[Change, ...]:
    changes = []
    for field in after.__struct_fields__:
        old, new = getattr(before, field), getattr(after, field)
        if old == new or field in _UNLOGGED:
            continue
        if not isinstance(new, dict):
            changes.append(Change(field, None, plain(old), plain(new)))
            continue
        keys = (key for key in old | new if old.get(key) != new.get(key))
        changes += (Change(field, str(key), plain(old.get(key)), plain(new.get(key))) for key in keys)
    return tuple(changes)


def as_before(event: Event, entries: Sequence[Entry]) -> Event | None:
    """The event before its latest entries. Only what they touched is decoded. None if they do not fit it."""
    earliest = {
        (each.field, each.key): each.before for entry in entries[::-1] for each in entry.changes[::-1]
    }
    past, types = event.draft(), _types_of(type(event))
    try:
        for (field, key), before in earliest.items():
            if key is None:
                setattr(past, field, msgspec.convert(before, types[field], str_keys=True))
            elif before is None:
                held = getattr(past, field)
                held.pop(key if key in held or not key.isdecimal() else int(key), None)
            else:
                getattr(past, field).update(msgspec.convert({key: before}, types[field], str_keys=True))
    except (LookupError, TypeError, AttributeError, msgspec.ValidationError):
        return None
    return past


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
            holder[key] = _undone(change.before, change.after, holder.get(key))
            if holder[key] is None:
                del holder[key]
        return msgspec.json.decode(msgspec.json.encode(document), type=type(event))
    except (
        _OverwrittenError,
        LookupError,
        TypeError,
        AttributeError,
        msgspec.ValidationError,
    ):  # an imported log may say anything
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
    if all(isinstance(each, dict) for each in (before, after, current)):
        return {key: _undone(before.get(key), after.get(key), value) for key, value in current.items()}
    if all(isinstance(each, list) for each in (before, after, current)) and len(before) == len(after) == len(
        current
    ):
        return list(map(_undone, before, after, current))
    raise _OverwrittenError
