"""Deleting an event only hides it: every row stays, in backups too, and its owner can bring it back."""

import secrets

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods

from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs.deleting import set_deleted
from judgedesk._desk.clubs.linking import changing, renew_identities
from judgedesk._desk.clubs.models import Club, ClubEvent
from judgedesk._desk.clubs.reading import club_of
from judgedesk._desk.imports.archive_import import counted_twice
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.seasons.models import detach_finals
from judgedesk._desk.storage import access, store
from judgedesk._desk.web import rendering
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import ORGANISER, RUNNERS, Actor
from judgedesk._events.history import now
from judgedesk._games.kinds import KINDS

_DELETED = Msg("Deleted events and clubs")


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
        detach_finals(stored.season_parts.all())  # so that another final can be seeded
        _tell_club(stored)


def unhide(stored: StoredEvent, actor: Actor) -> None:
    """The caller makes the backup."""
    with transaction.atomic():
        if StoredEvent.with_deleted.filter(pk=stored.pk).exclude(deleted=None).update(deleted=None):
            store.note(stored, actor, "bring_back")
            ClubEvent.objects.filter(event=stored).update(went_with_club=False)
            _tell_club(stored)


@event_page(RUNNERS, posts=True)
def delete_page(visit: Visit) -> HttpResponse:
    """Only the owner can bring an event back, so nobody else may take results out of sight."""
    user, event = visit.request.user, visit.event
    is_own = (
        isinstance(user, User)
        and StoredEvent.objects.filter(access.own_events(user), pk=visit.stored.pk).exists()
    )
    may_delete = is_own or not event.results
    if visit.request.method != "POST":
        return visit.render("delete_event.html", Msg("Delete the event"), may_delete=may_delete)
    if not may_delete:
        raise PermissionDenied
    club = club_of(visit.stored)
    hide(visit.stored, visit.actor)
    store.back_up(visit.stored)
    return HttpResponseRedirect("/deleted/" if is_own else club.url if club else "/")


@require_http_methods(["GET", "HEAD", "POST"])
def deleted_events(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return HttpResponseRedirect("/sign-in/")
    own = StoredEvent.with_deleted.filter(access.own_events(request.user)).defer("document")
    own = own.filter(in_club__club__deleted=None)  # the others are listed once their club is back
    clubs = Club.with_deleted.filter(access.own_events(request.user))
    if request.method != "POST":
        events, gone = (each.exclude(deleted=None).order_by("-deleted", "-pk") for each in (own, clubs))
        return rendering.render(request, "deleted.html", _DELETED, events=events, clubs=gone, kinds=KINDS)
    if "club" in request.POST:
        club = next((each for each in clubs if each.slug == request.POST["club"]), None)
        if club is None:
            raise Http404
        set_deleted(club, Actor(request.user.username, ORGANISER), is_deleted=False)
        return HttpResponseRedirect(club.url)
    asked = request.POST.get("event", "")
    stored = own.filter(slug=asked).first() if asked.isprintable() else None
    if stored is None:
        raise Http404
    club = club_of(stored)
    if club and "agreed" not in request.POST and (warning := counted_twice(club, stored)):
        return rendering.render(request, "deleted.html", _DELETED, asked=stored, warning=warning)
    unhide(stored, Actor(request.user.username, ORGANISER))
    store.back_up(stored)
    return HttpResponseRedirect(f"/e/{stored.slug}/desk/")
