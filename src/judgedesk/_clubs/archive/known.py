"""Telling the games that a club has already from new ones."""

import datetime
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from judgedesk._clubs.archive.found import Fact, Found, Gathering
from judgedesk._core.points import show
from judgedesk._core.problems import NOWHERE
from judgedesk._events.file import EventFile
from judgedesk._events.view import View
from judgedesk._games.mafia.record import SEATS, Game, Record, Ruling, Slip
from judgedesk._sheets import names

_ANY_DAY = "any"
_SWAPPED = 2
"""A table keeps its count of each role, so one mended role changes two players'."""
_COMPARED = 100
"""No day has more games. Without a limit, a file that claims so would take quadratic time."""


class Mark(NamedTuple):
    """What a game is known by. The club stores these."""

    kind: Literal["game", "ruling", "match"]
    date: datetime.date | None
    slot: str
    """A game's roles, or a match's round."""
    players: tuple[str, ...]
    rest: str
    """A digest of what may be corrected later."""


def _charged(slip: Slip | Ruling) -> object:
    return show(slip.discipline), sorted((each.clause, each.amount == 0) for each in slip.penalties)


def mark_of(found: Found) -> Mark:
    fact, players = found.fact, found.players()
    kind: Any
    rest: object
    if isinstance(fact, Game):
        kind, slot = "game", "".join(slip.role[0] for slip in fact.slips)
        seats = [(show(slip.extra), show(slip.minus), _charged(slip)) for slip in fact.slips]
        rest = fact.result, fact.first_killed, fact.hits() or 0, seats
    elif isinstance(fact, Ruling):
        kind, slot, rest = "ruling", fact.stage, _charged(fact)
    else:
        kind, slot = "match", str(fact.round)
        sides = zip(players, (fact.score_a, fact.score_b), strict=False)
        rest = sorted(str((score, name == fact.winner(), name in fact.offenders())) for name, score in sides)
    return Mark(kind, found.date, slot, players, hashlib.sha256(repr(rest).encode()).hexdigest()[:12])


def found_in(view: View[Any]) -> list[Found]:
    record = view.event.record(view.rules)[0]
    facts: Iterable[Fact] = (*record.games, *record.rulings) if isinstance(record, Record) else record
    return [Found(fact, NOWHERE, view.event.info.date) for fact in facts]


@dataclass(eq=False)
class Destination:
    """An event that the club has, or one that is to be made."""

    title: str
    date: datetime.date | None
    is_evening: bool
    slug: str = ""
    """Empty until it is made."""
    revision: str = ""
    marks: list[Mark] = field(default_factory=list)
    new: list[Found] = field(default_factory=list)
    whole: EventFile | None = None
    """An event file comes in as it is."""


_Old = tuple[Mark, Destination]


class Sorted(NamedTuple):
    into: Destination | None
    """The event that these games belong with."""
    new: list[Found]
    known: list[tuple[Found, Destination, bool]]
    """Each with its event, and whether it differs from the copy there."""
    doubted: list[tuple[Found, Destination]]
    """New games that may be copies after all, each with the event of the game that it is like."""


class Known:
    """Each game is looked up by a hash, so that sorting takes time in proportion to the games."""

    def __init__(self, players: Mapping[str, int]) -> None:
        """`players` gives the club's player for the key of each spelling."""
        self._players = players
        self._who: dict[str, object] = {}
        self._index: dict[object, list[tuple[Mark, Destination]]] = defaultdict(list)
        self._games_on: dict[datetime.date | None, list[_Old]] = defaultdict(list)

    def who(self, name: str) -> object:
        if name not in self._who:
            self._who[name] = self._players.get(key := names.key(name), key)
        return self._who[name]

    def _cast(self, mark: Mark) -> frozenset[object]:
        """Who had which role, in whatever order the rows stand."""
        return frozenset(zip(map(self.who, mark.players), mark.slot, strict=True))

    def _signs(self, mark: Mark) -> list[object]:
        players = tuple(map(self.who, mark.players))
        if mark.kind == "game":  # a corrected name leaves one half of the table as it was
            return [(mark.slot, 0, players[: SEATS // 2]), (mark.slot, 1, players[SEATS // 2 :])]
        return [(mark.slot, frozenset(players), mark.rest)] if len(players) > 1 else []

    def add(self, event: Destination, marks: Iterable[Mark]) -> None:
        for mark in marks:
            event.marks.append(mark)
            if mark.kind == "game":
                self._games_on[mark.date].append((mark, event))
                self._index[hash(self._cast(mark))].append((mark, event))
            for sign in self._signs(mark):
                self._index[mark.date, sign].append((mark, event))
                self._index[_ANY_DAY, sign].append((mark, event))

    def _keys(self, mark: Mark) -> Iterator[object]:
        """A game with no date may be one of any day."""
        days = (mark.date, None) if mark.date else (None, _ANY_DAY)
        return ((day, sign) for day in days for sign in self._signs(mark) if (day, sign) in self._index)

    def _others(self, mark: Mark, old: Mark) -> int:
        return len(set(map(self.who, mark.players)) - set(map(self.who, old.players)))

    def sort(self, gathering: Gathering) -> Sorted:
        marks = list(map(mark_of, gathering.found))
        twins = self._games(marks)
        twins |= self._reordered(marks, twins)
        mended, doubted = self._mended(marks, twins)
        twins |= mended
        into = self._event_of(gathering, marks, twins)
        if into:
            twins |= self._within(into, marks)
        known = [
            (gathering.found[at], event, self._differs(marks[at], old))
            for at, (old, event) in sorted(twins.items(), key=lambda twin: twin[0])
        ]
        new = [each for at, each in enumerate(gathering.found) if at not in twins]
        return Sorted(into, new, known, [(gathering.found[at], event) for at, event in doubted.items()])

    def _differs(self, mark: Mark, old: Mark) -> bool:
        is_recast = self._cast(mark) != self._cast(old) if mark.kind == "game" else self._others(mark, old)
        return old.rest != mark.rest or bool(is_recast)

    def _games(self, marks: Sequence[Mark]) -> dict[int, tuple[Mark, Destination]]:
        """The same roles on the same day, and at most one other name. Each old game answers for one new."""
        twins = {}
        taken: set[int] = set()
        first_free: Counter[object] = Counter()
        for at, mark in enumerate(marks):
            for key in self._keys(mark) if mark.kind == "game" else ():
                olds = self._index[key]
                while first_free[key] < len(olds) and id(olds[first_free[key]][0]) in taken:
                    first_free[key] += 1
                for old, event in map(olds.__getitem__, range(first_free[key], len(olds))):
                    moved = sum(
                        self.who(a) != self.who(b) for a, b in zip(mark.players, old.players, strict=True)
                    )
                    if moved <= 1 and id(old) not in taken:
                        twins[at] = old, event
                        taken.add(id(old))
                        break
                if at in twins:
                    break
        return twins

    def _same_cast(self, mark: Mark, taken: set[int]) -> Iterator[_Old]:
        cast = self._cast(mark)
        olds = islice(reversed(self._index.get(hash(cast), ())), _COMPARED)
        return (each for each in olds if id(each[0]) not in taken and self._cast(each[0]) == cast)

    def _reordered(self, marks: Sequence[Mark], twins: Mapping[int, _Old]) -> dict[int, _Old]:
        """Everyone has the same role on the same day: the rows were sorted."""
        found, taken = {}, {id(old) for old, _ in twins.values()}
        for at, mark in enumerate(marks):
            if mark.kind == "game" and mark.date and at not in twins:
                same = [each for each in self._same_cast(mark, taken) if each[0].date == mark.date][::-1]
                if twin := next(chain((each for each in same if each[0].rest == mark.rest), same), None):
                    found[at] = twin
                    taken.add(id(twin[0]))
        return found

    def _mended(
        self, marks: Sequence[Mark], twins: Mapping[int, _Old]
    ) -> tuple[dict[int, _Old], dict[int, Destination]]:
        """Copies with a mended role, and games that may be copies.

        The same ten play game after game, and one deal in 84 is within a swap of another. So a game is
        taken for a copy only if its file repeats that event's other games, and lacks this one.
        """
        mended: dict[int, _Old] = {}
        doubted: dict[int, Destination] = {}
        taken = {id(old) for old, _ in twins.values()}
        repeated = dict.fromkeys(event for _, event in twins.values())
        lacking = [
            (old, event)
            for event in repeated
            for old in event.marks
            if old.kind == "game" and id(old) not in taken
        ][:_COMPARED]
        left = {at: mark for at, mark in enumerate(marks) if mark.kind == "game" and at not in twins}
        for at, mark in left.items():
            for old, event in self._at_one_table(mark, lacking, taken):
                if len(self._cast(mark) - self._cast(old)) <= _SWAPPED + self._others(mark, old):
                    mended[at] = old, event
                    taken.add(id(old))
                    break
        for at, mark in left.items():
            if at in mended:
                continue
            that_day = self._games_on.get(mark.date, [])[:_COMPARED] if mark.date else []
            like = chain(
                self._at_one_table(mark, lacking, taken),
                (each for each in self._same_cast(mark, taken) if None in (mark.date, each[0].date)),
                (
                    each
                    for each in self._at_one_table(mark, that_day, taken)
                    if len(self._cast(mark) - self._cast(each[0])) <= _SWAPPED
                ),
            )
            if twin := next(like, None):
                doubted[at] = twin[1]
                taken.add(id(twin[0]))
        return mended, doubted

    def _at_one_table(self, mark: Mark, olds: Iterable[_Old], taken: set[int]) -> Iterator[_Old]:
        """Those that are still free, with at most one other name, and on no other day."""
        for old, event in olds:
            is_that_day = mark.date == old.date or None in (mark.date, old.date)
            if is_that_day and id(old) not in taken and self._others(mark, old) <= 1:
                yield old, event

    def _event_of(
        self, gathering: Gathering, marks: Sequence[Mark], twins: Mapping[int, tuple[Mark, Destination]]
    ) -> Destination | None:
        """A pair can meet twice with one score, so a Swiss event is known only by most of its matches."""
        votes = Counter(event for _, event in twins.values())
        played = [mark for mark in marks if mark.kind == "match" and len(mark.players) > 1]
        for mark in played:
            votes.update(
                dict.fromkeys((event for key in self._keys(mark) for _, event in self._index[key]), 1)
            )
        for event, count in votes.most_common(1):
            if played:
                fewest = min(len(played), sum(len(mark.players) > 1 for mark in event.marks))
                return event if 2 * count > fewest else None
            is_all_known = len(twins) == sum(mark.kind == "game" for mark in marks)
            if event.date == gathering.date or is_all_known or not (event.is_evening or gathering.is_evening):
                return event
        return None

    def _within(self, event: Destination, marks: Sequence[Mark]) -> dict[int, tuple[Mark, Destination]]:
        """A player has one match in a round; a ruling is known by its player and its penalties."""
        olds = defaultdict(list)
        for old in event.marks:
            for name in old.players if old.kind != "game" else ():
                olds[old.slot, self.who(name), old.kind == "ruling" and old.rest].append(old)
        twins = {}
        for at, mark in enumerate(marks):
            for name in mark.players if mark.kind != "game" else ():
                if same := olds[mark.slot, self.who(name), mark.kind == "ruling" and mark.rest]:
                    twins[at] = same.pop() if mark.kind == "ruling" else same[0], event
                    break
        return twins
