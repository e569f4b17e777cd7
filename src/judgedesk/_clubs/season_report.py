"""A season's table in every format, for the command line and the desk alike."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from judgedesk._clubs.season import Method, Row, places_shown
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._reports.report import Cell, Column, Report, Table, flat_rows

T = TypeVar("T")

FEW_EVENTS = 12
"""Up to so many, each has a column."""


def as_json(row: Row[Any], method: Method) -> dict[str, Any]:
    return {
        "rank": row.rank,
        "player": row.name,
        "total": row.total,
        "events": len(row.points),
        "games": row.games,
        "wins": row.wins,
        "average": row.average,
        **({"qualified": row.qualified} if method.cut else {}),
        "results": [
            {"event": at + 1, "total": points, "counted": at not in row.dropped}
            for at, points in row.points.items()
        ],
    }


def report(
    title: Text,
    rows: Sequence[Row[Any]],
    method: Method,
    events: Sequence[Column],
    data: Callable[[], object],
    notes: Sequence[Text] = (),
) -> Report:
    def flat() -> list[list[Cell]]:
        keys = ["rank", "player", "total", "events", "games", "wins", "average"]
        records = [as_json(row, method) | {"qualified": "yes" * row.qualified} for row in rows]
        return flat_rows(records, [*keys, "qualified"] if method.cut else keys)

    tables = [_standings(rows, method)]
    said = [method.statement()]
    if len(events) <= FEW_EVENTS:
        cells: list[list[Cell]] = [[row.name, *event_cells(row, len(events))] for row in rows]
        tables.append(Table(Msg("Event by event"), [Column(Msg("Player"), is_text=True), *events], cells))
        if any(row.dropped for row in rows):
            said.append(DROPPED)
    return Report(title, data=data, flat=flat, tables=tables, notes=[*said, *notes])


DROPPED = Msg("A total in brackets is not among the player's best.")


def event_cells(row: Row[Any], events: int) -> list[Cell]:
    return bracketed(row, [row.points.get(at) for at in range(events)])


def bracketed(row: Row[Any], points: Sequence[Cell]) -> list[Cell]:
    return [Joined("", "(", each, ")") if at in row.dropped else each for at, each in enumerate(points)]


def figure_headings(method: Method) -> list[Text]:
    return _in_order(
        method, Msg("Total"), Msg("Events", context="a club's"), Msg("Per game"), Msg("Games"), Msg("Wins")
    )


def _in_order(method: Method, total: T, events: T, average: T, games: T, wins: T) -> list[T]:
    """A phone has room for the figure that decides, and for what it is made from."""
    return [average, games, wins, total, events] if method.average else [total, events, games, wins, average]


def figures(rows: Sequence[Row[Any]], method: Method) -> Iterator[list[Cell]]:
    places = places_shown(rows, method)
    for row in rows:
        yield _in_order(method, row.total, len(row.points), row.average_to(places), row.games, row.wins)


def _standings(rows: Sequence[Row[Any]], method: Method) -> Table:
    cut = [Column(Msg("Final"), is_text=True)] if method.cut else []
    columns = [Column("#"), Column(Msg("Player"), is_text=True), *map(Column, figure_headings(method)), *cut]
    cells: list[list[Cell]] = [
        [row.rank or "–", row.name, *own, *("✓" * row.qualified for _ in cut)]
        for row, own in zip(rows, figures(rows, method), strict=True)
    ]
    return Table("", columns, cells, leading=2)
