"""An event: everyone who is here is paired in the order of the list, and each bout gets a winner."""

from typing import Annotated, ClassVar, Literal

import msgspec

from judgedesk._events.commands import JUDGES, Ask, AtTable, Command, Step
from judgedesk._events.facts import Event, Round, Table, table_key
from judgedesk._events.spec import Events, NewEvent
from judgedesk._events.steps import CLOSE, Advice, gathering
from tests.third_game.rules.game import Wrestling


class WrestlingEvent(Event, tag="wrestling", kw_only=True):
    game: ClassVar[str] = "wrestling"
    scoring: ClassVar[Wrestling] = Wrestling()

    results: dict[str, Literal["first", "second"]] = msgspec.field(default_factory=dict)

    def thrown_out(self):
        return set()

    def is_settled(self, number, table):
        return table_key(number, table.number) in self.results

    def record(self, rules, upto=None):
        names, bouts = self.names(), []
        for number, _, table in self.tables(upto=upto):
            if winner := self.results.get(table_key(number, table.number)):
                bouts.append([names[each] for each in table.players[:: 1 if winner == "first" else -1]])
        return bouts, []


class NewWrestling(NewEvent):
    action = "new_wrestling"
    title = "New arm wrestling event"
    event_class = WrestlingEvent


class PairBouts(Command):
    action = "pair_bouts"
    title = "Pair the bouts"

    def perform(self, write):
        here = write.event.present()
        tables = (Table(at, pair) for at, pair in enumerate(zip(here[::2], here[1::2], strict=False), 1))
        write.event.rounds[write.event.last_round() + 1] = Round(tuple(tables))


class EnterBout(AtTable):
    action = "enter_bout"
    title = "Enter the winner"
    who = JUDGES

    winner: Annotated[Literal["first", "second"], Ask("Winner", options={"first": "{a}", "second": "{b}"})]

    def perform(self, write):
        write.table(self.round, self.table)
        write.event.results[table_key(self.round, self.table)] = self.winner


def next_step(view):
    if not view.event.rounds:
        return gathering(view.event, 2) or Advice("Pair them.", [Step(PairBouts.title, PairBouts.action)])
    blockers = view.event.blockers(view.rules)
    return Advice("Enter the winners.", blockers=blockers) if blockers else CLOSE


EVENTS = Events(new=NewWrestling, own_commands=[PairBouts, EnterBout], next_step=next_step)
