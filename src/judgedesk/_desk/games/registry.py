"""What each game adds to the shared pages."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.games.mafia import pages as mafia
from judgedesk._desk.games.swiss import pages as swiss
from judgedesk._desk.web.visit import Visit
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
    facts: Callable[[Visit], Context] = lambda _: {}
    """The game's own keys in the API's event."""


_PAPERS = {
    "standings": Msg("Standings"),
    "diplomas": Msg("Diplomas"),
    "staff-cards": Msg("QR cards for the staff"),
    "player-cards": Msg("QR cards for the players"),
}

_TEAM_DIPLOMAS = 3


def _team_honours(visit: Visit) -> list[tuple[str, Text]]:
    return [
        (each["team"], Msg("Teams: place {rank}", rank=each["rank"]))
        for each in visit.view.scored().more.get("teams", ())
        if each["rank"] <= _TEAM_DIPLOMAS
    ]


def _mafia_honours(visit: Visit) -> list[tuple[str, Text]]:
    return _team_honours(visit) + mafia.honours(visit)


PAGES = {
    "mafia": Pages(
        mafia.shared,
        mafia.table_context,
        mafia.PAPERS | _PAPERS,
        mafia.paper_context,
        _mafia_honours,
        mafia.facts,
    ),
    "swiss": Pages(swiss.shared, lambda *_: {}, swiss.PAPERS | _PAPERS, lambda *_: {}, _team_honours),
}
