"""What mafia's standings say beside the points."""

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.web.league import Order, TieBreak
from judgedesk._events.game import Scored
from judgedesk._events.view import View
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.record import SEATS
from judgedesk._games.mafia.schema import TIE_BREAK_NAMES
from judgedesk._games.mafia.standings import merit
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
_BEFORE_TIE_BREAKS = 2  # a merit begins with the stage and the total


def order(view: View[MafiaEvent], _scored: Scored) -> Order:
    def tie_break(at: int, name: str) -> TieBreak:
        column = Column(_HEADINGS.get(name, TIE_BREAK_NAMES[name]), TIE_BREAK_NAMES[name])
        return TieBreak(column, lambda row: merit(row, view.rules)[at])

    event, named = view.event, enumerate(view.book.settings["tie_breaks"], start=_BEFORE_TIE_BREAKS)
    may_have_a_final = event.kind.has_prizes and not event.only_final
    return Order([tie_break(*each) for each in named], SEATS if may_have_a_final else 0)
