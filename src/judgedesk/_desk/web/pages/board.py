"""The Desk: the next step, what needs attention, and the round's tables."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpResponse

from judgedesk._core.i18n import Msg, Text, spell
from judgedesk._desk.web.game_pages import game_context, pages_of
from judgedesk._desk.web.room import room_of
from judgedesk._desk.web.tiles import SIGNS, Tile
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import STAFF, Step
from judgedesk._events.facts import Blocker, Table
from judgedesk._events.steps import Advice

_MOST_TILES = 24
"""A larger round is a map of numbers, under the tiles of the tables that it waits for."""
_PODIUM = 3


class Shown(NamedTuple):
    table: Table
    tile: Tile
    words: str
    """What a search finds it by."""
    is_in_view: bool = True
    """Otherwise it is a number on the map."""


def _tables(visit: Visit, number: int, blockers: Sequence[Blocker]) -> list[Shown]:
    """Byes are left to the round's own page, since nobody waits for them."""
    event, names, tiles = visit.event, visit.view.names, pages_of(visit.stored.game).tiles(visit, number)
    troubles = {each.table: each.text for each in blockers if each.round == number and not each.awaits_result}
    shown = []
    for table, tile in zip(visit.round(number).tables, tiles, strict=True):
        if len(table.players) > 1:
            judge = event.staff.get(table.judge or 0)
            words = [str(table.number), *(names[each] for each in table.players), judge.name if judge else ""]
            why = troubles.get(table.number)
            marked = tile._replace(state="trouble", notes=[why, *tile.notes]) if why else tile
            shown.append(Shown(table, marked, " ".join(words)))
    if len(shown) <= _MOST_TILES:
        return shown
    is_nearly_over = sum(each.tile.state != "done" for each in shown) <= _MOST_TILES
    in_view = {"trouble", *(("waiting", "playing") if is_nearly_over else ())}
    return [each._replace(is_in_view=each.tile.state in in_view) for each in shown]


def _needs(advice: Advice, number: int | None, tables: Sequence[Shown]) -> list[Blocker]:
    """That a table has no result yet is told by its tile, and nothing is said twice."""
    calm = {(number, each.table.number) for each in tables if each.tile.state != "trouble"}
    told = {spell(each.restates) for each in advice.unsettled}
    return [
        each
        for each in advice.blockers
        if not (each.awaits_result and (each.round, each.table) in calm) and spell(each.text) not in told
    ]


def _own_table(visit: Visit) -> tuple[int, Table] | None:
    """A table's judge has that to do next, whatever the event's next step is."""
    if visit.is_senior or not visit.actor.staff:
        return None
    return next((each for each in visit.event.open_tables() if each[1].judge == visit.actor.staff), None)


def _obvious(steps: Sequence[Step]) -> Step | None:
    """While games are under way, paper is only a convenience."""
    return steps[0] if steps and steps[0].at != ("protocols",) else None


def _way(visit: Visit) -> list[tuple[int, bool]]:
    """Each round, and whether it is over."""
    unfinished = {number for number, _ in visit.event.open_tables()}
    return [(number, each.published and number not in unfinished) for number, each in visit.rounds()]


def _head_count(visit: Visit) -> list[tuple[Text, int]]:
    entered = [each for each in visit.event.entrants.values() if each.status == "entered"]
    return [
        (Msg("Players"), len(entered)),
        (Msg("Arrived", context="count"), len(visit.event.present())),
        (Msg("Paid", context="count"), sum(each.paid for each in entered)),
        (Msg("Staff"), len(visit.event.staff)),
    ]


@event_page(STAFF, live=True)
def board(visit: Visit) -> HttpResponse:
    event, pages = visit.event, pages_of(visit.stored.game)
    if own := pages.own_board(visit):
        return own
    is_closed = event.progress.status == "final"
    number = None if is_closed else visit.round_at_hand()
    advice, own_table = visit.events.advise(visit.unguarded_view), _own_table(visit)
    tables = [] if number is None else _tables(visit, number, [*advice.blockers, *event.open_appeals()])
    steps = list(filter(visit.is_offered, advice.steps))
    scored = visit.scored() if is_closed else None
    return visit.render(
        "board.html",
        Msg("Desk"),
        advice=advice,
        steps=steps,
        obvious=_obvious(steps),
        own_table=own_table,
        needs=[] if own_table else _needs(advice, number, tables),
        unsettled=[] if own_table else advice.unsettled,
        number=number,
        way=_way(visit),
        tables=tables,
        played=0 if number is None else sum(event.is_settled(number, each.table) for each in tables),
        is_large=len(tables) > _MOST_TILES,
        signs=SIGNS,
        changes=[] if number is None else list(filter(visit.is_offered, pages.changes(visit, number))),
        head_count=[] if event.rounds else _head_count(visit),
        podium=[row for row in scored.rows if row.rank and row.rank <= _PODIUM] if scored else [],
        room=room_of(visit, pages.screens(visit)),
        **game_context(visit),
    )
