"""A player's page in one season."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from django.http import Http404, HttpResponse, HttpResponseRedirect

from judgedesk._clubs.results import Attended
from judgedesk._clubs.season import Placing, Row, summed
from judgedesk._clubs.season_ranking import ByFormulas
from judgedesk._clubs.season_report import earned, figure_headings
from judgedesk._clubs.season_working import Step, rating_first, worth_of_events
from judgedesk._core.i18n import Joined, Text
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons.attended import OUTCOMES, names_of, opponents, page_of
from judgedesk._desk.seasons.race import chances
from judgedesk._desk.seasons.tables import SeasonTable, season_of, table_of
from judgedesk._reports.report import Cell


class _Entered(NamedTuple):
    """One event in a player's season."""

    held: reading.Held | None
    """None for one that was played elsewhere."""
    attended: Attended | None
    name: str
    placing: Placing
    earned: Cell
    is_dropped: bool
    sums: list[tuple[Text, Decimal]]
    worth: Step | None


def _entered(table: SeasonTable, row: Row[int], positions: Iterable[int]) -> Iterator[_Entered]:
    ranking = table.ranking
    formulas = ranking if isinstance(ranking, ByFormulas) else None
    meanings = formulas.rules.names.sums if formulas else {}
    used = {name: at for at, name in enumerate(meanings) if name in row.values}
    worth = dict(worth_of_events(formulas, row)) if formulas else {}
    for at in positions:
        held, attended = (
            (table.events[at].held, table.attended[at]) if at < len(table.events) else (None, None)
        )
        counted = formulas.events[at] if formulas else None
        placing = (counted or table.attended[at]).placings[row.player]
        sums = [(meanings[name], each) for name, each in summed([placing], used).items() if each]
        name = counted.names[0] if counted else table.events[at].held.name
        yield _Entered(held, attended, name, placing, earned(row, at), at in row.dropped, sums, worth.get(at))


@club_page(live=True)
def in_season(visit: ClubVisit, number: int, player: int, page: int = 1) -> HttpResponse:
    """How one player's place is worked out, from the formula down to each game."""
    season = season_of(visit, number)
    table, current = table_of(visit, season), reading.roll(visit.club).now.get(player, player)
    at = table.positions.get(current)
    if at is None:
        raise Http404
    if current != player:
        return HttpResponseRedirect(visit.url("season_player", number, current))
    row, ranking = table.rows[at], table.ranking
    shown = page_of(list(row.points), page)
    entered = list(_entered(table, row, shown))
    return visit.render(
        "seasons/in_season.html",
        Joined(" · ", row.name, season.name),
        season=season,
        number=player,
        row=row,
        ranking=ranking,
        ranked=table.ranked,
        figures=zip(figure_headings(ranking)[1:], table.figures[at][1:], strict=True),
        steps=[] if table.faults else rating_first(ranking, row),
        chances=chances(ranking, row),
        page=shown,
        entered=entered,
        names=names_of(visit, opponents((each.attended for each in entered if each.attended), player)),
        has_private=table.has_private(),
        notes=[*(each.message() for each in table.faults), *table.notes()],
        outcomes=OUTCOMES,
    )
