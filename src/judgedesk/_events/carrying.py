"""What is derived from an event is carried over each write that leaves alone what it read.

Nobody declares what depends on what. The work is done on an event whose dictionaries note each look-up, so
new code can make something slow, but never out of date.
"""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import repeat
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import asdict, replace

from judgedesk._core.rulebook import Rulebook
from judgedesk._events.facts import Event
from judgedesk._events.history import Slot

E = TypeVar("E", bound=Event)

Recipe = tuple[Callable[..., Any], tuple[Hashable, ...]]
"""A function of a view, and its other arguments."""

_WHOLE = object()
_KEPT_STEPS = 4000


class Reading:
    """What one piece of work looked at."""

    __slots__ = ("at", "book", "slots", "stamps", "trail")

    def __init__(self, trail: "Trail", at: int, book: Rulebook) -> None:
        self.trail, self.at, self.book = trail.stamp, at, book
        self.slots: set[Slot] = set()
        self.stamps: dict[Recipe, object] = {}

    @contextmanager
    def noting(self) -> Iterator[None]:
        token = _reading.set(self)
        try:
            yield
        finally:
            _reading.reset(token)


_reading: ContextVar[Reading | None] = ContextVar("reading", default=None)


class Derived(NamedTuple):
    value: Any
    stamp: object = None
    """It stays the same for as long as the value does."""
    reading: Reading | None = None

    def noted(self, recipe: Recipe) -> Any:
        if self.stamp and (reading := _reading.get()):
            reading.stamps[recipe] = self.stamp
        return self.value


class Step(NamedTuple):
    """One write."""

    before: dict[Slot, object]
    touched: frozenset[Slot] | None
    """None if it changed a field that is no dictionary, since anything may have read that unnoticed."""

    @classmethod
    def of(cls, before: dict[Slot, object]) -> "Step":
        if any(key is None for _, key in before):
            return cls(before, None)
        return cls(before, frozenset(before).union((field, _WHOLE) for field, _ in before))

    def spares(self, reading: Reading) -> bool:
        return self.touched is not None and self.touched.isdisjoint(reading.slots)


class Trail:
    """An event's latest writes, by their numbers in its history, and what was derived along the way."""

    def __init__(self) -> None:
        self.stamp = object()
        self.steps: dict[int, Step] = {}
        self._last_touched: dict[Slot, int] = {}
        self._all_touched = 0
        self.derived: dict[Recipe, Derived] = {}
        self.deriving: defaultdict[Recipe, threading.Lock] = defaultdict(threading.Lock)

    def add(self, number: int, step: Step) -> None:
        self.steps[number] = step
        self.steps.pop(number - _KEPT_STEPS, None)
        if step.touched is None:
            self._all_touched = number
        else:
            self._last_touched |= dict.fromkeys(step.touched, number)

    def spares(self, reading: Reading, at: int) -> bool:
        """Whether each fact that it read is surely the same after the write `at`, which may be earlier."""
        if reading.trail is not self.stamp or reading.at == at:
            return reading.trail is self.stamp
        touched = max(map(self._last_touched.get, reading.slots, repeat(0)), default=0)
        return max(touched, self._all_touched) <= min(reading.at, at)


class _Watched(dict[Any, Any]):
    __slots__ = ("_field",)

    def __init__(self, field: str, held: dict[Any, Any]) -> None:
        super().__init__(held)
        self._field = field

    def __copy__(self) -> dict[Any, Any]:
        return dict(self.items())


def _noting(method: Callable[..., Any], *, by_key: bool) -> Callable[..., Any]:
    def noted(self: _Watched, *arguments: Any) -> Any:
        if reading := _reading.get():
            reading.slots.add((self._field, arguments[0] if by_key else _WHOLE))
        return method(self, *arguments)

    return noted


_BY_KEY = ("get", "__getitem__", "__contains__")
_AS_A_WHOLE = ("keys", "values", "items", "copy", "__iter__", "__reversed__", "__len__", "__repr__")
for _name in (*_BY_KEY, *_AS_A_WHOLE, "__eq__", "__ne__", "__or__", "__ror__"):
    setattr(_Watched, _name, _noting(getattr(dict, _name), by_key=_name in _BY_KEY))


def watched(event: E) -> E:
    held = {name: _Watched(name, value) for name, value in asdict(event).items() if isinstance(value, dict)}
    return replace(event, **held)
