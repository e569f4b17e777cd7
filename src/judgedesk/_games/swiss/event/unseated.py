"""Who the last round leaves out or waits for in vain, with the steps that settle each."""

from collections.abc import Iterator
from itertools import combinations

from judgedesk._core.i18n import Joined, Msg
from judgedesk._events.commands import Step
from judgedesk._events.steps import Unsettled
from judgedesk._events.view import View
from judgedesk._games.swiss.event.event import SwissEvent
from judgedesk._games.swiss.event.tables import open_bye

_ONE_BY_ONE = 4
"""More than this many are named together."""


def latecomers(view: View[SwissEvent], *, pair_again: Step | None) -> Iterator[Unsettled]:
    """Checked in, with no table in the last round."""
    event, names, last = view.event, view.names, view.event.last_round()
    late = event.without_a_table()
    if not late:
        return
    said = Msg("Checked in, with no table this round: {players}.", players=[names[each] for each in late])
    later = (
        Msg("Unless seated now, they join in round {round}, with no points for this one.", round=last + 1)
        if last < event.planned(view.rules)
        else Msg("No further round is planned.")
    )
    leaving = [
        Step(Msg("{player} will not play", player=names[each]), "leave", {"entrant": each}, at_once=True)
        for each in late[:_ONE_BY_ONE]
    ]
    steps = list(_seatings(view, late))
    if pair_again:  # it is the fairest way for a draft, and the last resort once the pairs are out
        steps.insert(len(steps) if event.rounds[last].published else 0, pair_again)
    if not steps and last < event.planned(view.rules):
        later = Msg("They join in round {round}, with no points for this one.", round=last + 1)
    yield Unsettled(Joined(" ", said, later), [*steps, *leaving], late)


def _seatings(view: View[SwissEvent], late: list[int]) -> Iterator[Step]:
    """Only while the round is being played: afterwards the whole room would wait for one match."""
    event, names, last = view.event, view.names, view.event.last_round()
    if event.rounds[last].published and all(number != last for number, _ in event.open_tables()):
        return

    if (bye := open_bye(event)) and (rested := bye.players[0]) in event.present():
        for each in late[:_ONE_BY_ONE]:
            if event.may_meet(rested, each):
                label = Msg(
                    "Pair {first} with {second}, who has the bye", first=names[each], second=names[rested]
                )
                yield Step(label, "take_bye", {"entrant": each}, at_once=True)
    for first, second in combinations(late, 2):
        if event.may_meet(first, second):
            label = Msg("Pair {first} with {second}", first=names[first], second=names[second])
            yield Step(label, "add_table", {"first": first, "second": second}, at_once=True)
            return


def walked_out(view: View[SwissEvent]) -> Iterator[Unsettled]:
    """No longer playing, from a table that still needs its result."""
    event, present = view.event, set(view.event.present())
    for number, table in event.open_tables():
        at = {"round": number, "table": table.number}
        for side, player in enumerate(table.players):
            if player not in present:
                name, where = view.names[player], event.table_name(number, table.number)
                steps = [
                    Step(Msg("Enter the result"), "enter_result", at),
                    Step(Msg("No-show: {player}", player=name), "no_show", at | {"side": side}, at_once=True),
                ]
                said = Msg(
                    "{table}: {player} is not here, and the match has no result.", table=where, player=name
                )
                yield Unsettled(said, steps, [player])


def no_shows(view: View[SwissEvent]) -> Iterator[Unsettled]:
    """Dropped from the last published round, while a draw is still to come."""
    event, last = view.event, view.event.last_round()
    number = last if event.rounds[last].published else last - 1
    if number not in event.rounds or number >= event.planned(view.rules):
        return
    out = event.thrown_out()
    dropped = [
        player
        for table in event.rounds[number].tables
        for side, player in enumerate(table.players)
        if event.result(number, table.number).is_absent(side)
        and event.entrants[player].status == "left"
        and player not in out
    ]
    if dropped:
        steps = [
            Step(
                Msg("{player} is here", player=view.names[each]),
                "admit",
                {"entrant": each, "arrived": True},
                at_once=True,
            )
            for each in dropped
        ]
        names = [view.names[each] for each in dropped]
        yield Unsettled(
            Msg("Did not come, and will not be paired again: {players}.", players=names), steps, dropped
        )
