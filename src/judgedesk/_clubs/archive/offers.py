"""What a second import offers to change in games that the club has. Nothing changes unless it is ticked."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from judgedesk._clubs.archive.choices import key_of
from judgedesk._clubs.archive.differences import Change, Copies, Copy, changes, is_unrated
from judgedesk._clubs.archive.found import Found, Gathering, count_games
from judgedesk._clubs.archive.known import Known, Twin
from judgedesk._clubs.archive.marks import Destination, mark_of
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
    title: str
    was: datetime.date | None
    date: datetime.date
    games: int
    is_whole: bool
    """The event gets the date. Or else these games leave it for the evening of that day."""
    is_taken: bool


class Offers:
    def __init__(self, known: Known, ticked: Collection[str]) -> None:
        self._known, self._ticked = known, ticked
        self.differences: list[tuple[Place, Difference]] = []
        self.redatings: list[tuple[Place, Redating]] = []
        self._copies: dict[Destination, Copies] = {}
        self._answered: set[int] = set()
        """The old marks of the games that these files have too."""
        self._taken: dict[int, tuple[Twin, Copy, Found | None]] = {}
        """By the old mark: the file's version, or None for a game that moves."""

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
            is_whole = len(games) == sum(mark.kind != "ruling" for mark in event.marks)
            is_whole &= event is into and evening in (None, event)
            can_move = event.is_imported and event.is_evening and gathering.is_evening
            if event is into and can_move and not is_whole:
                into = None
            if is_odd or not gathering.date or not (is_whole or can_move) or event.whole:
                continue
            key = key_of(DATES, event.slug, event.date, games[0][0].place, gathering.date)
            is_taken = key in self._ticked or DATES in self._ticked
            count = count_games(found for found, _ in games)
            offer = Redating(key, event, event.title, event.date, gathering.date, count, is_whole, is_taken)
            self.redatings.append((games[0][0].place, offer))
            if is_taken and not is_whole:
                moved += (found for found, twin in games if self._take(twin, None))
        for found, twin in known:
            is_unsure = twin.mark.kind == "match" and twin.mark.winner is None
            if id(twin.mark) not in self._taken and (
                is_unsure or self._known.differs(self._known.mark(found), twin.mark)
            ):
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
            if is_new_date and twin.mark.kind != "ruling":
                games[twin.event].append((found, twin))
        return games

    def _copy(self, twin: Twin) -> Copy | None:
        mark, event = twin
        if (at := event.unsaved(mark)) is not None:
            return Copy((0, 0), event.new[at], mark)
        if event.view and event not in self._copies:
            self._copies[event] = Copies(event.view(), event.marks, self._known.who)
        return self._copies[event].of(mark) if event.view else None

    def _take(self, twin: Twin, found: Found | None) -> bool:
        if id(twin.mark) in self._taken or not (copy := self._copy(twin)):
            return False
        self._taken[id(twin.mark)] = twin, copy, found
        return True

    def offer_version(self, found: Found, twin: Twin) -> None:
        copy, event, mark = self._copy(twin), twin.event, mark_of(found)
        if copy is None or not self._known.differs(mark, copy.mark):
            return
        if listed := changes(copy.found.fact, found.fact, self._known.who):
            key = key_of("version", found.place, mark, copy.mark)
            is_corrected = not event.is_imported or self._known.differs(copy.mark, twin.mark)
            # Ticking all of a kind must not undo a judge's own correction.
            is_ticked = key in self._ticked or (listed[0].kind in self._ticked and not is_corrected)
            is_taken = is_ticked and not event.whole and self._take(twin, found)
            self.differences.append((found.place, Difference(key, event, listed, is_corrected, is_taken)))

    def apply(self) -> Iterator[Destination]:
        """Once every game is sorted, since sorting goes by the old marks. Yields the changed events."""
        for (mark, event), copy, found in self._taken.values():
            at, unsaved = event.index_of(mark), event.unsaved(mark)
            assert at is not None
            event.marks[at : at + 1] = [mark_of(found)._replace(date=mark.date)] if found else []
            if found and is_unrated(found.fact):
                event.unrated.append(copy.at)
            elif unsaved is None:
                event.replaced[copy.at] = found
            else:
                event.new[unsaved : unsaved + 1] = [found._replace(date=mark.date)] if found else []
            yield event
        for _, offer in self.redatings:
            if offer.is_taken and offer.is_whole:
                event = offer.event
                event.title = name_redated(event.title, event.date, offer.date)
                event.date, event.is_redated = offer.date, True
                event.marks[:] = (mark._replace(date=offer.date) for mark in event.marks)
                yield event
