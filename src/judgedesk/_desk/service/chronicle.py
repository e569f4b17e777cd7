"""An event's whole log in outline: each entry's round, what it undid, and how things stood at the time.

Values stay encoded until they are asked for, so thousands of entries are quick to go through.
"""

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct

from judgedesk._desk.service.history import ShownEntry, shown_entry
from judgedesk._desk.service.sight import Sight
from judgedesk._events.facts import Event
from judgedesk._events.history import Entry
from judgedesk._events.running.reverting import Revert

T = TypeVar("T")
_NULL = Raw(b"null")


class _Change(Struct):
    field: str
    key: str | None
    before: Raw
    after: Raw


class _Outline(Struct):
    action: str
    changes: list[_Change] = []


_OUTLINE = msgspec.json.Decoder(_Outline)


class Undoing(NamedTuple):
    entry: int
    is_restored: bool
    """It undid an undoing, so the entry holds again."""


class Chronicle:
    def __init__(self, sight: Sight[Event]) -> None:
        self._sight = sight
        self._texts: dict[int, str] = {}
        self._outlines: dict[int, _Outline] = {}
        self._by_slot: dict[tuple[str, str | None], list[tuple[int, _Change]]] = defaultdict(list)
        self._decoded: dict[tuple[str, int, int], object] = {}
        self.rounds: dict[int, int | None] = {}
        """By entry, oldest first: the round that play had reached."""
        self.undoings: dict[int, Undoing] = {}
        reached: list[int] = []
        for number, text in sight.stored.log.order_by("number").values_list("number", "entry"):
            try:
                outline = _OUTLINE.decode(text)
            except msgspec.DecodeError:  # the check of the data names it, and the rest can still be read
                continue
            if outline.action == Revert.action:
                self._note_undoing(number, outline)
            if (begun := _round_begun(outline, is_first=not reached)) is not None and begun not in reached:
                reached.append(begun)
            self._texts[number], self._outlines[number] = text, outline
            self.rounds[number] = reached[-1] if reached else None
            for change in outline.changes:
                self._by_slot[change.field, change.key].append((number, change))
        self.undone = {
            entry for entry, is_restored in dict(self.undoings.values()).items() if not is_restored
        }

    def _note_undoing(self, number: int, outline: _Outline) -> None:
        """The log does not say which entry was undone, so that is known only for an exact reverse."""
        reverse = [_Change(each.field, each.key, each.after, each.before) for each in _undoable(outline)]
        for earlier, _ in reversed(self._by_slot[reverse[0].field, reverse[0].key] if reverse else ()):
            changes = _undoable(self._outlines[earlier])
            if len(changes) == len(reverse) and all(each in changes for each in reverse):
                first, was_restored = self.undoings.get(earlier, (earlier, True))
                self.undoings[number] = Undoing(first, not was_restored)
                return

    def entry(self, number: int) -> ShownEntry:
        return shown_entry(self._sight, number, msgspec.json.decode(self._texts[number], type=Entry))

    def replaced(self, number: int, field: str, key: int, kind: type[T]) -> T | None:
        """What stood in a slot after an entry, if a later one has replaced it."""
        changes = self._by_slot.get((field, str(key)), [])
        later = bisect_right(changes, number, key=lambda each: each[0])
        if later == len(changes):
            return None
        if (field, key, later) not in self._decoded:
            self._decoded[field, key, later] = msgspec.json.decode(changes[later][1].before, type=kind | None)
        found = self._decoded[field, key, later]
        return found if isinstance(found, kind) else None


def _undoable(outline: _Outline) -> list[_Change]:
    return [each for each in outline.changes if each.field != "announcements"]


def _round_begun(outline: _Outline, *, is_first: bool) -> int | None:
    """A round begins with its draw. One that was drawn ahead with others begins with its first result."""
    drawn = [each.key for each in outline.changes if each.field == "rounds" and each.before == _NULL]
    played = [each.key for each in outline.changes if each.field == "results"]
    keys = drawn if len(drawn) == 1 or (drawn and is_first) else played
    number = (keys[0] or "").partition("-")[0] if keys else ""
    return int(number) if number.isdecimal() and len(number) < 10 else None
