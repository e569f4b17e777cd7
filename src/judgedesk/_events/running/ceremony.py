"""Commands that step the prize ceremony. Each step stores what it reveals, and the room sees only that."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg
from judgedesk._events.commands import RUNNERS, Ask, Command, Write, no
from judgedesk._events.facts import Ceremony, Count, Event, Places
from judgedesk._events.grounds import Ground, Grounds
from judgedesk._events.kinds import TOURNAMENT
from judgedesk._events.prizes import PODIUM, title_of, to_come, winners_of
from judgedesk._events.running.closing import refuse_if_blocked
from judgedesk._events.view import View


class _OfTheCeremony(Command):
    who = RUNNERS
    when_final = True
    only_at = TOURNAMENT


class StartCeremony(_OfTheCeremony):
    action = "start_ceremony"
    title = Msg("Start the ceremony")

    places: Annotated[Places, Ask(Msg("Prize places"))] = PODIUM

    def perform(self, write: Write[Event]) -> None:
        event = write.event
        if event.ceremony.is_on():
            raise no("ceremony_on", Msg("The prize ceremony is under way."))
        if event.progress.status != "final":  # closing has asked all this
            refuse_if_blocked(write, appeals_block=False)
            write.questions += (each.text for each in event.open_appeals())
        event.ceremony = Ceremony("on", self.places)


class _Step(_OfTheCeremony):
    shown: Annotated[Count, Meta(description="How many prizes you saw revealed, so that none is skipped.")]

    def ceremony(self, event: Event) -> Ceremony:
        if not event.ceremony.is_on():
            raise no("no_ceremony", Msg("No ceremony is under way."))
        if self.shown != len(event.ceremony.shown):
            raise no("moved_on", Msg("The ceremony had moved on, so this press did nothing."))
        return event.ceremony


class RevealPrize(_Step):
    action = "reveal_prize"
    title = Msg("Reveal the next prize")

    def grounds(self, view: View[Any]) -> Grounds:
        """Its writer has just read the winners out."""
        if not (coming := to_come(view)):
            return {}
        said = Joined(": ", title_of(view.event, coming[0]), winners_of(coming[0]))
        return {"prize": Ground(Msg("Comes next"), coming[0], said)}

    def perform(self, write: Write[Event]) -> None:
        event, ceremony = write.event, self.ceremony(write.event)
        if waiting := [each.text for each in event.blockers(write.rules) if each.awaits_result]:
            raise no("unfinished", event.kind.unfinished, waiting[0])
        if not (coming := to_come(write.before)):
            raise no("all_revealed", Msg("Every prize has been revealed."))
        event.ceremony = replace(ceremony, shown=(*ceremony.shown, coming[0]))


class StepBack(_Step):
    action = "ceremony_back"
    title = Msg("Go one step back")

    def perform(self, write: Write[Event]) -> None:
        """From the opening, that calls the ceremony off, and leaves hidden standings hidden."""
        ceremony = self.ceremony(write.event)
        write.event.ceremony = replace(ceremony, shown=ceremony.shown[:-1]) if self.shown else Ceremony()


class EndCeremony(_Step):
    action = "end_ceremony"
    title = Msg("End and show the standings")

    def perform(self, write: Write[Event]) -> None:
        event, ceremony = write.event, self.ceremony(write.event)
        if left := [title_of(event, each) for each in to_come(write.before)]:
            write.questions.append(Msg("Not revealed yet: {prizes}.", prizes=left))
        event.ceremony = Ceremony("held", ceremony.places)
        event.progress = replace(event.progress, frozen=False)
