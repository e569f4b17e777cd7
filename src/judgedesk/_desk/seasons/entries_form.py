"""The fields for what only one season has: its events' weights, its teams, and events played elsewhere."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any

from judgedesk._clubs.rulebook import season_table
from judgedesk._core import kinds
from judgedesk._core.formula import Formula
from judgedesk._core.i18n import Msg
from judgedesk._core.rulebook import Rulebook
from judgedesk._desk.clubs.forms import event_label
from judgedesk._desk.clubs.reading import Held
from judgedesk._desk.clubs.rulebook_form.fields import MISSING, Fields
from judgedesk._desk.clubs.rulebook_form.season import COUNT, REMOVE, given
from judgedesk._desk.seasons.models import Season
from judgedesk._desk.web.settings_fields import Row, Section
from judgedesk._sheets import names

_SPARE = 10
"""Empty lines for players. Each preview gives as many again."""
_A_PLAYER = {"list": "club-players", "placeholder": " "}


class Entries:
    def __init__(self, form: Fields, book: Rulebook, season: Season, events: Sequence[Held]) -> None:
        self._form, self._season, self._names, written = form, season, book.schema.season, season_table(book)
        self._weights: Mapping[str, object] = written.get("weights", {})
        self._teams: list[tuple[str, list[str]]] = [*written.get("teams", {}).items(), ("", [])]
        self._outside: list[dict[str, Any]] = [*written.get("outside", ()), {}]
        known = {name for each in events for name in (each.name, each.slug)}
        self._strays = {f"stray{at}": name for at, name in enumerate(self._weights) if name not in known}
        """Weights of events that the season no longer has."""
        self._events = {f"weight-{each.slug}": each for each in events}
        weights = [
            form.add_figure(
                field, event_label(each), self._weights.get(each.name, self._weights.get(each.slug))
            )
            for field, each in self._events.items()
        ]
        weights += (form.add_figure(field, name, self._weights[name]) for field, name in self._strays.items())
        hint = Msg("Leave it empty to count all.")
        best = form.add_figure(
            "team_best", Msg("Best players counted in a team"), written.get("team_best"), hint
        )
        self.sections = [
            Section("weights", Msg("Events' weights"), [Row(weights)], Msg("An event with no weight has 1.")),
            Section(
                "teams",
                Msg("Teams"),
                [*(self._team_row(at, *each) for at, each in enumerate(self._teams)), Row([best])],
                Msg("A team's rating is the sum of its ranked players' ratings."),
            ),
            Section(
                "outside",
                Msg("Events played elsewhere"),
                [self._outside_row(*each) for each in enumerate(self._outside)],
                Msg("Only your players' places are needed. They count if an event's worth goes by place."),
            ),
        ]

    def _team_row(self, at: int, name: str, members: Sequence[str]) -> Row:
        form, key = self._form, f"team{at}"
        fields = [form.add_text(f"{key}_name", Msg("Name of the team"), name)]
        lines = [
            [form.add_text(f"{key}_player{line}", Msg("Player {number}", number=line + 1), each, **_A_PLAYER)]
            for line, each in enumerate([*members, *[""] * _SPARE])
        ]
        if not name:
            return Row(fields, Msg("A new team"), lines=lines, is_spare=True)
        return Row([*fields, form.add_tick(f"{key}_remove", REMOVE)], name, lines=lines)

    def _outside_row(self, at: int, event: Mapping[str, Any]) -> Row:
        form, key = self._form, f"outside{at}"
        form.add_day(f"{key}_date", Msg("Date"))
        form.fields[f"{key}_date"].initial = _day(event)
        fields = [
            form.add_text(f"{key}_name", Msg("Name of the event"), event.get("name")),
            f"{key}_date",
            form.add_figure(f"{key}_size", Msg("Players in all"), event.get("size")),
            form.add_figure(f"{key}_weight", Msg("Weight"), event.get("weight", 1)),
        ]
        lines = [
            [
                form.add_text(
                    f"{key}_player{line}", Msg("Player {number}", number=line + 1), name, **_A_PLAYER
                ),
                form.add_figure(f"{key}_place{line}", Msg("Their place"), place),
            ]
            for line, (name, place) in enumerate([*event.get("places", {}).items(), *[("", "")] * _SPARE])
        ]
        if not event:
            return Row(fields, Msg("Another event"), lines=lines, is_spare=True)
        return Row([*fields, form.add_tick(f"{key}_remove", REMOVE)], event["name"], lines=lines)

    def _read_weights(self) -> Mapping[str, object]:
        """They are written by address, since several events may have one name."""
        keys = {field: each.slug for field, each in self._events.items()} | self._strays
        if not any(map(self._form.is_changed, keys)):
            return self._weights
        return given({key: self._form.read_if_given(field, kinds.POINTS) for field, key in keys.items()})

    def _players(self, key: str, count: int) -> dict[int, str]:
        """By line."""
        found: dict[int, str] = {}
        for line in range(count + _SPARE):
            if name := self._form.typed(field := f"{key}_player{line}"):
                if any(names.are_one(name, each) for each in found.values()):
                    self._form.fault(field, Msg("“{name}” is here twice.", name=name))
                found[line] = name
        return found

    def _read_teams(self) -> dict[str, list[str]]:
        form, teams = self._form, {}
        for at, (_, members) in enumerate(self._teams):
            key = f"team{at}"
            if form.cleaned_data.get(f"{key}_remove"):
                continue
            if (players := self._players(key, len(members))) or form.typed(f"{key}_name"):
                if (name := form.needed(f"{key}_name")) in teams:
                    form.fault(f"{key}_name", Msg("“{name}” is here twice.", name=name))
                teams[name] = list(players.values())
        return teams

    def _read_outside(self, key: str, event: Mapping[str, Any]) -> Mapping[str, Any] | None:
        form, season, count = self._form, self._season, len(event.get("places", ()))
        if form.cleaned_data.get(f"{key}_remove"):
            return None
        if not any(form.is_changed(name) for name in form.fields if name.startswith(f"{key}_")):
            return event or None
        size, players = form.read(f"{key}_size", COUNT), self._players(key, count)
        for line in range(count + _SPARE):
            if line not in players and line >= count and form.typed(f"{key}_place{line}"):
                form.fault(f"{key}_player{line}", MISSING)
        day = form.cleaned_data.get(f"{key}_date") if form.is_changed(f"{key}_date") else _day(event)
        if day and not (season.first_day or day) <= day <= (season.last_day or day):
            form.fault(f"{key}_date", Msg("This day is outside the season."))
        within = kinds.whole(1, size) if size else COUNT
        about = {"name": form.needed(f"{key}_name"), "date": day, "size": size}
        about["weight"] = form.read_if_given(f"{key}_weight", kinds.POINTS)
        return given(about) | {
            "places": {name: form.read(f"{key}_place{line}", within) for line, name in players.items()}
        }

    def laid_over(self, table: dict[str, Any]) -> dict[str, Any]:
        form = self._form
        outside = (self._read_outside(f"outside{at}", each) for at, each in enumerate(self._outside))
        own = {
            "weights": self._read_weights(),
            "teams": self._read_teams(),
            "team_best": form.read_if_given("team_best", COUNT),
            "outside": list(filter(None, outside)),
        }
        table = given(table | own)
        if not form.errors:
            used = Formula(str(table.get("worth", "total * weight")), self._names.of_an_event()).names
            if "outside" in table and "place" not in used:
                form.fault(
                    "worth",
                    Msg("An event played elsewhere has only places, so choose a worth that goes by place."),
                )
            elif "weights" in table and "weight" not in used:
                form.fault("worth", Msg("The events have weights, so choose a worth that uses them."))
        return table


def _day(event: Mapping[str, Any]) -> datetime.date | None:
    return datetime.date.fromisoformat(str(event["date"])) if "date" in event else None
