"""Seasons and series: the list, and the table in each of its forms."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import Http404, HttpResponse

from judgedesk._clubs import season_report
from judgedesk._clubs.season import tie_at_cut
from judgedesk._clubs.season_ranking import ByFormulas
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.clubs import looks, reading
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons import rules
from judgedesk._desk.seasons.models import Season
from judgedesk._desk.seasons.race import Race, race_of
from judgedesk._desk.seasons.scored import ScoredEvent
from judgedesk._desk.seasons.tables import SeasonTable, as_json, season_of, table_of
from judgedesk._desk.seasons.titles import State, all_tables, span, state_of
from judgedesk._desk.service import transfer
from judgedesk._desk.sharing.card import Card
from judgedesk._desk.sharing.offer import Offer
from judgedesk._desk.web import responses
from judgedesk._desk.web.event_names import in_own_words
from judgedesk._reports import formats
from judgedesk._reports.report import Cell, Column, Table

_EVENTS_LISTED = 100


class _Listed(NamedTuple):
    season: Season
    span: Text
    outline: Text
    state: State
    race: Race


@club_page(live=True)
def seasons(visit: ClubVisit) -> HttpResponse:
    listed = [
        _Listed(
            season,
            span(season),
            rules.outline(season),
            state_of(visit, season, table),
            race_of(table, most=3),
        )
        for season, table in all_tables(visit)
    ]
    return visit.render("seasons/list.html", Msg("Seasons"), seasons=listed)


@club_page(live=True)
def season_page(visit: ClubVisit, number: int) -> HttpResponse:
    season = season_of(visit, number)
    table = table_of(visit, season)
    state = state_of(visit, season, table)
    return visit.render(
        "seasons/season.html",
        season.name,
        season=season,
        span=span(season),
        state=state,
        table=table,
        race=race_of(table, with_moves=not state.is_over),
        outside=_outside(table),
        statement=season_report.statement(table.ranking, in_words=True),
        warnings=table.warnings(visit),
        tie=tie_at_cut(table.rows, season.method),
        listed=[each.held for each in table.events[-_EVENTS_LISTED:]],
        first_listed=max(len(table.events) - _EVENTS_LISTED, 0) + 1,
        undated=[each.held.name for each in table.undated if visit.is_host],
        finalists=_podium(visit, table.final),
        is_final_running=table.final and table.final.attended.summary.progress.status == "running",
        absent=_absent(table),
        share=_offer(visit, season, table),
    )


def _podium(visit: ClubVisit, final: ScoredEvent | None) -> list[tuple[int, int, str, Cell]]:
    if final is None or not final.counts(visit.is_host):
        return []
    members = reading.roll(visit.club).players
    return [
        (placing.rank, player, members[player].name, placing.points)
        for player, placing in final.attended.placings.items()
        if placing.rank and placing.rank <= 3 and player in members
    ]


def _outside(table: SeasonTable) -> Sequence[tuple[str, Text]]:
    """The events played elsewhere, each with the places that count."""
    if not isinstance(ranking := table.ranking, ByFormulas):
        return []
    names, listed = {row.player: row.name for row in table.rows}, []
    for event, counted in zip(ranking.rules.outside, ranking.events[len(table.events) :], strict=True):
        size = Msg("{count} player", "{count} players", count=event.size)
        places = (
            f"{each.rank}.\xa0{names[player]}" for player, each in reversed(list(counted.placings.items()))
        )
        listed.append((event.name, Joined(" · ", size, Msg("weight {weight}", weight=event.weight), *places)))
    return listed


def _absent(table: SeasonTable) -> list[str]:
    """They declined, or a correction has moved the line since the final was seeded."""
    entered = set(table.final.attended.players.values()) if table.final else None
    return [
        row.name for row in table.rows if row.qualified and entered is not None and row.player not in entered
    ]


def _prizes(race: Race) -> list[Table]:
    """The teams and the awards' winners, for the picture."""
    teams: list[list[Cell]] = [[each.rank, each.name, each.rating] for each in race.teams]
    awards: list[list[Cell]] = [
        [prize.title, each.name, each.figure]
        for prize in race.awards
        for each in prize.best
        if each.rank == 1
    ]
    of_teams = [Column("#"), Column(Msg("Team"), is_text=True), Column(race.headings[0])]
    of_awards = [Column(Msg("Award"), is_text=True), Column(Msg("Player"), is_text=True), Column("")]
    tables = Table(Msg("Teams"), of_teams, teams), Table(Msg("Awards"), of_awards, awards)
    return [each for each in tables if each.rows]


def _offer(visit: ClubVisit, season: Season, table: SeasonTable) -> Offer:
    first, second, *_ = season_report.figure_headings(table.ranking)
    columns = [Column("#"), Column(Msg("Player"), is_text=True), Column(first), Column(second)]
    is_young = bool(table.rows) and not any(row.rank for row in table.rows)
    rows: list[list[Cell]] = [
        [row.rank, row.name, *own[:2]]
        for row, own in zip(table.rows, table.figures, strict=True)
        if row.rank or is_young
    ]
    unranked = Msg("Nobody has the minimum of games yet.") if is_young else ""
    above = sum(row.qualified for row in table.rows)
    card = Card(
        season.name,
        Joined(" · ", visit.club.name, span(season)),
        [Table("", columns, rows), *_prizes(race_of(table, most=0))],
        note=table.notes()[0] if table.frozen else unranked,
        dividers=[{above: Msg("Cut line")} if above else {}],
        look=looks.of_club(visit.club),
        numbers={row.name: row.player for row in table.rows},
    )
    return Offer(
        visit.request, card, visit.url("season", season.number), visit.club.public and not table.has_private()
    )


@club_page()
def picture(visit: ClubVisit, number: int) -> HttpResponse:
    season = season_of(visit, number)
    return _offer(visit, season, table_of(visit, season)).picture()


@club_page(live=True)
def download(visit: ClubVisit, number: int, form: str) -> HttpResponse:
    season = season_of(visit, number)
    if form not in transfer.FORMATS:
        raise Http404
    table = table_of(visit, season)
    report = season_report.report(
        Joined(" · ", season.name, visit.club.name),
        table.ranking,
        [Column(in_own_words(each.held.name)) for each in table.events],
        lambda: as_json(visit, season),
        [*(each.message() for each in table.faults), *table.notes()],
    )
    mark = "\ufeff".encode() if form == "csv" else b""  # or Excel opens UTF-8 as the system's code page
    name = f"{visit.club.slug}-{season.number}.{form}"
    return responses.attachment(
        mark + formats.render(report, formats.SPREADSHEET_CSV if form == "csv" else form), name
    )
