"""A rulebook's two forms: as fields, and as text. A valid one has the rulebook's new `text`."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from django.http import QueryDict

from judgedesk._clubs.rulebook import amended, book_of
from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.kinds import spell_value
from judgedesk._core.rulebook import Rulebook
from judgedesk._desk.clubs.rulebook_form.clauses import Clauses
from judgedesk._desk.clubs.rulebook_form.fields import Fields
from judgedesk._desk.clubs.rulebook_form.season import SeasonFields
from judgedesk._desk.web.settings_fields import Section, names_offered, setting_fields, setting_sections
from judgedesk._games.spec import GameSpec


class SeasonPart(Protocol):
    """More fields for [season], which only a season has."""

    sections: list[Section]

    def laid_over(self, table: dict[str, Any]) -> dict[str, Any]: ...


def as_stored(typed: str) -> str:
    text = typed.replace("\r\n", "\n").lstrip("\ufeff").strip()
    return text and text + "\n"


class TomlForm(Fields):
    text = ""

    def __init__(self, game: GameSpec, draft: str, sent: QueryDict | None, hint: Text) -> None:
        super().__init__(sent, initial={"toml": draft})
        self._game = game
        self.add_lines("toml", Msg("The rulebook, in TOML"), hint, rows=16, most=limits.RULEBOOK_BYTES // 4)

    def clean(self) -> None:
        with self.catching():
            self.text = as_stored(self.cleaned_data.get("toml", ""))
            book_of(self._game, self.text)


class FiguresForm(Fields):
    """Its fields show `draft`, and its text is the draft with whatever was changed in them."""

    text = ""

    def __init__(
        self,
        game: GameSpec,
        draft: str,
        sent: QueryDict | None,
        more: Callable[[Fields, Rulebook], SeasonPart | None],
        opened: str = "",
    ) -> None:
        super().__init__(sent)
        self._game, self.draft, self.book = game, draft, book_of(game, draft)
        self.preset = game.built_in(self.book.preset)
        self.fields.update(setting_fields(game.schema, self.book))
        self.initial.update({name: spell_value(value) for name, value in self.book.settings.items()})
        self._clauses = Clauses(self, self.book, self.preset, opened)
        self._season, self._more = SeasonFields(self, self.book), more(self, self.book)
        self.of_a_game = [*setting_sections(game.schema), *self._clauses.sections]
        self.of_a_season = [*self._season.sections, *(self._more.sections if self._more else ())]
        self.names_offered = names_offered(self)

    def touched(self) -> Sequence[str]:
        """The sections in which something was changed."""
        sections = (*self.of_a_game, *self.of_a_season)
        return [each.key for each in sections if self.is_bound and any(map(self.is_changed, each.fields()))]

    def _settings(self) -> dict[str, object]:
        schema, changed = self._game.schema, {}
        for name in filter(self.is_changed, schema.settings):
            is_formula = name in schema.layout.formulas and self.typed(name)
            changed[name] = self.formula(name) if is_formula else self.read(name, schema.settings[name].kind)
        for name in schema.layout.formulas:
            other, values = schema.layout.only_when.get(name, (name, ()))
            if self.typed(other) in values:
                self.needed(name)
        return {name: value for name, value in changed.items() if value != self.book.settings[name]}

    def clean(self) -> None:
        settings, clauses, season = self._settings(), self._clauses.changes(), self._season.table()
        season = self._more.laid_over(season) if self._more else season
        if not self.errors:
            with self.catching():
                citations = self._clauses.citations()
                self.text = amended(
                    self._game, self.draft, settings, clauses, citations=citations, season=season
                )
                book_of(self._game, self.text)
