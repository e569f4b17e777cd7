"""What a laptop's desk knows of itself while it runs. None of it is stored."""

import datetime
import threading
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import HttpRequest

from judgedesk._events.history import now

QUIET_HOURS = 4
"""An event that has not changed for this long no longer keeps the laptop awake."""
_MOST_PHONES = 5000


class Reached(NamedTuple):
    phones: int
    last: datetime.datetime


@dataclass
class Laptop:
    has_moved: bool = False
    """Its port is not the one that it had last time."""
    is_kept_awake: bool | None = None
    """None while no event is running, and False if the system refused."""
    stopping: threading.Event = field(default_factory=threading.Event)
    visits: dict[str, dict[str, datetime.datetime]] = field(default_factory=lambda: defaultdict(dict))
    """When each phone last came, for each of the laptop's addresses."""

    def reached(self, address: str) -> Reached | None:
        times = list(self.visits[address].values())
        return Reached(len(times), max(times)) if times else None


here: Laptop | None = None
"""None on a hosted desk."""


def note_visit(request: HttpRequest) -> None:
    """The laptop reaches every one of its own addresses, which proves nothing about phones."""
    phone, address = request.META.get("REMOTE_ADDR"), request.META["SERVER_NAME"]
    if here and phone and phone != address and len(here.visits[address]) < _MOST_PHONES:
        here.visits[address][phone] = now()
