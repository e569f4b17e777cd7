"""What the parts of the rulebook's form share. A field that was not sent leaves its rule as it is."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms

from judgedesk._core import limits
from judgedesk._core.formula import Formula, FormulaError
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.kinds import Kind, spell_value
from judgedesk._core.text import harmless
from judgedesk._desk.clubs.forms import Form
from judgedesk._desk.web.settings_fields import FormulaBox, show_when

MISSING = Msg("This is missing, or cannot be used.")
_OWN = "own"
_NUMBER = r"([0-9]{1,6}(?:\.[0-9]{1,4})?)"


class Usual(NamedTuple):
    """A formula that can be chosen without typing it."""

    formula: str
    """With {} for a number, if it asks for one."""
    label: Text
    number: Text = ""


class Fields(Form):
    def add_text(self, name: str, label: Text, value: object = "", hint: Text = "", **attrs: str) -> str:
        widget = forms.TextInput({"autocomplete": "off", **attrs})
        initial = "" if value is None else spell_value(value)
        self.add(name, forms.CharField, label, hint, max_length=5000, initial=initial, widget=widget)
        return name

    def add_figure(self, name: str, label: Text, value: object = "", hint: Text = "") -> str:
        return self.add_text(name, label, value, hint, inputmode="decimal")

    def add_tick(self, name: str, label: Text, *, value: bool = False) -> str:
        self.add(name, forms.BooleanField, label, initial=value)
        return name

    def add_select(
        self, name: str, label: Text, options: Mapping[str, Text], value: str, hint: Text = ""
    ) -> str:
        self.add_choice(name, label, options, initial=value)
        self.fields[name].help_text = str(hint)
        return name

    def add_formula(self, name: str, label: Text, value: object, key: str, names: Mapping[str, Text]) -> str:
        box, most = (
            FormulaBox(key, names),
            4 * limits.FORMULA_LENGTH,
        )  # the formula itself says what is too long
        self.add(
            name, forms.CharField, label, initial=spell_value(value), widget=box, strip=False, max_length=most
        )
        return name

    def is_changed(self, name: str) -> bool:
        field = self.fields[name]
        is_sent = not field.widget.value_omitted_from_data(self.data, self.files, name)
        return is_sent and name in self.changed_data

    def typed(self, name: str) -> str:
        value = self.cleaned_data.get(name) if self.is_changed(name) else self[name].initial
        return harmless(str(value or "")).strip()

    def fault(self, name: str, text: Text) -> None:
        if name not in self.errors:
            self.add_error(name, str(text))

    def needed(self, name: str) -> str:
        if not (text := self.typed(name)):
            self.fault(name, MISSING)
        return text

    def read(self, name: str, kind: Kind) -> Any:
        typed = self.typed(name).replace("−", "-")  # as our own pages print a minus
        try:
            # In “0,2 0,3” the commas are decimal ones, though a comma also parts a list.
            return kind.read(typed if "." in typed else re.sub(r"(?<=\d),(?=\d)", ".", typed))
        except ValueError:
            self.fault(name, Msg("It must be {kind}.", kind=kind.expected))
            return None

    def read_if_given(self, name: str, kind: Kind) -> Any:
        return self.read(name, kind) if self.typed(name) else None

    def formula(self, name: str) -> str:
        """A mistake is shown at the field, with the cursor at its place."""
        box = self.fields[name].widget
        given = self.cleaned_data.get(name, "") if self.is_changed(name) else self[name].initial
        text = re.sub(r"\r\n|\s", " ", given)
        try:
            Formula(text, box.names)
        except FormulaError as error:
            box.attrs["data-at"] = error.at
            # The field lists the names itself, with their meanings.
            listed = str(Msg("The names are: {names}.", names=", ".join(box.names)))
            self.fault(name, error.faults[0].message().replace(listed, "") if text.strip() else MISSING)
        return text.strip()


class Choice:
    """A formula that is chosen from the usual ones, or else typed."""

    def __init__(
        self,
        form: Fields,
        name: str,
        label: Text,
        value: object,
        usual: list[Usual],
        names: tuple[str, Mapping[str, Text]],
    ) -> None:
        self._form, self.name, self._value = form, name, value
        self._usual = {f"u{at}": each for at, each in enumerate(usual)}
        text, chosen, number = "" if value is None else spell_value(value), _OWN, ""
        for key, each in self._usual.items():
            if found := re.fullmatch(re.escape(each.formula).replace(r"\{\}", _NUMBER), text):
                chosen, number = key, "".join(found.groups())
                break
        options = {key: each.label for key, each in self._usual.items()} | {
            _OWN: Msg("A formula of your own")
        }
        self.fields = [form.add_select(name, label, options, chosen)]
        for key, each in self._usual.items():
            if each.number:
                self._add(form.add_figure(f"{name}_{key}", each.number, number * (key == chosen)), key)
        self._add(form.add_formula(f"{name}_{_OWN}", Msg("Formula"), text, *names), _OWN)

    def _add(self, field: str, key: str) -> None:
        show_when(self._form.fields[field], self.name, [key])
        self.fields.append(field)

    def read(self) -> object:
        """None for no formula. One that was not touched stays as it was written."""
        form = self._form
        key = form.typed(self.name)
        if key not in self._usual:
            text = form.formula(f"{self.name}_{_OWN}")
        elif not self._usual[key].number:
            text = self._usual[key].formula
        else:
            number = form.typed(f"{self.name}_{key}").replace(",", ".").rstrip(" %")
            if not re.fullmatch(_NUMBER, number):
                form.fault(f"{self.name}_{key}", Msg("Enter a number, such as 30."))
            text = self._usual[key].formula.format(number)
        return self._value if text == spell_value(self._value) else text or None
