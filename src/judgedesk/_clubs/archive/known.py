"""Telling the games that a club has already from new ones."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby, islice
from operator import eq
from typing import NamedTuple

from judgedesk._clubs import nicknames
from judgedesk._clubs.archive.found import Found, Gathering
from judgedesk._clubs.archive.marks import Destination, Mark, mark_of
from judgedesk._games.mafia.record import DEAL, SEATS
from judgedesk._games.mafia.sheet.guests import is_guest
from judgedesk._sheets import names

_ANY_DAY = "any"
_A_GUEST = object()
_SWAPPED = 2
"""A table keeps its count of each role, so one mended role changes two players'."""
_COMPARED = 100
"""No day has more games. Without a limit, a file that claims so would take quadratic time."""
_LOOSE = 4
"""With this many other names in one deal of the roles, a game is still worth a question."""
_NO_CHANCE = 3
"""So many games or matches of one event do not recur together by chance."""


class Twin(NamedTuple):
    """The club's copy of a game."""

    mark: Mark
    event: Destination


class Sorted(NamedTuple):
    into: Destination | None
    """The event that these games belong with."""
    new: list[Found]
    known: list[tuple[Found, Twin]]
    doubted: list[tuple[Found, Twin]]
    """Games that may be copies, each with the game that it is like. They are new, unless the club says so."""


@lru_cache(maxsize=4096)
def _are_alike(first: str, second: str) -> bool:
    """0.1.0 took a guest's “.” or “?” for a nickname."""
    is_nameless = all(is_guest(name) or not any(map(str.isalnum, name)) for name in (first, second))
    return is_nameless or bool(nicknames.alike((first, second)))


def _is_seated(mark: Mark) -> bool:
    """Rows that are sorted by role do not show the deal, and so say much less about which game this is."""
    return len(list(groupby(mark.slot))) > len(DEAL)


def _differ_in_year(first: datetime.date | None, second: datetime.date | None) -> bool:
    return bool(first and second and (first.month, first.day) == (second.month, second.day))


class Known:
    """Each game is looked up by a hash, so that sorting takes time in proportion to the games."""

    def __init__(self, players: Mapping[str, int], same: Iterable[tuple[str, str]] = ()) -> None:
        """`players` gives the club's player for the key of each spelling. Each `same` pair is one person."""
        self._players = players
        self._merged: dict[object, object] = {}
        self._who: dict[str, object] = {}
        for first, second in same:
            if (gone := self._person(first)) != (kept := self._person(second)):
                self._merged[gone] = kept
        self._marks: dict[int, tuple[Found, Mark]] = {}
        self._index: dict[object, list[Twin]] = defaultdict(list)
        self._games_on: dict[datetime.date | None, list[Twin]] = defaultdict(list)

    def _person(self, name: str) -> object:
        if is_guest(name):  # their numbers differ from one reading to the next
            return _A_GUEST
        person: object = self._players.get(key := names.key(name), key)
        while person in self._merged:
            person = self._merged[person]
        return person

    def who(self, name: str) -> object:
        if name not in self._who:
            self._who[name] = self._person(name)
        return self._who[name]

    def mark(self, found: Found) -> Mark:
        """Made once for each game, which is kept beside it so that its id stays its own."""
        if id(found) not in self._marks:
            self._marks[id(found)] = found, mark_of(found)
        return self._marks[id(found)][1]

    def _cast(self, mark: Mark) -> frozenset[object]:
        """Who had which role, in whatever order the rows stand."""
        return frozenset(zip(map(self.who, mark.players), mark.slot, strict=True))

    def _signs(self, mark: Mark) -> list[object]:
        players = tuple(map(self.who, mark.players))
        if mark.kind == "game":  # a corrected name leaves one half of the table as it was
            return [(mark.slot, 0, players[: SEATS // 2]), (mark.slot, 1, players[SEATS // 2 :])]
        return [(mark.slot, frozenset(players), mark.rest)] if len(players) > 1 else []

    def dated(self, mark: Mark) -> object:
        """Equal for one game on one day."""
        return mark.date, hash(self._cast(mark)) if mark.kind == "game" else tuple(self._signs(mark))

    def add(self, event: Destination, marks: Iterable[Mark]) -> None:
        for mark in marks:
            event.marks.append(mark)
            twin, days = Twin(mark, event), {mark.date, event.date or mark.date}  # it may have been redated
            if mark.kind == "game":
                for day in days:
                    self._games_on[day].append(twin)
                self._index[hash(self._cast(mark))].append(twin)
                if _is_seated(mark):
                    self._index[mark.slot].append(twin)
            for sign in self._signs(mark):
                for day_or_any in (*days, _ANY_DAY):
                    self._index[day_or_any, sign].append(twin)

    def _keys(self, mark: Mark) -> Iterator[object]:
        """A game with no date may be one of any day."""
        days = (mark.date, None) if mark.date else (None, _ANY_DAY)
        return ((day, sign) for day in days for sign in self._signs(mark) if (day, sign) in self._index)

    def _others(self, mark: Mark, old: Mark) -> int:
        return len(set(map(self.who, mark.players)) - set(map(self.who, old.players)))

    def _renamed(self, mark: Mark, old: Mark) -> list[tuple[str, str]]:
        """Seat by seat."""
        seats = zip(mark.players, old.players, strict=True)
        return [(name, was) for name, was in seats if self.who(name) != self.who(was)]

    def sort(
        self,
        gathering: Gathering,
        in_file: Collection[object] = (),
        is_copy: Callable[[Found], bool] = lambda _found: False,
    ) -> Sorted:
        """`in_file` has the `dated` sign of each game of its file. `is_copy` settles the doubted ones."""
        marks = list(map(self.mark, gathering.found))
        twins = self._games(marks)
        twins |= self._reordered(marks, twins)
        respelled, loose = self._respelled(marks, twins, in_file)
        twins |= respelled
        redated, elsewhen = self._redated(marks, twins, in_file)
        twins |= redated
        mended, doubted = self._mended(marks, twins)
        twins |= mended
        doubted = {at: twin for at, twin in (elsewhen | loose | doubted).items() if at not in twins}
        twins |= {at: twin for at, twin in doubted.items() if is_copy(gathering.found[at])}
        into = self._event_of(gathering, marks, twins) or self._redated_tournament(marks, in_file)
        if into:
            twins |= self._within(into, marks)
        return Sorted(
            into,
            [each for at, each in enumerate(gathering.found) if at not in twins],
            [(gathering.found[at], twins[at]) for at in sorted(twins)],
            [(gathering.found[at], doubted[at]) for at in sorted(doubted)],
        )

    def differs(self, mark: Mark, old: Mark) -> bool:
        is_recast = self._cast(mark) != self._cast(old) if mark.kind == "game" else self._others(mark, old)
        winners = {self.who(each.winner) for each in (mark, old) if each.winner is not None}
        return old.rest != mark.rest or bool(is_recast) or len(winners) > 1

    def _games(self, marks: Sequence[Mark]) -> dict[int, Twin]:
        """The same roles on the same day, and at most one other name. Each old game answers for one new."""
        twins = {}
        taken: set[int] = set()
        first_free: Counter[object] = Counter()
        for at, mark in enumerate(marks):
            for key in self._keys(mark) if mark.kind == "game" else ():
                olds = self._index[key]
                while first_free[key] < len(olds) and id(olds[first_free[key]].mark) in taken:
                    first_free[key] += 1
                for twin in map(olds.__getitem__, range(first_free[key], len(olds))):
                    if id(twin.mark) not in taken and len(self._renamed(mark, twin.mark)) <= 1:
                        twins[at] = twin
                        taken.add(id(twin.mark))
                        break
                if at in twins:
                    break
        return twins

    def _same_cast(self, mark: Mark, taken: set[int]) -> Iterator[Twin]:
        cast = self._cast(mark)
        olds = islice(reversed(self._index.get(hash(cast), ())), _COMPARED)
        return (each for each in olds if id(each.mark) not in taken and self._cast(each.mark) == cast)

    def _reordered(self, marks: Sequence[Mark], twins: Mapping[int, Twin]) -> dict[int, Twin]:
        """Everyone has the same role on the same day: the rows were sorted."""
        found, taken = {}, _taken(twins)
        for at, mark in _left(marks, twins):
            if mark.date:
                same = [each for each in self._same_cast(mark, taken) if mark.date in _days(each)][::-1]
                if twin := next(chain((each for each in same if each.mark.rest == mark.rest), same), None):
                    found[at] = twin
                    taken.add(id(twin.mark))
        return found

    def _respelled(
        self, marks: Sequence[Mark], twins: Mapping[int, Twin], in_file: Collection[object]
    ) -> tuple[dict[int, Twin], dict[int, Twin]]:
        """Copies with the same deal, whose names are alike in every seat but one; and looser likenesses.

        Ten people do not draw the same seats and the same roles twice, so a copy may have another date,
        unless the file itself has the game on both days.
        """
        found: dict[int, Twin] = {}
        loose: dict[int, Twin] = {}
        taken = _taken(twins)
        for at, mark in _left(marks, twins):
            people = list(map(self.who, mark.players))
            olds = self._index.get(mark.slot) if _is_seated(mark) else self._games_on.get(mark.date)
            for twin in islice(reversed(olds or ()), _COMPARED):
                if twin.mark.slot != mark.slot or id(twin.mark) in taken:
                    continue
                is_that_day = mark.date is not None and mark.date in _days(twin)
                agreeing = sum(map(eq, people, map(self.who, twin.mark.players)))
                if agreeing < SEATS // 2 and not is_that_day and twin.mark.rest != mark.rest:
                    continue
                strangers = sum(not _are_alike(*pair) for pair in self._renamed(mark, twin.mark))
                if strangers <= 1 and (is_that_day or self.dated(twin.mark) not in in_file):
                    found[at] = twin
                    taken.add(id(twin.mark))
                    break
                if strangers <= _LOOSE and _is_seated(mark):
                    loose.setdefault(at, twin)
        votes = Counter(twin.event for twin in found.values())
        for at, twin in list(found.items()):
            is_alone = votes[twin.event] == 1 and marks[at].date not in _days(twin)
            if is_alone and not self._is_unmistakable(marks[at], marks, twin):
                loose[at] = found.pop(at)
        return found, loose

    def _is_unmistakable(self, mark: Mark, beside: Sequence[Mark], twin: Twin) -> bool:
        """Where a sheet lists its regulars in one order, a deal does come round again: 1 in 2,520."""
        is_own_order = all(
            sum(each.players == own.players for each in others) == 1
            for own, others in ((mark, beside), (twin.mark, twin.event.marks))
        )
        return is_own_order and mark.rest == twin.mark.rest

    def _redated(
        self, marks: Sequence[Mark], twins: Mapping[int, Twin], in_file: Collection[object]
    ) -> tuple[dict[int, Twin], dict[int, Twin]]:
        """Copies on another day whose rows were sorted, and games that may be such.

        The same ten may get the same roles again, so it takes several games, or a slip in the year alone.
        """
        like: dict[int, Twin] = {}
        taken = _taken(twins)
        for at, mark in _left(marks, twins):
            for twin in self._same_cast(mark, taken):
                if twin.mark.rest == mark.rest and self.dated(twin.mark) not in in_file:
                    like[at] = twin
                    taken.add(id(twin.mark))
                    break
        votes = Counter(twin.event for twin in like.values())
        sure = {
            at: twin
            for at, twin in like.items()
            if votes[twin.event] >= _NO_CHANCE or _differ_in_year(marks[at].date, twin.mark.date)
        }
        return sure, like

    def _mended(
        self, marks: Sequence[Mark], twins: Mapping[int, Twin]
    ) -> tuple[dict[int, Twin], dict[int, Twin]]:
        """Copies with a mended role, and games that may be copies.

        The same ten play game after game, and one deal in 84 is within a swap of another. So a game is
        taken for a copy only if its file repeats that event's other games, and lacks this one.
        """
        mended: dict[int, Twin] = {}
        doubted: dict[int, Twin] = {}
        taken = _taken(twins)
        repeated = dict.fromkeys(twin.event for twin in twins.values())
        lacking = [
            Twin(old, event)
            for event in repeated
            for old in event.marks
            if old.kind == "game" and id(old) not in taken
        ][:_COMPARED]
        for at, mark in _left(marks, twins):
            for twin in self._at_one_table(mark, lacking, taken):
                if len(self._cast(mark) - self._cast(twin.mark)) <= _SWAPPED + self._others(mark, twin.mark):
                    mended[at] = twin
                    taken.add(id(twin.mark))
                    break
        for at, mark in _left(marks, {**twins, **mended}):
            that_day = self._games_on.get(mark.date, [])[:_COMPARED] if mark.date else []
            like = chain(
                self._at_one_table(mark, lacking, taken),
                (each for each in self._same_cast(mark, taken) if None in (mark.date, each.mark.date)),
                (
                    each
                    for each in self._at_one_table(mark, that_day, taken)
                    if len(self._cast(mark) - self._cast(each.mark)) <= _SWAPPED
                ),
            )
            if first := next(like, None):
                doubted[at] = first
                taken.add(id(first.mark))
        return mended, doubted

    def _at_one_table(self, mark: Mark, olds: Iterable[Twin], taken: set[int]) -> Iterator[Twin]:
        """Those that are still free, with at most one other name, and on no other day."""
        for twin in olds:
            is_that_day = mark.date in _days(twin) or None in (mark.date, twin.mark.date)
            if is_that_day and id(twin.mark) not in taken and self._others(mark, twin.mark) <= 1:
                yield twin

    def _event_of(
        self, gathering: Gathering, marks: Sequence[Mark], twins: Mapping[int, Twin]
    ) -> Destination | None:
        """A pair can meet twice with one score, so a Swiss event is known only by most of its matches."""
        votes = Counter(twin.event for twin in twins.values())
        played = _played(marks)
        for mark in played:
            votes.update({twin.event: 1 for key in self._keys(mark) for twin in self._index[key]})
        for event, count in votes.most_common():
            if played:
                return event if 2 * count > min(len(played), len(_played(event.marks))) else None
            is_all_known = len(twins) == sum(mark.kind == "game" for mark in marks)
            is_all_of_it = count == sum(mark.kind == "game" for mark in event.marks)
            is_that_day = any(gathering.date in _days(twin) for twin in twins.values() if twin.event is event)
            if is_that_day or is_all_known or is_all_of_it or not (event.is_evening or gathering.is_evening):
                return event
        return None

    def _redated_tournament(self, marks: Sequence[Mark], in_file: Collection[object]) -> Destination | None:
        """On another day, nearly all of the shorter one's matches must be the same."""
        played = _played(marks)
        votes: Counter[Destination] = Counter()
        for mark in played:
            olds = (twin for sign in self._signs(mark) for twin in self._index.get((_ANY_DAY, sign), ()))
            votes.update({twin.event: 1 for twin in olds if self.dated(twin.mark) not in in_file})
        for event, count in votes.most_common(1):
            if count > _NO_CHANCE and 4 * count > 3 * min(len(played), len(_played(event.marks))):
                return event
        return None

    def _within(self, event: Destination, marks: Sequence[Mark]) -> dict[int, Twin]:
        """A player has one match in a round; a ruling is known by its player and its penalties."""
        olds = defaultdict(list)
        for old in event.marks:
            for name in old.players if old.kind != "game" else ():
                olds[old.slot, self.who(name), old.kind == "ruling" and old.rest].append(old)
        twins = {}
        for at, mark in enumerate(marks):
            for name in mark.players if mark.kind != "game" else ():
                if same := olds[mark.slot, self.who(name), mark.kind == "ruling" and mark.rest]:
                    twins[at] = Twin(same.pop() if mark.kind == "ruling" else same[0], event)
                    break
        return twins


def _days(twin: Twin) -> tuple[datetime.date | None, ...]:
    """As it was imported, and as its event is dated now."""
    return twin.mark.date, twin.event.date or twin.mark.date


def _taken(twins: Mapping[int, Twin]) -> set[int]:
    return {id(twin.mark) for twin in twins.values()}


def _left(marks: Sequence[Mark], twins: Mapping[int, Twin]) -> list[tuple[int, Mark]]:
    """The games that have no twin yet."""
    return [(at, mark) for at, mark in enumerate(marks) if mark.kind == "game" and at not in twins]


def _played(marks: Iterable[Mark]) -> list[Mark]:
    """The matches that are no byes."""
    return [mark for mark in marks if mark.kind == "match" and len(mark.players) > 1]
