"""A limit on the search, in steps and not in seconds, so that a seed gives one draw on every machine."""

_EXACT_UP_TO = 32  # players
_STEPS = 10_000_000


class OutOfStepsError(Exception):
    pass


class Budget:
    def __init__(self, players: int, *, is_limited: bool = False) -> None:
        self._left = None if players <= _EXACT_UP_TO and not is_limited else _STEPS

    def spend(self, steps: int) -> None:
        if self._left is not None:
            self._left -= steps
            if self._left < 0:
                raise OutOfStepsError
