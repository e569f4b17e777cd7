"""Making a club, its details, and which events it holds."""

from django.contrib.auth.models import User
from django.db.models import F
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods

from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs import club_events, reading
from judgedesk._desk.clubs.forms import ClubForm, Form
from judgedesk._desk.clubs.known_games import counted_twice
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import access
from judgedesk._desk.web import rendering
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.forms import CommandForm
from judgedesk._desk.web.routes import url
from judgedesk._events.spec import NewEvent

_DETAILS = ("name", "venue", "about", "public")


@require_http_methods(["GET", "HEAD", "POST"])
def new_club(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        return HttpResponseRedirect(url("sign_in"))
    form = ClubForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return HttpResponseRedirect(club_events.found_club(request.user, **form.cleaned_data).url)
    return rendering.render(
        request,
        "account.html",
        Msg("New club"),
        422 if form.errors else 200,
        form=form,
        advice=Msg("A club keeps its players, hosts, rules and seasons from one event to the next."),
        button=Msg("Create the club"),
    )


@club_page("organiser", posts=True)
def details(visit: ClubVisit) -> HttpResponse:
    club = visit.club
    if visit.sent("events"):
        club_events.match_privacy(club, visit.name)
        return visit.saved("club_manage")
    form = ClubForm(visit.sent(), initial={name: getattr(club, name) for name in _DETAILS})
    if form.is_valid():
        club_events.change_details(club, **form.cleaned_data)
        return visit.saved("club_manage")
    return visit.ask(Msg("Name and description"), form, Msg("Save"), visit.url("club_manage"))


@club_page("organiser", posts=True)
def new_tournament(visit: ClubVisit) -> HttpResponse:
    club = visit.club
    form = CommandForm(club.spec.events.new, None, {}, visit.sent())
    form.initial.update(venue=club.venue, public=club.public)
    for name in visit.parts.answered_by_rulebook if club.rulebook else ():
        del form.fields[name]
    if isinstance(command := form.built(), NewEvent):
        stored = club_events.new_event(club, command, visit.name, visit.request.POST.get("key", ""))
        return HttpResponseRedirect(url("board", stored.slug))
    return visit.ask(Msg("New tournament"), form, Msg("Create the event"), visit.url())


@club_page("organiser", posts=True)
def events(visit: ClubVisit) -> HttpResponse:
    """Moves events into the club or out of it. Only its owner has events of their own to bring in."""
    club, user = visit.club, visit.request.user
    outside = StoredEvent.objects.none()
    if visit.is_owner and isinstance(user, User):
        outside = StoredEvent.objects.filter(access.own_events(user), game=club.game, in_club=None)
    adopting = Form(visit.sent("adopt"), auto_id=False)
    releasing = Form(visit.sent("release"), auto_id=False)
    adopting.add_events(
        Msg("Your other events"),
        outside.order_by(F("date").desc(nulls_first=True), "-pk"),
        Msg("They keep their own rules and staff. Their players become the club's."),
    )
    releasing.add_events(
        Msg("The club's events"),
        reading.events(club)[::-1],
        Msg("They stay on the desk, and no longer count in the club's seasons and rating."),
    )
    doubled = []
    if adopting.is_valid() and "agreed" not in visit.request.POST:
        coming = outside.filter(pk__in=adopting.cleaned_data["events"])
        doubled = [warning for each in coming if (warning := counted_twice(club, each))]
    for form, move in ((adopting, club_events.adopt), (releasing, club_events.release)):
        if form.is_valid() and not doubled:
            for number in form.cleaned_data["events"]:
                move(club, StoredEvent.objects.get(pk=number))
            return visit.saved("club_events")
    return visit.render(
        "clubs/events.html",
        Msg("Move events in or out"),
        422 if adopting.errors or releasing.errors else 200,
        adopting=adopting,
        doubled=doubled,
        releasing=releasing,
    )


def way_back(page: Context) -> Context | None:
    """From an event's pages. A private club shows only to those who run the event."""
    club = reading.club_on_pages(page["v"].stored)
    return {"own_club": club} if club and (club.public or page["v"].is_organiser) else None
