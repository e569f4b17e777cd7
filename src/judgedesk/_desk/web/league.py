"""The standings as a league's table: who has moved, what breaks each tie, and where the cut falls."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Text, spell
from judgedesk._desk.web.figures import aligned, in_line
from judgedesk._events.entries import Row
from judgedesk._events.game import Scored, Standing
from judgedesk._reports.report import Cell, Column, Table


class TieBreak(NamedTuple):
    column: Column
    of: Callable[[Row], Cell]


class Order(NamedTuple):
    tie_breaks: Sequence[TieBreak] = ()
    cut: int = 0
    """How many places would go through to a final stage, if the event may have one."""
    giving_way: Collection[str] = ()
    """Those who would not play in it, each of whom leaves a place for the next."""


class Line(NamedTuple):
    standing: Standing
    move: int
    """Places gained since the round before."""
    cells: Sequence[Cell]
    """The full table's, from the points on."""
    tie_break: Cell
    """The first, which every row shows."""
    is_level: bool
    """On points, with a neighbour."""
    decider: Text
    """A later tie-break and its figure, where the first leaves the player level with a neighbour."""


class League(NamedTuple):
    table: Table
    tie_break: Column | None
    lines: list[Line]
    cut: int
    below_cut: int | None
    """The first line that would miss the cut."""

    def parts(self) -> list[Column]:
        """The columns that an opened row spells out."""
        return list(
            takewhile(lambda each: not each.starts_group, self.table.columns[self.table.leading + 1 :])
        )


def _moves(now: Sequence[Standing], before: Sequence[Standing]) -> Mapping[str, int]:
    ranks = {row.name: row.rank for row in before}
    return {row.name: rank - row.rank for row in now if row.rank and (rank := ranks.get(row.name))}


def _depths(rows: Sequence[Standing], tie_breaks: Sequence[TieBreak]) -> dict[str, int]:
    """For each who is level with a neighbour, the latest tie-break that parts them from one, or else 0."""
    depths: dict[str, int] = {}
    for above, below in pairwise(rows):
        if below.rank and (above.stage, above.points) == (below.stage, below.points):
            parting = (
                at for at, each in enumerate(tie_breaks) if each.of(above.figures) != each.of(below.figures)
            )
            depth = depths[below.name] = next(parting, 0)
            depths[above.name] = max(depth, depths.get(above.name, 0))
    return depths


def league(scored: Scored, before: Scored | None, order: Order) -> League:
    table, rows, (tie_breaks, cut, giving_way) = scored.players_table(), scored.rows, order
    moves, depths = _moves(rows, before.rows if before else ()), _depths(rows, tie_breaks)
    firsts = in_line([tie_breaks[0].of(row.figures) if tie_breaks else None for row in rows])

    def decider(row: Standing) -> Text:
        if not (depth := depths.get(row.name)):
            return ""
        return Joined(" ", tie_breaks[depth].column.heading, spell(tie_breaks[depth].of(row.figures)))

    lines = [
        Line(row, moves.get(row.name, 0), cells[table.leading :], first, row.name in depths, decider(row))
        for row, cells, first in zip(rows, aligned(table.rows), firsts, strict=True)
    ]
    through = [row.rank for row in rows if row.rank and row.name not in giving_way][:cut]
    missing = (at for at, row in enumerate(rows) if through and row.rank and row.rank > through[-1])
    return League(table, tie_breaks[0].column if tie_breaks else None, lines, cut, next(missing, None))
