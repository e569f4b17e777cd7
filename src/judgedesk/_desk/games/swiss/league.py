"""What the Swiss's standings say beside the points."""

from operator import itemgetter

from judgedesk._core.i18n import Msg
from judgedesk._desk.web.league import Order, TieBreak
from judgedesk._events.game import Scored
from judgedesk._events.view import View
from judgedesk._games.swiss.event.event import SwissEvent
from judgedesk._reports.report import Column

_USUAL = {"victory_points": Column(Msg("VP"), Msg("victory points"))}


def _giving_way(view: View[SwissEvent]) -> frozenset[str]:
    left = (number for number, each in view.event.entrants.items() if each.status == "left")
    return frozenset(view.names[each] for each in (*left, *view.event.declined))


def order(view: View[SwissEvent], scored: Scored) -> Order:
    columns = {**_USUAL, **scored.tie_breaks}
    tie_breaks = [TieBreak(columns[name], itemgetter(name)) for name in view.rules.tie_breaks]
    return Order(tie_breaks, view.rules.top_cut, view.derived(_giving_way))
