"""A club player's page, and the rating."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeVar

from django.core.paginator import InvalidPage, Page, Paginator
from django.http import Http404, HttpResponse, HttpResponseRedirect

from judgedesk._clubs.profile import Profile, spaced
from judgedesk._clubs.rating import AVERAGE, GAMES_FOR_A_RANK, Skill
from judgedesk._clubs.results import BYE, DRAW, LOST, WON, Attended
from judgedesk._clubs.season import Placing, Row, per_game, summed
from judgedesk._clubs.season_ranking import ByFormulas
from judgedesk._clubs.season_report import earned, figure_headings
from judgedesk._clubs.season_working import Step, rating_first, worth_of_events
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons.careers import career_of, ladder, rating_of
from judgedesk._desk.seasons.race import chances
from judgedesk._desk.seasons.scored import Rated, ScoredEvent
from judgedesk._desk.seasons.tables import SeasonTable, season_of, table_of
from judgedesk._desk.seasons.titles import honours_of
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.chart import Line, line_chart
from judgedesk._desk.web.figures import percent
from judgedesk._reports.report import Cell

T = TypeVar("T")

_EVENTS_A_PAGE = 10
_COMPANY = 8
_ON_A_CHART = 30
_OUTCOMES = {
    WON: Msg("won", context="a game"),
    LOST: Msg("lost", context="a game"),
    DRAW: Msg("draw", context="a game"),
    BYE: Msg("bye", context="a game"),
}


def _page_of(events: Sequence[T], page: int | str) -> Page[T]:
    try:
        return Paginator(events[::-1], _EVENTS_A_PAGE).page(page)
    except InvalidPage:
        raise Http404 from None


def _opponents(events: Iterable[Attended], player: int) -> set[int]:
    return {
        each.opponent(game, player)
        for each in events
        for game, play in each.plays_of(player)
        if not play.role
    }


@club_page(live=True)
def player_page(visit: ClubVisit, number: int, page: int = 1, *, everyone: bool = False) -> HttpResponse:
    asked = visit.request.GET
    player, events, profile, rated = career_of(visit, number, wait="rating" in asked)
    if player.number != number:
        return HttpResponseRedirect(visit.url("club_player", player.number))
    shown = _page_of(events, asked.get("page", page))
    most = None if everyone or "all" in asked else _COMPANY
    (partners, met), (rivals, faced) = (
        each.records(number, most) for each in (profile.partners, profile.rivals)
    )
    named = {other for other, _ in partners + rivals} | _opponents((each.attended for each in shown), number)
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
        names=_names(visit, named, most),
        is_rated=rated is not None,
        rating=rated and _rating(rated, number),
        percent=percent,
        per_game=per_game,
        figures=visit.club.spec.careers.figures(profile),
        outcomes=_OUTCOMES,
        games_for_a_rank=GAMES_FOR_A_RANK,
    )
    if rated is None:
        response.headers["Cache-Control"] = "no-store"
    return response


class _Entered(NamedTuple):
    """One event in a player's season."""

    held: reading.Held | None
    """None for one that was played elsewhere."""
    attended: Attended | None
    name: str
    placing: Placing
    earned: Cell
    is_dropped: bool
    sums: list[tuple[Text, Decimal]]
    worth: Step | None


def _entered(table: SeasonTable, row: Row[int], positions: Iterable[int]) -> Iterator[_Entered]:
    ranking = table.ranking
    formulas = ranking if isinstance(ranking, ByFormulas) else None
    meanings = formulas.rules.names.sums if formulas else {}
    used = {name: at for at, name in enumerate(meanings) if name in row.values}
    worth = dict(worth_of_events(formulas, row)) if formulas else {}
    for at in positions:
        held, attended = (
            (table.events[at].held, table.attended[at]) if at < len(table.events) else (None, None)
        )
        counted = formulas.events[at] if formulas else None
        placing = (counted or table.attended[at]).placings[row.player]
        sums = [(meanings[name], each) for name, each in summed([placing], used).items() if each]
        name = counted.names[0] if counted else table.events[at].held.name
        yield _Entered(held, attended, name, placing, earned(row, at), at in row.dropped, sums, worth.get(at))


@club_page(live=True)
def in_season(visit: ClubVisit, number: int, player: int, page: int = 1) -> HttpResponse:
    """How one player's place is worked out, from the formula down to each game."""
    season = season_of(visit, number)
    table, current = table_of(visit, season), reading.roll(visit.club).now.get(player, player)
    at = table.positions.get(current)
    if at is None:
        raise Http404
    if current != player:
        return HttpResponseRedirect(visit.url("season_player", number, current))
    row, ranking = table.rows[at], table.ranking
    shown = _page_of(list(row.points), page)
    entered = list(_entered(table, row, shown))
    return visit.render(
        "seasons/in_season.html",
        Joined(" · ", row.name, season.name),
        season=season,
        number=player,
        row=row,
        ranking=ranking,
        ranked=table.ranked,
        figures=zip(figure_headings(ranking)[1:], table.figures[at][1:], strict=True),
        steps=[] if table.faults else rating_first(ranking, row),
        chances=chances(ranking, row),
        page=shown,
        entered=entered,
        names=_names(
            visit, _opponents((each.attended for each in entered if each.attended), player), _COMPANY
        ),
        has_private=table.has_private(),
        notes=[*(each.message() for each in table.faults), *table.notes()],
        outcomes=_OUTCOMES,
    )


def _names(visit: ClubVisit, players: Iterable[int], most: int | None) -> dict[int, str]:
    rows = visit.club.players.filter(number__in=set(players)) if most else visit.club.players.all()
    return dict(rows.values_list("number", "name"))


def _label(event: ScoredEvent) -> Text:
    day = event.held.date
    return f"{day.day:02}.{day.month:02}.{day.year % 100:02}" if day else "–"


def _points_chart(profile: Profile, events: Sequence[ScoredEvent]) -> str:
    stretches = profile.over_time(_ON_A_CHART)
    lines = [
        Line(Msg("All games so far"), [each.so_far for each in stretches]),
        Line(Msg("At the time"), [each.per_game for each in stretches]),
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
