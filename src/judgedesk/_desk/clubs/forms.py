"""The club's small forms."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import QueryDict

from judgedesk._core import limits
from judgedesk._core.i18n import Joined, Msg, Text, spell
from judgedesk._core.problems import RefusedError
from judgedesk._core.text import harmless
from judgedesk._desk.clubs.reading import Held
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.web.dates import day_beside
from judgedesk._desk.web.event_names import in_own_words
from judgedesk._games.registry import GAMES
from judgedesk._sheets import names


def digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


class Form(forms.Form):
    def add(self, name: str, kind: type[forms.Field], label: Text, hint: Text = "", **more: Any) -> None:
        self.fields[name] = kind(label=spell(label), help_text=spell(hint), **{"required": False, **more})

    def add_name(self, label: Text, hint: Text = "") -> None:
        widget = forms.TextInput({"autocomplete": "off"})
        self.add("name", _Name, label, hint, max_length=limits.NAME_LENGTH, required=True, widget=widget)

    def add_lines(self, name: str, label: Text, hint: Text = "", *, rows: int = 3, most: int = 5000) -> None:
        self.add(name, forms.CharField, label, hint, max_length=most, widget=forms.Textarea({"rows": rows}))

    def add_day(self, name: str, label: Text, hint: Text = "") -> None:
        self.add(
            name, forms.DateField, label, hint, widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
        )

    def add_choice(self, name: str, label: Text, options: Mapping[str, Text], **more: Any) -> None:
        choices = [(value, spell(text)) for value, text in options.items()]
        self.add(name, forms.ChoiceField, label, choices=choices, **more)

    def add_ticks(self, name: str, label: Text, hint: Text, options: Mapping[Any, Text]) -> None:
        """Its cleaned value lists the keys of the options that were ticked."""
        keys = {str(key): key for key in options}
        choices = [(key, spell(text)) for key, text in options.items()]
        widget = forms.CheckboxSelectMultiple
        self.add(
            name, forms.TypedMultipleChoiceField, label, hint, choices=choices, coerce=keys.get, widget=widget
        )

    def add_events(self, label: Text, events: Iterable[Held | StoredEvent], hint: Text = "") -> None:
        self.add_ticks("events", label, hint, {each.pk: event_label(each) for each in events})

    def add_basis(self) -> None:
        """For a form whose `initial` is what is stored: it stops once if that changed while it was open."""
        self.fields["basis"] = forms.CharField(required=False, widget=forms.HiddenInput)
        self.initial["basis"] = digest(sorted(self.initial.items()))

    def full_clean(self) -> None:
        super().full_clean()
        if not (self.is_bound and "basis" in self.fields):
            return
        if self.cleaned_data.pop("basis", "") not in ("", self.initial["basis"]):
            differing = [self._as_stored(name) for name in self.changed_data if name != "basis"]
            renewed = QueryDict(mutable=True)
            renewed.update(self.data)
            renewed["basis"] = self.initial["basis"]
            self.data = renewed
            if differing:
                said = Msg(
                    "Not saved: someone changed this since you opened the page. It now has {values}. "
                    "What you entered is still below, and saving again replaces theirs.",
                    values=Joined("; ", *differing),
                )
                self.add_error(None, str(said))

    def _as_stored(self, name: str) -> Text:
        field, value = self.fields[name], self.initial.get(name)
        labels = {True: "✓", False: ""} if isinstance(value, bool) else dict(getattr(field, "choices", ()))
        said = spell([labels.get(each, each) for each in (value if isinstance(value, list) else [value])])
        return Joined(": ", field.label, said or "–")

    @contextmanager
    def catching(self) -> Iterator[None]:
        """A refusal is shown at the field that it names."""
        try:
            yield
        except RefusedError as error:
            for fault in error.faults:
                field = fault.place.column
                self.add_error(field if field in self.fields else None, fault.message())


class _Name(forms.CharField):
    def to_python(self, value: Any) -> str:
        return names.clean(super().to_python(value) or "")


def event_label(event: Held | StoredEvent) -> Text:
    return Joined(" · ", in_own_words(event.name), day_beside(event))


class ClubForm(Form):
    def __init__(self, sent: QueryDict | None, initial: dict[str, Any] | None = None) -> None:
        """A club that exists has `initial`, and cannot change its game."""
        super().__init__(sent, initial=initial or {"game": next(iter(GAMES)), "public": True})
        self.add_name(Msg("The club's name"))
        if initial is None:
            games = {name: spec.title for name, spec in GAMES.items()}
            self.add_choice("game", Msg("What it plays"), games, widget=forms.RadioSelect, required=True)
        self.add("venue", forms.CharField, Msg("Venue"), max_length=300)
        self.add_lines("about", Msg("About the club"), Msg("When you meet, and how to join."))
        hint: Text = Msg("Only its hosts see a private club, and its new events are private too.")
        if initial is not None:
            hint = Joined(" ", hint, Msg("After saving, you can switch its existing events as well."))
        self.add("public", forms.BooleanField, Msg("Public"), hint)
        if initial is not None:
            self.add_basis()

    def clean_venue(self) -> str:
        return harmless(self.cleaned_data["venue"])


class HostForm(Form):
    def __init__(self, sent: QueryDict | None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(sent, initial=initial)
        self.add_name(Msg("Nickname"))
        hint = Msg("They can also change the club, its players, its rules and its seasons.")
        self.add("is_organiser", forms.BooleanField, Msg("Co-organiser"), hint)
