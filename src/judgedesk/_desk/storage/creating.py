"""Storing a new event."""

import secrets
from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._desk.models import LogEntry, StoredEvent, StoredLog
from judgedesk._desk.storage import checkpoints
from judgedesk._desk.storage.labels import slug_of
from judgedesk._desk.storage.live import new_revision
from judgedesk._desk.storage.store import digest_of, encoded, event_columns, log_columns
from judgedesk._events.export import StepLog
from judgedesk._events.facts import Event
from judgedesk._events.history import Entry


def create(
    event: Event,
    history: Sequence[Entry],
    owner: User | None,
    *,
    slug: str = "",
    key: str = "",
    logs: Sequence[StepLog] = (),
) -> StoredEvent:
    """With no slug, one is made from the name. The same key again gives the same event."""
    key = digest_of(owner and owner.pk, key or secrets.token_hex())
    stem = slug_of(event.info.name, 45) or event.game
    # Encoded before the transaction, which on SQLite holds up every other writer.
    columns, entries, games = event_columns(event), list(map(encoded, history)), list(map(log_columns, logs))
    columns["revision"], document = new_revision(), checkpoints.Document(encoded(event), len(entries))
    for attempt in (
        [slug] if slug else [stem, *(f"{stem}-{secrets.token_hex(2 + size)}" for size in range(4))]
    ):
        try:
            with transaction.atomic():
                stored = StoredEvent.objects.create(slug=attempt, owner=owner, creation_key=key, **columns)
                checkpoints.keep([(stored.pk, document)])
                _add_all(stored, entries, games)
        except IntegrityError:
            if earlier := StoredEvent.with_deleted.filter(creation_key=key).first():
                return earlier
        else:
            return stored
    raise refusal(
        "slug_taken", Msg("There is an event “{slug}” already.", slug=slug), Msg("Choose another name.")
    )


def _add_all(stored: StoredEvent, entries: Sequence[str], games: Sequence[dict[str, str]]) -> None:
    rows = (LogEntry(event=stored, number=number, entry=entry) for number, entry in enumerate(entries, 1))
    LogEntry.objects.bulk_create(rows, batch_size=200)
    StoredLog.objects.bulk_create((StoredLog(event=stored, **each) for each in games), batch_size=200)
