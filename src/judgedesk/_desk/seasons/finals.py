"""Seeding the final of a season or a series."""

import datetime

from django import forms
from django.http import HttpResponse, HttpResponseRedirect, QueryDict

from judgedesk._clubs.season import Row, tie_at_cut
from judgedesk._core import limits
from judgedesk._core.i18n import Joined, Msg, spell
from judgedesk._desk.clubs import club_events
from judgedesk._desk.clubs.forms import Form
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons.editing import changing_parts
from judgedesk._desk.seasons.models import FINAL, Part, Season, detach_finals
from judgedesk._desk.seasons.tables import SeasonTable, season_of, table_of
from judgedesk._desk.web import responses
from judgedesk._desk.web.routes import url
from judgedesk._events.facts import Info
from judgedesk._events.history import Entry, now
from judgedesk._events.pasted import MOST_ENTRANTS

_NEXT_IN_LINE = 20


class FinalForm(Form):
    def __init__(self, season: Season, table: SeasonTable, places: int, sent: QueryDict | None) -> None:
        super().__init__(sent)
        self.add_name(Msg("The event's name"))
        rows = table.rows
        ticked = [row for row in rows if row.rank and row.rank <= places]
        self._rows = rows[: min(max(len(ticked), places) + _NEXT_IN_LINE, MOST_ENTRANTS)]
        self.add_day("date", Msg("Date"))
        players = {
            row.player: Joined("", row.rank and f"{row.rank}. ", row.name, " · ", spell(own[0]))
            for row, own in zip(self._rows, table.figures, strict=False)
        }
        hint = Msg("If someone cannot come, untick them and tick the next in line.")
        self.add_ticks("players", Msg("Finalists"), hint, players)
        self.initial = {
            "name": spell(Msg("{season}: the final", season=season.name[: limits.NAME_LENGTH - 20])),
            "players": [row.player for row in ticked],
            "date": _today(),
        }

    def clean_players(self) -> list[Row[int]]:
        """In the order of the table."""
        ticked = set(self.cleaned_data["players"])
        if len(ticked) < 2:
            raise forms.ValidationError(spell(Msg("Tick at least two players.")))
        return [row for row in self._rows if row.player in ticked]


@club_page("organiser", posts=True)
def final(visit: ClubVisit, number: int) -> HttpResponse:
    """Seeds an event of the club, which is then run like any other."""
    club, season = visit.club, season_of(visit, number)
    table, places = table_of(visit, season), season.cut or club.spec.careers.usual_finalists
    form = FinalForm(season, table, places, visit.sent())
    if table.final:
        return HttpResponseRedirect(url("board", table.final.held.slug))
    if form.is_valid():
        given = form.cleaned_data
        about = _seeding(season, given["players"])
        info = Info(given["name"], given["date"] or _today(), club.venue, about, club.public)
        event = club_events.blank_event(club, info, [row.name for row in given["players"]])
        club.spec.careers.make_final(event)
        entry = Entry(now(), visit.name, club.spec.events.new.action, reason=info.about)
        with changing_parts(club):
            earlier = season.parts.filter(role=FINAL).first()  # the form was sent twice
            stored = earlier.event if earlier else club_events.create_event(club, event, [entry])
            Part.objects.get_or_create(season=season, event=stored, defaults={"role": FINAL})
        return responses.saved(url("board", stored.slug))
    tie = tie_at_cut(table.rows, season.method._replace(cut=places))
    notices = [*([tie.message()] if tie else ()), *table.notes()]
    return visit.render(
        "seasons/form.html",
        Msg("Seed the final"),
        422 if form.errors else 200,
        form=form,
        back=visit.url("season", season.number),
        button=Msg("Create the event"),
        season=None,
        notices=notices if notices or table.rows else [Msg("No results yet.")],
    )


@club_page("organiser", posts=True)
def release_final(visit: ClubVisit, number: int) -> HttpResponse:
    """For a final that was seeded too soon. It stays an event of the club, outside this season."""
    season = season_of(visit, number)
    if visit.request.method == "POST":
        with changing_parts(visit.club):
            detach_finals(season.parts.all())
    return HttpResponseRedirect(visit.url("season", season.number))


def _today() -> datetime.date:
    """A final with no date would be everyone's oldest event, in the rating too."""
    return now().astimezone().date()


def _seeding(season: Season, rows: list[Row[int]]) -> str:
    seeds = Joined(", ", *(Joined(". ", row.rank, row.name) for row in rows))
    said = Msg("Seeded from the table of “{season}”: {players}.", season=season.name, players=seeds)
    return spell(said)[: limits.NOTE_LENGTH]
