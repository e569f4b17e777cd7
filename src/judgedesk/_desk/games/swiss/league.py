"""What the Swiss's standings say beside the points."""

from operator import itemgetter

from judgedesk._core.i18n import Msg
from judgedesk._desk.web.league import Order, TieBreak
from judgedesk._events.game import Scored
from judgedesk._events.view import View
from judgedesk._games.swiss.event.event import SwissEvent
from judgedesk._reports.report import Column

_USUAL = {"victory_points": Column(Msg("VP"), Msg("victory points"))}


def order(view: View[SwissEvent], scored: Scored) -> Order:
    columns = {**_USUAL, **scored.tie_breaks}
    tie_breaks = [TieBreak(columns[name], itemgetter(name)) for name in view.rules.tie_breaks]
    event = view.event
    left = (number for number, each in event.entrants.items() if each.status == "left")
    return Order(tie_breaks, view.rules.top_cut, {view.names[each] for each in (*left, *event.declined)})
