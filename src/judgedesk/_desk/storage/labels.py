"""Addresses are labels, made from a name. What a thing is, is its `uid`."""

from collections.abc import Callable
from hashlib import sha256
from itertools import count

from anyascii import anyascii
from django.utils.text import slugify
from translitua import translit

_STEM = 52
"""With a suffix, an address still fits its 60 characters."""


def slug_of(name: str, most: int) -> str:
    """Ukrainian by its official table, and any other script as it sounds."""
    return slugify(anyascii(translit(name)))[:most].strip("-_")


def free_slug(wanted: str, uid: str, is_taken: Callable[[str], bool]) -> str:
    """The suffix comes from the `uid`, so a restore gives the address that its preview showed."""
    suffixes = (sha256(f"{uid} {attempt}".encode()).hexdigest()[:6] for attempt in count())
    others = (f"{wanted[:_STEM]}-{suffix}" for suffix in suffixes)
    return next(each for each in others if not is_taken(each)) if is_taken(wanted) else wanted
