"""A player's points, grouped by the game or match that earned them."""

from decimal import Decimal
from typing import Literal, NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.points import add
from judgedesk._reports.report import Cell

Outcome = Literal["won", "lost", "drawn"]
OUTCOMES: dict[Outcome, Text] = {
    "won": Msg("won", context="a game"),
    "lost": Msg("lost", context="a game"),
    "drawn": Msg("draw", context="a game"),
}


class Item(NamedTuple):
    amount: Decimal
    why: Cell
    clause: Text


class Earned(NamedTuple):
    title: Text
    at: tuple[int, int] | None
    """The round and the table. A ruling away from the table has none."""
    items: list[Item]
    outcome: Outcome = "drawn"
    played_as: tuple[str, Text] | None = None
    """Where a game has sides or roles: the key and the name of the player's."""

    def total(self) -> Decimal:
        return add(each.amount for each in self.items)
