"""What a laptop knows of an event's mirror.

It is kept in the data folder and not in the database: no backup may carry the link to another laptop, and
no push may hold up a judge's write.
"""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from django.conf import settings
from msgspec import Struct

from judgedesk._core.files import write_file

Trouble = Literal[
    "", "offline", "certificate", "unavailable", "not_a_desk", "revoked", "version", "other_event", "taken",
    "too_large", "unreadable", "fault",
]  # fmt: skip
ENDED: frozenset[Trouble] = frozenset({"revoked", "other_event", "taken"})
"""Trying again cannot mend these."""
_Kept = TypeVar("_Kept", bound=Struct)


class Pasted(Struct, frozen=True):
    """Only the page writes it."""

    event: str
    """Its uid."""
    origin: str
    token: str
    nonce: str
    """New each time that a link is pasted."""


class Status(Struct, frozen=True):
    """Only the sender writes it."""

    nonce: str
    slug: str = ""
    """The copy's, at the host."""
    renewed: int | None = None
    """In seconds since 1970."""
    trouble: Trouble = ""
    version: str = ""
    """The host's, where it is not ours."""


def folder() -> Path:
    return Path(settings.DATA, "mirrors")


def mark_of(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _path(event: str, suffix: str) -> Path:
    return folder() / f"{mark_of(event)}.{suffix}"


def _read(path: Path, kind: type[_Kept]) -> _Kept | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=kind)
    return None


def pasted(event: str) -> Pasted | None:
    return _read(_path(event, "link"), Pasted)


def all_pasted() -> set[Pasted]:
    return {link for path in folder().glob("*.link") if (link := _read(path, Pasted))}


def paste(link: Pasted) -> None:
    folder().mkdir(exist_ok=True)
    write_file(_path(link.event, "link"), msgspec.json.encode(link), private=True)


def forget(event: str) -> None:
    for suffix in ("link", "status"):
        _path(event, suffix).unlink(missing_ok=True)


def status_of(link: Pasted) -> Status:
    found = _read(_path(link.event, "status"), Status)
    return found if found and found.nonce == link.nonce else Status(link.nonce)


def note(link: Pasted, status: Status) -> None:
    write_file(_path(link.event, "status"), msgspec.json.encode(status))
