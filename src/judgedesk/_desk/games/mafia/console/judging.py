"""Who may open a table's console, log and protocol, and what the others are told."""

from judgedesk._core.i18n import Msg
from judgedesk._desk.web.visit import DeniedError, Visit
from judgedesk._events.facts import Table
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.games import may_judge


def own_table(visit: Visit[MafiaEvent], number: int, table: int) -> Table:
    seated = visit.table(number, table)
    if may_judge(visit.actor, seated):
        return seated
    if visit.actor.entrant in seated.players:
        cause = Msg("You play in this game, so you cannot judge it.")
        raise DeniedError(cause, Msg("You will see its protocol once the game is confirmed."))
    cause = Msg("This table has another judge: {judge}.", judge=visit.event.staff[seated.judge or 0].name)
    raise DeniedError(cause, Msg("The head judge or the organiser can change the table's judge."))
