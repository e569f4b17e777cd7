"""What travels between the two desks: a spectators' copy as data, and never a page."""

import hashlib
import zlib
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from judgedesk._core.limits import MB

PACKED_BYTES = 4 * MB
UNPACKED_BYTES = 32 * MB
IMAGES_A_PUSH = 20

Outcome = Literal[
    "renewed", "behind", "incomplete", "revoked", "version", "other_event", "taken", "too_large", "unreadable"
]
_Mark = Annotated[str, Meta(max_length=64)]


class Envelope(NamedTuple):
    """A push's headers. They are read before its body, which only the same version understands."""

    version: str
    event: str
    sender: str
    follows: str
    """The mirror's revision."""
    takes_over: str
    """Not empty until a newly pasted link has worked."""

    def headers(self) -> dict[str, str]:
        return dict(zip(HEADERS, self, strict=True))


HEADERS = [f"Judgedesk-{name.replace('_', '-').title()}" for name in Envelope._fields]


class SentImage(Struct, forbid_unknown_fields=True):
    entrant: Annotated[int, Meta(ge=0, le=10**9)]
    """Whose photo it is, or `LOGO`."""
    mark: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
    webp: bytes


class Push(Struct, forbid_unknown_fields=True):
    """It names the whole copy by digests, and brings the parts that the host should lack."""

    event: _Mark | None
    """None takes the copy down."""
    logs: Annotated[list[_Mark], Meta(max_length=5000)] = []
    parts: Annotated[list[Raw], Meta(max_length=5001)] = []
    accent: Annotated[str, Meta(pattern=r"^([0-9a-f]{6})?\Z")] = ""
    images: Annotated[list[_Mark], Meta(max_length=5000)] = []
    """The host keeps those of them that it has. The rest come a few at a time, so that no result waits."""
    new_images: Annotated[list[SentImage], Meta(max_length=IMAGES_A_PUSH)] = []


class Receipt(Struct):
    """Every version must read it."""

    outcome: Outcome
    version: Annotated[str, Meta(max_length=40)]
    revision: Annotated[str, Meta(pattern=r"^[0-9a-f]{0,32}\Z")] = ""
    slug: Annotated[str, Meta(pattern=r"^[-a-zA-Z0-9_]{0,60}\Z")] = ""


class TooLargeError(Exception):
    pass


def digest(part: bytes | Raw) -> str:
    return hashlib.sha256(part).hexdigest()[:32]


def packed(push: Push) -> bytes:
    plain = msgspec.json.encode(push)
    body = zlib.compress(plain, 4)
    if len(plain) > UNPACKED_BYTES or len(body) > PACKED_BYTES:
        raise TooLargeError
    return body


def unpacked(body: bytes) -> Push:
    unpacking = zlib.decompressobj()
    if (
        len(body) > PACKED_BYTES
        or len(plain := unpacking.decompress(body, UNPACKED_BYTES + 1)) > UNPACKED_BYTES
    ):
        raise TooLargeError
    if not unpacking.eof:
        raise zlib.error
    return msgspec.json.decode(plain, type=Push)
