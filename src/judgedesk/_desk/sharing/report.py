"""An event's report."""

import threading
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby, islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from django.http import HttpResponse
from markupsafe import Markup

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.sharing.card import one_line
from judgedesk._desk.sharing.event_card import offer
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.chart import Line, line_chart
from judgedesk._desk.web.figures import percent
from judgedesk._desk.web.game_pages import game_context, pages_of
from judgedesk._desk.web.summary import Summary
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events import race
from judgedesk._events.facts import Event
from judgedesk._events.needs import Need, Way
from judgedesk._events.view import View
from judgedesk._games.registry import GAMES

_CONTENDERS = 20

_derived: WeakKeyDictionary[View[Event], Context] = WeakKeyDictionary()
_deriving = threading.Lock()  # a crowd that asks at once waits for one answer


class _Condition(NamedTuple):
    label: Text
    ways: Sequence[Text]
    otherwise: Text
    """For when there is no way."""


class _Contenders(NamedTuple):
    entrants: list[int]
    points: Decimal
    conditions: list[_Condition]


@event_page(live=True)
def report(visit: Visit) -> HttpResponse:
    game = visit.stored.game
    figures = _kept_figures(visit.view) if visit.sees_points else {}
    context = {**game_context(visit), **figures, "chart": _chart, "leads": _leads, "percent": percent}
    return visit.render(
        (f"{game}/report.html", "sharing/report.html"), Msg("Statistics"), share=offer(visit), **context
    )


def _kept_figures(view: View[Event]) -> Context:
    if view not in _derived:
        with _deriving:
            _derived[view] = _derived.get(view) or _figures(view)
    return _derived[view]


def _figures(view: View[Event]) -> Context:
    summary, rows = pages_of(view.event.game).summary, view.scored().rows
    needs = list(islice(GAMES[view.event.game].events.needs(view) or (), _CONTENDERS + 1))
    endings = summary.endings(view)
    games = sum(each.games for each in endings)
    return {
        **summary.report(view),
        "endings": endings,
        "games": games,
        "has_results": bool(games if endings else rows),
        "races": race.races(view),
        "contenders": _contenders(needs[:_CONTENDERS], view, summary),
        "has_more_contenders": len(needs) > _CONTENDERS,
    }


def _contenders(needs: Sequence[Need], view: View[Event], summary: Summary[Event]) -> list[_Contenders]:
    """Players who are level, and need the same, share one block."""
    rows = view.scored().rows
    points = {row.name: row.points for row in rows}
    blocks: dict[object, _Contenders] = {}
    for need in needs:
        key = points.get(need.player), *(ways if ways is None else tuple(ways) for ways in need[1:])
        if key not in blocks:
            conditions = list(_conditions(need, rows[0].name if rows else "", summary))
            blocks[key] = _Contenders([], points.get(need.player, Decimal(0)), conditions)
        blocks[key].entrants.append(view.ids[need.player])
    return list(blocks.values())


def _conditions(need: Need, leader: str, summary: Summary[Event]) -> Iterator[_Condition]:
    def worded(ways: Sequence[Way]) -> Sequence[Text]:
        return [Msg("no game left to play")] if ways == [Way("idle")] else summary.ways(ways)

    if need.chance != need.sure:
        yield _Condition(Msg("Has a chance with"), worded(need.chance), "")
    sure = Msg("Is sure of it with") if need.sure else Msg("Cannot be sure of it")
    yield _Condition(sure, worded(need.sure), Msg("it depends on the others"))
    if need.despite_leader is not None and not need.despite_leader == need.sure == need.chance:
        yield _Condition(
            Msg("If {leader} wins", leader=leader), worded(need.despite_leader), Msg("no chance")
        )


def _chart(title: Text, ran: race.Race, labels: Sequence[Markup]) -> str:
    lines = [Line(one_line(name), gaps) for name, gaps in ran.gaps.items()]
    return line_chart(title, [each.striptags() for each in labels], lines)


def _leads(ran: race.Race) -> list[tuple[list[str], list[int]]]:
    """Who led, and after which rounds."""
    spells = groupby(zip(ran.rounds, ran.leaders, strict=True), lambda each: each[1])
    return [(names, [number for number, _ in led]) for names, led in spells if names]
