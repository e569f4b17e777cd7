"""An event's log, as one actor may see it."""

import datetime
from typing import NamedTuple

from judgedesk._desk.service.sight import Sight
from judgedesk._desk.storage import live, store
from judgedesk._events.facts import Event
from judgedesk._events.grounds import StaleError
from judgedesk._events.history import Change, Entry
from judgedesk._events.view import E, View


class ShownEntry(NamedTuple):
    number: int
    entry: Entry
    changes: list[Change]
    """What it changed, or else the version of a result that it set aside."""
    is_withheld: bool
    """Some of it is kept from this actor."""


def shown_entry(sight: Sight[Event], number: int, entry: Entry) -> ShownEntry:
    changes = list(entry.changes)
    if entry.set_aside and not changes:
        changes = [Change("results", _table_of(entry.set_aside), None, entry.set_aside)]
    shown = sight.shown(changes)
    return ShownEntry(number, entry, shown, shown != changes)


def numbered(sight: Sight[Event], number: int) -> ShownEntry | None:
    row = sight.stored.log.filter(number=number).first()
    return shown_entry(sight, number, store.entry_of(row)) if row else None


def unguarded_view_at(sight: Sight[E], opened_on: str) -> View[E] | None:
    """The event as a form with this basis saw it. None if a restore has replaced that history."""
    try:
        return store.view_at(sight.stored, opened_on)
    except StaleError:
        return None


def last_number(sight: Sight[Event]) -> int:
    return store.last_entry(sight.stored)


def last_change_to_result(sight: Sight[Event], key: str) -> int:
    return live.last_change(sight.stored, "results", key)


def created_at(sight: Sight[Event]) -> datetime.datetime | None:
    """It survives a rename, a restore and a move to another address."""
    first = numbered(sight, 1)
    return first.entry.at if first else None


def _table_of(command: object) -> str:
    return f"{command.get('round', '')}-{command.get('table', '')}" if isinstance(command, dict) else ""
