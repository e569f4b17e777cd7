"""What each game adds to the shared pages."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.mafia import pages as mafia
from judgedesk._desk.swiss import pages as swiss
from judgedesk._desk.visit import Visit
from judgedesk._events.facts import Table

Context = dict[str, Any]


class Pages(NamedTuple):
    shared: Callable[[Visit], Context]
    """For the game's parts of any page."""
    table: Callable[[Visit, int, Table], Context]
    papers: Mapping[str, Text]
    paper: Callable[[Visit, str], Context]
    honours: Callable[[Visit], list[tuple[str, Text]]]
    """Diplomas beyond the first places."""


_PAPERS = {
    "standings": Msg("Standings"),
    "diplomas": Msg("Diplomas"),
    "staff-cards": Msg("QR cards for the staff"),
    "player-cards": Msg("QR cards for the players"),
}

PAGES = {
    "mafia": Pages(
        mafia.shared, mafia.table_context, mafia.PAPERS | _PAPERS, mafia.paper_context, mafia.honours
    ),
    "swiss": Pages(swiss.shared, lambda *_: {}, swiss.PAPERS | _PAPERS, lambda *_: {}, lambda _: []),
}
