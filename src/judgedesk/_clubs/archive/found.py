"""What the readers of an archive find."""

import datetime
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from judgedesk._clubs.archive.marks import Mark
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, Problem
from judgedesk._events.export import EventFile
from judgedesk._events.kinds import EventKind

FactT = TypeVar("FactT")
TableAt = tuple[int, int]
"""A round and a table of an event."""
Who = Callable[[str], object]
"""Gives equal values for the names of one person."""

ChangeKind = Literal["winner", "unrated", "players", "points"]
CHANGES: dict[ChangeKind, Text] = {
    "winner": Msg("Another winner"),
    "unrated": Msg("Unrated in the file"),
    "players": Msg("Other names or roles"),
    "points": Msg("Other points"),
}
"""The gravest first."""


class Change(NamedTuple):
    kind: ChangeKind
    subject: Text
    was: Text
    now: Text


@dataclass(frozen=True, eq=False)
class FoundFact(ABC, Generic[FactT]):
    """A game or a ruling, with where and when it was. Each game has a subclass for each kind of its facts."""

    fact: FactT
    place: Place
    date: datetime.date | None = None
    host: str = ""
    table: TableAt | None = None
    """Where it is in its event, if it was taken from one."""

    is_game: ClassVar[bool] = True

    @cached_property
    def mark(self) -> Mark:
        return self._mark()

    @abstractmethod
    def _mark(self) -> Mark: ...

    @abstractmethod
    def named(self) -> tuple[str, ...]:
        """Its players, without the nameless guests."""

    def respelled(self, spellings: Mapping[str, str]) -> Self:
        return replace(self, fact=self._renamed(lambda name: spellings.get(name, name)))

    @abstractmethod
    def _renamed(self, spelling: Callable[[str], str]) -> FactT: ...

    def changes_to(self, other: Self, who: Who) -> Iterable[Change]:
        """How another version of this game differs from it."""
        return ()

    def round(self) -> int | None:
        """Where nobody plays twice in a round, its number."""
        return None

    def is_unrated(self) -> bool:
        return False


Found = FoundFact[Any]


def count_games(found: Iterable[Found]) -> int:
    return sum(each.is_game for each in found)


class Gathering(NamedTuple):
    """The games of one evening or tournament."""

    title: str
    """The name of its sheet or file. Empty where the date names it better."""
    date: datetime.date | None
    kind: EventKind
    found: list[Found]
    export: EventFile | None = None
    """The event file that they came from, if any."""


class Review(NamedTuple):
    left_out: list[Problem]
    """Bad games, and files that could not be read."""
    warnings: list[Problem]


class GameCells(NamedTuple):
    """Where in a sheet a game was read from. Rows and columns count from 0."""

    sheet: str
    heading_row: int
    player_rows: Sequence[int]
    rows: range
    """From its title to its last note."""
    state: Literal["sound", "faulty", "unrated", "empty"]
    faults: Sequence[Problem]
    fields: Callable[[], dict[tuple[int, int], Text]]
    """What each cell that was read holds."""

    @property
    def top(self) -> int:
        return min(self.player_rows)


class SheetsRead(NamedTuple):
    gatherings: list[Gathering]
    set_aside: Sequence[Found] = ()
    """Unrated and faulty games, by their players alone. The club may hold one as a sound game."""
    games: Sequence[GameCells] = ()
    """Sound or not, where the reader keeps their cells."""


def told_apart(names: Sequence[str]) -> Iterator[str]:
    """Two folders may each have a “games.csv”, but a fault and a mend name one file."""
    seen: Counter[str] = Counter()
    for name in names:
        own = name
        while seen[own]:
            seen[name] += 1
            own = f"{name.removesuffix(suffix := PurePath(name).suffix)} ({seen[name]}){suffix}"
        seen[own] += 1
        yield own


def title_of(place: Place, *, is_alone: bool) -> str:
    stem = PurePath(place.file).stem
    return stem if is_alone and stem else " · ".join(filter(None, (stem, place.sheet)))
