"""The form's part for a rulebook's [season]: how many events make one table."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from judgedesk._clubs.rulebook import season_table
from judgedesk._core import kinds
from judgedesk._core.i18n import LANGUAGES, Msg, Text, Wording, language
from judgedesk._core.rulebook import Rulebook
from judgedesk._core.season_names import OF_THE_FIELD, RATING
from judgedesk._core.season_rules import counts_of_games
from judgedesk._desk.clubs.rulebook_form.fields import Choice, Fields, Usual
from judgedesk._desk.web.settings_fields import Row, Section

COUNT = kinds.whole(1)
REMOVE = Msg("Remove")
_UNSAID = Msg("As chosen in the season's details")
_PER_GAME = [
    Usual("total", Msg("The sum of points")),
    Usual("total / games", Msg("Average per game")),
    Usual("100 * wins / games", Msg("The percentage of wins")),
]
_RATINGS = [Usual("", _UNSAID), *_PER_GAME, Usual("worth", Msg("What the counted events are worth"))]
_MINIMUMS = [
    Usual("{}", Msg("A number of games"), Msg("Games")),
    Usual("{}% * most_games", Msg("A share of the most games that anyone has"), Msg("Per cent")),
]
_WORTHS = [
    Usual("", Msg("The player's points in it")),
    Usual("total * weight", Msg("The player's points, times the event's weight")),
    Usual(
        "weight * (size + 1 - place)",
        Msg("By place: 1 for the last and 1 more for each place up, times the weight"),
    ),
]
_FIELD = "field", OF_THE_FIELD


def given(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value not in (None, "", [], {})}


def _whole(entry: object) -> dict[str, Any]:
    """A formula by itself is short for a table that holds only the formula."""
    return dict(entry) if isinstance(entry, dict) else given({"formula": entry})


def _title(entry: Mapping[str, Any]) -> str:
    return str(Wording({lang: entry[lang] for lang in LANGUAGES if lang in entry}))


class SeasonFields:
    def __init__(self, form: Fields, book: Rulebook) -> None:
        self._form, self._names, self._written = form, book.schema.season, season_table(book)
        written = self._written
        self._figures = [*written.get("figures", {}).items(), ("", "")]
        self._awards = [*written.get("awards", {}).items(), ("", "")]
        titles = {name: each.title for name, each in book.season.figures.items()} if book.season else {}
        # A formula may use a figure that is named in this very post, and not one that it takes away.
        sent = {
            str(form.data.get(f"figure{at}_name", name)).strip()
            for at, (name, _) in enumerate(self._figures)
            if f"figure{at}_remove" not in form.data
        }
        own: dict[str, Text] = {name: titles.get(name, name) for name in sorted(sent - {""})}
        self._of_a_player = "player", own | self._names.of_a_player()
        self._of_the_rated = "rated", {RATING: Msg("Rating", context="season"), **self._of_a_player[1]}
        self._rating = Choice(
            form, "rating", Msg("Rank by"), written.get("rating"), _RATINGS, self._of_a_player
        )
        minimums = [Usual("", _UNSAID), *_MINIMUMS]
        self._minimum = Choice(
            form, "min_games", Msg("Minimum of games"), written.get("min_games"), minimums, _FIELD
        )
        of_an_event = "event", self._names.of_an_event()
        self._worth = Choice(
            form, "worth", Msg("What an event is worth"), written.get("worth"), _WORTHS, of_an_event
        )
        hint = Msg("Leave it empty to count all.")
        best = form.add_figure("best", Msg("Best events counted"), written.get("best"), hint)
        self._ties = [self._tie(at, each) for at, each in enumerate([*written.get("tie_breaks", ()), None])]
        self._of_awards: list[tuple[Choice, Choice]] = []
        ties = [Row(each.fields, is_spare=each is self._ties[-1]) for each in self._ties]
        self.sections = [
            Section(
                "rating",
                Msg("Rating and minimum of games"),
                [Row(self._rating.fields), Row(self._minimum.fields)],
            ),
            Section(
                "figures",
                Msg("Named figures"),
                [self._figure_row(at, *each) for at, each in enumerate(self._figures)],
                Msg("Each is a column of the table, and other formulas can use its name."),
            ),
            Section(
                "ties",
                Msg("Equal ratings"),
                ties,
                Msg("The higher figure goes first. Those equal on all share a rank."),
            ),
            Section(
                "awards", Msg("Awards"), [self._award_row(at, *each) for at, each in enumerate(self._awards)]
            ),
            Section(
                "worth",
                Msg("An event's worth, and the best events"),
                [Row([*self._worth.fields, best])],
                Msg("For a table that adds up events. Rank by what the counted events are worth."),
            ),
        ]

    def _tie(self, at: int, value: object) -> Choice:
        names = self._of_a_player[1]
        usual = [
            Usual("", "–"),
            *(Usual(name, names[name]) for name in self._names.of_a_player() if name not in OF_THE_FIELD),
        ]
        label = Msg("Tie-break {number}", number=at + 1)
        return Choice(self._form, f"tie{at}", label, value, usual, self._of_the_rated)

    def _figure_row(self, at: int, name: str, entry: object) -> Row:
        form, own, key = self._form, _whole(entry), f"figure{at}"
        fields = [
            form.add_text(f"{key}_name", Msg("Name in formulas"), name, autocapitalize="off"),
            form.add_text(f"{key}_title", Msg("Heading in the table"), _title(own)),
            form.add_formula(f"{key}_formula", Msg("Formula"), own.get("formula", ""), *self._of_a_player),
        ]
        if not name:
            return Row(fields, Msg("A new figure"), is_spare=True)
        return Row([*fields, form.add_tick(f"{key}_remove", REMOVE)], _title(own) or name)

    def _award_row(self, at: int, name: str, entry: object) -> Row:
        form, own, key = self._form, _whole(entry), f"award{at}"
        meanings, titles = self._names.of_a_player(), self._names.awards
        usual = _PER_GAME if name else [Usual("", "–"), *_PER_GAME]
        merit = Choice(
            form, f"{key}_formula", Msg("It goes by"), own.get("formula"), usual, self._of_the_rated
        )
        minimums = [Usual("", Msg("The usual one")), *_MINIMUMS]
        least = Choice(form, f"{key}_least", Msg("Minimum of games"), own.get("min_games"), minimums, _FIELD)
        self._of_awards.append((merit, least))
        counts = {
            "": Msg("Those that suit the award"),
            **{each: meanings[each] for each in counts_of_games(self._names)},
        }
        title = form.add_text(f"{key}_title", Msg("Its title"), _title(own))
        rare = [
            form.add_select(
                f"{key}_games", Msg("Games that count for its minimum"), counts, own.get("games", "")
            ),
            form.add_figure(f"{key}_places", Msg("Places listed"), own.get("places")),
        ]
        if name:
            fields = [*merit.fields, *least.fields, form.add_tick(f"{key}_remove", REMOVE)]
            return Row(fields, _title(own) or titles.get(name, name), [title, *rare])
        free = {each: said for each, said in titles.items() if each not in self._written.get("awards", {})}
        which = form.add_select(
            f"{key}_name", Msg("Award"), {"": Msg("With a title of your own"), **free}, ""
        )
        return Row([which, title, *merit.fields, *least.fields], Msg("A new award"), rare, is_spare=True)

    def _entry(self, key: str, entry: object, changes: Mapping[str, object]) -> object:
        """One that was not touched stays as it was written."""
        own = {**_whole(entry), **changes}
        if self._form.is_changed(f"{key}_title"):
            title = self._form.typed(f"{key}_title")
            own |= {language(): title} if title else dict.fromkeys(LANGUAGES)
        return entry if given(own) == _whole(entry) else given(own)

    def _read_figures(self) -> dict[str, object]:
        form, figures = self._form, {}
        for at, (was, entry) in enumerate(self._figures):
            key = f"figure{at}"
            is_blank = not any(form.typed(f"{key}_{part}") for part in ("name", "title", "formula"))
            if form.cleaned_data.get(f"{key}_remove") or (is_blank and not was):
                continue
            if (name := form.needed(f"{key}_name")) in figures:
                form.fault(f"{key}_name", Msg("“{name}” is here twice.", name=name))
            formula = form.formula(f"{key}_formula")
            changes = {"formula": formula} if form.is_changed(f"{key}_formula") else {}
            figures[name] = self._entry(key, entry, changes)
        return figures

    def _read_awards(self) -> dict[str, object]:
        form, awards = self._form, dict[str, object]()
        for at, ((was, entry), (merit, least)) in enumerate(zip(self._awards, self._of_awards, strict=True)):
            key, name = f"award{at}", was
            if form.cleaned_data.get(f"{key}_remove"):
                continue
            if not was:
                if not any(map(form.is_changed, (f"{key}_name", f"{key}_title", merit.name, least.name))):
                    continue
                taken = dict(self._awards)
                name = form.typed(f"{key}_name") or next(
                    f"award_{n}" for n in count(1) if f"award_{n}" not in taken
                )
                if name not in self._names.awards:
                    form.needed(f"{key}_title")
            if (formula := merit.read()) is None:
                form.fault(merit.name, Msg("Choose what the award goes by."))
            changes = {
                "formula": formula,
                "min_games": least.read(),
                "games": form.typed(f"{key}_games"),
                "places": form.read_if_given(f"{key}_places", COUNT),
            }
            awards[name] = self._entry(key, entry, changes)
        return awards

    def table(self) -> dict[str, Any]:
        """As in TOML."""
        return given(
            self._written
            | {
                "rating": self._rating.read(),
                "min_games": self._minimum.read(),
                "tie_breaks": [value for each in self._ties if (value := each.read()) is not None],
                "worth": self._worth.read(),
                "best": self._form.read_if_given("best", COUNT),
                "figures": self._read_figures(),
                "awards": self._read_awards(),
            }
        )
