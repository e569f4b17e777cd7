"""Limits on how often people sign in and sign up.

A venue's phones all come from one address, so an address alone is given room for a whole venue, and a limit
only ever asks for a short wait. Each process counts for itself.
"""

import hashlib
import ipaddress
import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable

from django.contrib.auth.models import User
from django.http import HttpRequest

KNOWN_BROWSER = "judgedesk_browser"
_REMEMBERED = 20_000


class TooOftenError(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__()
        self.seconds = seconds


class Rate:
    """So many at once, and then one every so many seconds, for each key."""

    def __init__(self, at_once: int, every: float, clock: Callable[[], float] = time.monotonic) -> None:
        self.at_once, self.every, self._clock = at_once, every, clock
        self._rested_at: OrderedDict[bytes, float] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, *key: object) -> None:
        self._count(key, 1)

    def give_back(self, *key: object) -> None:
        self._count(key, -1)

    def _count(self, key: object, turns: int) -> None:
        short, now = hashlib.sha256(ascii(key).encode()).digest(), self._clock()
        with self._lock:
            rested_at = max(self._rested_at.get(short, now), now) + turns * self.every
            if (wait := round(rested_at - now - self.at_once * self.every, 3)) > 0:
                raise TooOftenError(math.ceil(wait))
            self._rested_at[short] = rested_at
            self._rested_at.move_to_end(short)
            if len(self._rested_at) > _REMEMBERED:
                self._rested_at.popitem(last=False)


GUESSES_FROM_ONE_PLACE = Rate(10, every=30)
GUESSES_AT_ONE_NAME = Rate(50, every=10)
USES_OF_A_LINK = Rate(2000, every=0.2)
SIGN_UPS_FROM_A_BROWSER = Rate(20, every=10)
SIGN_UPS_FROM_AN_ADDRESS = Rate(300, every=1)


def address_of(request: HttpRequest) -> str:
    """Whoever has one IPv6 address has the whole /64."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)


def guessing(request: HttpRequest, username: str) -> list[tuple[Rate, tuple[str, ...]]]:
    """A browser that has signed in before is counted apart, so no prank at the venue locks its owner out."""
    name = User.normalize_username(username.strip()[:150])
    if browser := request.get_signed_cookie(KNOWN_BROWSER, None, salt=name):
        return [(GUESSES_FROM_ONE_PLACE, (name, browser))]
    return [(GUESSES_FROM_ONE_PLACE, (name, address_of(request))), (GUESSES_AT_ONE_NAME, (name,))]


def count_sign_up(request: HttpRequest, slug: str) -> None:
    """The browser is counted first, so that one which will not stop uses up none of its neighbours' turns."""
    if browser := request.META.get("CSRF_COOKIE"):
        SIGN_UPS_FROM_A_BROWSER.spend(slug, browser)
    SIGN_UPS_FROM_AN_ADDRESS.spend(slug, address_of(request))
