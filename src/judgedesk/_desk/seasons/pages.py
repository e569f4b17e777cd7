"""Seasons and series: the list, and the table in each of its forms."""

from django.http import Http404, HttpResponse

from judgedesk._clubs import season_report
from judgedesk._clubs.season import tie_at_cut
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons import rules
from judgedesk._desk.seasons.models import Season
from judgedesk._desk.seasons.scored import ScoredEvent
from judgedesk._desk.seasons.tables import SeasonTable, as_json, season_of, table_of
from judgedesk._desk.service import transfer
from judgedesk._desk.sharing.card import Card
from judgedesk._desk.sharing.offer import Offer
from judgedesk._desk.web import responses
from judgedesk._desk.web.dates import when
from judgedesk._desk.web.event_names import in_own_words
from judgedesk._desk.web.figures import aligned, in_line
from judgedesk._reports import formats
from judgedesk._reports.report import Cell, Column, Table

_EVENTS_LISTED = 100


def _span(season: Season) -> Text:
    if season.is_series:
        return Msg("Series")
    first, last = (when(day) if day else "…" for day in (season.first_day, season.last_day))
    return f"{first} – {last}" if season.first_day or season.last_day else Msg("All time")


@club_page(live=True)
def seasons(visit: ClubVisit) -> HttpResponse:
    listed = visit.club.seasons.filter(deleted=None).order_by("-number")
    return visit.render(
        "seasons/list.html",
        Msg("Seasons"),
        seasons=[(each, _span(each), rules.outline(each)) for each in listed],
    )


@club_page(live=True)
def season_page(visit: ClubVisit, number: int) -> HttpResponse:
    season = season_of(visit, number)
    table, method = table_of(visit, season), season.method
    outside = season_report.outside_names(table.ranking)
    shown = count if (count := len(table.events) + len(outside)) <= season_report.FEW_EVENTS else 0
    points = [in_line([season_report.earned(row, at) for row in table.rows]) for at in range(shown)]
    cells = [
        [*own, *season_report.bracketed(row, [column[at] for column in points])]
        for at, (row, own) in enumerate(zip(table.rows, aligned(table.figures), strict=True))
    ]
    has_dropped = bool(shown) and any(row.dropped for row in table.rows)
    return visit.render(
        "seasons/season.html",
        season.name,
        season=season,
        span=_span(season),
        table=table,
        headings=season_report.figure_headings(table.ranking),
        statement=season_report.statement(table.ranking),
        warnings=table.warnings(visit),
        other_tables=season_report.other_tables(table.ranking),
        has_columns=bool(shown),
        outside=outside,
        rows=zip(table.rows, cells, strict=True),
        above=sum(row.qualified for row in table.rows),
        tie=tie_at_cut(table.rows, method),
        notes=[*[season_report.DROPPED] * has_dropped, *table.notes()],
        listed=[each.held for each in table.events[-_EVENTS_LISTED:]],
        first_listed=max(len(table.events) - _EVENTS_LISTED, 0) + 1,
        undated=[each.held.name for each in table.undated if visit.is_host],
        podium=_podium(visit, table.final),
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


def _absent(table: SeasonTable) -> list[str]:
    """They declined, or a correction has moved the line since the final was seeded."""
    entered = set(table.final.attended.players.values()) if table.final else None
    return [
        row.name for row in table.rows if row.qualified and entered is not None and row.player not in entered
    ]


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
        Joined(" · ", visit.club.name, _span(season)),
        [Table("", columns, rows)],
        note=table.notes()[0] if table.frozen else unranked,
        dividers=[{above: Msg("Cut line")} if above else {}],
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
