"""An event's log, as one actor may see it."""

from typing import NamedTuple

from judgedesk._desk.models import LogEntry
from judgedesk._desk.service.sight import Sight
from judgedesk._desk.storage import store
from judgedesk._events.facts import Event
from judgedesk._events.history import Change, Entry


class ShownEntry(NamedTuple):
    number: int
    entry: Entry
    changes: list[Change]
    """What it changed, or else the version of a result that it set aside."""
    is_withheld: bool
    """Some of it is kept from this actor."""


def shown_entry(sight: Sight[Event], row: LogEntry) -> ShownEntry:
    entry = store.entry_of(row)
    changes = list(entry.changes)
    if entry.set_aside and not changes:
        changes = [Change("results", _table_of(entry.set_aside), None, entry.set_aside)]
    shown = sight.shown(changes)
    return ShownEntry(row.number, entry, shown, shown != changes)


def _table_of(command: object) -> str:
    return f"{command.get('round', '')}-{command.get('table', '')}" if isinstance(command, dict) else ""
