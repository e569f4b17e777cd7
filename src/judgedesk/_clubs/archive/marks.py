"""The fingerprint by which a club knows a game that it has imported."""

import datetime
import hashlib
from typing import NamedTuple

RULING = "ruling"
"""The kind of a mark that stands for a penalty away from the table, and not for a game."""


class Mark(NamedTuple):
    """Clubs have stored these since 0.1.0, so a game must always get the same one."""

    kind: str
    date: datetime.date | None
    slot: str
    """What is seldom corrected, such as the deal of the roles or the round."""
    players: tuple[str, ...]
    rest: str
    """A digest of what may be corrected later."""
    winner: str | None = None
    """Only where the digest does not say whose score is whose. Marks of 0.1.0 have none."""
    left: tuple[int, ...] = ()
    """The seats that were out before the end, where the game says. The digest leaves them out."""

    @property
    def is_game(self) -> bool:
        return self.kind != RULING


def digest(rest: object) -> str:
    return hashlib.sha256(repr(rest).encode()).hexdigest()[:12]
