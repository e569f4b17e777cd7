"""The forms of a season, a series and a final."""

from collections.abc import Sequence
from typing import Any

from django import forms

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text, spell
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.forms import event_label
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.seasons.models import COUNTED, EVENINGS, FINAL, LEFT_OUT, TOURNAMENTS, Part, Season
from judgedesk._events.pasted import MOST_ENTRANTS
from judgedesk._sheets import names

_EVENTS_OFFERED = 300


def day_field(label: Text, hint: Text = "") -> forms.Field:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=spell(label), help_text=spell(hint), required=False, widget=widget)


def _count(label: Text, hint: Text, least: int, most: int = limits.FIGURE) -> forms.Field:
    widget = forms.NumberInput({"inputmode": "numeric"})
    return forms.IntegerField(
        label=spell(label),
        help_text=spell(hint),
        min_value=least,
        max_value=most,
        required=False,
        widget=widget,
    )


def ticks_field(label: Text, hint: Text, choices: Sequence[tuple[Any, Text]]) -> forms.Field:
    return forms.MultipleChoiceField(
        label=spell(label),
        help_text=spell(hint),
        choices=[(value, spell(text)) for value, text in choices],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )


class Named(forms.Form):
    def __init__(self, label: Text, *bound: Any) -> None:
        super().__init__(*bound)
        self.fields["name"] = forms.CharField(label=spell(label), max_length=limits.NAME_LENGTH)

    def clean_name(self) -> str:
        name = names.clean(self.cleaned_data["name"])[: limits.NAME_LENGTH]
        if not name:
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        return name


class SeasonForm(Named):
    def __init__(self, club: Club, season: Season, *bound: Any) -> None:
        super().__init__(Msg("Name of the series") if season.is_series else Msg("Name of the season"), *bound)
        self._season = season
        roles = dict(season.parts.values_list("event", "role")) if season.pk else {}
        held = [each for each in reversed(reading.events(club)) if roles.get(each.pk) != FINAL]
        self._events = {
            each.slug: each
            for at, each in enumerate(held)
            if at < _EVENTS_OFFERED or each.pk in roles or each.date is None or not each.is_evening
        }
        choices = [(slug, event_label(each)) for slug, each in self._events.items()]
        if season.is_series:
            self.fields["events"] = ticks_field(
                Msg("Events", context="a club's"), Msg("You can add more as they are announced."), choices
            )
        else:
            self.fields["first_day"] = day_field(Msg("First day"))
            self.fields["last_day"] = day_field(
                Msg("Last day"), Msg("Events between these days count by themselves.")
            )
            if club.game == "mafia":
                kinds = {
                    "": Msg("Evenings and tournaments"),
                    EVENINGS: Msg("Only evenings"),
                    TOURNAMENTS: Msg("Only tournaments"),
                }
                self.fields["only"] = forms.ChoiceField(
                    label=spell(Msg("What counts")),
                    choices=[(value, spell(text)) for value, text in kinds.items()],
                    required=False,
                )
        self.fields["method"] = forms.ChoiceField(
            label=spell(Msg("Rank by")),
            choices=[("sum", spell(Msg("Sum of events"))), ("average", spell(Msg("Average per game")))],
            widget=forms.RadioSelect,
        )
        self.fields["best"] = _count(
            Msg("Best events counted"), Msg("For a sum. Leave it empty to count all."), 1
        )
        self.fields["min_games"] = _count(
            Msg("Minimum of games"), Msg("With fewer, a player is listed without a rank."), 0
        )
        self.fields["cut"] = _count(
            Msg("Places in the final"), Msg("Leave it empty for no cut line."), 1, MOST_ENTRANTS
        )
        if choices and not season.is_series:
            self.fields["events"] = ticks_field(Msg("Events to leave out"), "", choices)
        self.initial = {name: getattr(season, name, None) for name in self.fields} | {
            "method": "average" if season.average else "sum",
            "min_games": season.min_games or None,
            "events": [slug for slug, each in self._events.items() if each.pk in roles],
        }

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("first_day") and given.get("last_day") and given["last_day"] < given["first_day"]:
            self.add_error("last_day", spell(Msg("The last day is before the first.")))
        if given.get("method") == "average" and given.get("best"):
            self.add_error("best", spell(Msg("An average takes every game. Empty this, or rank by the sum.")))
        return given

    def save(self) -> None:
        """Call it while `changing` the club."""
        season, given = self._season, self.cleaned_data
        for name in given.keys() & {"name", "first_day", "last_day", "only", "best", "cut"}:
            setattr(season, name, given[name])
        season.average, season.min_games = given["method"] == "average", given["min_games"] or 0
        season.last_edit += 1
        season.save()
        # A deleted event is not on the form, and keeps its part for when it is brought back.
        season.parts.exclude(role=FINAL).filter(event__deleted=None).delete()
        role = COUNTED if season.is_series else LEFT_OUT
        parts = (
            Part(season=season, event_id=self._events[slug].pk, role=role) for slug in given.get("events", ())
        )
        Part.objects.bulk_create(parts, ignore_conflicts=True)
