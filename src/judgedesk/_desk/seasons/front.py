"""A club's front page: tonight, the season's race, recent events and records. And all its events."""

from collections.abc import Sequence

from django.core.paginator import InvalidPage, Paginator
from django.http import Http404, HttpResponse

from judgedesk._core.i18n import Joined, Msg
from judgedesk._desk.clubs import agenda, reading
from judgedesk._desk.clubs.agenda import Agenda, Glance, Listed
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.seasons.models import Season
from judgedesk._desk.seasons.race import race_of
from judgedesk._desk.seasons.records import records_of
from judgedesk._desk.seasons.scored import scored_club
from judgedesk._desk.seasons.tables import table_of
from judgedesk._desk.seasons.titles import is_on, latest_first, span, state_of
from judgedesk._desk.web.routes import url
from judgedesk._events.history import night_of, now

_EVENTS_A_PAGE = 20
_RECENT = 6
_LINES = 100
"""The page shows the first few, and the reader's own."""
_NAMED_FIRST = 2


def _listed(visit: ClubVisit, held: reading.Held, glance: Glance | None = None) -> Listed:
    scored, members = scored_club(visit.club).by_pk.get(held.pk), reading.roll(visit.club).players
    games = scored.attended.summary.games if scored else 0
    players = len(scored.attended.summary.placings) if scored and games else 0
    is_open = bool(scored and games and not scored.is_over(night_of(now())))
    best = scored.winners() if scored and scored.counts(visit.is_host) and (glance or not is_open) else []
    note = Joined(
        " · ",
        "" if held.public else Msg("Private"),
        Msg("Not finished") if is_open and not glance else "",
        Msg("{count} game", "{count} games", count=games) if games else "",
        Msg("{count} player", "{count} players", count=players) if players and not glance else "",
    )
    # Whoever runs an event goes straight to its desk.
    runs_it = visit.is_organiser or (visit.is_host and held.kind.is_routine)
    winners = tuple(members[each].name for each in best if each in members and len(best) <= _NAMED_FIRST)
    return Listed(held, url("board" if runs_it else "standings", held.slug), note, glance, winners)


def _latest_first(visit: ClubVisit) -> list[reading.Held]:
    held = visit.events()[::-1]
    # A tournament that is announced with no date must not sink below years of evenings.
    newest = max((each.pk for each in held if each.date), default=0)
    return sorted(held, key=lambda each: each.date is not None or each.pk < newest)


def _agenda(visit: ClubVisit) -> Agenda:
    own = StoredEvent.objects.filter(in_club__club=visit.club)
    return agenda.agenda(own if visit.is_host else own.filter(public=True))


def _present(seasons: Sequence[Season]) -> Season | None:
    """The season that ends next; or else one with no last day, or the last that has begun."""
    today = night_of(now())
    begun = [each for each in seasons if (each.first_day or today) <= today]
    ending = [each for each in begun if each.last_day and is_on(each, today)]
    return next(iter((*ending[-1:], *begun, *seasons)), None)


@club_page(live=True)
def front(visit: ClubVisit) -> HttpResponse:
    if "page" in visit.request.GET:
        return _events(visit, visit.request.GET["page"])
    club, ahead, held = visit.club, _agenda(visit), {each.pk: each for each in _latest_first(visit)}
    live, coming = (
        [_listed(visit, held[each.pk], glance) for each, glance in part if each.pk in held] for part in ahead
    )
    shown = ahead.pks()
    past = [each for each in held.values() if each.pk not in shown]
    season = _present(latest_first(visit))
    table = table_of(visit, season) if season else None
    state = state_of(visit, season, table) if season and table else None
    return visit.render(
        "seasons/front.html",
        club.name,
        live=live,
        coming=coming,
        recent=[_listed(visit, each) for each in past[:_RECENT]],
        events=len(held),
        start=visit.parts.start(club) if visit.is_host else None,
        season=season,
        span=season and span(season),
        state=state,
        race=race_of(table, most=_LINES, with_moves=not state.is_over) if table and state else None,
        records=records_of(visit),
        pictured=next((each for each in held.values() if each.public and club.public), None),
    )


def _events(visit: ClubVisit, number: int | str) -> HttpResponse:
    try:
        page = Paginator(_latest_first(visit), _EVENTS_A_PAGE).page(number)
    except InvalidPage:
        raise Http404 from None
    listed = [_listed(visit, each) for each in page]
    return visit.render("seasons/events.html", Msg("Events", context="a club's"), page=page, listed=listed)


@club_page(live=True)
def events(visit: ClubVisit, page: int = 1) -> HttpResponse:
    return _events(visit, page)
