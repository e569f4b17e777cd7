"""Deleting an event or a club, and bringing it back."""

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods

from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs.deleting import hide, set_deleted, unhide
from judgedesk._desk.clubs.known_games import counted_twice
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.reading import club_of
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.service import writing
from judgedesk._desk.storage import access
from judgedesk._desk.web import rendering
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import ORGANISER, RUNNERS, Actor
from judgedesk._events.facts import Event
from judgedesk._games.registry import GAMES

_DELETED = Msg("Deleted events and clubs")


@event_page(RUNNERS, posts=True)
def delete_event(visit: Visit[Event]) -> HttpResponse:
    """Only the owner can bring an event back, so nobody else may take results out of sight."""
    user, event = visit.request.user, visit.event
    is_own = (
        isinstance(user, User)
        and StoredEvent.objects.filter(access.own_events(user), pk=visit.stored.pk).exists()
    )
    may_delete = is_own or not event.results
    if visit.request.method != "POST":
        return visit.render("clubs/delete_event.html", Msg("Delete the event"), may_delete=may_delete)
    if not may_delete:
        raise PermissionDenied
    club = club_of(visit.stored)
    hide(visit.stored, visit.actor)
    writing.back_up(visit.stored)
    return HttpResponseRedirect(url("deleted") if is_own else club.url if club else url("home"))


@club_page("organiser", posts=True)
def delete_club(visit: ClubVisit) -> HttpResponse:
    club = visit.club
    if visit.request.method != "POST":
        count = club.events.filter(event__deleted=None).count()
        return visit.render("clubs/delete.html", Msg("Delete “{name}”?", name=club.name), count=count)
    if not visit.is_owner:
        raise PermissionDenied
    set_deleted(club, Actor(visit.request.user.get_username(), ORGANISER), is_deleted=True)
    return HttpResponseRedirect(url("deleted"))


@require_http_methods(["GET", "HEAD", "POST"])
def deleted_events(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return HttpResponseRedirect(url("sign_in"))
    own = StoredEvent.with_deleted.filter(access.own_events(request.user))
    own = own.filter(in_club__club__deleted=None)  # the others are listed once their club is back
    clubs = Club.with_deleted.filter(access.owned_by(request.user))
    if request.method != "POST":
        events, gone = (each.exclude(deleted=None).order_by("-deleted", "-pk") for each in (own, clubs))
        return rendering.render(
            request, "clubs/deleted.html", _DELETED, events=events, clubs=gone, games=GAMES
        )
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
        return rendering.render(request, "clubs/deleted.html", _DELETED, asked=stored, warning=warning)
    unhide(stored, Actor(request.user.username, ORGANISER))
    writing.back_up(stored)
    return HttpResponseRedirect(url("board", stored.slug))
