"""The desk's first page: what is live, what is coming, its clubs, and the past."""

import datetime
from collections.abc import Collection

from django.contrib.auth.models import User
from django.core.paginator import InvalidPage, Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import agenda, looks, membership
from judgedesk._desk.clubs.agenda import Agenda, Glance, Listed
from judgedesk._desk.clubs.game_parts import club_parts
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import access
from judgedesk._desk.web import rendering
from judgedesk._desk.web.event_names import is_standard
from judgedesk._desk.web.looks import of_event
from judgedesk._desk.web.pages import try_demo
from judgedesk._desk.web.routes import url
from judgedesk._events.history import now
from judgedesk._games.registry import GAMES

_CLUBS = 100
_EVENTS_A_PAGE = 20
_LONG = ("in_club__imported", "in_club__club__about", "in_club__club__rulebook")
_RECENT = datetime.timedelta(days=2)


def _by_name(clubs: QuerySet[Club]) -> list[Club]:
    return sorted(clubs.defer("about", "rulebook"), key=lambda each: alphabetical(each.name))[:_CLUBS]


class _Events:
    """Those that one visitor's first page lists."""

    def __init__(self, request: HttpRequest, without: Collection[str] = ()) -> None:
        user, invited = request.user, Q(pk__in=access.invited_events(request).values("pk"))
        # A club's past is on its own page, or one archive would crowd out every other event.
        is_current = (
            Q(in_club=None) | Q(date__gte=now().date() - _RECENT) | Q(date=None, in_club__imported="")
        )
        self._own: set[int] = set()
        if isinstance(user, User):
            is_seen = access.own_events(user)
            self._own = set(StoredEvent.objects.filter(is_seen).values_list("pk", flat=True))
        else:
            is_seen, is_current = Q(public=True), is_current | Q(in_club__club__public=False)
        seen = StoredEvent.objects.select_related("in_club__club").defer(*_LONG).exclude(slug__in=without)
        self.agenda: Agenda = agenda.agenda(seen.filter(is_seen | invited))
        self._past = agenda.past(seen.filter(is_seen & is_current | invited), self.agenda)

    def listed(self, event: StoredEvent, glance: Glance | None = None) -> Listed:
        is_own, held = event.pk in self._own, getattr(event, "in_club", None)
        club = held.club.name if held and (is_own or held.club.public) else ""
        address, private = (
            url("board" if is_own else "standings", event.slug),
            "" if event.public else Msg("Private"),
        )
        if club and glance and glance.is_routine and glance.round and is_standard(event.name):
            return Listed(
                event, address, Joined(" · ", GAMES[event.game].title, private), glance, heading=club
            )
        return Listed(event, address, Joined(" · ", club or GAMES[event.game].title, private), glance)

    def live(self) -> list[Listed]:
        return [
            self.listed(event, glance)._replace(logo=of_event(event).logo)
            for event, glance in self.agenda.live
        ]

    def page(self, number: int) -> dict[str, object]:
        try:
            page = Paginator(self._past, _EVENTS_A_PAGE).page(number)
        except InvalidPage:
            raise Http404 from None
        return {"page": page, "past": [self.listed(each) for each in page]}


@require_safe
def home(request: HttpRequest, without: Collection[str] = ()) -> HttpResponse:
    """`without` has the slugs of events and clubs to leave out."""
    user, events = request.user, _Events(request, without)
    own_clubs = _by_name(membership.own_clubs(request).exclude(slug__in=without))
    clubs = Club.objects.filter(public=True).exclude(pk__in=[each.pk for each in own_clubs])
    others = [] if isinstance(user, User) else _by_name(clubs.exclude(slug__in=without))
    with_club = {each.game for each in own_clubs}
    return rendering.render(
        request,
        "clubs/home.html",
        Msg("Events"),
        200,
        live=events.live(),
        coming=[events.listed(*each) for each in events.agenda.coming],
        own_clubs=[(each, club_parts(each.game).start(each)) for each in own_clubs],
        starts=[club_parts(game).start_without_club() for game in GAMES if game not in with_club],
        clubs=others,
        logos=looks.logos_of([*own_clubs, *others]),
        games=GAMES,
        about={game: club_parts(game) for game in GAMES},
        offers_demo=try_demo.is_offered(request),
        is_new=not User.objects.exists(),
        is_signed_in=user.is_authenticated or bool(own_clubs or request.session.get("links")),
        **events.page(1),
    )


@require_safe
def past(request: HttpRequest, page: int) -> HttpResponse:
    return rendering.render(
        request, "clubs/past.html", Msg("Earlier events"), 200, **_Events(request).page(page)
    )
