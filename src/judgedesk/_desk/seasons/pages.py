"""Seasons and series: the list, the table, their forms and the final."""

import datetime

from django.db.models import Max
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.utils.http import content_disposition_header

from judgedesk._clubs import season_report
from judgedesk._clubs.season import USUAL_MINIMUM, Row, tie_at_cut
from judgedesk._core.i18n import Joined, Msg, Text, spell
from judgedesk._desk import rendering
from judgedesk._desk.clubs import holding, reading
from judgedesk._desk.clubs.linking import changing
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.figures import aligned
from judgedesk._desk.seasons.answers import day_beside, tagged
from judgedesk._desk.seasons.archive import Scored
from judgedesk._desk.seasons.forms import FinalForm, SeasonForm
from judgedesk._desk.seasons.models import FINAL, LEFT_OUT, Part, Season
from judgedesk._desk.seasons.tables import SeasonTable, table_of
from judgedesk._desk.sharing.card import Card
from judgedesk._desk.sharing.offer import Offer
from judgedesk._events.facts import Info
from judgedesk._events.history import Entry, now
from judgedesk._events.registry import KINDS
from judgedesk._games.mafia.record import SEATS
from judgedesk._reports import formats
from judgedesk._reports.report import Cell, Column, Table

_USUAL_FINALISTS = {"mafia": SEATS, "swiss": 8}
_EVENTS_LISTED = 100
_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def _season(visit: ClubVisit, number: int) -> Season:
    found = Season.objects.filter(club=visit.club, number=number).first()
    if found is None:
        raise Http404
    return found


def _saved(visit: ClubVisit, address: str) -> HttpResponse:
    visit.request.session["saved"] = True
    return HttpResponseRedirect(address)


def _bound(visit: ClubVisit) -> list[object]:
    return [visit.request.POST] if visit.request.method == "POST" else []


def _span(season: Season) -> Text:
    if season.is_series:
        return Msg("Series")
    first, last = (rendering.when(day) if day else "…" for day in (season.first_day, season.last_day))
    return f"{first} – {last}" if season.first_day or season.last_day else Msg("All time")


@club_page()
@tagged
def seasons(visit: ClubVisit) -> HttpResponse:
    listed = Season.objects.filter(club=visit.club).order_by("-number")
    return visit.render("seasons/list.html", Msg("Seasons"), seasons=listed, span=_span)


@club_page()
@tagged
def season_page(visit: ClubVisit, number: int) -> HttpResponse:
    season = _season(visit, number)
    table, method = table_of(visit.club, season, visit.is_host), season.method
    columns = table.events if len(table.events) <= season_report.FEW_EVENTS else []
    cells = aligned(
        [
            [*own, *season_report.event_cells(row, len(columns))]
            for row, own in zip(table.rows, table.figures, strict=True)
        ]
    )
    has_dropped = bool(columns) and any(row.dropped for row in table.rows)
    return visit.render(
        "seasons/season.html",
        season.name,
        season=season,
        span=_span(season),
        day_beside=day_beside,
        table=table,
        headings=season_report.figure_headings(method),
        columns=columns,
        rows=zip(table.rows, cells, strict=True),
        above=sum(row.qualified for row in table.rows),
        tie=tie_at_cut(table.rows, method),
        notes=[*[season_report.DROPPED] * has_dropped, *table.notes()],
        listed=list(enumerate(table.events, start=1))[-_EVENTS_LISTED:],
        podium=_podium(visit, table.final),
        absent=_absent(table),
        share=_offer(visit, season, table),
    )


def _podium(visit: ClubVisit, final: Scored | None) -> list[tuple[int, int, str, Cell]]:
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
    first, second, *_ = season_report.figure_headings(season.method)
    columns = [Column("#"), Column(Msg("Player"), is_text=True), Column(first), Column(second)]
    rows: list[list[Cell]] = [
        [row.rank, row.name, *own[:2]] for row, own in zip(table.rows, table.figures, strict=True) if row.rank
    ]
    above = sum(row.qualified for row in table.rows)
    card = Card(
        season.name,
        Joined(" · ", visit.club.name, _span(season)),
        [Table("", columns, rows)],
        note=table.notes()[0] if table.frozen else "",
        dividers=[{above: Msg("Cut line")} if above else {}],
    )
    return Offer(visit.request, card, visit.url(season.path), visit.club.public and not table.has_private())


@club_page()
def picture(visit: ClubVisit, number: int) -> HttpResponse:
    season = _season(visit, number)
    return _offer(visit, season, table_of(visit.club, season, visit.is_host)).picture()


@club_page()
@tagged
def download(visit: ClubVisit, number: int, form: str) -> HttpResponse:
    season = _season(visit, number)
    if form not in _TYPES:
        raise Http404
    table, method = table_of(visit.club, season, visit.is_host), season.method
    tie = tie_at_cut(table.rows, method)
    report = season_report.report(
        Joined(" · ", season.name, visit.club.name),
        table.rows,
        method,
        [Column(each.held.name) for each in table.events],
        lambda: {
            "game": visit.club.game,
            "events": [each.held.slug for each in table.events],
            "method": method._asdict(),
            "standings": [season_report.as_json(row, method) for row in table.rows],
            "warnings": [tie.as_json()] if tie else [],
        },
        table.notes(),
    )
    mark = "\ufeff".encode() if form == "csv" else b""  # or Excel opens UTF-8 as the system's code page
    response = HttpResponse(mark + formats.render(report, form), _TYPES[form])
    name = f"{visit.club.slug}-{season.number}.{form}"
    response.headers["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@club_page("organiser", posts=True)
def new(visit: ClubVisit, is_series: bool) -> HttpResponse:
    season = Season(club=visit.club, is_series=is_series)
    if is_series:
        season.cut = _USUAL_FINALISTS[visit.club.game]
    else:
        year = now().astimezone().year
        season.name = spell(Msg("Season {year}", year=year))
        season.first_day, season.last_day = datetime.date(year, 1, 1), datetime.date(year, 12, 31)
        if visit.club.game == "mafia":
            season.average, season.min_games = True, USUAL_MINIMUM
    return _form_page(visit, season, Msg("New series") if is_series else Msg("New season"))


@club_page("organiser", posts=True)
def edit(visit: ClubVisit, number: int) -> HttpResponse:
    season = _season(visit, number)
    return _form_page(visit, season, season.name)


def _form_page(visit: ClubVisit, season: Season, title: Text) -> HttpResponse:
    club, back = visit.club, visit.url(season.path if season.pk else "seasons/")
    form, others = SeasonForm(club, season, *_bound(visit)), Season.objects.filter(club=club)
    if form.is_valid():
        with changing(club):
            if not others.filter(name=form.cleaned_data["name"]).exclude(pk=season.pk).exists():
                season.number = season.number or 1 + (others.aggregate(last=Max("number"))["last"] or 0)
                form.save()
                return _saved(visit, visit.url(season.path))
        form.add_error("name", spell(Msg("The club has a season or a series of this name already.")))
    status = 422 if form.errors else 200
    return visit.render(
        "seasons/form.html",
        title,
        status,
        form=form,
        back=back,
        button=Msg("Save"),
        season=season,
        notices=[],
    )


@club_page("organiser", posts=True)
def delete(visit: ClubVisit, number: int) -> HttpResponse:
    season = _season(visit, number)
    if visit.request.method != "POST":
        return visit.render("seasons/delete.html", Msg("Delete “{name}”?", name=season.name), season=season)
    with changing(visit.club):
        season.delete()
    return _saved(visit, visit.url("seasons/"))


@club_page("organiser", posts=True)
def final(visit: ClubVisit, number: int) -> HttpResponse:
    """Seeds an ordinary event of the club, which is then run like any other."""
    club, season = visit.club, _season(visit, number)
    table = table_of(club, season, True)
    usual = _USUAL_FINALISTS[club.game]
    form = FinalForm(season, table, usual, *_bound(visit))
    if table.final:
        return HttpResponseRedirect(f"/e/{table.final.held.slug}/desk/")
    if form.is_valid():
        given = form.cleaned_data
        info = Info(given["name"], given["date"], club.venue, _seeding(season, given["players"]), club.public)
        event = holding.blank_event(club, info, [row.name for row in given["players"]])
        entry = Entry(now(), visit.name, KINDS[club.game].new.action, reason=info.about)
        with changing(club):
            earlier = season.parts.filter(role=FINAL).first()  # the form was sent twice
            stored = earlier.event if earlier else holding.create_event(club, event, [entry])
            Part.objects.get_or_create(season=season, event=stored, defaults={"role": FINAL})
        return _saved(visit, f"/e/{stored.slug}/desk/")
    tie = tie_at_cut(table.rows, season.method._replace(cut=season.cut or usual))
    return visit.render(
        "seasons/form.html",
        Msg("Seed the final"),
        422 if form.errors else 200,
        form=form,
        back=visit.url(season.path),
        button=Msg("Create the event"),
        season=None,
        notices=[*([tie.message()] if tie else ()), *table.notes()],
    )


@club_page("organiser", posts=True)
def release_final(visit: ClubVisit, number: int) -> HttpResponse:
    """For a final that was seeded too soon. It stays an event of the club, outside this season."""
    season = _season(visit, number)
    if visit.request.method == "POST":
        with changing(visit.club):
            finals = season.parts.filter(role=FINAL)
            if season.is_series:
                finals.delete()
            else:
                finals.update(role=LEFT_OUT)
    return HttpResponseRedirect(visit.url(season.path))


def _seeding(season: Season, rows: list[Row[int]]) -> str:
    seeds = Joined(", ", *(Joined(". ", row.rank, row.name) for row in rows))
    return spell(Msg("Seeded from the table of “{season}”: {players}.", season=season.name, players=seeds))[
        :5000
    ]
