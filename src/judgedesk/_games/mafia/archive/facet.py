"""Mafia, as a club's import sees it."""

from judgedesk._clubs.archive.facet import GameArchive
from judgedesk._clubs.archive.found import Found
from judgedesk._core.problems import NOWHERE
from judgedesk._events.view import View
from judgedesk._games.mafia.archive import reading, teaching
from judgedesk._games.mafia.archive.building import AmendMafia, fill
from judgedesk._games.mafia.archive.found import FoundGame, FoundRuling
from judgedesk._games.mafia.archive.known import KnownGames
from judgedesk._games.mafia.event.event import MafiaEvent


def _found_in(view: View[MafiaEvent]) -> list[Found]:
    record, date = view.event.record(view.rules)[0], view.event.info.date
    tables = [(number, table.number) for number, _, table, _ in view.event.confirmed()]
    return [
        *(FoundGame(game, NOWHERE, date, table=at) for game, at in zip(record.games, tables, strict=True)),
        *(FoundRuling(ruling, NOWHERE, date) for ruling in record.rulings),
    ]


ARCHIVE = GameArchive(
    reading.read_sheets,
    _found_in,
    KnownGames,
    fill,
    amend=AmendMafia,
    teaching=teaching,
    read_logs=reading.read_logs,
)
