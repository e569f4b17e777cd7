"""The next step, and what blocks it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._events.commands import Step
from judgedesk._events.facts import Blocker, Event
from judgedesk._events.kinds import EventKind


class Unsettled(NamedTuple):
    """People or things that the next step would pass over, with the steps that settle them."""

    text: Text
    steps: Sequence[Step]
    entrants: Sequence[int] = ()
    """Those whom the text names."""
    restates: Text = ""
    """The text of a blocker that this words more fully."""


class Advice(NamedTuple):
    text: Text
    steps: Sequence[Step] = ()
    """The first is the obvious one."""
    blockers: Sequence[Blocker] = ()
    notes: Sequence[Text] = ()
    unsettled: Sequence[Unsettled] = ()


ADD_PLAYERS = Step(Msg("Add players"), "add_entrants")
ADD_STAFF = Step(Msg("Add a judge"), "save_staff")
CHECK_IN = Step(Msg("Check players in"), page="entry_list")

CLOSE = Advice(
    Msg("Play is over. Close the event to make the standings final."),
    [
        Step(Msg("Close the event"), "finish"),
        Step(Msg("Mark the standings as provisional"), "announce", at_once=True),
    ],
)


def closed(kind: EventKind) -> Advice:
    prizes = [Step(Msg("Print the diplomas"), page="print", at=("diplomas",))] if kind.has_prizes else []
    return Advice(kind.closed, [*prizes, Step(kind.titles.get("reopen", Msg("Reopen the event")), "reopen")])


def with_the_ceremony(event: Event, advice: Advice) -> Advice:
    """Closing shows hidden standings, so the ceremony is offered ahead of it."""
    if not event.kind.has_prizes or event.ceremony.state == "held":
        return advice
    if event.ceremony.is_on() and not event.open_tables():
        going_on = Step(Msg("Go on with the ceremony"), page="ceremony")
        return advice._replace(text=Msg("The prize ceremony is under way."), steps=[going_on, *advice.steps])
    ceremony = Step(Msg("Prize ceremony"), page="ceremony")
    if event.progress.status == "final":
        return advice._replace(steps=[ceremony, *advice.steps])
    due = list(takewhile(lambda step: step.action != "finish", advice.steps))  # such as a final or a play-off
    if not event.progress.frozen or len(due) == len(advice.steps):
        return advice
    text = Msg("Play is over, and the standings are hidden. Reveal them at the prize ceremony.")
    return advice._replace(
        text=advice.text if due else text, steps=[*due, ceremony, *advice.steps[len(due) :]]
    )


def gathering(event: Event, least: int) -> Advice | None:
    """Advice while too few are here to play."""
    entered = sum(each.status == "entered" for each in event.entrants.values())
    if entered < least:
        text = Msg("Add the players, or let them sign up on the event's page.")
        announce = (
            Step(Msg("Edit the announcement"), "edit_event")
            if event.info.signup_open
            else Step(Msg("Open sign-up"), "edit_event", {"signup_open": True})
        )
        notes = [Msg("It takes at least {least} players.", least=least)] if entered else []
        return Advice(text, [ADD_PLAYERS, announce, Step(Msg("Add teams"), "set_teams")], notes=notes)
    if len(event.present()) < least:
        text = Msg(
            "Check the players in as they arrive. {count} of {total} is here.",
            "Check the players in as they arrive. {count} of {total} are here.",
            count=len(event.present()),
            total=entered,
        )
        return Advice(
            text, [CHECK_IN, Step(Msg("Check everyone in"), "check_in_all", at_once=True), ADD_PLAYERS]
        )
    return None
