"""Making and changing a season or a series, and seeding its final."""

import datetime

from django.db.models import Max
from django.http import HttpResponse, HttpResponseRedirect

from judgedesk._clubs.season import USUAL_MINIMUM, Row, tie_at_cut
from judgedesk._core import limits
from judgedesk._core.i18n import Joined, Msg, Text, spell
from judgedesk._desk import responses
from judgedesk._desk.clubs import holding
from judgedesk._desk.clubs.linking import changing
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons.forms import FinalForm, SeasonForm
from judgedesk._desk.seasons.models import FINAL, Part, Season, detach_finals
from judgedesk._desk.seasons.pages import season_of
from judgedesk._desk.seasons.tables import table_of
from judgedesk._events.facts import Info
from judgedesk._events.history import Entry, now
from judgedesk._events.registry import KINDS
from judgedesk._games.mafia.record import SEATS

_USUAL_FINALISTS = {"mafia": SEATS, "swiss": 8}


def _bound(visit: ClubVisit) -> list[object]:
    return [visit.request.POST] if visit.request.method == "POST" else []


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
    season = season_of(visit, number)
    return _form_page(visit, season, season.name)


def _form_page(visit: ClubVisit, season: Season, title: Text) -> HttpResponse:
    club, back = visit.club, visit.url(season.path if season.pk else "seasons/")
    form, others = SeasonForm(club, season, *_bound(visit)), Season.objects.filter(club=club)
    if form.is_valid():
        with changing(club):
            if not others.filter(name=form.cleaned_data["name"]).exclude(pk=season.pk).exists():
                season.number = season.number or 1 + (others.aggregate(last=Max("number"))["last"] or 0)
                form.save()
                return visit.saved(season.path)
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
    season = season_of(visit, number)
    if visit.request.method != "POST":
        return visit.render("seasons/delete.html", Msg("Delete “{name}”?", name=season.name), season=season)
    with changing(visit.club):
        season.delete()
    return visit.saved("seasons/")


@club_page("organiser", posts=True)
def final(visit: ClubVisit, number: int) -> HttpResponse:
    """Seeds an ordinary event of the club, which is then run like any other."""
    club, season = visit.club, season_of(visit, number)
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
        return responses.saved(visit.request, f"/e/{stored.slug}/desk/")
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
    season = season_of(visit, number)
    if visit.request.method == "POST":
        with changing(visit.club):
            detach_finals(season.parts.all())
    return HttpResponseRedirect(visit.url(season.path))


def _seeding(season: Season, rows: list[Row[int]]) -> str:
    seeds = Joined(", ", *(Joined(". ", row.rank, row.name) for row in rows))
    said = Msg("Seeded from the table of “{season}”: {players}.", season=season.name, players=seeds)
    return spell(said)[: limits.NOTE_LENGTH]
