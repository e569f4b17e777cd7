"""Changing a round's tables by hand."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated, Any

from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._events.commands import SENIORS, Ask, Command, Options, Write, entrants_where, no
from judgedesk._events.facts import Id, Table, table_key
from judgedesk._events.grounds import Grounds, draw, seats
from judgedesk._events.view import View
from judgedesk._games.swiss.event import apart, drafts
from judgedesk._games.swiss.event.event import SwissEvent


def break_up(write: Write[SwissEvent], number: int, tables: Sequence[Table]) -> None:
    """Asks before matches in play are disturbed, and drops their reports, which no other pair may get."""
    event, names = write.event, write.before.names
    if not event.rounds[number].published:
        return
    matches: list[Text] = [
        Joined(" – ", *(names[each] for each in table.players)) for table in tables if len(table.players) > 1
    ]
    write.questions.append(Msg("Players have already seen these pairs."))
    if matches:
        write.questions.append(
            Msg("These matches may have begun, and will not count: {matches}.", matches=matches)
        )
    for table in tables:
        where = event.table_name(number, table.number)
        reporters = [names[table.players[each.side]] for each in event.result(number, table.number).claims]
        event.results.pop(table_key(number, table.number), None)
        if reporters:
            lost = Msg(
                "{table}: the result reported by {players} is discarded.", table=where, players=reporters
            )
            write.questions.append(lost)
        for key, appeal in list(event.appeals.items()):
            if (appeal.round, appeal.table) == (number, table.number):
                del event.appeals[key]
                write.questions.append(Msg("{table}: its appeal is kept only in the history.", table=where))


def remove_tables(write: Write[SwissEvent], number: int, tables: Sequence[Table]) -> None:
    break_up(write, number, tables)
    if kept := tuple(each for each in write.event.rounds[number].tables if each not in tables):
        write.change_round(number, tables=kept)
    else:
        del write.event.rounds[number]


def _refuse_rematches(write: Write[SwissEvent], number: int, field: str) -> None:
    event = write.event
    met = {frozenset(table.players) for earlier, _, table in event.tables(upto=number - 1)}
    drawn = {frozenset(table.players) for table in write.before.event.rounds[number].tables}
    for table in event.rounds[number].tables:
        if frozenset(table.players) in met - drawn:
            players = [write.before.names[each] for each in table.players]
            if len(players) > 1:
                raise no(
                    "rematch", Msg("These two have met already: {players}.", players=players), field=field
                )
            write.questions.append(Msg("{player} has had a bye already.", player=players[0]))
    new = [table for table in event.rounds[number].tables if frozenset(table.players) not in drawn]
    write.questions += filter(
        None, [apart.meeting_text(write.before, apart.meeting(write.before, number, new))]
    )


def _place(write: Write[SwissEvent], number: int, moved: Sequence[Table]) -> None:
    """Adds tables to a round. A player takes their fixed table along, and nobody else is left at one."""
    event, players = write.event, {each for table in moved for each in table.players}
    tables = [table for table in event.rounds[number].tables if players.isdisjoint(table.players)]
    for table in sorted(moved, key=lambda each: not drafts.fixed_table(event, each.players)):
        taken = {each.number for each in tables}
        wanted = drafts.fixed_table(event, table.players)
        if len(table.players) < 2:
            wanted = table.number
        elif wanted is None or wanted in taken:
            may_stay = table.number and table.number not in taken | drafts.kept_tables(event)
            others = {each.number for each in moved}
            wanted = table.number if may_stay else next(drafts.free_tables(event, taken | others))
        tables.append(replace(table, number=wanted))
    write.change_round(number, tables=drafts.in_order(tables), edited=True)


_IN_LAST_ROUND = entrants_where(
    lambda event, each: any(each in table.players for table in event.drawn_tables(event.last_round()))
)


def _latecomers(view: View[Any]) -> Options:
    late = set(view.event.without_a_table())
    return entrants_where(lambda _event, each: each in late)(view)


def _tables_of(view: View[Any], *players: int) -> Grounds:
    number = view.event.last_round()
    return {
        key: ground
        for table in (view.event.rounds[number].tables if number else ())
        if not set(players).isdisjoint(table.players)
        for key, ground in seats(view, number, table.number, drafts=True).items()
    }


class SwapPlayers(Command):
    action = "swap_players"
    title = Msg("Swap two players")
    explains = Msg("They change places in the current round, which is then marked as edited.")
    who = SENIORS

    first: Annotated[Id, Ask(Msg("Player"), options=_IN_LAST_ROUND)]
    second: Annotated[Id, Ask(Msg("Changes places with"), options=_IN_LAST_ROUND)]

    def grounds(self, view: View[Any]) -> Grounds:
        return _tables_of(view, self.first, self.second)

    def perform(self, write: Write[SwissEvent]) -> None:
        event, number = write.event, write.event.last_round()
        tables = [
            table
            for table in event.drawn_tables(number)
            if self.first in table.players or self.second in table.players
        ]
        if len(tables) < 2 or any(event.result(number, table.number).stands() for table in tables):
            raise no(
                "cannot_swap",
                Msg("Choose players at two different tables that have no result yet."),
                field="second",
            )
        break_up(write, number, tables)
        moves = {self.first: self.second, self.second: self.first}
        swapped = [
            replace(each, players=tuple(moves.get(one, one) for one in each.players)) for each in tables
        ]
        _place(write, number, swapped)
        _refuse_rematches(write, number, "second")


def has_a_swap(event: SwissEvent) -> bool:
    """Whether any two players of the draft could change places."""
    return any(
        all(event.may_meet(first, each) for each in other.players if each != second)
        and all(event.may_meet(second, each) for each in one.players if each != first)
        for one, other in combinations(event.drawn_tables(event.last_round()), 2)
        for first in one.players
        for second in other.players
    )


def open_bye(event: SwissEvent) -> Table | None:
    """The last round's bye, unless a ruling has been made on it."""
    number = event.last_round()
    byes = (table for table in event.drawn_tables(number) if len(table.players) < 2)
    return next((table for table in byes if table_key(number, table.number) not in event.results), None)


def _seat_latecomers(write: Write[SwissEvent], players: tuple[int, int], field: str) -> None:
    """At a new table. One of them may have had the bye."""
    number = write.event.last_round()
    _place(write, number, [Table(0, players)])
    _refuse_rematches(write, number, field)


def _refuse_unless_late(write: Write[SwissEvent], entrant: int, field: str) -> None:
    if not write.event.last_round() or entrant not in write.event.without_a_table():
        raise no("busy", Msg("Choose a player who has checked in and has no table."), field=field)


class TakeBye(Command):
    action = "take_bye"
    title = Msg("Pair a late entry with the bye")
    explains = Msg("The player who had the bye plays them instead.")
    who = SENIORS

    entrant: Annotated[Id, Ask(Msg("Player"), options=_latecomers)]

    def grounds(self, view: View[Any]) -> Grounds:
        bye = open_bye(view.event)
        return _tables_of(view, *bye.players) if bye else {}

    def perform(self, write: Write[SwissEvent]) -> None:
        bye = open_bye(write.event)
        if bye is None:
            raise no("no_bye", Msg("Nobody has a bye in the last round."))
        _refuse_unless_late(write, self.entrant, "entrant")
        (rested,) = bye.players
        if rested not in write.event.present():
            cause = Msg("{player} has the bye, but is no longer playing.", player=write.before.names[rested])
            raise no("dropped_player", cause, Msg("The bye stands."))
        _seat_latecomers(write, (rested, self.entrant), "entrant")


class AddTable(Command):
    action = "add_table"
    title = Msg("Pair two late entries")
    explains = Msg("They play each other in the current round, at a new table.")
    who = SENIORS

    first: Annotated[Id, Ask(Msg("Player"), options=_latecomers)]
    second: Annotated[Id, Ask(Msg("Opponent"), options=_latecomers)]

    def grounds(self, view: View[Any]) -> Grounds:
        return draw(view, view.event.last_round())

    def perform(self, write: Write[SwissEvent]) -> None:
        _refuse_unless_late(write, self.first, "first")
        _refuse_unless_late(write, self.second, "second")
        if self.first == self.second:
            raise no("self_pairing", Msg("Choose two different players."), field="second")
        _seat_latecomers(write, (self.first, self.second), "second")
