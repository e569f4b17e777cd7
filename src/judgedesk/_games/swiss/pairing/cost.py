"""What priorities 3 and 4, and the options on either side of them, charge for a round."""

from collections.abc import Sequence
from typing import NamedTuple

from .field import Field, Pair


class ByeClass(NamedTuple):
    byes: int
    points: int


class GroupCost(NamedTuple):
    movers: int  # players of the group who meet someone lower
    squared_gaps: int


class Cost(NamedTuple):
    yielded: int  # pairs that were to be kept apart
    bye: ByeClass | None
    groups: dict[int, GroupCost]
    downs: int  # how often those who meet someone lower have done so before

    def key(self) -> list[tuple[int, int]]:
        """Of two rounds for one field, the one with the lesser key is better."""
        return [(self.yielded, 0), self.bye or (0, 0), *self.groups.values(), (self.downs, 0)]


def cost_of(field: Field, pairs: Sequence[Pair]) -> Cost:
    bye, downs = None, 0
    groups = dict.fromkeys(field.points, GroupCost(0, 0))  # from the highest total down
    for higher, lower in pairs:
        points = field.points[higher]
        if lower == field.bye:
            bye = ByeClass(field.entrants[higher].byes, points)
        elif gap := points - field.points[lower]:
            movers, squared_gaps = groups[points]
            groups[points] = GroupCost(movers + 1, squared_gaps + gap**2)
            downs += field.downs[higher]
    return Cost(len(field.yielded(pairs)), bye, groups, downs)
