"""What a player needs from the last game for first place. A shared first place counts."""

from decimal import Decimal
from typing import Literal, NamedTuple


class Way(NamedTuple):
    ending: Literal["won", "draw", "lost", "idle"]
    """A player with no game left is idle."""
    amount: Decimal | int = 0
    """The least extra or winning margin, or the widest losing one. 0 where any will do."""
    killed_first: bool = False
    """Then the amount is the best move and the extra together."""


class Need(NamedTuple):
    player: str
    chance: list[Way]
    """With these, some results of the others give first place. With less, none does."""
    despite_leader: list[Way] | None
    """The same, if the leader wins. None for the leader, and where the leader has no game left."""
    sure: list[Way]
    """With these, all results of the others give first place."""
