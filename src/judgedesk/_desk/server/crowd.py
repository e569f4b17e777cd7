"""Whether requests come so thick that they should share their work."""

from collections import deque

IN_A_SECOND = 50


class Crowd:
    def __init__(self) -> None:
        self._arrivals: deque[float] = deque(maxlen=IN_A_SECOND)

    def is_joined(self, now: float) -> bool:
        """Counts one more request, and says whether it came in a crowd."""
        self._arrivals.append(now)
        return len(self._arrivals) == IN_A_SECOND and now - self._arrivals[0] < 1
