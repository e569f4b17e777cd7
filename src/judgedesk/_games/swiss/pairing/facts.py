"""What goes into a draw, and what comes out."""

from collections.abc import Set
from enum import Enum
from typing import NamedTuple

from judgedesk._core.text import alphabetical


class Entrant(NamedTuple):
    """An active player. `met` may name players who left, and either side's word for a meeting is enough."""

    name: str
    points: int
    byes: int
    met: Set[str]
    apart: Set[str] = frozenset()
    """Those to be met only if no round is otherwise possible. Again, either side's word is enough."""
    downs: int = 0
    """Among equal rounds, the sum of these over all who meet someone lower is the least possible."""
    sits_out: bool = False
    """Not paired in this round, but back for the planned ones. `byes` then counts this round's too."""


class Outlook(Enum):
    """Whether this round and those planned after it can be played with no rematch and no second bye."""

    POSSIBLE = "possible"
    IMPOSSIBLE = "impossible"  # whichever round is drawn, so priority 2 was left out
    UNKNOWN = "unknown"  # the search ran out of steps, which takes over 32 players, or some who sit out


class Round(NamedTuple):
    pairs: list[tuple[str, str]]  # the player with more points comes first
    bye: str | None
    outlook: Outlook
    limited_by_plan: bool  # the planned rounds ruled out every cheaper round
    yielded: tuple[tuple[str, str], ...] = ()  # the pairs that were to be kept apart, and could not be


class Unpairable(Exception):  # noqa: N818 - reads as the verdict it is
    """Every round has a rematch.

    A stranded player can meet only their own group or one of the `opponents`. Each group is odd, so it needs
    one of those (or the bye), and there are too few to go round.
    """

    def __init__(self, groups: list[list[str]], opponents: list[str]) -> None:
        super().__init__(groups, opponents)
        self.groups = groups
        self.opponents = opponents
        self.stranded = sorted((name for group in groups for name in group), key=alphabetical)
