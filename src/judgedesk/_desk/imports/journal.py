"""Carrying an import out so that it can be undone."""

import secrets
from collections.abc import Sequence

import msgspec

from judgedesk._api.archive import Plan
from judgedesk._core.text import harmless
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.imports import archive_import
from judgedesk._desk.imports.models import Import, Step
from judgedesk._desk.imports.progress import Tell
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import store
from judgedesk._desk.web.pages import deleting
from judgedesk._events.commands import ORGANISER, Actor
from judgedesk._events.history import now

Joins = list[tuple[str, str, bool]]


def joins_of(batch: Import) -> Joins:
    return msgspec.json.decode(batch.joined, type=Joins)


class _Journal(archive_import.Journal):
    def __init__(self, club: Club, who: str, files: Sequence[str], tell: Tell) -> None:
        self._tell = tell
        self.batch = Import.objects.create(
            club=club,
            key=secrets.token_hex(12),
            at=now().isoformat(),
            who=harmless(who),
            files="\n".join(map(harmless, files)),
        )

    def made(self, stored: StoredEvent, entries: int, games: int) -> None:
        if not stored.import_steps.exists():  # or else a twin request made it
            self.batch.steps.create(event=stored, kind=Step.Kind.MADE, entry=entries, games=games)

    def amended(self, stored: StoredEvent, entry: int, games: int, marks_before: str) -> None:
        steps = self.batch.steps
        steps.create(
            event=stored, kind=Step.Kind.AMENDED, entry=entry, games=games, marks_before=marks_before
        )
        if games < 0 and not store.view_of(store.locked(stored)).event.entrants:  # all its games have moved
            deleting.hide(stored, Actor(self.batch.who, ORGANISER))
            steps.create(event=stored, kind=Step.Kind.EMPTIED, entry=store.last_entry(stored))

    def joined(self, name: str, other: str, *, is_alias: bool) -> None:
        self.batch.joined = msgspec.json.encode([*joins_of(self.batch), (name, other, is_alias)]).decode()
        self.batch.save(update_fields=["joined"])

    def reached(self, done: int, total: int) -> None:
        self._tell("saving", done, total)


def carry_out(club: Club, plan: Plan, who: str, files: Sequence[str], tell: Tell) -> Import | None:
    """None if it changed nothing."""
    journal = _Journal(club, who, files, tell)
    batch = journal.batch
    try:
        tell("saving", 0, len(plan.events))
        archive_import.carry_out(club, plan, who, journal)
    finally:
        if is_empty := not batch.steps.exists() and not joins_of(batch):
            batch.delete()
    return None if is_empty else batch
