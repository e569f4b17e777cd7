"""The Swiss's parts of the shared pages, and the screen for typing results from paper."""

import datetime
from decimal import Decimal
from typing import Any

from django.http import HttpResponse

from judgedesk._core.i18n import Joined, Msg
from judgedesk._desk.pages.commands import Pause, send, way_back
from judgedesk._desk.pages.ledger import Earned, Item
from judgedesk._desk.visit import Visit, event_page
from judgedesk._events.commands import JUDGES
from judgedesk._events.facts import Table
from judgedesk._events.swiss.matches import INCIDENTS, SANCTIONS, EnterResult, EnterResults
from judgedesk._games.game import Explanation
from judgedesk._games.swiss.record import PLAYOFF
from judgedesk._games.swiss.scoring import Line, lines_of
from judgedesk._sheets import cells

PAPERS = {"pairings": Msg("Pairings by name"), "slips": Msg("Result slips")}
_LARGEST_TOTAL = 10**6


def shared(visit: Visit) -> dict[str, Any]:
    def ends(number: int, table: Table | None = None) -> int | None:
        """In seconds since 1970, for the page's clock. None once the table or round has finished."""
        event = visit.event
        played = event.rounds[number]
        if not played.started or all(
            event.is_settled(number, each) for each in ([table] if table else played.tables)
        ):
            return None
        minutes = event.plan.minutes + (table.extra_minutes if table else 0)
        return int((played.started + datetime.timedelta(minutes=minutes)).timestamp())

    def lines(number: int, table: Table) -> list[tuple[str, Line]]:
        match = visit.event.match(number, table, visit.view.names)
        return list(zip(match.players(), lines_of(match, visit.view.rules), strict=True))

    return {
        "ends": ends,
        "lines": lines,
        "incidents": INCIDENTS,
        "sanctions": SANCTIONS,
        "ledger": lambda entrant, explained: _ledger(visit, entrant, explained),
    }


def _ledger(visit: Visit, entrant: int, explained: Explanation) -> list[Earned]:
    event, view = visit.event, visit.view
    # Only in play-offs can a player have two tables in a round, and both lists hold those in one order.
    tables = [(number, table) for number, _, table in event.tables() if entrant in table.players]
    tables.sort(key=lambda each: (each[0] == PLAYOFF, each[0]))
    earned = []
    for (number, table), line, row in zip(tables, explained.lines, explained.table.rows[:-1], strict=True):
        if event.is_settled(number, table):
            gained = line["victory_points"] and Joined(" ", Msg("VP"), line["victory_points"])
            why, clause = Joined(" · ", row[-1], gained or ""), view.book.clauses[line["clause"]].wording
            items = [Item(Decimal(line["amount"]), why, clause)]
            earned.append(Earned(event.round_name(number), (number, table.number), items))
    return earned


@event_page(JUDGES, game="swiss", posts=True)
def results(visit: Visit, number: int) -> HttpResponse:
    event, posted = visit.event, visit.request.POST
    tables = [table for table in visit.round(number).tables if len(table.players) > 1]
    entered, mistakes = [], set()
    for table in tables:
        typed = [posted.get(f"{side}{table.number}", "").strip() for side in "ab"]
        totals = [
            total
            for each in typed
            if (total := cells.whole_number(each)) is not None and 0 <= total <= _LARGEST_TOTAL
        ]
        winner: Any = posted.get(f"winner{table.number}", "")
        if len(totals) == 2 and winner in ("", "a", "b"):
            entered.append(EnterResult(number, table.number, totals[0], totals[1], winner))
        elif any(typed):
            mistakes.add(table.number)
    pause = Pause()
    if visit.request.method == "POST" and not mistakes:
        answer = send(visit, EnterResults(tuple(entered)))
        if isinstance(answer, HttpResponse):
            return answer
        pause = answer
    typed_in = {each.table for each in entered} | mistakes
    return visit.render(
        "swiss/results.html",
        event.round_name(number),
        409 if pause.versions else 422 if mistakes or pause.faults else 200,
        number=number,
        tables=[table for table in tables if table.number in typed_in or not event.is_settled(number, table)],
        typed=posted,
        mistakes=mistakes,
        pause=pause,
        back=way_back(visit),
    )
