"""A command's form, made from the command's own fields."""

import re
import typing
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
from django import forms
from django.conf import settings
from django.core.exceptions import BadRequest
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from msgspec import inspect

from judgedesk._core import limits
from judgedesk._core.encoding import decoded
from judgedesk._core.files import too_large
from judgedesk._core.i18n import Msg, Text, spell
from judgedesk._core.problems import Problem, RefusedError
from judgedesk._desk.web.settings_fields import Section, names_offered, setting_fields, setting_sections
from judgedesk._events.commands import Ask, Command
from judgedesk._events.facts import Event
from judgedesk._events.view import View
from judgedesk._sheets import listing
from judgedesk._sheets.opening import open_sheets

_FILE = "_file"
_NOTHING: tuple[Any, ...] = (None, "", 0, "0", (), [])


def upload_bytes(file: "UploadedFile[bytes]") -> bytes:
    if (file.size or 0) > settings.LARGEST_UPLOAD:
        raise too_large(file.name or "", settings.LARGEST_UPLOAD)
    return bytes(file.read())


@cache
def _asks(command: type[Command]) -> dict[str, Ask]:
    hints = typing.get_type_hints(command, include_extras=True)
    found = {
        name: [each for each in getattr(hint, "__metadata__", ()) if isinstance(each, Ask)]
        for name, hint in hints.items()
    }
    return {name: asks[-1] for name, asks in found.items() if asks}


@cache
def _fields(command: type[Command]) -> dict[str, inspect.Field]:
    info = inspect.type_info(command)
    assert isinstance(info, inspect.StructType)
    return {field.name: field for field in info.fields}


def _bare(kind: inspect.Type) -> inspect.Type:
    """Without “or None”."""
    if isinstance(kind, inspect.Metadata):
        return _bare(kind.type)
    if isinstance(kind, inspect.UnionType):
        return _bare(next(each for each in kind.types if not isinstance(each, inspect.NoneType)))
    return kind


class CommandForm(forms.Form):
    def __init__(
        self, command: type[Command], view: View[Event] | None, given: Mapping[str, Any], *bound: Any
    ) -> None:
        """`given` is what the address or the form itself says so far, as text."""
        super().__init__(*bound)
        self._command, self._view = command, view
        self._asks = _asks(command)
        self.doubts: list[Problem] = []
        """What was left out of an uploaded file, or read in one of two ways."""
        self.sections: list[Section] = []
        """A rulebook's settings, which are too many to list flat."""
        self._known = {
            name: int(value) if re.fullmatch(r"[0-9]{1,9}", value) else value for name, value in given.items()
        }
        self._sides = self._players_at_table()
        self._fields = _fields(command)
        for name, field in self._fields.items():
            self._add(name, field)
        prefilled = command.prefill(view, self._known) if view else {}
        self.initial = {**prefilled, **{name: value for name, value in given.items() if name in self.fields}}

    def folded(self) -> list[forms.BoundField]:
        """The rare fields that hold nothing."""
        rare = (self[name] for name, ask in self._asks.items() if ask.is_rare)
        return [each for each in rare if not (each.is_hidden or each.errors) and each.value() in _NOTHING]

    def _players_at_table(self) -> dict[str, str]:
        view, number, table = self._view, self._known.get("round", 0), self._known.get("table", 0)
        found = view.event.rounds.get(number) if view and "round" in self._known else None
        seated = found and found.table(table)
        return (
            dict(zip("ab", (view.names[each] for each in seated.players), strict=False))
            if view and seated
            else {}
        )

    def _worded(self, text: object) -> str:
        """{a} and {b} stand for a match's players."""
        return re.sub(r"\{([ab])\}", lambda found: self._sides.get(found[1], "–"), spell(text))

    def _add(self, name: str, field: inspect.Field) -> None:
        ask, kind = self._asks.get(name), _bare(field.type)
        if ask is None:
            self.fields[name] = forms.CharField(required=False, widget=forms.HiddenInput, strip=False)
        elif ask.widget == "settings" and self._view:
            self.fields.update(setting_fields(self._view.game.schema, self._view.book))
            self.sections = setting_sections(self._view.game.schema)
            self.names_offered = names_offered(self)
        else:
            default = None if field.default is msgspec.NODEFAULT else field.default
            shared = {
                "label": self._worded(ask.label),
                "help_text": spell(ask.hint),
                "required": field.required,
                "initial": default,
            }
            self.fields[name] = (
                self._choice(ask, kind, field, shared)
                if ask.options is not None
                else _typed(ask, kind, shared)
            )
            if ask.widget in ("names", "text_file", "grid"):
                self.fields[name].required = False
                self.fields[name + _FILE] = forms.FileField(
                    label=spell(Msg("Or upload a file")), required=False
                )

    def _choice(
        self, ask: Ask, kind: inspect.Type, field: inspect.Field, shared: dict[str, Any]
    ) -> forms.Field:
        if callable(ask.options):
            choices = [
                (value, spell(label)) for value, label in (ask.options(self._view) if self._view else ())
            ]
        else:
            choices = [(value, self._worded(label)) for value, label in (ask.options or {}).items()]
        if isinstance(kind, inspect.VarTupleType):
            widget = forms.CheckboxSelectMultiple if choices or field.required else forms.MultipleHiddenInput
            return forms.MultipleChoiceField(choices=choices, widget=widget, **shared)
        if ask.widget == "radio":
            return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, **shared)
        needs_blank = field.default is None or (field.required and len(choices) != 1)
        choices = [("", "–")] * needs_blank + choices
        chosen = forms.ChoiceField(choices=choices, **shared)
        if unoffered := ask.unoffered(self._view) if self._view else ():
            offered = [each for each in choices if each[0] not in unoffered]
            chosen.widget = forms.Select(choices=offered) if len(offered) > 1 else forms.HiddenInput()
        return chosen

    def built(self) -> Command | None:
        """None if the form has mistakes, which are then on its fields."""
        if not self.is_valid():
            return None
        values = {
            name: value for name in self._fields if (value := self.cleaned_data.get(name)) not in (None, "")
        }
        for name, ask in self._asks.items():
            if ask.widget == "settings" and self._view:
                values[name] = {
                    setting: self.cleaned_data[setting]
                    for setting in self._view.game.schema.settings
                    if not self._is_omitted(setting)
                }
            elif file := self.cleaned_data.get(name + _FILE):
                try:
                    with limits.within(limits.LISTS):
                        text, doubts = _uploaded(file, ask)
                except RefusedError as error:
                    self.show(
                        *(
                            fault._replace(cause=f"{fault.place}: {fault.cause}")
                            for fault in error.faults[:10]
                        ),
                        field=name + _FILE,
                    )
                    return None
                typed = values.get(name) if ask.widget == "names" else ""
                values[name] = "\n".join(filter(None, (typed, text)))
                self.doubts += doubts
        try:
            return msgspec.convert(values, self._command, strict=False)
        except msgspec.ValidationError as error:
            named = next(
                (name for name in re.findall(r"`(?:\$\.)?(\w+)", str(error)) if name in self.fields), ""
            )
            cause = (
                Msg("Type or paste it here, or choose a file.")
                if named + _FILE in self.fields and not values.get(named)
                else Msg("This is missing, or cannot be used.")
            )
            self.show(Problem("bad_value", cause), field=named)
            return None

    def _is_omitted(self, name: str) -> bool:
        """An earlier release's form does not know every setting."""
        return bool(self.fields[name].widget.value_omitted_from_data(self.data, self.files, name))

    def show(self, *problems: Problem, field: str = "") -> None:
        for problem in problems:
            name = field or problem.place.column
            self.add_error(
                name if name in self.fields and not self[name].is_hidden else None, problem.message()
            )


def _typed(ask: Ask, kind: inspect.Type, shared: dict[str, Any]) -> forms.Field:
    if isinstance(kind, inspect.BoolType):
        return forms.BooleanField(**shared)
    if isinstance(kind, inspect.IntType):
        limits_passed = {
            "min_value": spell(Msg("Enter {least} or more.", least=kind.ge)),
            "max_value": spell(Msg("Enter {most} or less.", most=kind.le)),
        }
        return forms.IntegerField(
            min_value=kind.ge,
            max_value=kind.le,
            error_messages=limits_passed,
            widget=forms.NumberInput({"inputmode": "numeric"}),
            **shared,
        )
    if isinstance(kind, inspect.DecimalType):
        return forms.DecimalField(
            max_digits=8, decimal_places=4, widget=forms.NumberInput({"step": "any"}), **shared
        )
    if isinstance(kind, inspect.DateType):
        return forms.DateField(widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"), **shared)
    widget = (
        forms.Textarea({"rows": 4 if ask.widget == "long" else 10})
        if ask.widget
        else forms.TextInput({"autocomplete": "off"})
    )
    return forms.CharField(max_length=getattr(kind, "max_length", None), widget=widget, **shared)


def _uploaded(file: "UploadedFile[bytes]", ask: Ask) -> tuple[str, Sequence[Problem]]:
    data, name = upload_bytes(file), file.name or ""
    if ask.widget == "names":
        listed = listing.read_file(data, name, None)
        return listed.as_text(), listed.warnings
    if ask.reads:
        return ask.reads(data, name)
    if data.startswith(b"PK"):
        sheets = open_sheets(data, name, None, bool)
        return "\n".join(cell for sheet in sheets for row in sheet.rows for cell in row if cell), ()
    text, _, warnings = decoded(data, name)
    return text, warnings


def carried(text: str, kind: Any) -> Any:
    """JSON that one of our pages put into a hidden field."""
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise BadRequest from None


class FileForm(forms.Form):
    def __init__(self, label: Text, request: HttpRequest, *, is_sent: bool) -> None:
        super().__init__(request.POST if is_sent else None, request.FILES if is_sent else None)
        self.fields["file"] = forms.FileField(label=str(label))
