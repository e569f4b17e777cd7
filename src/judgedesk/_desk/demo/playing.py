"""A made-up event is played through the same commands as any other."""

import datetime
from typing import Any

from judgedesk._events.commands import ORGANISER, Actor, Command, Write
from judgedesk._events.export import StepLog
from judgedesk._events.facts import PinnedFile
from judgedesk._events.history import Entry, changes_between, now
from judgedesk._events.spec import NewEvent
from judgedesk._events.view import View

OWNER = "demo"


class Playing:
    """It is played in memory and stored once, which keeps the demo's start short."""

    def __init__(
        self, new: NewEvent, began: datetime.timedelta, rulebook: tuple[PinnedFile, ...] = ()
    ) -> None:
        event = new.event()
        event.rulebook = rulebook or event.rulebook
        self.at = now() - began
        self.view: View[Any] = View(event)
        self.history = [Entry(self.at, OWNER, new.action)]
        self.logs: list[StepLog] = []

    @property
    def event(self) -> Any:
        return self.view.event

    def wait(self, minutes: int) -> None:
        self.at += datetime.timedelta(minutes=minutes)

    def do(self, *commands: Command, entrant: int | None = None) -> None:
        actor = (
            Actor(self.event.entrants[entrant].name, frozenset({"player"}), entrant=entrant)
            if entrant
            else Actor(OWNER, ORGANISER)
        )
        for command in commands:
            before = self.event
            self.view = command.run(Write(self.view, actor, self.at, len(self.history)))
            changes = changes_between(before, self.event)
            self.history.append(Entry(self.at, actor.name, command.action, changes))
