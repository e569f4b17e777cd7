"""The Swiss's printouts. Each is of the round that was asked for, or else of the latest that is published."""

from collections import defaultdict

from judgedesk._core.i18n import Msg
from judgedesk._desk.games.swiss.parts import SwissParts
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.game_pages import Paper
from judgedesk._desk.web.pages.paper import printed_rounds
from judgedesk._desk.web.pages.public import in_name_order
from judgedesk._desk.web.visit import Visit
from judgedesk._games.swiss.event.event import SwissEvent


def _pairings(visit: Visit[SwissEvent]) -> Context:
    if not (printed := printed_rounds(visit)):
        return {"places": []}
    (number, played), names, parts = printed[-1], visit.view.names, SwissParts(visit)
    # In play-offs a player may have several tables.
    tables = defaultdict(list)
    for table in played.tables:
        for each in table.players:
            tables[each].append(table)
    seated = ((each, table) for each in in_name_order(visit, names) for table in tables[each])
    places = [(names[each], parts.place(at, each), at) for each, at in seated]
    return {"number": number, "places": places}


def _slips(visit: Visit[SwissEvent]) -> Context:
    if not (printed := printed_rounds(visit)):
        return {"matches": []}
    number, played = printed[-1]
    return {"number": number, "matches": [each for each in played.tables if len(each.players) > 1]}


PAPERS = {
    "pairings": Paper(
        Msg("Pairings by name"), _pairings, icon="armchair", about=Msg("Each player finds their own line")
    ),
    "slips": Paper(
        Msg("Result slips"),
        _slips,
        icon="clipboard-pen",
        about=Msg("One for each table of the latest round"),
        use="tables",
    ),
    "bracket": Paper(Msg("The top cut's bracket"), icon="network"),
}
