"""Deleting an event or a club only hides it: its rows stay, even in backups, and it can be brought back."""

import datetime
import secrets

from django.db import transaction

from judgedesk._desk.backup import backups
from judgedesk._desk.clubs.linking import changing, renew_identities
from judgedesk._desk.clubs.models import Club, ClubEvent, event_hidden
from judgedesk._desk.clubs.reading import club_of
from judgedesk._desk.clubs.safekeeping import back_up_club
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import store
from judgedesk._events.commands import Actor
from judgedesk._events.history import now


def take_events_along(club: Club, actor: Actor, day: datetime.date | None) -> list[StoredEvent]:
    """Deletes them on that day. With none, brings them back, but for any that was deleted by itself."""
    is_deleted = day is not None
    events = StoredEvent.with_deleted.filter(in_club__club=club, deleted__isnull=is_deleted)
    events = events if is_deleted else events.filter(in_club__went_with_club=True)
    moving = list(events.select_for_update(of=["self"]).order_by("pk"))
    for stored in moving:
        StoredEvent.with_deleted.filter(pk=stored.pk).update(deleted=day)
        store.note(stored, actor, "delete_event" if is_deleted else "bring_back")
        club.events.filter(event=stored).update(went_with_club=is_deleted)
    return moving


def set_deleted(club: Club, actor: Actor, *, is_deleted: bool) -> None:
    day = now().astimezone().date() if is_deleted else None
    with transaction.atomic():
        moving = take_events_along(club, actor, day)  # every writer locks an event before its club
        with changing(club):
            Club.with_deleted.filter(pk=club.pk).update(deleted=day)
            renew_identities(club)
    with backups.at_no_risk():
        back_up_club(club)
        backups.of_an_archive([each.slug for each in moving])


def _tell_club(stored: StoredEvent) -> None:
    """Its lists, seasons and ratings are derived anew, with the event or without it."""
    if club := club_of(stored):
        with changing(club):
            renew_identities(club)


def hide(stored: StoredEvent, actor: Actor) -> None:
    """The caller makes the backup."""
    with transaction.atomic():
        if store.locked(stored).deleted:  # a second tap came first
            return
        store.note(stored, actor, "delete_event")
        # With a new key, the form that made this event can make another.
        StoredEvent.objects.filter(pk=stored.pk).update(
            deleted=now().astimezone().date(), creation_key=secrets.token_hex(32)
        )
        event_hidden.send(StoredEvent, stored=stored)
        _tell_club(stored)


def unhide(stored: StoredEvent, actor: Actor) -> None:
    """The caller makes the backup."""
    with transaction.atomic():
        if StoredEvent.with_deleted.filter(pk=stored.pk).exclude(deleted=None).update(deleted=None):
            store.note(stored, actor, "bring_back")
            ClubEvent.objects.filter(event=stored).update(went_with_club=False)
            _tell_club(stored)
