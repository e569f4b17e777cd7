"""Deleting a club hides it and its events. Its owner can bring them back."""

import datetime

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse, HttpResponseRedirect

from judgedesk._core.i18n import Msg
from judgedesk._desk.backup import backups
from judgedesk._desk.clubs.linking import changing, renew_identities
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import store
from judgedesk._events.commands import ORGANISER, Actor
from judgedesk._events.history import now


def take_events_along(club: Club, actor: Actor, day: datetime.date | None) -> list[StoredEvent]:
    """Deletes them on that day. With none, brings them back, but for any that was deleted by itself."""
    is_deleted = day is not None
    events = StoredEvent.with_deleted.filter(in_club__club=club, deleted__isnull=is_deleted)
    events = events if is_deleted else events.filter(in_club__went_with_club=True)
    moving = list(events.select_for_update(of=["self"]).defer("document").order_by("pk"))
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
        backups.of_a_club(club)
        backups.of_an_archive([each.slug for each in moving])


@club_page("organiser", posts=True)
def delete_page(visit: ClubVisit) -> HttpResponse:
    club = visit.club
    if visit.request.method != "POST":
        count = club.events.filter(event__deleted=None).count()
        return visit.render("clubs/delete.html", Msg("Delete “{name}”?", name=club.name), count=count)
    if not visit.is_owner:
        raise PermissionDenied
    set_deleted(club, Actor(visit.request.user.get_username(), ORGANISER), is_deleted=True)
    return HttpResponseRedirect("/deleted/")
