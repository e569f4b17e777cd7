"""A player's points, grouped by the game or match that earned them."""

from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.i18n import Text
from judgedesk._core.points import add
from judgedesk._reports.report import Cell


class Item(NamedTuple):
    amount: Decimal
    why: Cell
    clause: Text


class Earned(NamedTuple):
    title: Text
    at: tuple[int, int] | None
    """The round and the table. A ruling away from the table has none."""
    items: list[Item]

    def total(self) -> Decimal:
        return add(each.amount for each in self.items)
