"""Old names, until their users have moved to the registry."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from judgedesk._core.i18n import Text
from judgedesk._events.commands import Command
from judgedesk._events.facts import Event
from judgedesk._events.steps import Advice
from judgedesk._events.view import View
from judgedesk._games.mafia.event.spec import NewEvening, NewMafia
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.event.spec import NewSwiss

__all__ = ["KINDS", "NewEvening", "NewMafia", "NewSwiss", "advise"]


class Kind(NamedTuple):
    title: Text
    event: type[Event]
    new: Any
    commands: Mapping[str, type[Command]]
    draws_again: Callable[[View[Any]], bool]
    thrown_out: Text


KINDS = {
    name: Kind(game.title, its.event, its.new, its.commands, its.draws_again, its.thrown_out)
    for name, game in GAMES.items()
    for its in [game.events]
}


def advise(view: View[Any]) -> Advice:
    return GAMES[view.event.game].events.advise(view)
