"""Mafia's page of one table."""

from judgedesk._desk.games.mafia.console import records
from judgedesk._desk.games.mafia.console.parts import days
from judgedesk._desk.games.mafia.console.proposing import agrees
from judgedesk._desk.games.mafia.parts import offers
from judgedesk._desk.games.mafia.points import counted_scores, seat_points
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.visit import Visit
from judgedesk._events.facts import Table, table_key
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.games import may_judge
from judgedesk._games.mafia.event.logs import game_key
from judgedesk._games.mafia.record import RESULT_NAMES


def table_context(visit: Visit[MafiaEvent], number: int, table: Table) -> Context:
    """Nothing of a protocol or a log is passed on until the game is confirmed."""
    event, fields = visit.event, {"round": number, "table": table.number}
    found = records.find(visit.stored, game_key(event, number, table.number))
    is_its_judge, is_impartial = may_judge(visit.actor, table), not visit.is_own_case(table.players)
    substitution = [] if event.is_settled(number, table) else offers("substitute", from_round=number)
    context = {
        "protocol": None,
        "voided": [
            each.reason if visit.is_staff else ""
            for each in event.voided.values()
            if (each.round, each.table) == (number, table.number)
        ],
        "changes": [*substitution, *offers("swap_seat", "assign_judge", "void_game", **fields)]
        if is_impartial
        else [],
        "has_log": bool(found) and visit.is_judge and is_its_judge,
        "appealing": offers("appeal", **fields)
        if visit.is_staff or visit.actor.entrant in table.players
        else [],
    }
    if not (event.is_settled(number, table) and visit.sees_points):
        return context
    protocol, players = event.results[table_key(number, table.number)], len(table.players)
    return context | {
        "protocol": protocol,
        "result_name": RESULT_NAMES[protocol.result],
        "names": [visit.view.names[each] for each in table.players],
        "seats": seat_points(
            protocol, counted_scores(visit, number, table) if table.rated else [None] * players
        ),
        "days": days(found.course.state.story, with_notes=is_its_judge) if found else [],
        "differs": found and not agrees(protocol, found.course.state, players),
        "needs_reopening": visit.is_judge and event.progress.status == "final",
    }
