"""Making, changing and deleting a season or a series."""

import datetime

from django.http import HttpResponse

from judgedesk._clubs.season import USUAL_MINIMUM
from judgedesk._core.i18n import Msg, Text, spell
from judgedesk._desk.clubs.linking import changing
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons.finals import USUAL_FINALISTS
from judgedesk._desk.seasons.forms import SeasonForm
from judgedesk._desk.seasons.models import Season, last_number
from judgedesk._desk.seasons.pages import season_of
from judgedesk._events.history import now


@club_page("organiser", posts=True)
def new(visit: ClubVisit, is_series: bool) -> HttpResponse:
    season = Season(club=visit.club, is_series=is_series)
    if is_series:
        season.cut = USUAL_FINALISTS[visit.club.game]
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
    form, others = SeasonForm(club, season, visit.sent()), Season.objects.filter(club=club)
    if form.is_valid():
        with changing(club):
            if not others.filter(name=form.cleaned_data["name"]).exclude(pk=season.pk).exists():
                season.number = season.number or last_number(club) + 1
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
        Season.objects.filter(pk=season.pk).update(deleted=now().astimezone().date())
    return visit.saved("seasons/")
