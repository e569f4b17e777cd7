"""Backups: events with their history, organisers and links, as JSON that opens on any database."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from msgspec import Meta, Struct

from judgedesk._api.events import SLUG
from judgedesk._core.files import write_file
from judgedesk._desk import store
from judgedesk._desk.models import Link, StoredEvent
from judgedesk._events.facts import Id
from judgedesk._events.file import EventFile, checked, read_versioned
from judgedesk._events.history import now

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


def contents(events: Iterable[StoredEvent] | None = None) -> bytes:
    """Of the given events and their organisers, or of the whole desk."""
    chosen = list(StoredEvent.objects.defer("document").order_by("pk") if events is None else events)
    users = User.objects.all() if events is None else {each.owner for each in chosen if each.owner}
    saved = [
        SavedEvent(
            each.slug,
            each.owner.username if each.owner else None,
            store.export(each),
            msgspec.convert(
                list(each.links.order_by("pk").values(*SavedLink.__struct_fields__)), list[SavedLink]
            ),
        )
        for each in chosen
    ]
    organisers = [SavedUser(user.username, user.password, user.is_superuser) for user in users]
    return msgspec.json.encode(Backup("judgedesk-backup", 1, organisers, saved))


def save(path: Path, events: Iterable[StoredEvent] | None = None, *, make_folder: bool = False) -> None:
    if make_folder:
        path.parent.mkdir(exist_ok=True)
    write_file(path, contents(events))


def read(data: bytes, name: str) -> Backup:
    backup: Backup = read_versioned(data, name, "judgedesk-backup", Backup)
    for each in backup.events:
        checked(each.file, name)
    return backup


def restore(backup: Backup) -> Path | None:
    """Adds what is missing, and replaces events of the same name. Returns where those were saved first."""
    replaced = list(StoredEvent.objects.filter(slug__in=[each.slug for each in backup.events]))
    kept = (
        settings.DATA
        / "backups"
        / f"before-restore-{now().astimezone():%Y%m%d-%H%M%S}-{replaced[0].revision[:4]}.json"
        if replaced
        else None
    )
    if kept:
        save(kept, replaced, make_folder=True)
    with transaction.atomic():
        has_owner = User.objects.filter(is_superuser=True).exists()
        users = {
            each.name: User.objects.get_or_create(
                username=each.name,
                defaults={"password": each.password_hash, "is_superuser": each.is_owner and not has_owner},
            )[0]
            for each in backup.organisers
        }
        for each in backup.events:
            if stored := store.find(each.slug):
                # Ids given out since the backup are never given again, and their links stay dead.
                each.file.event.last_id = max(each.file.event.last_id, store.view_of(stored).event.last_id)
                store.replace(stored, each.file)
                stored.links.exclude(token_hash__in=[link.token_hash for link in each.links]).update(
                    revoked=True
                )
            else:
                stored = store.create(
                    each.file.event, each.file.history, users.get(each.organiser or ""), slug=each.slug
                )
            Link.objects.bulk_create(
                (Link(event=stored, **msgspec.structs.asdict(link)) for link in each.links),
                ignore_conflicts=True,
            )
    return kept
