"""The form's penalties and bonuses."""

from itertools import count
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text, language
from judgedesk._core.rulebook import Rulebook
from judgedesk._core.rulebook_layout import Asked, ClauseKind
from judgedesk._desk.clubs.rulebook_form.fields import MISSING, Fields
from judgedesk._desk.web.settings_fields import Row, Section, show_when

_BY_THE_JUDGE: dict[str, Text] = {
    "range": Msg("From, to"),
    "choices": Msg("To choose from"),
    "default": Msg("If none is given"),
}
_ONE, _JUDGE = "one", "judge"
_FEW = 12
"""A rulebook with more clauses has all the fields only of those that the club changed or opened."""


class _Clause:
    def __init__(
        self, form: Fields, book: Rulebook, number: str, kind: ClauseKind, *, is_whole: bool
    ) -> None:
        self._form, self._schema, self._number, self._kind = form, book.schema, number, kind
        self._clause, self._is_whole = book.clauses[number], is_whole
        self._amounts: dict[str, dict[str, tuple[str, str]]] = {}
        """For each way to give the amount, its fields, with the term and the part of it that each holds."""
        terms = self._clause.terms
        ways = self._ways()
        self._way = self._way_of(terms.get(kind.amount))
        for way in ways if is_whole else [self._way]:
            self._add_amounts(way)
        shown = [name for own in self._amounts.values() for name in own]
        shown.append(
            form.add_tick(self._name("withdrawn"), Msg("Not used"), value=terms.get("withdrawn", False))
        )
        folded = []
        if is_whole:
            shown.insert(0, form.add_select(self._name("way"), Msg("Its amount"), ways, self._way))
            folded = [form.add_text(self._name("text"), Msg("What it is for"), str(self._clause.wording))]
            folded += (self._add_term(*each) for each in kind.terms.items())
        legend = Joined(" ", number, self._clause.wording)
        self.row = Row(shown, legend, folded, "" if is_whole else number, key=number)

    def _name(self, term: str, part: str = "") -> str:
        return "-".join(filter(None, (term, self._number, part)))

    def _ways(self) -> dict[str, Text]:
        ways: dict[str, Text] = {_ONE: Msg("One amount")}
        ways |= {key: each.label for key, each in self._schema.layout.splits.items()}
        return ways | ({_JUDGE: Msg("The judge chooses")} if self._kind.amount in self._schema.rivals else {})

    def _way_of(self, amount: object) -> str:
        if not isinstance(amount, dict):
            return _JUDGE if amount is None else _ONE
        return next(key for key, each in self._schema.layout.splits.items() if amount.keys() & each.parts)

    def _add_amounts(self, way: str) -> None:
        terms, term = self._clause.terms, self._kind.amount
        if way == _JUDGE:
            asked = [(key, "", label) for key, label in _BY_THE_JUDGE.items()]
        elif way == _ONE:
            asked = [(term, "", self._kind.label)]
        else:
            asked = [(term, *each) for each in self._schema.layout.splits[way].parts.items()]
        own = self._amounts[way] = {}
        for key, part, label in asked:
            value = terms.get(key) if way == self._way else None
            value = value.get(part) if isinstance(value, dict) else value
            if value is not None or self._is_whole:
                own[name := self._form.add_text(self._name(key, part), label, value, size="8")] = key, part
                if self._is_whole:
                    show_when(self._form.fields[name], self._name("way"), [way])

    def _add_term(self, term: str, asked: Asked) -> str:
        name, value = self._name(term), self._clause.terms.get(term, asked.usual)
        if not asked.words:
            return self._form.add_tick(name, asked.label, value=value)
        if isinstance(value, tuple):
            self._form.add_ticks(name, asked.label, "", asked.words)
            self._form.fields[name].initial = list(value)
            return name
        words = {**asked.words}
        if value in self._schema.settings:
            words[value] = self._schema.settings[value].meaning
        return self._form.add_select(name, asked.label, words, value)

    def _read_amounts(self) -> dict[str, Any]:
        form, terms = self._form, self._clause.terms
        way = form.typed(self._name("way")) if self._is_whole else ""
        own = self._amounts.get(way) or self._amounts[self._way]
        amounts: dict[str, Any] = dict.fromkeys(
            self._schema.rivals if self._kind.amount in self._schema.rivals else ()
        )
        for name, (term, part) in own.items():
            kind = self._schema.terms["default" if term == "minus" else term]
            if (value := form.read_if_given(name, kind)) is not None:
                amounts[term] = {**(amounts.get(term) or {}), part: value} if part else value
        if all(each is None for each in amounts.values()):
            form.fault(next(iter(own)), MISSING)
        for term, value in amounts.items():
            if isinstance(value, dict) and not _is_of(self._schema.terms[term].read, value):
                form.fault(next(name for name in own if not form.typed(name)), MISSING)
        return amounts if any(value != terms.get(term) for term, value in amounts.items()) else {}

    def changes(self) -> dict[str, Any]:
        form, changes = self._form, self._read_amounts()
        switches = ["withdrawn"]
        if self._is_whole and self._name("text") in form.data:  # or else its ticks were not on the page
            switches += self._kind.terms
            if form.is_changed(self._name("text")):
                changes[language()] = form.needed(self._name("text"))
        for term in switches:
            if form.is_changed(name := self._name(term)):
                value = form.cleaned_data.get(name)
                changes[term] = (
                    tuple(value) or self._kind.terms[term].usual if isinstance(value, list) else value
                )
        return changes


def _is_of(read: Any, value: object) -> bool:
    try:
        read(value)
    except ValueError:
        return False
    return True


class Clauses:
    def __init__(self, form: Fields, book: Rulebook, ours: Rulebook, opened: str) -> None:
        """`ours` is the built-in rulebook that `book` extends."""
        self._form, self._book, layout = form, book, book.schema.layout
        kinds = {number: kind for number in book.clauses if (kind := self._kind_of(number))}
        self._clauses = {
            number: _Clause(
                form,
                book,
                number,
                kind,
                is_whole=len(kinds) <= _FEW
                or number == opened
                or f"text-{number}" in form.data
                or number not in ours.clauses
                or book.clauses[number].terms != ours.clauses[number].terms,
            )
            for number, kind in kinds.items()
        }
        self.sections: list[Section] = []
        self._proposed: list[str] = []
        if not layout.clauses:
            return
        labels = {key: each.label for key, each in layout.clauses.items()}
        new = [
            form.add_select("new_kind", Msg("Penalty or bonus"), labels, next(iter(labels))),
            form.add_text("new_text", Msg("What it is for")),
            form.add_figure("new_minus", Msg("How many points")),
            form.add_text("new_number", Msg("Clause"), hint=Msg("Leave it empty for the next free number.")),
            form.add_tick("new_discipline", Msg("Discipline: it comes on top of a game's cap")),
        ]
        show_when(form.fields["new_discipline"], "new_kind", [next(iter(labels))])
        rows = [each.row for each in self._clauses.values()]
        rows.append(Row(new, Msg("A new penalty or bonus"), is_spare=True))
        if penalties := [number for number, kind in kinds.items() if kind.amount in book.schema.rivals]:
            rows.append(Row([self._add_proposed(*each, penalties, ours) for each in layout.proposed.items()]))
        self.sections = [Section("clauses", Msg("Penalties and bonuses"), rows)]

    def _kind_of(self, number: str) -> ClauseKind | None:
        terms, schema = self._book.clauses[number].terms, self._book.schema
        for kind in schema.layout.clauses.values():
            if terms.keys() & (schema.rivals if kind.amount in schema.rivals else [kind.amount]):
                return kind
        return None

    def _add_proposed(self, rule: str, label: Text, penalties: list[str], ours: Rulebook) -> str:
        now = self._book.citations.get(rule, "")
        offered = [now, *([] if rule in ours.citations else [""]), *penalties]
        self._proposed.append(rule)
        return self._form.add_select(f"rule_{rule}", label, {each: each or "–" for each in offered}, now)

    def _new(self) -> dict[str, dict[str, Any]]:
        form, book = self._form, self._book
        if not any(map(form.typed, ("new_number", "new_text", "new_minus"))):
            return {}
        kinds = book.schema.layout.clauses
        kind = kinds.get(form.typed("new_kind")) or next(iter(kinds.values()))
        free = (number for at in count(1) if (number := f"{kind.series}{at}") not in book.clauses)
        number = form.typed("new_number") or next(free)
        if number in book.clauses:
            form.fault("new_number", Msg("There is a clause {clause} already.", clause=number))
        terms = {
            language(): form.needed("new_text"),
            kind.amount: form.read("new_minus", book.schema.terms["default"]),
            "discipline": "discipline" in kind.terms and form.cleaned_data["new_discipline"],
        }
        return {number: terms}

    def changes(self) -> dict[str, dict[str, Any]]:
        changed = {number: terms for number, each in self._clauses.items() if (terms := each.changes())}
        return changed | self._new() if self.sections else {}

    def citations(self) -> dict[str, str]:
        form = self._form
        return {
            rule: form.typed(f"rule_{rule}") for rule in self._proposed if form.is_changed(f"rule_{rule}")
        }
