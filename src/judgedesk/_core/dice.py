"""Seeded chance that is the same on every machine and in every version of Python.

The standard library promises a stable stream only for `random()`, not for `shuffle` or `randrange`,
and a published seed must give the same draw for as long as anyone cares to check it.
"""

import random
from typing import TypeVar

T = TypeVar("T")

_BITS = 53  # random() is a whole number of 2**-53 steps


class Dice:
    def __init__(self, seed: int, purpose: str) -> None:
        """Different purposes get unrelated streams from one seed."""
        generator = random.Random()
        generator.seed(f"{seed}/{purpose}", version=2)
        self._random = generator.random

    def below(self, limit: int) -> int:
        return int(self._random() * (1 << _BITS)) * limit >> _BITS

    def shuffle(self, items: list[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
