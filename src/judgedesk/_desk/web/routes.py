"""Addresses, from the names of their routes."""

from functools import cache
from urllib.parse import urlencode

from django.urls import register_converter, reverse

_BLANK = "987654321"  # every converter in use accepts it


class _Number:
    regex = "[0-9]{1,9}"
    to_python = staticmethod(int)
    to_url = staticmethod(str)


register_converter(_Number, "n")


@cache
def _pattern(name: str, parts: int) -> str:
    """Django reverses a route only once, since one table may hold thousands of links."""
    return reverse(name, args=[_BLANK] * parts).replace(_BLANK, "{}")


def url(name: str, /, *parts: str | int, **query: object) -> str:
    """The parts are numbers, slugs and tokens, which need no quoting."""
    return _pattern(name, len(parts)).format(*parts) + (f"?{urlencode(query)}" if query else "")
