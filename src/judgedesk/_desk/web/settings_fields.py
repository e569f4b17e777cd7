"""A form's field for each setting of a rulebook. Every one takes and gives the text that `--set` would."""

from collections.abc import Sequence
from typing import Any

from django import forms

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, spell
from judgedesk._core.rulebook import Rulebook, Schema, Setting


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
    return {name: _field(schema, each, book.clause_of[name]) for name, each in schema.settings.items()}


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
