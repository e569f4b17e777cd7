"""The screen for typing results from paper."""

import re
from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse, QueryDict

from judgedesk._core.i18n import Msg
from judgedesk._desk.games.swiss.parts import ShownMatch
from judgedesk._desk.web.pages.commands import Pause, send, way_back
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import JUDGES
from judgedesk._games.swiss.event.event import SwissEvent
from judgedesk._games.swiss.event.matches import EnterResult, EnterResults
from judgedesk._sheets import cells

_LARGEST_TOTAL = 10**6


def _slips(posted: QueryDict) -> dict[int, tuple[str, str]]:
    """The totals typed for each table, as the form had the tables: some may have gone since."""
    numbers = sorted({int(found[1]) for key in posted if (found := re.fullmatch(r"[ab]([0-9]{1,6})", key))})
    slips = {
        each: (posted.get(f"a{each}", "").strip(), posted.get(f"b{each}", "").strip()) for each in numbers
    }
    return {table: typed for table, typed in slips.items() if any(typed) or posted.get(f"winner{table}")}


def _result(number: int, table: int, typed: tuple[str, str], winner: Any) -> EnterResult | None:
    totals = [
        total
        for each in typed
        if (total := cells.whole_number(each)) is not None and 0 <= total <= _LARGEST_TOTAL
    ]
    is_whole = len(totals) == 2 and winner in ("", "a", "b")
    return EnterResult(number, table, totals[0], totals[1], winner) if is_whole else None


def _save_uncontested(visit: Visit[SwissEvent], results: Sequence[EnterResult]) -> set[int]:
    """Saves the tables that nobody else has entered, so that a conflict loses none. Returns those."""
    free = tuple(each for each in results if not visit.event.seen(each.round, each.table))
    if len(free) in (0, len(results)) or isinstance(send(visit, EnterResults(free)), Pause):
        return set()
    visit.reread()
    return {each.table for each in free}


@event_page(JUDGES, game="swiss", posts=True)
def results(visit: Visit[SwissEvent], number: int) -> HttpResponse:
    posted, slips = visit.request.POST, _slips(visit.request.POST)
    if not slips:
        visit.round(number)
    entered = {
        table: _result(number, table, typed, posted.get(f"winner{table}", ""))
        for table, typed in slips.items()
    }
    mistakes, pause = {table for table, result in entered.items() if result is None}, Pause()
    saved: set[int] = set()
    if visit.request.method == "POST" and not mistakes:
        typed = list(filter(None, entered.values()))
        saved = _save_uncontested(visit, typed)
        slips = {table: totals for table, totals in slips.items() if table not in saved}
        answer = send(visit, EnterResults(tuple(each for each in typed if each.table in slips)))
        if isinstance(answer, HttpResponse):
            return answer
        pause = answer
    event = visit.event
    matches = [table for at, _, table in event.tables() if at == number and len(table.players) > 1]
    matches.sort(key=lambda each: each.number)  # a top cut's are in the bracket's order
    return visit.render(
        "swiss/results.html",
        event.round_name(number) if number in event.rounds else Msg("Type in results"),
        pause.status(has_mistakes=bool(mistakes)),
        tables={
            each.number: ShownMatch(visit, number, each)
            for each in matches
            if each.number in slips or not event.is_settled(number, each)
        },
        is_in_play=bool(matches),
        gone={table: slips[table] for table in sorted(slips.keys() - {each.number for each in matches})},
        saved=sorted(saved),
        typed=posted,
        mistakes=mistakes,
        pause=pause,
        back=way_back(visit),
    )
