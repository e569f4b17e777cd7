"""What priorities 3 and 4 charge for a round, read straight from the rule."""

from collections.abc import Iterable
from typing import NamedTuple

from .field import Field, Pair


class ByeClass(NamedTuple):
    byes: int
    points: int


class GroupCost(NamedTuple):
    movers: int  # players of the group who meet someone lower
    squared_gaps: int


class Cost(NamedTuple):
    bye: ByeClass | None
    groups: dict[int, GroupCost]

    def key(self) -> list[tuple[int, int]]:
        """Of two rounds for one field, the one with the lesser key is better."""
        return [self.bye or (0, 0), *self.groups.values()]


def cost_of(field: Field, pairs: Iterable[Pair]) -> Cost:
    bye = None
    groups = dict.fromkeys(field.points, GroupCost(0, 0))  # from the highest total down
    for higher, lower in pairs:
        points = field.points[higher]
        if lower == field.bye:
            bye = ByeClass(field.entrants[higher].byes, points)
        elif gap := points - field.points[lower]:
            movers, squared_gaps = groups[points]
            groups[points] = GroupCost(movers + 1, squared_gaps + gap**2)
    return Cost(bye, groups)
