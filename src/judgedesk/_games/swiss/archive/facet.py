"""The Swiss, as a club's import sees it."""

from collections.abc import Sequence

from judgedesk._clubs.archive.building import name_judges
from judgedesk._clubs.archive.facet import GameArchive
from judgedesk._clubs.archive.found import Found
from judgedesk._core.problems import NOWHERE
from judgedesk._events.view import View
from judgedesk._games.swiss.archive.found import FoundMatch
from judgedesk._games.swiss.archive.known import KnownMatches
from judgedesk._games.swiss.archive.reading import read_sheets
from judgedesk._games.swiss.event.event import SwissEvent
from judgedesk._games.swiss.event.imported import fill


def _found_in(view: View[SwissEvent]) -> list[Found]:
    event = view.event
    return [
        FoundMatch(
            event.match(number, table, view.names), NOWHERE, event.info.date, table=(number, table.number)
        )
        for number, _, table in event.tables()
    ]


def _fill(event: SwissEvent, found: Sequence[Found]) -> None:
    fill(event, [each.fact for each in found])
    name_judges(event, lambda _round, _table: found[0].host)


ARCHIVE = GameArchive(read_sheets, _found_in, KnownMatches, _fill)
