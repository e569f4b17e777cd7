"""Whole-number arrays. Integers are exact on every machine, and never reach BLAS and its threads."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from judgedesk._core.dice import Dice

Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Flags: TypeAlias = NDArray[np.bool_]

_OFFSETS = 1 << 14


class Jitter:
    """Small random numbers that break ties, cut from one pool because a search needs them every step."""

    def __init__(self, dice: Dice, most_cells: int, limit: int) -> None:
        # NumPy keeps the raw stream stable between versions, but not Generator's methods.
        raw = np.random.PCG64(dice.below(1 << 53)).random_raw(most_cells + _OFFSETS)
        self._pool = (raw % np.uint64(limit)).astype(np.int32)
        self._dice = dice

    def like(self, array: Ints) -> Ints:
        start = self._dice.below(_OFFSETS)
        return self._pool[start : start + array.size].reshape(array.shape)


def where(flags: Flags | np.bool_) -> list[int]:
    found: list[int] = np.flatnonzero(flags).tolist()
    return found
