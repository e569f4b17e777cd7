"""A club's front page: its events, and who leads its latest season."""

from django.core.paginator import InvalidPage, Paginator
from django.http import Http404, HttpResponse

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons.models import Season
from judgedesk._desk.seasons.scored import scored_club
from judgedesk._desk.seasons.tables import table_of
from judgedesk._desk.web.dates import day_beside
from judgedesk._desk.web.figures import aligned
from judgedesk._desk.web.routes import url

_EVENTS_A_PAGE = 20
_LEADERS = 5
_NAMED_FIRST = 2


def _outline(visit: ClubVisit, held: reading.Held) -> Text:
    scored, members = scored_club(visit.club).by_pk.get(held.pk), reading.roll(visit.club).players
    games = scored.attended.summary.games if scored else 0
    placings = scored.attended.placings if scored and games and scored.counts(visit.is_host) else {}
    best = [members[player].name for player, each in placings.items() if each.rank == 1 and player in members]
    return Joined(
        " · ",
        day_beside(held),
        "" if held.public else Msg("Private"),
        Msg("{count} game", "{count} games", count=games) if games else "",
        Msg("first: {names}", names=best) if 0 < len(best) <= _NAMED_FIRST else "",
    )


def _address(visit: ClubVisit, held: reading.Held) -> str:
    """Whoever runs an event goes straight to its desk."""
    runs_it = visit.is_organiser or (visit.is_host and held.kind.is_routine)
    return url("board" if runs_it else "standings", held.slug)


@club_page(live=True)
def front(visit: ClubVisit) -> HttpResponse:
    club, held = visit.club, visit.events()[::-1]
    # A tournament that is announced with no date must not sink below years of evenings.
    newest = max((each.pk for each in held if each.date), default=0)
    held.sort(key=lambda each: each.date is not None or each.pk < newest)
    try:
        page = Paginator(held, _EVENTS_A_PAGE).page(visit.request.GET.get("page", 1))
    except InvalidPage:
        raise Http404 from None
    season = Season.objects.filter(club=club).order_by("-number").first() if page.number == 1 else None
    table = table_of(visit, season) if season else None
    leaders = zip(table.rows[:_LEADERS], aligned(table.figures[:_LEADERS]), strict=True) if table else ()
    return visit.render(
        "seasons/front.html",
        club.name,
        page=page,
        events=[(each, _address(visit, each), _outline(visit, each)) for each in page],
        start=visit.parts.start(club) if visit.is_host else None,
        season=season,
        leaders=[(row, figures[0]) for row, figures in leaders if row.rank],
        pictured=next((each for each in held if each.public and club.public), None),
    )
