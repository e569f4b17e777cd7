"""What a draw is asked for, and what it answers."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from types import MappingProxyType
from typing import NamedTuple

SEATS = 10


class Request(NamedTuple):
    players: Sequence[str]
    """Those to be seated in the new rounds. Distinct; their order does not matter."""
    rounds: int
    """New rounds to seat."""
    tables: int
    apart: Sequence[Sequence[str]] = ()
    """Pairs or teams: no two of a group ever share a table."""
    even_tables: bool = False
    judges: Sequence[str] = ()
    """At least one a table, or none."""
    judge_avoids: Mapping[str, Sequence[str]] = MappingProxyType({})
    """The players whom a judge never judges."""
    played: Sequence[Sequence[Sequence[str]]] = ()
    """[round][table][seat], fixed. May hold leavers, and may lack newcomers."""
    played_judges: Sequence[Sequence[str]] = ()
    """[round][table], where known."""
    longer_waits: bool = False
    """Lets a wait run one round over the shortest possible. With about half the field out, that is the only
    way for the halves to mix."""


class Seating(NamedTuple):
    rounds: list[list[list[str]]]
    """[round][table][seat]: the played rounds, then the new ones."""
    judges: list[list[str]]
    """[round][table], "" where unknown. Empty without judges."""


class Reason(Enum):
    TEAM_TOO_LARGE = "team_too_large"
    """The named players are all kept from each other, and the tables cannot give each their games."""
    TOO_MANY_TEAMS = "too_many_teams"
    """The named players' teams sit out so often that the rest cannot fill the seats on equal games."""
    ODD_CIRCLE = "odd_circle"
    """Each named player is kept from the next, and the last from the first: too few tables for that."""
    KEPT_FROM_TOO_MANY = "kept_from_too_many"
    """The named player has too few others left to fill a table with."""
    TOO_FEW_JUDGES = "too_few_judges"
    """Too few judges, or none, may judge the named players."""
    JUDGE_AVOIDS_TOO_MANY = "judge_avoids_too_many"
    """The named judges are needed, but have too few players left to fill their tables."""
    NO_ARRANGEMENT = "no_arrangement"
    """The constraints on the named players fit no seating; unless proved, none that was found."""


class Impossible(Exception):  # noqa: N818 - reads as the answer that it is: `except Impossible`
    def __init__(self, reason: Reason, names: Iterable[str], proved: bool = True) -> None:
        self.reason = reason
        self.names = list(names)
        self.proved = proved
        super().__init__(reason, self.names, proved)
