"""A club player's page, and the rating."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpResponse, HttpResponseRedirect

from judgedesk._clubs.profile import Profile, spaced
from judgedesk._clubs.rating import AVERAGE, GAMES_FOR_A_RANK, Skill
from judgedesk._clubs.season import per_game
from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons.attended import OUTCOMES, names_of, opponents, page_of
from judgedesk._desk.seasons.careers import career_of, ladder, rating_of
from judgedesk._desk.seasons.scored import Rated, ScoredEvent
from judgedesk._desk.seasons.titles import honours_of
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.chart import Line, line_chart
from judgedesk._desk.web.figures import percent

_COMPANY = 8
_ON_A_CHART = 30


@club_page(live=True)
def player_page(visit: ClubVisit, number: int, page: int = 1, *, everyone: bool = False) -> HttpResponse:
    asked = visit.request.GET
    player, events, profile, rated = career_of(visit, number, wait="rating" in asked)
    if player.number != number:
        return HttpResponseRedirect(visit.url("club_player", player.number))
    shown = page_of(events, asked.get("page", page))
    most = None if everyone or "all" in asked else _COMPANY
    (partners, met), (rivals, faced) = (
        each.records(number, most) for each in (profile.partners, profile.rivals)
    )
    named = {other for other, _ in partners + rivals} | opponents((each.attended for each in shown), number)
    response = visit.render(
        "seasons/player.html",
        player.name,
        number=number,
        profile=profile,
        has_private=not all(each.held.public for each in events),
        page=shown,
        honours=honours_of(visit, number, events) if rated and events else None,
        chart=_points_chart(profile, events),
        partners=partners,
        rivals=rivals,
        has_more=max(met, faced) > max(len(partners), len(rivals)),
        names=names_of(visit, named if most else None),
        is_rated=rated is not None,
        rating=rated and _rating(rated, number),
        percent=percent,
        per_game=per_game,
        figures=visit.club.spec.careers.figures(profile),
        outcomes=OUTCOMES,
        games_for_a_rank=GAMES_FOR_A_RANK,
    )
    if rated is None:
        response.headers["Cache-Control"] = "no-store"
    return response


def _label(event: ScoredEvent) -> Text:
    day = event.held.date
    return f"{day.day:02}.{day.month:02}.{day.year % 100:02}" if day else "–"


def _points_chart(profile: Profile, events: Sequence[ScoredEvent]) -> str:
    stretches = profile.over_time(_ON_A_CHART)
    lines = [
        Line(Msg("Running average"), [each.so_far for each in stretches]),
        Line(Msg("Form at the time"), [each.per_game for each in stretches]),
    ]
    labels = [_label(events[each.last]) for each in stretches]
    return line_chart(Msg("Points per game, over time"), labels, lines, from_zero=False)


class _Rating(NamedTuple):
    skill: Skill
    rank: int | None
    ranked: int
    chart: str


def _rating(rated: Rated, player: int) -> _Rating | None:
    history = rated.history.get(player)
    if not history:
        return None
    skill, shown = history[-1], [history[at] for at in spaced(len(history), _ON_A_CHART)]
    labels = [_label(rated.events[each.event]) for each in shown]
    line = Line(Msg("Rating"), [each.rating for each in shown])
    chart = line_chart(Msg("Rating over time"), labels, [line], from_zero=False) if len(shown) > 1 else ""
    return _Rating(skill, rated.rank(skill), len(rated.ladder), chart)


@club_page(live=True)
def rating_page(visit: ClubVisit) -> HttpResponse:
    rated = rating_of(visit)
    winners = [contest.winner for each in rated.events for contest in each.attended.contests]
    shares = (percent(winners.count(side), len(winners)) for side in (0, 1))
    return visit.render(
        "seasons/rating.html",
        Msg("Rating"),
        rows=ladder(visit),
        about_sides=visit.parts.about_sides(len(winners), *shares),
        has_private=not all(each.held.public for each in rated.events),
        average=AVERAGE,
        games_for_a_rank=GAMES_FOR_A_RANK,
    )


def career_link(page: Context) -> Context | None:
    """From an entrant's page in an event to their page in its club."""
    visit = page["v"]
    if reading.club_on_pages(visit.stored) is None:
        return None
    seen = visit.stored.appearances.filter(entrant=page["entrant"]).select_related("player__club").first()
    is_shown = seen and (visit.is_organiser or (seen.player.club.public and visit.stored.public))
    return {"member": seen.player} if is_shown else None
