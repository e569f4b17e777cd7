"""Keeping players apart at the desk."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._events.commands import EVERY_ENTRANT, SENIORS, Ask, Command, Write, no
from judgedesk._events.facts import Id, Table
from judgedesk._events.view import View
from judgedesk._games.swiss.apart import kept_apart
from judgedesk._games.swiss.event.event import KeptApart, RoundNumber, SwissEvent


class PairApart(Command):
    action = "pair_apart"
    title = Msg("Keep players apart")
    explains = Msg("They are not paired with each other, unless no round is otherwise possible.")
    who = SENIORS

    players: Annotated[tuple[Id, ...], Meta(max_length=100), Ask(Msg("Players"), options=EVERY_ENTRANT)] = ()
    rounds: Annotated[RoundNumber | None, Ask(Msg("Up to round"), Msg("Leave it empty for every round."))] = (
        None
    )
    group: Id | None = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        found = view.event.apart.get(given.get("group"))
        return {"players": found.players, "rounds": found.rounds} if found else {}

    def perform(self, write: Write[SwissEvent]) -> None:
        event, players = write.event, tuple(dict.fromkeys(self.players))
        replaced = event.apart.pop(self.group or 0, None)
        if replaced and not players:
            return
        if len(players) < 2:
            raise no("bad_apart", Msg("Choose at least two players."), field="players")
        for player in players:
            write.entrant(player, "players")
        if self.rounds and self.rounds <= event.last_published():
            cause = Msg("Round {round} is already published.", round=self.rounds)
            raise no("round_stands", cause, Msg("Choose a later round."), field="rounds")
        same = (key for key, each in event.apart.items() if set(each.players) == set(players))
        key = self.group if replaced and self.group else next(same, None) or event.new_id()
        event.apart[key] = KeptApart(players, self.rounds)


def meeting(view: View[SwissEvent], number: int, tables: Iterable[Table]) -> list[tuple[int, ...]]:
    """The pairs at these tables who are to be kept apart in that round."""
    apart, names = kept_apart(view.event.wishes(view.rules, view.names), view.rules, number), view.names
    pairs = (table.players for table in tables if len(table.players) > 1)
    return [pair for pair in pairs if names[pair[1]] in apart.get(names[pair[0]], ())]


def meeting_text(view: View[SwissEvent], pairs: Iterable[tuple[int, ...]]) -> Text:
    """Empty if there are no pairs."""
    named = [Joined(" – ", *(view.names[each] for each in pair)) for pair in pairs]
    return Msg("Paired, though they are to be kept apart: {pairs}.", pairs=named) if named else ""


def overlooked(view: View[SwissEvent]) -> Text:
    """The pairs of the draft that the draw did not know about, or that were made by hand."""
    event, number = view.event, view.event.last_round()
    pairs = meeting(view, number, event.rounds[number].tables)
    return meeting_text(view, (pair for pair in pairs if not event.had_to_meet(number, pair)))
