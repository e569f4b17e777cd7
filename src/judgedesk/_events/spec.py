"""What a game supplies so that its events can be run."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.rulebook import Rulebook
from judgedesk._events import audit, entrants, running, teams
from judgedesk._events.audit import past
from judgedesk._events.audit.finding import Finding
from judgedesk._events.clashes import clashes
from judgedesk._events.commands import Command
from judgedesk._events.export import StepLogs
from judgedesk._events.facts import Event, Info, PinnedFile
from judgedesk._events.history import Entry
from judgedesk._events.kinds import TOURNAMENT, EventKind
from judgedesk._events.needs import Need
from judgedesk._events.publicity import Publicity
from judgedesk._events.steps import CLOSE, Advice, closed, with_the_ceremony
from judgedesk._events.unseated import not_admitted, not_checked_in
from judgedesk._events.view import View, differing, files_of, pinned
from judgedesk._events.words import Words, with_shared

_DISQUALIFIED = Msg("Disqualified")
_SHARED_COMMANDS: tuple[type[Command], ...] = (*running.COMMANDS, *entrants.COMMANDS, *teams.COMMANDS)


class NewEvent(running.EditEvent):
    """The form that starts an event. A game has one for each kind of event that it can hold."""

    event_class: ClassVar[type[Event]]
    kind: ClassVar[EventKind] = TOURNAMENT

    @classmethod
    def blank(cls, info: Info, rulebook: tuple[PinnedFile, ...]) -> Event:
        return cls.event_class(info=info, rulebook=rulebook)

    def event(self) -> Event:
        """Under the built-in rulebook."""
        return self.blank(self.info(), files_of(self.event_class.scoring, ""))


@dataclass(frozen=True, kw_only=True)
class Events:
    new: type[NewEvent]
    """Of a tournament."""
    other_kinds: Sequence[type[NewEvent]] = ()
    own_commands: Iterable[type[Command]]
    own_words: Words = field(default_factory=Words)
    next_step: Callable[[View[Any]], Advice]
    """While the event is open."""
    fill: Callable[[Any, Any], None] = lambda _event, _record: None
    """Puts what was read from a sheet into a blank event."""
    draws_again: Callable[[View[Any]], bool] = lambda _view: False
    """Whether a draw is still to come that takes everyone who is checked in by then."""
    needs: Callable[[View[Any]], Iterator[Need] | None] = lambda _view: None
    """None, unless there are results and everyone has at most one game left."""
    recount: Callable[[View[Any]], Finding] | None = None
    """Works the standings out again, by a second method."""
    audit_draws: Callable[[Any, Sequence[Entry]], Iterable[Finding]] = lambda _event, _history: ()
    logs: StepLogs | None = None
    publicity: Publicity | None = None
    """With None, its events cannot be mirrored."""
    thrown_out: Text = _DISQUALIFIED
    """The game's word for a player who is put out of an event."""

    @property
    def event(self) -> type[Event]:
        return self.new.event_class

    @cached_property
    def kinds(self) -> Mapping[EventKind, type[NewEvent]]:
        return {new.kind: new for new in (self.new, *self.other_kinds)}

    @cached_property
    def commands(self) -> Mapping[str, type[Command]]:
        """By action, with those that every game has."""
        return {command.action: command for command in (*_SHARED_COMMANDS, *self.own_commands)}

    @cached_property
    def words(self) -> Words:
        return with_shared(self.own_words)

    def blank(self, info: Info, book: Rulebook) -> Event:
        return self.event(info=info, rulebook=pinned(book), settings=differing(book))

    def advise(self, view: View[Any]) -> Advice:
        if view.event.progress.status == "final":
            return with_the_ceremony(view.event, closed(view.event.kind))
        advice = self.next_step(view)
        if view.event.progress.status == "running" and advice.text is not CLOSE.text:
            named = {entrant for each in advice.unsettled for entrant in each.entrants}
            others = [*not_admitted(view, but=named), *not_checked_in(view, but=named)]
            advice = advice._replace(unsettled=[*advice.unsettled, *others])
        if view.event.progress.status == "provisional":
            advice = advice._replace(steps=[each for each in advice.steps if each.action != "announce"])
        advice = with_the_ceremony(view.event, advice)
        clash = next(clashes(view.event), None)
        return advice._replace(notes=[*advice.notes, clash.text(view.event)]) if clash else advice

    def integrity(self, view: View[Any], history: Sequence[Entry]) -> Iterator[Finding]:
        """Whether the event agrees with its history, its announced table and a second count."""
        yield past.agreement(view.event, history)
        yield audit.of_announcement(view)
        if self.recount:
            yield self.recount(view)

    def findings(self, event: Event, history: Sequence[Entry]) -> Iterator[Finding]:
        view = View(event)
        yield audit.of_rulebook(view)
        yield from self.integrity(view, history)
        yield from self.audit_draws(event, history)
