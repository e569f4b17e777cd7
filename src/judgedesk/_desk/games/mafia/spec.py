"""How mafia's pages join the shared ones."""

from django.urls import include, path

from judgedesk._desk.games.mafia import board, in_play, league, papers, points, table, urls
from judgedesk._desk.games.mafia.evening import EveningParts
from judgedesk._desk.games.mafia.parts import MafiaParts, TournamentParts
from judgedesk._desk.games.mafia.sentences import SENTENCES
from judgedesk._desk.games.mafia.summary import SUMMARY
from judgedesk._desk.service.writing import add_check
from judgedesk._desk.web.game_pages import GamePages
from judgedesk._desk.web.visit import Visit
from judgedesk._events.kinds import EVENING, TOURNAMENT
from judgedesk._games.mafia.event.event import MafiaEvent

_PARTS = {TOURNAMENT: TournamentParts, EVENING: EveningParts}


def _parts(visit: Visit[MafiaEvent]) -> MafiaParts:
    return _PARTS[visit.event.kind](visit)


add_check(in_play.ask)

PAGES = GamePages[MafiaEvent](
    routes=[path("", include(urls))],
    context=lambda visit: {"mafia": _parts(visit)},
    table=table.table_context,
    own_board=lambda visit: _parts(visit).board(),
    tiles=lambda visit, number: board.tiles(_parts(visit), number),
    changes=lambda visit, _number: _parts(visit).round_changes(),
    screens=lambda visit: _parts(visit).screens(),
    sentences=SENTENCES,
    ledger=points.ledger,
    order=league.order,
    papers=papers.PAPERS,
    summary=SUMMARY,
    api_keys=lambda visit: _parts(visit).api_keys(),
)
