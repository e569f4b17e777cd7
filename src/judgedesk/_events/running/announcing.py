"""The command that edits an event's announcement."""

import datetime
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from judgedesk._core.i18n import Msg
from judgedesk._events.commands import Ask, Command, Write
from judgedesk._events.facts import Count, Event, Info, Line, Name, Note
from judgedesk._events.view import View
from judgedesk._events.waiting import call_up, warn_if_overfull


def name_redated(name: str, old: datetime.date | None, new: datetime.date | None) -> str:
    """A date in an event's name follows the event's own."""
    if old is None or old == new:
        return name
    for form in ("{0.year:04}-{0:%m-%d}", "{0:%d.%m}.{0.year:04}"):
        if form.format(old) in name:
            name = name.replace(form.format(old), form.format(new) if new else "").strip(" ,·") or name
    return name


class EditEvent(Command):
    action = "edit_event"
    title = Msg("Edit the announcement")
    when_final = True

    name: Annotated[Name, Ask(Msg("The event's name"))]
    date: Annotated[datetime.date | None, Ask(Msg("Date"))] = None
    venue: Annotated[Line, Ask(Msg("Venue"))] = ""
    about: Annotated[Note, Ask(Msg("About the event"), widget="long")] = ""
    public: Annotated[
        bool, Ask(Msg("Public"), Msg("A private event is seen only through links that you give out."))
    ] = True
    signup_open: Annotated[bool, Ask(Msg("Players can sign up on the event's page"))] = False
    capacity: Annotated[Count | None, Ask(Msg("Places"), Msg("Later entries join a waiting list."))] = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return msgspec.structs.asdict(view.event.info)

    def info(self) -> Info:
        return Info(**{name: getattr(self, name) for name in Info.__struct_fields__})

    def perform(self, write: Write[Event]) -> None:
        write.event.info = replace(
            self.info(), name=name_redated(self.name, write.event.info.date, self.date)
        )
        if self.capacity != write.before.event.info.capacity:
            call_up(write)
            warn_if_overfull(write)
