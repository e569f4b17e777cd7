"""What happened in the matches. No number here is derived."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from types import MappingProxyType
from typing import NamedTuple

from judgedesk._events.entries import Entries

PLAYOFF = 0
"""A play-off's place among the rounds, which count from 1."""
MOST_ROUNDS = 1000
TOP_32, TOP_16, QUARTERFINAL, SEMIFINAL, THIRD, FINAL = range(1001, 1007)
"""A top cut's rounds, which follow every Swiss round. Events are stored with these numbers."""


def is_swiss(number: int) -> bool:
    return PLAYOFF < number <= MOST_ROUNDS


def is_cut(number: int) -> bool:
    return number > MOST_ROUNDS


class Match(NamedTuple):
    round: int
    player_a: str
    player_b: str = ""
    """Empty for a bye."""
    score_a: int | None = None
    score_b: int | None = None
    named_winner: str = ""
    forfeit: tuple[str, ...] = ()
    expelled: tuple[str, ...] = ()
    stated: Decimal | None = None
    """The points of a bye that was requested or earned. The draw's own bye has none."""

    def players(self) -> tuple[str, ...]:
        return (self.player_a, self.player_b) if self.player_b else (self.player_a,)

    def opponent(self, player: str) -> str:
        return self.player_b if player == self.player_a else self.player_a

    def total_of(self, player: str) -> int:
        """A forfeit replaces any totals, and a bye has none."""
        total = self.score_a if player == self.player_a else self.score_b
        return (total or 0) if self.player_b and not self.offenders() else 0

    def offenders(self) -> tuple[str, ...]:
        """Expulsion forfeits the match too."""
        return self.forfeit + self.expelled

    def is_open(self) -> bool:
        if self.score_a is not None or not self.player_b or self.offenders():
            return False
        return is_swiss(self.round) or not self.named_winner  # a match for no points needs no totals

    def winner(self) -> str:
        """Empty for a draw, a double forfeit, a bye and an open table."""
        if not self.player_b:
            return ""
        if self.forfeit or self.expelled:
            return next((player for player in self.players() if player not in self.offenders()), "")
        if self.score_a is None or self.score_b is None:
            return "" if is_swiss(self.round) else self.named_winner
        if self.named_winner or self.score_a == self.score_b:
            return self.named_winner
        return self.player_a if self.score_a > self.score_b else self.player_b

    def goes_through(self) -> str:
        """In a knockout: the winner, or one who has no opponent."""
        return self.winner() if self.player_b or self.offenders() else self.player_a


Record = Sequence[Match]


class Apart(NamedTuple):
    players: tuple[str, ...]
    rounds: int | None = None
    """The last round in which it holds. None for all."""


class Wishes(NamedTuple):
    """What is asked of the rounds that are still to be paired."""

    apart: Sequence[Apart] = ()
    clubs: Mapping[str, str] = MappingProxyType({})
    """By player, while the rules keep clubs apart."""
    byes: Sequence[Match] = ()
    """Stated ones. Each counts once its round is paired."""
    away: frozenset[str] = frozenset()
    """Those who have played, and have left or are not checked in."""
    declined: frozenset[str] = frozenset()
    """Those who will not play in the top cut."""
    waiting: frozenset[str] = frozenset()
    """Those who are checked in, and have no match yet. A sheet has no row to hold them."""
    rounds: int | None = None
    """Those planned, where an event says."""


NO_WISHES = Wishes()


class Entered(list[Match]):
    """A record that comes with its entry list, as an event's does and a sheet's does not."""

    def __init__(self, matches: Iterable[Match], entries: Entries, wishes: Wishes = NO_WISHES) -> None:
        super().__init__(matches)
        self.entries, self.wishes = entries, wishes


def entries_of(record: Record) -> Entries:
    return record.entries if isinstance(record, Entered) else Entries()


def wishes_of(record: Record) -> Wishes:
    return record.wishes if isinstance(record, Entered) else NO_WISHES
