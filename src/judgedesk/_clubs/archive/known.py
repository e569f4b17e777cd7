"""Telling the games that a club has already from new ones."""

import datetime
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from judgedesk._clubs.archive.found import Fact, Found, Gathering
from judgedesk._core.points import show
from judgedesk._core.problems import NOWHERE
from judgedesk._events.file import EventFile
from judgedesk._events.view import View
from judgedesk._games.mafia.record import SEATS, Game, Record, Ruling, Slip
from judgedesk._sheets import names

_ANY_DAY = "any"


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


class Sorted(NamedTuple):
    into: Destination | None
    """The event that these games belong with."""
    new: list[Found]
    known: list[tuple[Found, Destination, bool]]
    """Each with its event, and whether it differs from the copy there."""


class Known:
    """Each game is looked up by a hash, so that sorting takes time in proportion to the games."""

    def __init__(self, players: Mapping[str, int]) -> None:
        """`players` gives the club's player for the key of each spelling."""
        self._players = players
        self._who: dict[str, object] = {}
        self._index: dict[object, list[tuple[Mark, Destination]]] = defaultdict(list)

    def who(self, name: str) -> object:
        if name not in self._who:
            self._who[name] = self._players.get(key := names.key(name), key)
        return self._who[name]

    def _signs(self, mark: Mark) -> list[object]:
        players = tuple(map(self.who, mark.players))
        if mark.kind == "game":  # a corrected name leaves one half of the table as it was
            return [(mark.slot, 0, players[: SEATS // 2]), (mark.slot, 1, players[SEATS // 2 :])]
        return [(mark.slot, frozenset(players), mark.rest)] if len(players) > 1 else []

    def add(self, event: Destination, marks: Iterable[Mark]) -> None:
        for mark in marks:
            event.marks.append(mark)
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
        into = self._event_of(gathering, marks, twins)
        if into:
            twins |= self._within(into, marks)
        known = [
            (gathering.found[at], event, old.rest != marks[at].rest or self._others(marks[at], old) > 0)
            for at, (old, event) in sorted(twins.items(), key=lambda twin: twin[0])
        ]
        return Sorted(into, [each for at, each in enumerate(gathering.found) if at not in twins], known)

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
