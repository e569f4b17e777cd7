"""What mafia's standings say beside the points."""

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.web.league import Order, TieBreak
from judgedesk._events.game import Scored
from judgedesk._events.view import View
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.record import SEATS
from judgedesk._games.mafia.schema import TIE_BREAK_NAMES
from judgedesk._games.mafia.standings import tie_break
from judgedesk._reports.report import Column

_DON, _SHERIFF = Msg("D", context="mafia column"), Msg("S", context="mafia column")
_HEADINGS: dict[str, Text] = {
    "sigma": "Σ",
    "wins": Msg("W", context="mafia column"),
    "leader_wins": Joined("+", _DON, _SHERIFF),
    "killed_first": Msg("K", context="mafia column"),
    "extra": "+",
    "best_move": Msg("BM", context="mafia column"),
    "don_wins": _DON,
    "sheriff_wins": _SHERIFF,
}


def order(view: View[MafiaEvent], _scored: Scored) -> Order:
    def shown(name: str) -> TieBreak:
        column = Column(_HEADINGS.get(name, TIE_BREAK_NAMES[name]), TIE_BREAK_NAMES[name])
        return TieBreak(column, lambda row: tie_break(name, row))

    event, named = view.event, view.book.settings["tie_breaks"]
    may_have_a_final = event.kind.has_prizes and not event.only_final
    return Order(list(map(shown, named)), SEATS if may_have_a_final else 0)
