"""A rulebook's table [season]: the formulas by which many events make one table."""

import datetime
from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from judgedesk._core import kinds, limits
from judgedesk._core.formula import NAME, RESERVED, Formula, bracketed, in_working_order
from judgedesk._core.i18n import LANGUAGES, Joined, Msg, Text, Wording, spell
from judgedesk._core.kinds import Kind, spell_value
from judgedesk._core.problems import Place, Problem, RefusedError, refusal, suggest
from judgedesk._core.rulefile import RuleFile
from judgedesk._core.season_names import OF_AN_EVENT, OF_THE_FIELD, RATING, SeasonNames
from judgedesk._core.text import clipped

T = TypeVar("T")

_AWARD_PLACES = 3
_COUNT = kinds.whole(1)
_FORMULAS = ("rating", "min_games", "worth")
_TABLES = ("figures", "awards", "weights", "teams")
_KEYS = (*_FORMULAS, "tie_breaks", "best", "team_best", "outside", *_TABLES)
_ROW_KEYS = ("rank", "player", "average", "results", "qualified", RATING)
"""A figure joins these in a row of the JSON."""


def _list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise ValueError
    return value


def _day(value: object) -> datetime.date:
    return datetime.date.fromisoformat(str(value))


_LIST = Kind(Msg("a list in square brackets"), _list)
_DAY = Kind(Msg("a date, as in 2026-03-31"), _day)


class Figure(NamedTuple):
    title: Text
    formula: Formula


class Award(NamedTuple):
    title: Text
    formula: Formula
    games: str
    """The name of the games that count towards its minimum."""
    min_games: Formula | None
    places: int


class Outside(NamedTuple):
    """An event that was played elsewhere, of which only some players' places are known."""

    name: str
    size: int
    weight: Decimal
    places: Mapping[str, int]
    date: datetime.date | None = None


class SeasonRules(NamedTuple):
    written: Mapping[str, Any]
    """The table as in TOML, with all the files of the rulebook merged."""
    names: SeasonNames
    rating: Formula | None
    min_games: Formula | None
    tie_breaks: Sequence[Formula]
    worth: Formula | None
    best: int | None
    figures: Mapping[str, Figure]
    awards: Mapping[str, Award]
    weights: Mapping[str, Decimal]
    outside: Sequence[Outside]
    teams: Mapping[str, Sequence[str]]
    team_best: int | None

    def working_order(self) -> dict[str, Formula]:
        return in_working_order({name: each.formula for name, each in self.figures.items()})

    def meaning(self, name: str) -> Text:
        if name in self.figures:
            return self.figures[name].title
        return {RATING: Msg("Rating", context="season"), **self.names.of_a_player(), **OF_AN_EVENT}[name]

    def outline(self) -> list[Text]:
        """What ranks the table, in words."""
        stated = self.stated(in_words=True)
        keys = ("rating", "min_games", "worth", *(f"figures.{name}" for name in self.figures), "best")
        return [Joined(" = ", *stated[key]) for key in keys if key in stated]

    def stated(self, *, in_words: bool = False) -> dict[str, tuple[Text, Text]]:
        """All that it says, by key in the table: what each line is about, and its value."""

        def shown(formula: Formula | None) -> object:
            return formula.worded(self.meaning) if formula and in_words else formula

        single: dict[str, tuple[Text, object]] = {
            "rating": (Msg("Rating", context="season"), shown(self.rating)),
            "min_games": (Msg("Minimum of games"), shown(self.min_games)),
            "tie_breaks": (Msg("What breaks a tie, in order"), Joined(" → ", *map(shown, self.tie_breaks))),
            "worth": (Msg("What an event is worth"), shown(self.worth)),
            "best": (Msg("Best events counted"), self.best),
            "team_best": (Msg("Best players counted in a team"), self.team_best),
        }
        said: dict[str, tuple[Text, Text]] = {
            key: (what, Joined("", value)) for key, (what, value) in single.items() if spell(value)
        }
        for name, figure in self.figures.items():
            said[f"figures.{name}"] = figure.title, Joined("", shown(figure.formula))
        for name, award in self.awards.items():
            games = bracketed(self.meaning(award.games)) if in_words else award.games
            least = Joined(" ≥ ", games, shown(award.min_games)) if award.min_games else ""
            places = Msg("{count} place", "{count} places", count=award.places)
            said[f"awards.{name}"] = award.title, Joined("; ", shown(award.formula), least, places)
        for name, weight in self.weights.items():
            said[f"weights.{name}"] = Msg("Weight: {event}", event=name), Joined("", weight)
        for name, members in self.teams.items():
            said[f"teams.{name}"] = Joined(": ", Msg("Team"), name), Joined(", ", *members)
        for at, event in enumerate(self.outside, start=1):
            placed = (f"{place}. {player}" for player, place in event.places.items())
            size = Msg("{count} player", "{count} players", count=event.size)
            about = Joined(", ", event.date and event.date.isoformat(), size, Joined("", "×", event.weight))
            said[f"outside.{at}"] = event.name, Joined(": ", about, Joined(", ", *placed))
        return said


def season_rules(chain: Sequence[RuleFile], names: SeasonNames) -> SeasonRules | None:
    """Each file changes the one before it key by key, and an empty text takes a key away."""
    written: dict[str, Any] = {}
    for file in chain:
        written = _merged(written, file.content.get("season", {}))
    if not written:
        return None
    source = next(file.source for file in reversed(chain) if "season" in file.content)
    reader = _Reader(names, Place(source))
    rules = reader.rules(written)
    if reader.faults:
        raise RefusedError(*reader.faults[: limits.FAULTS_SHOWN])
    rules.working_order()
    return rules


def counts_of_games(names: SeasonNames) -> list[str]:
    """Any of these may be held against an award's minimum."""
    return [each for each in names.of_a_player() if each.endswith("games") and each not in OF_THE_FIELD]


def _merged(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(earlier)
    for key, value in later.items():
        if value == "":
            merged.pop(key, None)
        elif isinstance(value, dict):
            merged[key] = _merged(earlier[key] if isinstance(earlier.get(key), dict) else {}, value)
        else:
            merged[key] = value
    return merged


class _Reader:
    """Goes on after a fault, so that all are told at once."""

    def __init__(self, names: SeasonNames, place: Place) -> None:
        self._names, self._place = names, place
        self.faults: list[Problem] = []

    def rules(self, given: Mapping[str, Any]) -> SeasonRules:
        self._only(given, _KEYS, "season")
        figures, awards, weights, teams = (
            self._read(given.get(key), kinds.TABLE, f"season.{key}") or {} for key in _TABLES
        )
        tie_breaks, outside = (
            self._read(given.get(key), _LIST, f"season.{key}") or [] for key in ("tie_breaks", "outside")
        )
        if len(figures) + len(awards) + len(tie_breaks) > limits.SEASON_FORMULAS:
            cause = Msg(
                "A season may have up to {most} figures, awards and tie-breaks.", most=limits.SEASON_FORMULAS
            )
            raise refusal("too_many_formulas", cause, place=self._place)
        own = [*self._names.of_a_player(), *figures]
        rated = [*own, RATING]
        worth = given.get("worth", "total * weight" if weights else None)
        rules = SeasonRules(
            given,
            self._names,
            self._formula(given.get("rating"), own, "season.rating"),
            self._formula(given.get("min_games"), OF_THE_FIELD, "season.min_games"),
            [found for each in tie_breaks if (found := self._formula(each, rated, "season.tie_breaks"))],
            self._formula(worth, self._names.of_an_event(), "season.worth"),
            self._read(given.get("best"), _COUNT, "season.best"),
            _each(figures, lambda name, value: self._figure(name, value, own)),
            _each(awards, lambda name, value: self._award(name, value, rated)),
            _each(weights, lambda name, value: self._read(value, kinds.POINTS, f"season.weights.{name}")),
            list(filter(None, map(self._outside, outside))),
            _each(teams, self._team),
            self._read(given.get("team_best"), _COUNT, "season.team_best"),
        )
        used = rules.worth.names if rules.worth else ()
        for key, name in (("weights", "weight"), ("outside", "place")):
            if given.get(key) and name not in used and not self.faults:
                cause = Msg("{key} would change nothing.", key=f"season.{key}")
                self._fault("unused_key", cause, Msg("Use “{name}” in the formula season.worth.", name=name))
        return rules

    def _fault(self, code: str, cause: Text, fix: Text = "") -> None:
        self.faults.append(Problem(code, cause, fix, place=self._place))

    def _only(self, given: Mapping[str, Any], known: Sequence[str], path: str, *needed: str) -> None:
        for key in given:
            if key not in known:
                fix = suggest(key, known, Msg("The keys allowed here are: {keys}.", keys=", ".join(known)))
                self._fault("unknown_key", Msg("{key} is not known.", key=clipped(f"{path}.{key}")), fix)
        for key in needed:
            if key not in given:
                cause = Msg("The rulebook does not give {key}.", key=f"{clipped(path)}.{key}")
                self._fault("missing_setting", cause)

    def _read(self, value: object, kind: Kind, path: str) -> Any:
        """None where the value is absent or at fault."""
        try:
            return None if value is None else kind.read(value)
        except ValueError:
            cause = Msg("{key} cannot be “{value}”.", key=clipped(path), value=clipped(spell_value(value)))
            self._fault("bad_value", cause, Msg("It must be {kind}.", kind=kind.expected))
            return None

    def _formula(self, value: object, names: Collection[str], path: str) -> Formula | None:
        text = spell_value(value) if isinstance(value, int | Decimal) else self._read(value, kinds.TEXT, path)
        try:
            return None if text is None else Formula(text, names, clipped(path), self._place)
        except RefusedError as error:
            self.faults += error.faults
            return None

    def _titled(self, value: object, path: str, *more: str) -> tuple[Mapping[str, Any], Wording | None]:
        """A formula by itself is short for a table that holds only the formula."""
        given = value if isinstance(value, dict) else {"formula": value}
        self._only(given, ("formula", *more, *LANGUAGES), path, "formula")
        texts = _each(
            given, lambda key, text: self._read(text, kinds.TEXT, path) if key in LANGUAGES else None
        )
        return given, Wording(texts) if texts else None

    def _figure(self, name: str, value: object, names: Sequence[str]) -> Figure | None:
        path = f"season.figures.{name}"
        taken = {*RESERVED, *_ROW_KEYS, *OF_AN_EVENT, *self._names.of_a_player()}
        if not NAME.fullmatch(name) or len(name) > limits.NAME_LENGTH or name.lower() in taken:
            fix = Msg("Choose a word of letters, digits and _ that formulas do not have already.")
            self._fault("bad_figure", Msg("A figure cannot be called “{name}”.", name=clipped(name)), fix)
        given, title = self._titled(value, path)
        formula = self._formula(given.get("formula"), names, path)
        return Figure(title or name, formula) if formula else None

    def _award(self, name: str, value: object, names: Sequence[str]) -> Award | None:
        path = f"season.awards.{name}"
        given, title = self._titled(value, path, "min_games", "games", "places")
        counts = counts_of_games(self._names)
        games = self._read(given.get("games"), kinds.one_of(*counts), f"{path}.games")
        formula = self._formula(given.get("formula"), names, path)
        if formula is None:
            return None
        return Award(
            title or self._names.awards.get(name, name),
            formula,
            games or (f"{name}_games" if f"{name}_games" in counts else "games"),
            self._formula(given.get("min_games"), OF_THE_FIELD, f"{path}.min_games"),
            self._read(given.get("places"), _COUNT, f"{path}.places") or _AWARD_PLACES,
        )

    def _outside(self, value: object) -> Outside | None:
        path = "season.outside"
        if (given := self._read(value, kinds.TABLE, path)) is None:
            return None
        self._only(given, Outside._fields, path, "name", "size", "places")
        size = self._read(given.get("size"), _COUNT, f"{path}.size") or limits.FIGURE
        places = self._read(given.get("places"), kinds.TABLE, f"{path}.places") or {}
        within = kinds.whole(1, size)
        return Outside(
            clipped(self._read(given.get("name"), kinds.TEXT, f"{path}.name") or ""),
            size,
            self._read(given.get("weight", 1), kinds.POINTS, f"{path}.weight"),
            _each(places, lambda player, place: self._read(place, within, f"{path}.places.{player}")),
            self._read(given.get("date"), _DAY, f"{path}.date"),
        )

    def _team(self, name: str, value: object) -> list[str]:
        path = f"season.teams.{name}"
        return [self._read(each, kinds.TEXT, path) for each in self._read(value, _LIST, path) or ()]


def _each(table: Mapping[str, Any], read: Callable[[str, Any], T | None]) -> dict[str, T]:
    return {key: found for key, value in table.items() if (found := read(key, value)) is not None}
