"""What the readers of an archive find."""

import datetime
from pathlib import PurePath
from typing import NamedTuple

from judgedesk._core.problems import Place, Problem
from judgedesk._games.mafia.record import Game, Ruling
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


def title_of(place: Place, *, is_alone: bool) -> str:
    stem = PurePath(place.file).stem
    return stem if is_alone and stem else " · ".join(filter(None, (stem, place.sheet)))
