"""Telling the mafia games that a club has already from new ones."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby, islice
from operator import eq

from judgedesk._clubs import nicknames
from judgedesk._clubs.archive.destination import Destination, Twin
from judgedesk._clubs.archive.found import Found, Gathering, count_games
from judgedesk._clubs.archive.known import NO_CHANCE, Known, Sorted, Twins
from judgedesk._clubs.archive.marks import Mark
from judgedesk._games.mafia.record import DEAL, SEATS
from judgedesk._games.mafia.sheet.guests import is_guest

_A_GUEST = object()
_SWAPPED = 2
"""A table keeps its count of each role, so one mended role changes two players'."""
_COMPARED = 100
"""No day has more games. Without a limit, a file that claims so would take quadratic time."""
_LOOSE = 4
"""With this many other names in one deal of the roles, a game is still worth a question."""
_CORRECTED = 4
"""Of a game's ten names and ten roles, so many may have been corrected on the desk."""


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


class KnownGames(Known):
    def _person(self, name: str) -> object:
        """Guests are all alike, since their numbers differ from one reading to the next."""
        return _A_GUEST if is_guest(name) else super()._person(name)

    def _cast(self, mark: Mark) -> frozenset[object]:
        """Who had which role, in whatever order the rows stand."""
        return frozenset(zip(map(self.who, mark.players), mark.slot, strict=True))

    def _signs(self, mark: Mark) -> list[object]:
        """A corrected name leaves one half of the table as it was."""
        players, half = tuple(map(self.who, mark.players)), SEATS // 2
        return [(mark.slot, 0, players[:half]), (mark.slot, 1, players[half:])]

    def dated(self, mark: Mark) -> object:
        return mark.date, hash(self._cast(mark)) if mark.is_game else None

    def add(self, twin: Twin) -> None:
        """A game is also looked up by its day, by who had which role, and by its deal."""
        if (mark := twin.mark).is_game:
            super().add(twin)
            for key in (*set(twin.days()), hash(self._cast(mark))):
                self._index[key].append(twin)
            if _is_seated(mark):
                self._index[mark.slot].append(twin)

    def differs(self, mark: Mark, old: Mark) -> bool:
        is_recast = self._cast(mark) != self._cast(old) if mark.is_game else self._others(mark, old) > 0
        return is_recast or old.rest != mark.rest or mark.left not in ((), old.left)

    def likeness(self, old: Mark, now: Mark) -> int:
        before, after = ((*map(self.who, mark.players), *mark.slot) for mark in (old, now))
        same = sum(map(eq, before, after))
        return same if same >= 2 * SEATS - _CORRECTED else 0

    def _renamed(self, mark: Mark, old: Mark) -> list[tuple[str, str]]:
        """Seat by seat."""
        seats = zip(mark.players, old.players, strict=True)
        return [(name, was) for name, was in seats if self.who(name) != self.who(was)]

    def sort(
        self, gathering: Gathering, in_file: Collection[object], is_copy: Callable[[Found], bool]
    ) -> Sorted:
        marks = [each.mark for each in gathering.found]
        twins = self._same_deal(marks)
        twins |= self._reordered(marks, twins)
        respelled, loose = self._respelled(marks, twins, in_file)
        twins |= respelled
        redated, elsewhen = self._redated(marks, twins, in_file)
        twins |= redated
        mended, doubted = self._mended(marks, twins)
        twins |= mended
        doubted = {at: twin for at, twin in (elsewhen | loose | doubted).items() if at not in twins}
        twins |= {at: twin for at, twin in doubted.items() if is_copy(gathering.found[at])}
        into = _event_of(gathering, twins)
        return Sorted(into, twins | (self._rulings_in(into, marks) if into else {}), doubted)

    def _same_deal(self, marks: Sequence[Mark]) -> Twins:
        """The same roles on the same day, and at most one other name. Each old game answers for one new."""
        twins = {}
        taken: set[int] = set()
        first_free: Counter[object] = Counter()
        for at, mark in enumerate(marks):
            for key in self._keys(mark) if mark.is_game else ():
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

    def _reordered(self, marks: Sequence[Mark], twins: Twins) -> Twins:
        """Everyone has the same role on the same day: the rows were sorted."""
        found, taken = {}, _taken(twins)
        for at, mark in _left(marks, twins):
            if mark.date:
                same = [each for each in self._same_cast(mark, taken) if mark.date in each.days()][::-1]
                if twin := next(chain((each for each in same if each.mark.rest == mark.rest), same), None):
                    found[at] = twin
                    taken.add(id(twin.mark))
        return found

    def _respelled(
        self, marks: Sequence[Mark], twins: Twins, in_file: Collection[object]
    ) -> tuple[Twins, Twins]:
        """Copies with the same deal, whose names are alike in every seat but one; and looser likenesses.

        Ten people do not draw the same seats and the same roles twice, so a copy may have another date,
        unless the file itself has the game on both days.
        """
        found: Twins = {}
        loose: Twins = {}
        taken = _taken(twins)
        for at, mark in _left(marks, twins):
            people = list(map(self.who, mark.players))
            olds = self._index.get(mark.slot if _is_seated(mark) else mark.date)
            for twin in islice(reversed(olds or ()), _COMPARED):
                if twin.mark.slot != mark.slot or id(twin.mark) in taken:
                    continue
                is_that_day = mark.date is not None and mark.date in twin.days()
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
            is_alone = votes[twin.event] == 1 and marks[at].date not in twin.days()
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
        self, marks: Sequence[Mark], twins: Twins, in_file: Collection[object]
    ) -> tuple[Twins, Twins]:
        """Copies on another day whose rows were sorted, and games that may be such.

        The same ten may get the same roles again, so it takes several games, or a slip in the year alone.
        """
        like: Twins = {}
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
            if votes[twin.event] >= NO_CHANCE or _differ_in_year(marks[at].date, twin.mark.date)
        }
        return sure, like

    def _mended(self, marks: Sequence[Mark], twins: Twins) -> tuple[Twins, Twins]:
        """Copies with a mended role, and games that may be copies.

        The same ten play game after game, and one deal in 84 is within a swap of another. So a game is
        taken for a copy only if its file repeats that event's other games, and lacks this one.
        """
        mended: Twins = {}
        doubted: Twins = {}
        taken = _taken(twins)
        repeated = dict.fromkeys(twin.event for twin in twins.values())
        lacking = [
            Twin(old, event)
            for event in repeated
            for old in event.marks
            if old.is_game and id(old) not in taken
        ][:_COMPARED]
        for at, mark in _left(marks, twins):
            for twin in self._at_one_table(mark, lacking, taken):
                if len(self._cast(mark) - self._cast(twin.mark)) <= _SWAPPED + self._others(mark, twin.mark):
                    mended[at] = twin
                    taken.add(id(twin.mark))
                    break
        for at, mark in _left(marks, {**twins, **mended}):
            that_day = self._index.get(mark.date, [])[:_COMPARED] if mark.date else []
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
            is_that_day = mark.date in twin.days() or None in (mark.date, twin.mark.date)
            if is_that_day and id(twin.mark) not in taken and self._others(mark, twin.mark) <= 1:
                yield twin

    def _rulings_in(self, event: Destination, marks: Sequence[Mark]) -> Twins:
        """A ruling is known by its stage, its player and its penalties."""
        olds = defaultdict(list)
        for old in event.marks:
            if not old.is_game:
                olds[old.slot, self.who(old.players[0]), old.rest].append(old)
        return {
            at: Twin(same.pop(), event)
            for at, mark in enumerate(marks)
            if not mark.is_game and (same := olds[mark.slot, self.who(mark.players[0]), mark.rest])
        }


def _event_of(gathering: Gathering, twins: Twins) -> Destination | None:
    """The event that has most of these games, unless it is another day's evening that only shares some."""
    is_all_known = len(twins) == count_games(gathering.found)
    for event, count in Counter(twin.event for twin in twins.values()).most_common():
        is_all_of_it = count == sum(mark.is_game for mark in event.marks)
        is_that_day = any(gathering.date in twin.days() for twin in twins.values() if twin.event is event)
        if (
            is_that_day
            or is_all_known
            or is_all_of_it
            or not (event.kind.is_routine or gathering.kind.is_routine)
        ):
            return event
    return None


def _taken(twins: Twins) -> set[int]:
    return {id(twin.mark) for twin in twins.values()}


def _left(marks: Sequence[Mark], twins: Twins) -> list[tuple[int, Mark]]:
    """The games that have no twin yet."""
    return [(at, mark) for at, mark in enumerate(marks) if mark.is_game and at not in twins]
