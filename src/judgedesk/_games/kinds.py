"""Each game's event, commands and advice."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.rulebook import Rulebook
from judgedesk._events import entrants, running, teams
from judgedesk._events.clashes import clashes
from judgedesk._events.commands import Ask, Command
from judgedesk._events.facts import Info
from judgedesk._events.steps import CLOSE, CLOSED, EVENING_OVER, Advice
from judgedesk._events.unseated import not_admitted, not_checked_in
from judgedesk._events.view import View, differing, pinned
from judgedesk._games.event_file import AnyEvent
from judgedesk._games.mafia.event import elsewhere, evening, final, games, moves, seats
from judgedesk._games.mafia.event import imported as mafia_imported
from judgedesk._games.mafia.event import steps as mafia_steps
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.registry import GAMES, load_rulebook
from judgedesk._games.swiss.event import imported as swiss_imported
from judgedesk._games.swiss.event import matches, rounds
from judgedesk._games.swiss.event import steps as swiss_steps
from judgedesk._games.swiss.event.event import Plan, SwissEvent


class NewMafia(running.EditEvent):
    action = "new_mafia"
    title = Msg("New mafia event")

    def event(self) -> AnyEvent:
        return blank("mafia", self.info(), load_rulebook(GAMES["mafia"], None, {})[1])


class NewEvening(NewMafia):
    action = "new_evening"
    title = Msg("New club evening")

    def event(self) -> AnyEvent:
        event = super().event()
        assert isinstance(event, MafiaEvent)
        return evening.as_evening(event)


class NewSwiss(running.EditEvent):
    action = "new_swiss"
    title = Msg("New Swiss event")

    mode: rounds.ModeField = "basic"
    close_loss: Annotated[
        Literal["rule", "example"],
        Ask(
            Msg("Which loss still earns a point?"),
            Msg("The rulebook's rule and its example disagree. Your choice is shown on the event's page."),
            options={
                "rule": Msg("By up to 10, as the rule says"),
                "example": Msg("By up to 15, as in the example (50–35)"),
            },
            widget="radio",
        ),
    ] = "rule"

    def event(self) -> AnyEvent:
        book = load_rulebook(GAMES["swiss"], None, {})[1]
        settings = (
            {"close_loss_margin": str(book.settings["example_margin"])}
            if self.close_loss == "example"
            else {}
        )
        plan = Plan(self.mode, minutes=book.settings["round_minutes"])
        return SwissEvent(info=self.info(), rulebook=pinned(book), settings=settings, plan=plan)


class Kind(NamedTuple):
    title: Text
    event: type[AnyEvent]
    new: type[NewMafia] | type[NewSwiss]
    commands: Mapping[str, type[Command]]
    advise: Callable[[View[Any]], Advice]
    fill: Callable[[Any, Any], None]
    draws_again: Callable[[View[Any]], bool]
    """Whether a draw is still to come that takes everyone who is checked in by then."""
    thrown_out: Text
    """Its word for a player who was."""


def _commands(*own: type[Command]) -> dict[str, type[Command]]:
    every: tuple[type[Command], ...] = (*running.COMMANDS, *entrants.COMMANDS, *teams.COMMANDS, *own)
    return {command.action: command for command in every}


KINDS = {
    "mafia": Kind(
        Msg("Sport mafia"),
        MafiaEvent,
        NewMafia,
        _commands(
            *seats.COMMANDS,
            *moves.COMMANDS,
            *final.COMMANDS,
            *games.COMMANDS,
            *evening.COMMANDS,
            *elsewhere.COMMANDS,
        ),
        mafia_steps.advise,
        mafia_imported.fill,
        lambda view: view.event.is_evening or not view.event.rounds,
        Msg("Disqualified"),
    ),
    "swiss": Kind(
        Msg("Compensated Swiss"),
        SwissEvent,
        NewSwiss,
        _commands(*rounds.COMMANDS, *matches.COMMANDS),
        swiss_steps.advise,
        swiss_imported.fill,
        lambda view: view.event.last_round() < view.event.planned(view.rules),
        Msg("Expelled"),
    ),
}


def blank(game: str, info: Info, book: Rulebook) -> AnyEvent:
    return KINDS[game].event(info=info, rulebook=pinned(book), settings=differing(book, game))


def advise(view: View[Any]) -> Advice:
    if view.event.progress.status == "final":
        return EVENING_OVER if view.event.is_evening else CLOSED
    advice = KINDS[view.event.game].advise(view)
    if view.event.progress.status == "running" and advice.text is not CLOSE.text:
        named = {entrant for each in advice.unsettled for entrant in each.entrants}
        others = [*not_admitted(view, but=named), *not_checked_in(view, but=named)]
        advice = advice._replace(unsettled=[*advice.unsettled, *others])
    clash = next(clashes(view.event), None)
    return advice._replace(notes=[*advice.notes, clash.text(view.event)]) if clash else advice
