"""What a second import offers to change in games that the club has. Nothing changes unless it is ticked."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from judgedesk._clubs.archive.choices import key_of
from judgedesk._clubs.archive.destination import Destination, Twin
from judgedesk._clubs.archive.found import CHANGES, Change, Found, Gathering, count_games
from judgedesk._clubs.archive.known import Known
from judgedesk._clubs.archive.marks import Mark
from judgedesk._core.problems import Place
from judgedesk._events.running import name_redated

DATES = "dates"
"""Ticks every offer of a date."""


class Difference(NamedTuple):
    key: str
    event: Destination
    changes: list[Change]
    is_corrected: bool
    """The club's copy was entered or corrected on the desk, so the file may be the one that is wrong."""
    is_taken: bool

    @property
    def kind(self) -> str:
        return self.changes[0].kind


class Redating(NamedTuple):
    key: str
    event: Destination
    was: datetime.date | None
    date: datetime.date
    games: int
    is_whole: bool
    """The event gets the date. Or else these games leave it for the evening of that day."""
    is_taken: bool


class _Copies:
    """Finds the table of an event that each of its marks was made from, as that table stands today."""

    def __init__(self, event: Destination, known: Known) -> None:
        def sign(mark: Mark) -> object:
            return mark.slot, tuple(map(known.who, mark.players)), mark.rest

        same = defaultdict(list)
        for found in event.load():
            if found.is_game:
                same[sign(found.mark)].append(found)
        # Untouched tables are settled first, so that none is taken for a corrected game that was voided.
        self._found = {id(mark): tables.pop(0) for mark in event.marks if (tables := same[sign(mark)])}
        self._free = [found for tables in same.values() for found in tables]
        self._likeness = known.likeness

    def of(self, old: Mark) -> Found | None:
        """None if its game was voided or removed."""
        if id(old) not in self._found and old.is_game:
            best = max(self._free, key=lambda found: self._likeness(old, found.mark), default=None)
            if best and self._likeness(old, best.mark):
                self._free.remove(best)
                self._found[id(old)] = best
        return self._found.get(id(old))


class Offers:
    def __init__(self, known: Known, ticked: Collection[str]) -> None:
        self._known, self._ticked = known, ticked
        self.differences: list[tuple[Place, Difference]] = []
        self.redatings: list[tuple[Place, Redating]] = []
        self._copies: dict[Destination, _Copies] = {}
        self._answered: set[int] = set()
        """The old marks of the games that these files have too."""
        self._taken: dict[int, tuple[Twin, Found, Found | None]] = {}
        """By the old mark: the club's copy, and the file's version, or None for a game that moves."""

    def compare(
        self,
        gathering: Gathering,
        known: Sequence[tuple[Found, Twin]],
        into: Destination | None,
        evening: Destination | None,
        *,
        is_odd: bool,
    ) -> tuple[list[Found], Destination | None]:
        """The games that move to this gathering's day, and the event that its new games belong with.

        `evening` is the club's on that day. A date that `is_odd` is not offered.
        """
        moved: list[Found] = []
        self._answered.update(id(twin.mark) for _, twin in known)
        for event, games in self._on_another_day(gathering, known).items():
            is_whole = len(games) == sum(mark.is_game for mark in event.marks)
            is_whole &= event is into and evening in (None, event)
            can_move = event.is_imported and event.kind.is_routine and gathering.kind.is_routine
            if event is into and can_move and not is_whole:
                into = None
            if is_odd or not gathering.date or not (is_whole or can_move) or event.export:
                continue
            key = key_of(DATES, event.slug, event.date, games[0][0].place, gathering.date)
            is_taken = key in self._ticked or DATES in self._ticked
            count = count_games(found for found, _ in games)
            offer = Redating(key, event, event.date, gathering.date, count, is_whole, is_taken)
            self.redatings.append((games[0][0].place, offer))
            if is_taken and not is_whole:
                moved += (found for found, twin in games if self._take(twin, None))
        for found, twin in known:
            may_differ = self._known.is_partial(twin.mark) or self._known.differs(found.mark, twin.mark)
            if may_differ and id(twin.mark) not in self._taken:
                self.offer_version(found, twin)
        return moved, into

    def is_unanswered(self, twin: Twin) -> bool:
        """Whether it is a saved game that no sound game of these files stands for."""
        return id(twin.mark) not in self._answered and twin.event.unsaved(twin.mark) is None

    def _on_another_day(
        self, gathering: Gathering, known: Sequence[tuple[Found, Twin]]
    ) -> dict[Destination, list[tuple[Found, Twin]]]:
        """A date that the file had at the last import too was mended on the desk, and stays so."""
        games = defaultdict(list)
        for found, twin in known:
            is_new_date = gathering.date not in (None, twin.event.date) and found.date != twin.mark.date
            if is_new_date and twin.mark.is_game:
                games[twin.event].append((found, twin))
        return games

    def _copy(self, twin: Twin) -> Found | None:
        mark, event = twin
        if (at := event.unsaved(mark)) is not None:
            return event.new[at]
        if event not in self._copies:
            self._copies[event] = _Copies(event, self._known)
        return self._copies[event].of(mark)

    def _take(self, twin: Twin, found: Found | None) -> bool:
        if id(twin.mark) in self._taken or not (copy := self._copy(twin)):
            return False
        self._taken[id(twin.mark)] = twin, copy, found
        return True

    def offer_version(self, found: Found, twin: Twin) -> None:
        copy, event, mark = self._copy(twin), twin.event, found.mark
        if copy is None or not self._known.differs(mark, copy.mark):
            return
        changes = copy.changes_to(found, self._known.who)
        if listed := sorted(changes, key=lambda change: list(CHANGES).index(change.kind)):
            key = key_of("version", found.place, mark, copy.mark)
            is_corrected = not event.is_imported or self._known.differs(copy.mark, twin.mark)
            # Ticking all of a kind must not undo a judge's own correction.
            is_ticked = key in self._ticked or (listed[0].kind in self._ticked and not is_corrected)
            is_taken = is_ticked and not event.export and self._take(twin, found)
            self.differences.append((found.place, Difference(key, event, listed, is_corrected, is_taken)))

    def apply(self) -> Iterator[Destination]:
        """Once every game is sorted, since sorting goes by the old marks. Yields the changed events."""
        for (mark, event), copy, found in self._taken.values():
            at, unsaved = event.index_of(mark), event.unsaved(mark)
            assert at is not None
            event.marks[at : at + 1] = [found.mark._replace(date=mark.date)] if found else []
            if unsaved is not None:
                event.new[unsaved : unsaved + 1] = [replace(found, date=mark.date)] if found else []
            elif copy.table and found and found.is_unrated():
                event.unrated.append(copy.table)
            elif copy.table:
                event.replaced[copy.table] = found
            yield event
        for _, offer in self.redatings:
            if offer.is_taken and offer.is_whole:
                event = offer.event
                event.title = name_redated(event.title, event.date, offer.date)
                event.date, event.is_redated = offer.date, True
                event.marks[:] = (mark._replace(date=offer.date) for mark in event.marks)
                yield event
