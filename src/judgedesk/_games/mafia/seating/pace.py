"""How long the searches run: a count of steps, which a seed reproduces, or the clock."""

from collections.abc import Callable, Iterator
from time import monotonic

WHOLE = 1000


class Pace:
    def __init__(
        self, seconds: float | None, effort: int, progress: Callable[[int, int], None] | None
    ) -> None:
        self._deadline = None if seconds is None else monotonic() + seconds
        self._effort = effort
        self._progress = progress
        self._done = 0

    def reserve(self, seconds: float) -> None:
        """Leaves time for what follows the searches."""
        if self._deadline is not None:
            self._deadline -= seconds

    def steps(self, default: int, until: int) -> Iterator[int]:
        """Runs until the draw is `until` thousandths done. Each step yields this search's own thousandths."""
        first = self._done
        if self._deadline is None:
            total = default * self._effort // 100
            stages: Iterator[int] = (WHOLE * step // total for step in range(total))
        else:
            stages = _timed((self._deadline - monotonic()) * (until - first) / max(WHOLE - first, 1))
        for stage in stages:
            self.report(first + (until - first) * stage // WHOLE)
            yield stage

    def report(self, done: int) -> None:
        if done > self._done:
            self._done = done
            if self._progress:
                self._progress(done, WHOLE)


def _timed(seconds: float) -> Iterator[int]:
    start = monotonic()
    while (spent := monotonic() - start) < seconds:
        yield int(WHOLE * spent / seconds)
