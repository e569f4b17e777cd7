"""Teammates at one table."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._events.facts import Event


class Clash(NamedTuple):
    round: int
    table: int
    players: tuple[int, int]

    def text(self, event: Event) -> Text:
        names = event.names()
        return Msg(
            "{table}: {first} and {second} are teammates, and may not share a table.",
            table=event.table_name(self.round, self.table),
            first=names[self.players[0]],
            second=names[self.players[1]],
        )


def clashes(event: Event) -> Iterator[Clash]:
    """In games still to be played. What was played stands, and a play-off or a bracket may pair teammates."""
    team_of, last = event.team_of(), event.last_round()
    for number, each in event.rounds_in_order() if team_of else ():
        for table in each.tables:
            if 0 < number <= last and not event.is_settled(number, table):
                for first, second in combinations(sorted(team_of.keys() & table.players), 2):
                    if team_of[first] == team_of[second]:
                        yield Clash(number, table.number, (first, second))


def is_new(clash: Clash, before: Event) -> bool:
    """Whether a write seated them together, as against finding them so."""
    table = before.rounds[clash.round].table_of(clash.players[0]) if clash.round in before.rounds else None
    return table is None or clash.players[1] not in table.players
