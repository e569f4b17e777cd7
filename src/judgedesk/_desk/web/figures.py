"""Columns of points, and shares."""

from collections.abc import Sequence
from decimal import Decimal

from judgedesk._core.points import show
from judgedesk._reports.report import Cell


def in_line(column: Sequence[Cell]) -> list[Cell]:
    """The same number of decimals all the way down, so that the points line up. Nothing is rounded."""
    places = max(
        (len(show(cell).partition(".")[2]) for cell in column if isinstance(cell, Decimal)), default=0
    )
    return [f"{cell:.{places}f}" if isinstance(cell, Decimal) and cell else cell for cell in column]


def aligned(rows: Sequence[Sequence[Cell]]) -> list[tuple[Cell, ...]]:
    return list(zip(*map(in_line, zip(*rows, strict=True)), strict=True))


def percent(part: int, whole: int) -> str:
    return f"{(200 * part + whole) // (2 * whole)}%" if whole else "–"
