"""What happened in the matches. No number here is derived."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from judgedesk._events.entries import Entries

PLAYOFF = 0
"""A play-off's place among the rounds, which count from 1."""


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

    def players(self) -> tuple[str, ...]:
        return (self.player_a, self.player_b) if self.player_b else (self.player_a,)

    def offenders(self) -> tuple[str, ...]:
        """Expulsion forfeits the match too."""
        return self.forfeit + self.expelled

    def is_open(self) -> bool:
        if self.score_a is not None or not self.player_b or self.offenders():
            return False
        return not (self.round == PLAYOFF and self.named_winner)  # a play-off needs no totals

    def winner(self) -> str:
        """Empty for a draw, a double forfeit, a bye and an open table."""
        if not self.player_b:
            return ""
        if self.forfeit or self.expelled:
            return next((player for player in self.players() if player not in self.offenders()), "")
        if self.score_a is None or self.score_b is None:
            return self.named_winner if self.round == PLAYOFF else ""
        if self.named_winner or self.score_a == self.score_b:
            return self.named_winner
        return self.player_a if self.score_a > self.score_b else self.player_b


Record = Sequence[Match]


class Entered(list[Match]):
    """A record that comes with its entry list, as an event's does and a sheet's does not."""

    def __init__(self, matches: Iterable[Match], entries: Entries) -> None:
        super().__init__(matches)
        self.entries = entries


def entries_of(record: Record) -> Entries:
    return record.entries if isinstance(record, Entered) else Entries()
