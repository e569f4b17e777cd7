"""What the readers of an archive find."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from judgedesk._core.problems import Place, Problem
from judgedesk._games.mafia.record import Game, Ruling
from judgedesk._games.mafia.sheet.guests import is_guest
from judgedesk._games.swiss.record import Match

Fact = Game | Ruling | Match


class Found(NamedTuple):
    fact: Fact
    place: Place
    date: datetime.date | None = None
    host: str = ""

    def players(self) -> tuple[str, ...]:
        fact = self.fact
        return (
            fact.players
            if isinstance(fact, Game)
            else fact.players()
            if isinstance(fact, Match)
            else (fact.player,)
        )

    def named(self) -> tuple[str, ...]:
        """Without the nameless guests."""
        return tuple(name for name in self.players() if not (isinstance(self.fact, Game) and is_guest(name)))


def count_games(found: Iterable[Found]) -> int:
    return sum(not isinstance(each.fact, Ruling) for each in found)


class Gathering(NamedTuple):
    """The games of one evening or tournament."""

    title: str
    """The name of its sheet or file. Empty where the date names it better."""
    date: datetime.date | None
    is_evening: bool
    found: list[Found]


class Review(NamedTuple):
    left_out: list[Problem]
    """Bad games, and files that could not be read."""
    warnings: list[Problem]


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
