"""A backup's format: events with their history, organisers and links, as JSON that opens on any database."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from judgedesk._api.events import SLUG
from judgedesk._events.facts import Id
from judgedesk._events.file import EventFile, checked, json_text, read_versioned

_Hex = Annotated[str, Meta(pattern="^[0-9a-f]{32,64}$")]


class SavedUser(Struct, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=150)]
    password_hash: Annotated[str, Meta(max_length=128)]
    is_owner: bool


class SavedLink(Struct, forbid_unknown_fields=True):
    token_hash: _Hex
    nonce: _Hex
    kind: Literal["staff", "entrant"]
    subject: Id
    revoked: bool


class SavedEvent(Struct, forbid_unknown_fields=True):
    slug: Annotated[str, Meta(pattern=SLUG)]
    organiser: str | None
    file: EventFile
    links: list[SavedLink]


class Backup(Struct, forbid_unknown_fields=True):
    format: Literal["judgedesk-backup"]
    version: Literal[1]
    organisers: list[SavedUser]
    events: list[SavedEvent]


def read_backup(data: bytes, name: str) -> Backup:
    backup: Backup = read_versioned(json_text(data, name), name, "judgedesk-backup", Backup)
    for each in backup.events:
        checked(each.file, name)
    return backup
