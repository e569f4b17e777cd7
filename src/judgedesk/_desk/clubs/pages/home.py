"""The desk's first page: its clubs and events."""

import datetime

from django.contrib.auth.models import User
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from judgedesk._core.i18n import Msg
from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import membership
from judgedesk._desk.clubs.game_parts import club_parts
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import access
from judgedesk._desk.web import rendering
from judgedesk._events.history import now
from judgedesk._games.registry import GAMES

_LISTED = 100
_RECENT = datetime.timedelta(days=2)


def _latest(events: QuerySet[StoredEvent]) -> list[StoredEvent]:
    return list(events.order_by(F("date").desc(nulls_first=True), "-pk")[:_LISTED])


def _by_name(clubs: QuerySet[Club]) -> list[Club]:
    return sorted(clubs.defer("about", "rulebook"), key=lambda each: alphabetical(each.name))[:_LISTED]


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    own_clubs = _by_name(membership.own_clubs(request))
    clubs = Club.objects.filter(public=True).exclude(pk__in=[each.pk for each in own_clubs])
    # A club's past is on its own page, or one archive would crowd out every other event.
    is_current = Q(in_club=None) | Q(date__gte=now().date() - _RECENT) | Q(date=None, in_club__imported="")
    if isinstance(user, User):
        own, others = _latest(StoredEvent.objects.filter(is_current, access.own_events(user))), []
    else:
        is_listed = is_current | Q(in_club__club__public=False)
        own, others = [], _latest(StoredEvent.objects.filter(is_listed, public=True))
    others = list(
        dict.fromkeys(each for each in _latest(access.invited_events(request)) + others if each not in own)
    )
    with_club = {each.game for each in own_clubs}
    return rendering.render(
        request,
        "clubs/home.html",
        Msg("Events"),
        own=own,
        others=others,
        own_clubs=[(each, club_parts(each.game).start(each)) for each in own_clubs],
        starts=[club_parts(game).start_without_club() for game in GAMES if game not in with_club],
        clubs=[] if isinstance(user, User) else _by_name(clubs),
        games=GAMES,
        is_new=not User.objects.exists(),
        is_signed_in=user.is_authenticated or bool(own_clubs or request.session.get("links")),
    )
