"""The pages that make, change and delete a season or a series."""

from django import forms
from django.http import HttpResponse, QueryDict

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, RefusedError
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.forms import Form, event_label
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons import editing, rules
from judgedesk._desk.seasons.models import EVENINGS, FINAL, TOURNAMENTS, Season
from judgedesk._desk.seasons.tables import season_of
from judgedesk._events.pasted import MOST_ENTRANTS

_EVENTS_OFFERED = 300
_KINDS = {
    "": Msg("Evenings and tournaments"),
    EVENINGS: Msg("Only evenings"),
    TOURNAMENTS: Msg("Only tournaments"),
}
_METHODS = {"sum": Msg("Sum of events"), "average": Msg("Average per game")}
POINTS = {"season": Msg("By the season's rules"), "event": Msg("By each event's own rules")}
POINTS_LABEL = Msg("Each game's points")
_DECIDED_BY = {
    "method": ("rating", "worth", "weights", "best"),
    "best": ("best",),
    "min_games": ("min_games",),
}
"""A field, and the keys of [season] that win over it."""


class SeasonForm(Form):
    def __init__(self, club: Club, season: Season, sent: QueryDict | None) -> None:
        super().__init__(sent)
        self._club, self._season = club, season
        roles = dict(season.parts.values_list("event", "role")) if season.pk else {}
        held = [each for each in reversed(reading.events(club)) if roles.get(each.pk) != FINAL]
        self._events = {
            each.slug: each
            for at, each in enumerate(held)
            if at < _EVENTS_OFFERED or each.pk in roles or each.date is None or not each.kind.is_routine
        }
        events = {slug: event_label(each) for slug, each in self._events.items()}
        if season.is_series:
            self.add_name(Msg("Name of the series"))
            hint = Msg("You can add more as they are announced.")
            self.add_ticks("events", Msg("Events", context="a club's"), hint, events)
        else:
            self.add_name(Msg("Name of the season"))
            self.add_day("first_day", Msg("First day"))
            self.add_day("last_day", Msg("Last day"), Msg("Events between these days count by themselves."))
            if any(kind.is_routine for kind in club.spec.events.kinds):
                self.add_choice("only", Msg("What counts"), _KINDS)
        self.add_choice("method", Msg("Rank by"), _METHODS, widget=forms.RadioSelect, required=True)
        self._add_count("best", Msg("Best events counted"), Msg("For a sum. Leave it empty to count all."), 1)
        hint = Msg("With fewer, a player is listed without a rank.")
        self._add_count("min_games", Msg("Minimum of games"), hint, 0)
        hint = Msg("Leave it empty for no cut line.")
        self._add_count("cut", Msg("Places in the final"), hint, 1, MOST_ENTRANTS)
        if events and not season.is_series:
            self.add_ticks("events", Msg("Events to leave out"), "", events)
        self.initial = {name: getattr(season, name, None) for name in self.fields} | {
            "method": "average" if season.average else "sum",
            "min_games": season.min_games or None,
            "events": [slug for slug, each in self._events.items() if each.pk in roles],
        }
        if season.pk:
            self.add_basis()
        self._hide_what_the_rules_decide()
        if sent and "rules" in sent:  # the page has no such fields, but a script may send them
            self.add_lines("rules", Msg("The season's own rules"), rows=8, most=limits.RULEBOOK_BYTES)
            self.add_choice("points", POINTS_LABEL, POINTS)

    def _hide_what_the_rules_decide(self) -> None:
        written = rules.written(self._season)
        for name, keys in _DECIDED_BY.items():
            if written.keys() & keys:
                self.fields[name].widget = forms.HiddenInput()
        if self["method"].is_hidden and self._season.average:
            self.fields["best"].widget = forms.HiddenInput()  # it cannot go with the hidden average

    def _add_count(self, name: str, label: Text, hint: Text, least: int, most: int = limits.FIGURE) -> None:
        widget = forms.NumberInput({"inputmode": "numeric"})
        self.add(name, forms.IntegerField, label, hint, min_value=least, max_value=most, widget=widget)

    def save(self) -> None:
        season, given = self._season, self.cleaned_data
        for name in given.keys() & {"name", "first_day", "last_day", "only", "best", "cut"}:
            setattr(season, name, given[name])
        season.average, season.min_games = given["method"] == "average", given["min_games"] or 0
        if "rules" in given:
            season.rescores = given["points"] != "event"
            try:
                rules.give(season, given["rules"])
            except RefusedError as error:
                raise RefusedError(*(each.at(Place(column="rules")) for each in error.faults)) from None
        editing.save(self._club, season, [self._events[slug].pk for slug in given.get("events", ())])


@club_page("organiser", posts=True)
def new(visit: ClubVisit, is_series: bool) -> HttpResponse:
    title = Msg("New series") if is_series else Msg("New season")
    # A club that has just brought in its archive wants its first table to show it.
    days = [] if editing.latest(visit.club) else [each.date for each in visit.events() if each.date]
    year, afresh = max(days).year if days else None, "afresh" in visit.request.GET
    season = editing.usual(visit.club, is_series=is_series, year=year, afresh=afresh)
    return _form_page(visit, season, title, None if afresh or is_series else editing.forerunner(visit.club))


@club_page("organiser", posts=True)
def edit(visit: ClubVisit, number: int) -> HttpResponse:
    season = season_of(visit, number)
    return _form_page(visit, season, season.name)


def _whose_rules(season: Season, last: Season | None) -> Text:
    if not season.rulebook:
        return Msg("It has no rules of its own, so each event counts with its own points.")
    if season.pk:
        return Msg("It keeps rules of its own, whatever becomes of the club's.")
    if last:
        return Msg("It starts with a copy of the rules of “{season}”.", season=last.name)
    return Msg("It starts with a copy of the club's rules.")


def _form_page(visit: ClubVisit, season: Season, title: Text, last: Season | None = None) -> HttpResponse:
    form = SeasonForm(visit.club, season, visit.sent())
    if form.is_valid():
        with form.catching():
            form.save()
            return visit.saved("season_rules" if "to_rules" in form.data else "season", season.number)
    return visit.render(
        "seasons/details.html",
        title,
        422 if form.errors else 200,
        form=form,
        back=visit.url("season", season.number) if season.pk else visit.url("seasons"),
        season=season,
        whose=_whose_rules(season, last),
        is_copied=bool(last),
    )


@club_page("organiser", posts=True)
def delete(visit: ClubVisit, number: int) -> HttpResponse:
    season = season_of(visit, number)
    if visit.request.method != "POST":
        return visit.render("seasons/delete.html", Msg("Delete “{name}”?", name=season.name), season=season)
    editing.delete(visit.club, season)
    return visit.saved("seasons")
