"""A form's field for each setting of a rulebook. Every one takes and gives the text that `--set` would."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from judgedesk._core.i18n import Msg, Text, spell
from judgedesk._core.rulebook import Setting
from judgedesk._desk.web.wording import setting_value
from judgedesk._games.mafia.schema import TIE_BREAK_NAMES
from judgedesk._games.mafia.seating_report import MOST_ROUNDS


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


def _choices(names: Mapping[str, Text]) -> list[tuple[str, str]]:
    return [(word, spell(name)) for word, name in names.items()]


def setting_field(name: str, setting: Setting, clause: str) -> forms.Field:
    label = spell(setting.meaning)
    hint = f"{Msg('Clause')} {clause}" if clause[0].isdigit() else ""
    named: dict[str, Any] = {"label": label, "help_text": hint, "required": False}
    if setting.kind.words:
        words = {word: setting_value(word) for word in setting.kind.words}
        return forms.ChoiceField(choices=_choices(words), **named)
    if name == "tie_breaks":
        named["widget"] = _InOrder(label, _choices(TIE_BREAK_NAMES))
    elif name == "distance":
        counts = {str(count): str(count) for count in range(1, MOST_ROUNDS + 1)}
        named["widget"] = _Count(choices=_choices({"auto": setting_value("auto"), **counts}))
    return forms.CharField(max_length=300, **named)
