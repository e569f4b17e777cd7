"""Telling the games that a club has already from new ones. Each game has its own signs of a copy."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from judgedesk._clubs.archive.destination import Destination, Twin
from judgedesk._clubs.archive.found import Found, Gathering
from judgedesk._clubs.archive.marks import Mark
from judgedesk._sheets import names

ANY_DAY = "any"
NO_CHANCE = 3
"""So many games of one event do not recur together by chance."""
Twins = dict[int, Twin]
"""By the position of a game in its gathering."""


class Sorted(NamedTuple):
    into: Destination | None
    """The event that these games belong with."""
    known: Twins
    doubted: Twins
    """Games that may be copies. They are new, unless the club says otherwise."""


class Known(ABC):
    """Each game is looked up by a hash, so that sorting takes time in proportion to the games."""

    def __init__(self, players: Mapping[str, int], same: Iterable[tuple[str, str]] = ()) -> None:
        """`players` gives the club's player for the key of each spelling. Each `same` pair is one person."""
        self._players = players
        self._merged: dict[object, object] = {}
        self._who: dict[str, object] = {}
        for first, second in same:
            if (gone := self._person(first)) != (kept := self._person(second)):
                self._merged[gone] = kept
        self._index: dict[object, list[Twin]] = defaultdict(list)

    def _person(self, name: str) -> object:
        person: object = self._players.get(key := names.key(name), key)
        while person in self._merged:
            person = self._merged[person]
        return person

    def who(self, name: str) -> object:
        if name not in self._who:
            self._who[name] = self._person(name)
        return self._who[name]

    def add(self, twin: Twin) -> None:
        for sign in self._signs(twin.mark):
            for day in {*twin.days(), ANY_DAY}:
                self._index[day, sign].append(twin)

    def _keys(self, mark: Mark) -> Iterator[object]:
        """A game with no date may be one of any day."""
        days = (mark.date, None) if mark.date else (None, ANY_DAY)
        return ((day, sign) for day in days for sign in self._signs(mark) if (day, sign) in self._index)

    def _others(self, mark: Mark, old: Mark) -> int:
        """How many of its players are not in the old game."""
        return len(set(map(self.who, mark.players)) - set(map(self.who, old.players)))

    @abstractmethod
    def _signs(self, mark: Mark) -> list[object]:
        """A copy of this game has at least one of these too."""

    @abstractmethod
    def dated(self, mark: Mark) -> object:
        """Equal for one game on one day."""

    @abstractmethod
    def sort(
        self, gathering: Gathering, in_file: Collection[object], is_copy: Callable[[Found], bool]
    ) -> Sorted:
        """`in_file` has what `dated` gives for each game of its file. `is_copy` settles the doubted ones."""

    @abstractmethod
    def differs(self, mark: Mark, old: Mark) -> bool:
        """Whether two marks of one game may stand for different versions of it."""

    @abstractmethod
    def likeness(self, old: Mark, now: Mark) -> int:
        """How like an imported game is to a table that was corrected on the desk. 0 for another game."""

    def is_partial(self, old: Mark) -> bool:
        """Whether a stored mark says too little to show that a game is unchanged."""
        return False
