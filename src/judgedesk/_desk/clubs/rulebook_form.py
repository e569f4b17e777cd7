"""The club's rulebook as a form: its settings, its penalties' amounts, and one new penalty."""

import datetime
import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from judgedesk._clubs.rulebook import amended, book_of
from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text, language
from judgedesk._core.kinds import Kind, spell_value
from judgedesk._desk.clubs.forms import Form
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.web.settings_fields import setting_fields

_AMOUNTS: dict[str, Text] = {
    "minus": Msg("Penalty"),
    "range": Msg("From, to"),
    "choices": Msg("To choose from"),
    "default": Msg("If none is given"),
}
_NEW = ("new_number", "new_text", "new_minus", "new_discipline")


class _RulesForm(Form):
    """A valid one has the rulebook's new `text`."""

    text = ""

    def add_scope(self) -> None:
        hint = Msg("Otherwise only new events follow the new rules. Each event's history can undo it.")
        self.add("rescore", forms.BooleanField, Msg("Score past events again"), hint)
        self.add_day("since", Msg("From this day"), Msg("Leave it empty for all."))

    def is_touched(self, names: Iterable[str]) -> bool:
        """Whether any of these fields was changed or is wrong, so that its section should be open."""
        return self.is_bound and not {*self.errors, *self.changed_data}.isdisjoint(names)

    def since(self) -> datetime.date | None:
        """None if past events stay as they are."""
        return (self.cleaned_data["since"] or datetime.date.min) if self.cleaned_data["rescore"] else None


class TomlForm(_RulesForm):
    def __init__(self, club: Club, sent: QueryDict | None) -> None:
        super().__init__(sent, initial={"toml": club.rulebook})
        self._game = club.spec
        hint = Msg("Leave it empty to go back to the built-in rulebook.")
        self.add_lines("toml", Msg("The rulebook, in TOML"), hint, rows=16, most=limits.RULEBOOK_BYTES // 4)
        self.add_scope()

    def clean(self) -> None:
        typed = self.cleaned_data.get("toml", "").replace("\r\n", "\n").lstrip("\ufeff")
        with self.catching():
            self.text = typed and typed + "\n"
            book_of(self._game, self.text)


class FiguresForm(_RulesForm):
    new_fields = _NEW

    def __init__(self, club: Club, sent: QueryDict | None) -> None:
        super().__init__(sent)
        self._club, self._schema = club, club.spec.schema
        self.book = book_of(club.spec, club.rulebook)
        self.fields.update(setting_fields(self._schema, self.book))
        self.initial.update({name: spell_value(value) for name, value in self.book.settings.items()})
        self.penalties: dict[str, dict[str, tuple[str, str]]] = {}
        """For each clause, its fields' names, with the term and the part of it that each holds."""
        for number, clause in self.book.clauses.items():
            if clause.terms.keys() & self._schema.rivals:
                self._add_penalty(number, clause.terms)
        if self.penalties:
            self.add(
                _NEW[0], forms.CharField, Msg("Clause"), Msg("A new number, such as 7.1."), max_length=20
            )
            self.add(_NEW[1], forms.CharField, Msg("What it is for"), max_length=300)
            self.add(_NEW[2], forms.CharField, Msg("Penalty"), max_length=20)
            self.add(_NEW[3], forms.BooleanField, Msg("Discipline: it comes on top of a game's cap"))
        self.add_scope()

    def sections(self) -> list[tuple[Text, list[str]]]:
        headings = self._club.spec.careers.rulebook_sections
        sections: list[tuple[Text, list[str]]] = []
        for name in self._schema.settings:
            if name in headings or not sections:
                sections.append((headings.get(name, Msg("Settings")), []))
            sections[-1][1].append(name)
        return sections

    def penalty_fields(self) -> list[str]:
        return [name for number, own in self.penalties.items() for name in (*own, f"withdrawn-{number}")]

    def _add_penalty(self, number: str, terms: dict[str, Any]) -> None:
        own = self.penalties[number] = {}
        labels = {**_AMOUNTS, **self._club.spec.careers.amount_parts}
        for term in self._schema.rivals:
            for part, value in _parts(terms.get(term)).items():
                name = "-".join(filter(None, (term, number, part)))
                own[name] = term, part
                self.add(
                    name, forms.CharField, labels[part or term], max_length=100, initial=spell_value(value)
                )
        withdrawn = terms.get("withdrawn", False)
        self.add(f"withdrawn-{number}", forms.BooleanField, Msg("Not used"), initial=withdrawn)

    def _read(self, name: str, kind: Kind) -> Any:
        typed = self.cleaned_data.get(name, "")
        try:
            # In “0,2 0,3” the commas are decimal ones, though a comma also parts a list.
            return kind.read(typed if "." in typed else re.sub(r"(?<=\d),(?=\d)", ".", typed))
        except ValueError:
            if name not in self.errors:
                self.add_error(name, str(Msg("It must be {kind}.", kind=kind.expected)))
            return None

    def _clause(self, number: str) -> dict[str, Any]:
        terms: dict[str, Any] = {"withdrawn": self.cleaned_data[f"withdrawn-{number}"]}
        for name, (term, part) in self.penalties[number].items():
            value = self._read(name, self._schema.terms["default" if term == "minus" else term])
            terms[term] = {**terms.get(term, {}), part: value} if part else value
        return terms

    def _new_clause(self) -> dict[str, dict[str, Any]]:
        number, text, minus, discipline = (self.cleaned_data.get(name) for name in _NEW)
        if not (number or text or minus):
            return {}
        for name in _NEW[:2]:
            if self.cleaned_data.get(name) == "":
                self.add_error(name, str(Msg("This is missing, or cannot be used.")))
        if number in self.book.clauses:
            self.add_error(_NEW[0], str(Msg("There is a clause {clause} already.", clause=number)))
        amount = self._read(_NEW[2], self._schema.terms["default"])
        return {str(number): {language(): text, "minus": amount, "discipline": discipline}}

    def clean(self) -> None:
        book = self.book
        settings = {name: self._read(name, each.kind) for name, each in self._schema.settings.items()}
        typed = {number: self._clause(number) for number in self.penalties}
        clauses = {
            number: terms
            for number, terms in typed.items()
            if any(value != book.clauses[number].terms.get(key, False) for key, value in terms.items())
        } | self._new_clause()
        if not self.errors:
            with self.catching():
                changed = {name: value for name, value in settings.items() if value != book.settings[name]}
                self.text = amended(self._club.spec, self._club.rulebook, changed, clauses)
                book_of(self._club.spec, self.text)


def _parts(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {} if value is None else {"": value}
