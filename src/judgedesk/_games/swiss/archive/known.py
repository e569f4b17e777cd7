"""Telling the Swiss matches that a club has already from new ones."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from judgedesk._clubs.archive.destination import Destination, Twin
from judgedesk._clubs.archive.found import Found, Gathering
from judgedesk._clubs.archive.known import ANY_DAY, NO_CHANCE, Known, Sorted, Twins
from judgedesk._clubs.archive.marks import Mark


class KnownMatches(Known):
    """A pair can meet twice with one score, so a match is known only as a part of its tournament."""

    def _signs(self, mark: Mark) -> list[object]:
        return (
            [(mark.slot, frozenset(map(self.who, mark.players)), mark.rest)] if len(mark.players) > 1 else []
        )

    def dated(self, mark: Mark) -> object:
        return mark.date, tuple(self._signs(mark))

    def differs(self, mark: Mark, old: Mark) -> bool:
        winners = {self.who(each.winner) for each in (mark, old) if each.winner is not None}
        return old.rest != mark.rest or self._others(mark, old) > 0 or len(winners) > 1

    def likeness(self, old: Mark, now: Mark) -> int:
        shared = set(map(self.who, old.players)) & set(map(self.who, now.players))
        return len(shared) if old.slot == now.slot else 0

    def is_partial(self, old: Mark) -> bool:
        return old.winner is None

    def sort(
        self, gathering: Gathering, in_file: Collection[object], is_copy: Callable[[Found], bool]
    ) -> Sorted:
        marks = [each.mark for each in gathering.found]
        into = self._on_that_day(_played(marks)) or self._on_another_day(_played(marks), in_file)
        return Sorted(into, self._within(into, marks) if into else {}, {})

    def _on_that_day(self, played: Sequence[Mark]) -> Destination | None:
        """Most of the shorter one's matches must be the same."""
        votes: Counter[Destination] = Counter()
        for mark in played:
            votes.update({twin.event: 1 for key in self._keys(mark) for twin in self._index[key]})
        for event, count in votes.most_common(1):
            if 2 * count > min(len(played), len(_played(event.marks))):
                return event
        return None

    def _on_another_day(self, played: Sequence[Mark], in_file: Collection[object]) -> Destination | None:
        """Nearly all of the shorter one's matches must be the same."""
        votes: Counter[Destination] = Counter()
        for mark in played:
            olds = (twin for sign in self._signs(mark) for twin in self._index.get((ANY_DAY, sign), ()))
            votes.update({twin.event: 1 for twin in olds if self.dated(twin.mark) not in in_file})
        for event, count in votes.most_common(1):
            if count > NO_CHANCE and 4 * count > 3 * min(len(played), len(_played(event.marks))):
                return event
        return None

    def _within(self, event: Destination, marks: Sequence[Mark]) -> Twins:
        """A player has one match in a round."""
        olds = {(old.slot, self.who(name)): old for old in reversed(event.marks) for name in old.players}
        return {
            at: Twin(old, event)
            for at, mark in enumerate(marks)
            for name in reversed(mark.players)  # so that the first player's match is the one that stays
            if (old := olds.get((mark.slot, self.who(name))))
        }


def _played(marks: Iterable[Mark]) -> list[Mark]:
    """The matches that are no byes."""
    return [mark for mark in marks if len(mark.players) > 1]
