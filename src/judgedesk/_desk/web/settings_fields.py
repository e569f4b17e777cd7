"""A form's field for each setting of a rulebook. Every one takes and gives the text that `--set` would."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from django import forms

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text, spell
from judgedesk._core.rulebook import Rulebook, Schema, Setting


class Row(NamedTuple):
    """Fields that belong together."""

    fields: Sequence[str]
    legend: Text = ""
    folded: Sequence[str] = ()
    """Those that are rarely wanted."""
    opens: str = ""
    """What to ask the desk for, to have the rest of its fields."""
    is_spare: bool = False
    """Filling it in adds one more of its kind."""
    key: str = ""
    lines: Sequence[Sequence[str]] = ()
    """A list that grows: a page shows those that are filled in, and one more."""


class Section(NamedTuple):
    key: str
    heading: Text
    rows: Sequence[Row]
    note: Text = ""

    def fields(self) -> list[str]:
        return [name for row in self.rows for name in chain(row.fields, row.folded, *row.lines)]


class FormulaBox(forms.Textarea):
    """`names` are those that the formula may use, under a key that boxes with the same ones share."""

    def __init__(self, key: str, names: Mapping[str, Text]) -> None:
        plain = {"autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"}
        super().__init__({"rows": 2, "data-names": key, **plain})
        self.key, self.names = key, names


def names_offered(form: forms.BaseForm) -> dict[str, Mapping[str, Text]]:
    boxes = (each.widget for each in form.fields.values())
    return {box.key: box.names for box in boxes if isinstance(box, FormulaBox)}


def show_when(field: forms.Field, other: str, values: Iterable[str]) -> None:
    """rules.js hides it while the other field has any other value. It is sent all the same."""
    field.widget.attrs["data-when"] = " ".join((other, *values))


class _InOrder(forms.MultiWidget):
    """A drop-down for each place in the order, which needs no script."""

    def __init__(self, label: str, choices: Sequence[tuple[str, str]]) -> None:
        places = range(1, len(choices) + 1)
        super().__init__(
            [
                forms.Select({"class": "in-order", "aria-label": f"{label}: {at}"}, [("", "–"), *choices])
                for at in places
            ]
        )

    def decompress(self, value: str | None) -> list[str]:
        return (value or "").replace(",", " ").split()

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        chosen = super().value_from_datadict(data, files, name)
        return ", ".join(dict.fromkeys(filter(None, chosen)))

    def id_for_label(self, id_: str) -> str:
        return f"{id_}_0"


class _Count(forms.Select):
    """Also offers a value that a rulebook's file gave, beyond the usual ones."""

    def optgroups(self, name: str, value: list[str], attrs: Any = None) -> Any:
        offered = dict[Any, Any](self.choices)
        self.choices = list(
            (offered | {each: each for each in value if each and each not in offered}).items()
        )
        return super().optgroups(name, value, attrs)


def setting_fields(schema: Schema, book: Rulebook) -> dict[str, forms.Field]:
    fields = {name: _field(schema, each, book.clause_of[name]) for name, each in schema.settings.items()}
    for name, names in schema.layout.formulas.items():
        fields[name].widget = FormulaBox(name, names)
    for name, (other, values) in schema.layout.only_when.items():
        show_when(fields[name], other, values)
    for name in _idle(book):
        fields[name].widget = forms.HiddenInput()
    return fields


def _idle(book: Rulebook) -> set[str]:
    """Settings that only a clause can call on, where none does."""
    callable_on = {word for kind in book.schema.terms.values() for word in kind.words} & book.settings.keys()
    said = (value for clause in book.clauses.values() for value in clause.terms.values())
    return callable_on - {value for value in said if isinstance(value, str)}


def setting_sections(schema: Schema) -> list[Section]:
    names: dict[str, list[str]] = {}
    for name in schema.settings:
        if name in schema.layout.sections or not names:
            latest = names[name] = []
        latest.append(name)
    headings = schema.layout.sections
    return [Section(key, headings.get(key, Msg("Settings")), [Row(own)]) for key, own in names.items()]


def _field(schema: Schema, setting: Setting, clause: str) -> forms.Field:
    def choices(words: Sequence[str]) -> list[tuple[str, str]]:
        return [(word, spell(schema.value_name(word))) for word in words]

    label = spell(setting.meaning)
    hint = f"{Msg('Clause')} {clause}" if clause[0].isdigit() else ""
    named: dict[str, Any] = {"label": label, "help_text": hint, "required": False}
    if setting.kind.words:
        return forms.ChoiceField(choices=choices(setting.kind.words), **named)
    if setting.in_order:
        named["widget"] = _InOrder(label, choices(setting.in_order))
    elif setting.offered:
        named["widget"] = _Count(choices=choices(setting.offered))
    return forms.CharField(max_length=limits.FORMULA_LENGTH, **named)
