"""Making and restoring backups."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from judgedesk._core.files import write_file
from judgedesk._desk import store
from judgedesk._desk.backup_file import Backup, SavedEvent, SavedLink, SavedUser
from judgedesk._desk.models import Link, StoredEvent
from judgedesk._events.history import now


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
                store.replace(stored, each.file)
                # Ids given out since the backup will be given again, so their links must die.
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
