"""Commands that change an event's rules."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from judgedesk._core import limits
from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.kinds import spell_value
from judgedesk._core.problems import Place, RefusedError
from judgedesk._events.commands import Ask, Command, Write, no
from judgedesk._events.facts import Event, Line
from judgedesk._events.view import View, differing, files_of, follow, resolved


def change_settings(write: Write[Any], settings: Mapping[str, object]) -> None:
    event = write.event
    for name, value in settings.items():
        try:
            resolved(event.scoring, event.rulebook, {name: value})
        except RefusedError as error:
            raise no("bad_value", error.faults[0].cause, error.faults[0].fix, field=name) from None
    event.settings = differing(resolved(event.scoring, event.rulebook, event.settings | dict(settings))[0])


def _ask_about_new_doubts(write: Write[Any]) -> None:
    event, known = write.event, {each.message() for each in write.before.book.warnings}
    doubts = resolved(event.scoring, event.rulebook, event.settings)[0].warnings
    write.questions += [Joined(" ", each.cause, each.fix) for each in doubts if each.message() not in known]


class ChangeSettings(Command):
    action = "change_settings"
    title = Msg("Change the rules' settings")

    settings: Annotated[dict[str, Line], Ask(Msg("Settings"), widget="settings")]

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {name: spell_value(value) for name, value in view.book.settings.items()}

    def perform(self, write: Write[Event]) -> None:
        change_settings(write, self.settings)
        _ask_about_new_doubts(write)
        write.previews = True


class UseRulebook(Command):
    action = "use_rulebook"
    title = Msg("Use a club's rulebook")
    explains = Msg("The event keeps its own copy. Leave this empty to go back to the built-in rulebook.")

    toml: Annotated[
        str, Meta(max_length=limits.RULEBOOK_BYTES), Ask(Msg("The rulebook, in TOML"), widget="text_file")
    ] = ""

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        book = view.book
        if book.own_files:
            return {"toml": view.event.rulebook[-1].toml}
        return {"toml": f'extends = "{book.preset}"\n'} if book.preset != view.game.built_in().name else {}

    def perform(self, write: Write[Event]) -> None:
        toml = self.toml if self.toml.strip() else ""
        follow(write.event, files_of(write.event.scoring, toml, Place(column="toml")))
        _ask_about_new_doubts(write)
        write.previews = True
