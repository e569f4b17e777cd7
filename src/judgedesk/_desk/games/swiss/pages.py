"""The Swiss's parts of the shared pages, and the screen for typing results from paper."""

import datetime
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.http import HttpResponse, QueryDict

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.web.pages.commands import Pause, send, way_back
from judgedesk._desk.web.pages.ledger import Earned, Item
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import JUDGES
from judgedesk._events.facts import Table
from judgedesk._events.game import Explanation
from judgedesk._games.swiss.event.matches import INCIDENTS, SANCTIONS, EnterResult, EnterResults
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

    def lines(number: int, table: Table) -> list[tuple[str, Line, Text]]:
        match = visit.event.match(number, table, visit.view.names)
        return [
            (player, line, _rule_behind(visit, number, table, line.clause))
            for player, line in zip(match.players(), lines_of(match, visit.view.rules), strict=True)
        ]

    return {
        "ends": ends,
        "lines": lines,
        "incidents": INCIDENTS,
        "sanctions": SANCTIONS,
        "ledger": lambda entrant, explained: _ledger(visit, entrant, explained),
    }


def _rule_behind(visit: Visit, number: int, table: Table, clause: str) -> Text:
    """The clause on forfeits lists offences, and beside a name that would accuse the player of them."""
    if clause != "forfeit":
        wording: Text = visit.view.book.clauses[clause].wording
        return wording
    named = (
        Joined(" – ", visit.view.names[table.players[each.side]], INCIDENTS[each.incident])
        for each in visit.event.result(number, table.number).rulings
        if each.sanction != "note" and each.incident != "other"
    )
    return Joined(". ", *named, Msg("A forfeit replaces any totals."))


def _ledger(visit: Visit, entrant: int, explained: Explanation) -> list[Earned]:
    event = visit.event
    # Only in play-offs can a player have two tables in a round, and both lists hold those in one order.
    tables = [(number, table) for number, _, table in event.tables() if entrant in table.players]
    tables.sort(key=lambda each: (each[0] == PLAYOFF, each[0]))
    earned = []
    for (number, table), line, row in zip(tables, explained.lines, explained.table.rows[:-1], strict=True):
        if event.is_settled(number, table):
            gained = line["victory_points"] and Joined(" ", Msg("VP"), line["victory_points"])
            why, clause = (
                Joined(" · ", row[-1], gained or ""),
                _rule_behind(visit, number, table, line["clause"]),
            )
            items = [Item(Decimal(line["amount"]), why, clause)]
            earned.append(Earned(event.round_name(number), (number, table.number), items))
    return earned


def _slips(posted: QueryDict) -> dict[int, tuple[str, str]]:
    """The totals typed for each table, as the form had the tables: some may have gone since."""
    numbers = sorted({int(found[1]) for key in posted if (found := re.fullmatch(r"[ab]([0-9]{1,6})", key))})
    slips = {
        each: (posted.get(f"a{each}", "").strip(), posted.get(f"b{each}", "").strip()) for each in numbers
    }
    return {table: typed for table, typed in slips.items() if any(typed)}


def _result(number: int, table: int, typed: tuple[str, str], winner: Any) -> EnterResult | None:
    totals = [
        total
        for each in typed
        if (total := cells.whole_number(each)) is not None and 0 <= total <= _LARGEST_TOTAL
    ]
    is_whole = len(totals) == 2 and winner in ("", "a", "b")
    return EnterResult(number, table, totals[0], totals[1], winner) if is_whole else None


def _save_uncontested(visit: Visit, results: Sequence[EnterResult]) -> set[int]:
    """Keeping another's version of one table must not cost the slips of the rest. Returns their tables."""
    free = tuple(each for each in results if not visit.event.seen(each.round, each.table))
    if len(free) in (0, len(results)) or isinstance(send(visit, EnterResults(free)), Pause):
        return set()
    del visit.request.session["saved"]  # a bare “Saved” would seem to cover the contested tables too
    visit.reread()
    return {each.table for each in free}


@event_page(JUDGES, game="swiss", posts=True)
def results(visit: Visit, number: int) -> HttpResponse:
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
    return visit.render(
        "swiss/results.html",
        event.round_name(number) if number in event.rounds else Msg("Type in results"),
        pause.status(has_mistakes=bool(mistakes)),
        number=number,
        tables=[table for table in matches if table.number in slips or not event.is_settled(number, table)],
        is_in_play=bool(matches),
        gone={table: slips[table] for table in sorted(slips.keys() - {each.number for each in matches})},
        saved=sorted(saved),
        typed=posted,
        mistakes=mistakes,
        pause=pause,
        back=way_back(visit),
    )
