"""The Swiss's parts of the shared pages, and the screen for typing results from paper."""

import datetime
from typing import Any

from django.http import HttpResponse

from judgedesk._core.i18n import Msg
from judgedesk._desk.pages.commands import Pause, send, way_back
from judgedesk._desk.visit import Visit, event_page
from judgedesk._events.commands import JUDGES
from judgedesk._events.facts import Table
from judgedesk._events.swiss.matches import INCIDENTS, SANCTIONS, EnterResult, EnterResults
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

    return {"ends": ends, "lines": lines, "incidents": INCIDENTS, "sanctions": SANCTIONS}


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
