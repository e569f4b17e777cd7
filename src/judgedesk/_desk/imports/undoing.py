"""Undoing a whole import: its events are deleted, and those that it changed are put back."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F

from judgedesk._clubs.archive.amending import Amend, TakeBack
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import RefusedError, refusal
from judgedesk._desk.backup import backups
from judgedesk._desk.clubs import deleting, players
from judgedesk._desk.clubs.linking import changing, current, spelled
from judgedesk._desk.clubs.models import Club, ClubEvent
from judgedesk._desk.imports.archive_import import AT_A_TIME
from judgedesk._desk.imports.models import Import, Step
from judgedesk._desk.imports.progress import Tell
from judgedesk._desk.models import LogEntry, StoredEvent
from judgedesk._desk.service import writing
from judgedesk._desk.storage import store
from judgedesk._desk.web.event_names import in_own_words
from judgedesk._events.commands import ORGANISER, Actor
from judgedesk._events.history import reverted
from judgedesk._events.view import View

_OURS = (Amend.action, TakeBack.action)


def steps_left(batch: Import) -> list[Step]:
    """The last first. An event that has left the club is no longer the import's."""
    steps = batch.steps.filter(undone=False, event__in_club__club=batch.club_id)
    return list(steps.select_related("event").order_by("-pk"))


def edited_since(batch: Import) -> list[StoredEvent]:
    """Its own events that someone has changed on the desk. They are deleted with the rest."""
    later = LogEntry.objects.filter(
        event__deleted=None,
        event__import_steps__batch=batch,
        event__import_steps__kind=Step.Kind.MADE,
        number__gt=F("event__import_steps__entry"),
    )
    entries = ((row.event_id, store.entry_of(row)) for row in later)
    edited = {event for event, each in entries if each.changes and each.action not in _OURS}
    return list(StoredEvent.objects.filter(pk__in=edited).order_by("date", "pk"))


def check(batch: Import, steps: Sequence[Step]) -> None:
    """Refuses before anything is written: half an undoing would lose the games that moved between events."""
    later = Step.objects.filter(event__import_steps__batch=batch, undone=False, event__deleted=None)
    last = {each.event_id: each.entry for each in reversed(steps)}
    for each in later.exclude(batch=batch).select_related("event"):
        if each.entry > last.get(each.event_id, each.entry):
            cause = Msg("A later import has changed “{event}”.", event=in_own_words(each.event.name))
            raise refusal("changed_since", cause, Msg("Undo that import first."))
    for step in steps:
        if step.kind == Step.Kind.AMENDED:
            stored = step.event
            if not _can_take_back(stored, step.entry):
                cause = Msg(
                    "What this import did to “{event}” was changed on the desk since.",
                    event=in_own_words(stored.name),
                )
                raise refusal("changed_since", cause, Msg("Undo that change in its history first."))


def _can_take_back(stored: StoredEvent, number: int) -> bool:
    """A restored backup may have given the event another history."""
    row = stored.log.filter(number=number).first()
    if row is None or (entry := store.entry_of(row)).action != Amend.action:
        return False
    try:
        View(reverted(store.view_of(stored).event, entry)).check()
    except RefusedError:
        return False
    return True


def undo(club: Club, batch: Import, who: str, tell: Tell) -> None:
    """If it is cut short, it can be run again."""
    steps, actor = steps_left(batch), Actor(who, ORGANISER)
    check(batch, steps)
    for name, other, is_alias in reversed(batch.joins()):
        _part(club, name, other, is_alias=is_alias)
    for at in range(0, len(steps), AT_A_TIME):
        tell("undoing", at, len(steps))
        with transaction.atomic():
            for step in steps[at : at + AT_A_TIME]:
                if Step.objects.filter(pk=step.pk, undone=False).update(
                    undone=True
                ):  # unless it was sent twice
                    _undo(step, actor)
    Import.objects.filter(pk=batch.pk).update(undone=True)
    with backups.at_no_risk():
        backups.of_an_archive(list(dict.fromkeys(each.event.slug for each in steps)))


def _undo(step: Step, actor: Actor) -> None:
    stored = step.event
    if step.kind == Step.Kind.MADE:
        deleting.hide(stored, actor)
    elif step.kind == Step.Kind.EMPTIED:
        deleting.unhide(stored, actor)
    else:
        writing.submit(stored, actor, TakeBack(step.entry, str(Msg("The import was undone."))))
        ClubEvent.objects.filter(event=stored).update(imported=step.marks_before)


def _part(club: Club, name: str, other: str, *, is_alias: bool) -> None:
    """Unless the club has parted them itself."""
    found = spelled(club, (name, other))
    if name not in found or other not in found or current(found[name].player) != current(found[other].player):
        return
    if not is_alias:
        players.unmerge(club, found[name].player.number)
    elif found[name].name != found[name].player.name:
        with changing(club):
            found[name].delete()
