"""A club player's page, and the rating."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpResponse, HttpResponseRedirect

from judgedesk._clubs.profile import Profile, spaced
from judgedesk._clubs.rating import AVERAGE, GAMES_FOR_A_RANK, Skill
from judgedesk._clubs.results import BYE
from judgedesk._clubs.season import per_game
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.linking import current
from judgedesk._desk.clubs.models import Player
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons.answers import day_beside, tagged
from judgedesk._desk.seasons.archive import Rated, Scored, archive_of, career
from judgedesk._desk.web.chart import Line, line_chart
from judgedesk._desk.web.figures import percent
from judgedesk._games.mafia.record import DRAW, LOST, ROLE_NAMES, WON

_EVENTS_A_PAGE = 10
_COMPANY = 8
_ON_A_CHART = 30
_OUTCOMES = {
    WON: Msg("won", context="a game"),
    LOST: Msg("lost", context="a game"),
    DRAW: Msg("draw", context="a game"),
    BYE: Msg("bye", context="a game"),
}


@club_page()
@tagged
def player_page(visit: ClubVisit, number: int) -> HttpResponse:
    club, asked = visit.club, visit.request.GET
    player = club.players.filter(number=number).first()
    if player is None:
        raise Http404
    if player.merged_into is not None and (into := current(player)).number != number:
        return HttpResponseRedirect(visit.url(f"players/{into.number}/"))
    events, rated = career(club, number, visit.is_host, wait="rating" in asked)
    if not events and not visit.is_host and not _is_known(visit, player):
        raise Http404
    profile = Profile(number, [each.attended for each in events])
    pages = max(-(-len(events) // _EVENTS_A_PAGE), 1)
    if asked.get("page", "1") not in map(str, range(1, pages + 1)):
        raise Http404
    page = int(asked.get("page", "1"))
    most = None if "all" in asked else _COMPANY
    (partners, met), (rivals, faced) = (
        each.records(number, most) for each in (profile.partners, profile.rivals)
    )
    shown = events[::-1][(page - 1) * _EVENTS_A_PAGE : page * _EVENTS_A_PAGE]
    named = {other for other, _ in partners + rivals}
    if club.game == "swiss":
        named.update(
            each.attended.opponent(game, number)
            for each in shown
            for game, _ in each.attended.plays_of(number)
        )
    response = visit.render(
        "seasons/player.html",
        player.name,
        number=number,
        profile=profile,
        has_private=not all(each.held.public for each in events),
        events=shown,
        page=page,
        pages=pages,
        chart=_points_chart(profile, events),
        partners=partners,
        rivals=rivals,
        has_more=max(met, faced) > max(len(partners), len(rivals)),
        names=_names(visit, named, most),
        rating=rated and _rating(rated, number),
        day_beside=day_beside,
        percent=percent,
        per_game=per_game,
        roles=ROLE_NAMES,
        outcomes=_OUTCOMES,
        games_for_a_rank=GAMES_FOR_A_RANK,
    )
    if rated is None:
        response.headers["Cache-Control"] = "no-store"
    return response


def _is_known(visit: ClubVisit, player: Player) -> bool:
    """Someone who has only been to private events is not there for the public."""
    same = [number for number, now in reading.roll(visit.club).now.items() if now == player.number]
    players = visit.club.players.filter(number__in=same)
    return players.filter(Q(listed=True) | Q(appearances__event__public=True)).exists()


def _names(visit: ClubVisit, players: Iterable[int], most: int | None) -> dict[int, str]:
    rows = visit.club.players.filter(number__in=set(players)) if most else visit.club.players.all()
    return dict(rows.values_list("number", "name"))


def _label(event: Scored) -> Text:
    day = event.held.date
    return f"{day.day:02}.{day.month:02}.{day.year % 100:02}" if day else "–"


def _points_chart(profile: Profile, events: Sequence[Scored]) -> str:
    stretches = profile.over_time(_ON_A_CHART)
    lines = [
        Line(Msg("All games so far"), [each.so_far for each in stretches]),
        Line(Msg("At the time"), [each.per_game for each in stretches]),
    ]
    labels = [_label(events[each.last]) for each in stretches]
    return line_chart(Msg("Points per game, over time"), labels, lines, from_zero=False)


def _rating(rated: Rated, player: int) -> dict[str, Any]:
    history = rated.history.get(player)
    if not history:
        return {"skill": None}
    skill, shown = history[-1], [history[at] for at in spaced(len(history), _ON_A_CHART)]
    labels = [_label(rated.events[each.event]) for each in shown]
    line = Line(Msg("Rating"), [each.rating for each in shown])
    chart = line_chart(Msg("Rating over time"), labels, [line], from_zero=False) if len(shown) > 1 else ""
    return {"skill": skill, "rank": rated.rank(skill), "ranked": len(rated.ladder), "chart": chart}


@club_page()
@tagged
def rating_page(visit: ClubVisit) -> HttpResponse:
    rated = archive_of(visit.club).rated(visit.is_host)
    members = reading.roll(visit.club).players
    rows: list[tuple[int | None, int, str, Skill]] = [
        (rated.rank(history[-1]), player, members[player].name, history[-1])
        for player, history in rated.history.items()
        if player in members
    ]
    rows.sort(key=lambda row: (row[0] is None, -row[3].rating, alphabetical(row[2])))
    winners = [contest.winner for each in rated.events for contest in each.attended.contests]
    return visit.render(
        "seasons/rating.html",
        Msg("Rating"),
        rows=rows,
        games=len(winners),
        red=percent(winners.count(0), len(winners)),
        black=percent(winners.count(1), len(winners)),
        has_private=not all(each.held.public for each in rated.events),
        average=AVERAGE,
        games_for_a_rank=GAMES_FOR_A_RANK,
    )
