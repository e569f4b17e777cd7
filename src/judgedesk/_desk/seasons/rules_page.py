"""The page that changes a season's own rules, and what the club's pages of rules say about seasons."""

import copy
from typing import Any, NamedTuple

from django.http import HttpResponse, QueryDict

from judgedesk._clubs import season_report
from judgedesk._clubs.rulebook import book_of, starting_from
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.rulebook import Rulebook
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.forms import Form, digest
from judgedesk._desk.clubs.rulebook_form.editor import Editor, Start
from judgedesk._desk.clubs.rulebook_form.fields import Fields
from judgedesk._desk.clubs.rulebook_form.whole import as_stored
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons import editing, rules
from judgedesk._desk.seasons.entries_form import Entries
from judgedesk._desk.seasons.models import Season
from judgedesk._desk.seasons.organising import POINTS, POINTS_LABEL
from judgedesk._desk.seasons.tables import SeasonTable, season_of, table_of, table_under
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.figures import aligned
from judgedesk._reports.report import Table

_SEASONS_NAMED = 5


class Line(NamedTuple):
    rank: int | None
    name: str
    was: int | None
    figures: list[Any]


class Trial(NamedTuple):
    """A season's table under rules that are not saved."""

    statement: list[Text]
    warnings: list[str]
    headings: list[Text]
    lines: list[Line]
    moved: int
    notes: list[Text]
    other_tables: list[Table]


def _trial(visit: ClubVisit, before: SeasonTable, after: SeasonTable) -> Trial:
    ranks = {row.player: row.rank for row in before.rows}
    lines = [
        Line(row.rank, row.name, ranks.get(row.player), list(figures))
        for row, figures in zip(after.rows, aligned(after.figures), strict=True)
    ]
    return Trial(
        season_report.statement(after.ranking),
        [each.message() for each in after.warnings(visit)],
        season_report.figure_headings(after.ranking),
        lines,
        sum(each.rank != each.was for each in lines),
        after.notes(),
        season_report.other_tables(after.ranking),
    )


class _Scope(Form):
    def __init__(self, sent: QueryDict | None, season: Season) -> None:
        super().__init__(sent, initial={"points": "season" if season.rescores else "event"})
        self.add_choice("points", POINTS_LABEL, POINTS)

    def clean_points(self) -> str:
        return str(self.cleaned_data["points"] or self.initial["points"])


class _SeasonRules(Editor):
    template = "seasons/edit_rules.html"
    if_empty = Msg("Leave it empty to take away the season's own rules.")
    may_have_none = True

    def __init__(self, visit: ClubVisit, season: Season) -> None:
        title = Msg("Rules of “{season}”", season=season.name)
        super().__init__(visit, rules.toml_of(season), title, visit.url("season", season.number))
        self.season = season
        self._clubs = as_stored(visit.club.rulebook) or starting_from(self.game.built_in().name)
        self.players = sorted(each.name for each in reading.roll(visit.club).players.values())

    def basis(self) -> str:
        return digest(self.stored, self.season.rescores)

    def is_stored(self, toml: str, scope: dict[str, Any]) -> bool:
        return (toml, self._changed(scope).rescores) == (self.stored, self.season.rescores)

    def first_draft(self) -> str:
        return self.stored or self._clubs

    def starts(self) -> dict[str, Start]:
        own = {"club": Start(Msg("The club's rules"), self._clubs), **super().starts()}
        said = Msg(
            "Each event counts with its own points. The season's weights, teams and outside events go too."
        )
        return own | ({"none": Start(Msg("No rules of its own"), "", said)} if self.season.rulebook else {})

    def started(self, toml: str) -> str:
        return toml and rules.with_entries_of(self.season, toml)

    def more_fields(self, form: Fields, book: Rulebook) -> Entries:
        table = table_of(self.visit, self.season)
        return Entries(form, book, self.season, [each.held for each in (*table.events, *table.frozen)])

    def scope(self, sent: QueryDict | None) -> Form:
        return _Scope(sent, self.season)

    def _changed(self, scope: dict[str, Any]) -> Season:
        season = copy.copy(self.season)
        season.rescores = scope["points"] == "season"
        return season

    def preview(self, toml: str, scope: dict[str, Any]) -> dict[str, Any]:
        visit = self.visit
        return {
            "trial": _trial(
                visit, table_of(visit, self.season), table_under(visit, self._changed(scope), toml)
            )
        }

    def save(self, toml: str, scope: dict[str, Any]) -> HttpResponse:
        rules.give(season := self._changed(scope), toml)
        editing.save_rules(self.visit.club, season)
        return self.visit.saved("season", season.number)


@club_page("organiser", posts=True)
def edit(visit: ClubVisit, number: int) -> HttpResponse:
    return _SeasonRules(visit, season_of(visit, number)).page()


def with_own_rules(page: Context) -> Context:
    """For the page of the club's rules."""
    seasons = Season.objects.filter(club=page["c"].club).order_by("-number")
    return {"seasons": list(seasons[:_SEASONS_NAMED])}


def under_the_clubs(page: Context) -> Context | None:
    """For the preview of the club's rules: the latest season, or else the latest year with events."""
    visit, toml = page["c"], page["draft"]
    days = [each.date for each in visit.events() if each.date]
    if not (visit.events() and book_of(visit.club.spec, toml).season):
        return None
    season = editing.latest(visit.club)
    if season is None:
        season = editing.usual(visit.club, is_series=False, year=max(days).year if days else None)
        if not days:
            season.first_day = season.last_day = None
    before = table_under(visit, season, rules.toml_of(season))
    season.rescores = True
    after = table_under(visit, season, rules.with_entries_of(season, toml))
    return {"season": season, "trial": _trial(visit, before, after)}
