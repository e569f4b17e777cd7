"""A run: consecutive point groups that are paired together, history and all."""

from collections.abc import Set
from typing import NamedTuple

from .field import Field

# Partners who are not players of the run. They are negative, and so never places in the field.
ABOVE = -2  # somebody from the open group above
BELOW = -3  # somebody from the open group below
BYE = -4


class Run(NamedTuple):
    """Its solvers speak of positions in `players`, and of BELOW and BYE."""

    field: Field
    players: list[int]  # an ABOVE for each stand-in who must come down, then places in the field
    points: list[int]
    floor: int | None  # the points of the open group below, which takes any number of players
    byes: list[int]  # the positions of those who may take the bye, if it falls in this run

    def may_meet(self, one: int, other: int) -> bool:
        one, other = self.players[one], self.players[other]
        if ABOVE in (one, other):
            return one != other
        return self.field.may_meet(one, other)

    def downs(self) -> list[int]:
        """A stand-in's are charged to the open group that lends it."""
        return [0 if player == ABOVE else self.field.downs[player] for player in self.players]


class Partners(NamedTuple):
    """Who may sit with whom, where the bye and the partners outside a group count as players."""

    field: Field
    bye_class: Set[int]

    def may_meet(self, one: int, other: int) -> bool:
        if one > other:
            one, other = other, one
        if one >= 0:
            return self.field.may_meet(one, other)
        return other in self.bye_class if one == BYE else other >= 0
