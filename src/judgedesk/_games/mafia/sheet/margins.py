"""What players' rows hold outside the headed columns: the rest of a merged heading, or labels."""

import re
from collections.abc import Sequence

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._games.mafia.record import BEST_MOVE_SEATS
from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._games.mafia.sheet.label_cells import TELLING
from judgedesk._games.mafia.sheet.labels import is_seat, read_labels
from judgedesk._games.mafia.sheet.notes import note
from judgedesk._games.mafia.sheet.scan import CLAUSE, PENALTY_FIELDS, is_list
from judgedesk._sheets import cells
from judgedesk._sheets.grid import letter
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.words import is_blank


def join_merged(layout: Layout, indexes: Sequence[int]) -> list[Problem]:
    """Moves the cells under a merged heading, which is saved as empty ones, into its first column."""
    doubts: dict[int, Problem] = {}
    widest = max(map(len, map(layout.sheet.rows.__getitem__, indexes)), default=0)
    for field in ("best_move", "extra", *PENALTY_FIELDS):
        spare = layout.under(field, BEST_MOVE_SEATS - 1)
        for index in indexes if spare and spare.start < widest else ():
            row, first = layout.sheet.rows[index], layout.columns[field]
            if not any(row[spare.start : spare.stop]):
                continue
            for column, cell in zip(spare, map(str.strip, row[spare.start :]), strict=False):
                # Past the last heading, an empty cell sets the helper cells apart.
                is_inside = column < layout.end
                if not cell and not is_inside:
                    break
                if is_blank(cell) or cell == "0":
                    continue
                if field == "best_move":
                    fits = is_seat(cell) and not row[first].startswith("0") and bool(is_inside or row[first])
                else:
                    fits = field != "extra" and CLAUSE.match(cell) is not None
                    if not fits and cells.number(cell) is not None:
                        fits = is_inside and field != "extra"
                        doubts.setdefault(column, _doubt(layout, index, field, column, is_read=fits))
                if not fits:
                    break
                between = " " if field == "best_move" else "; "
                parts = (cells.label(each) for each in (row[first], cell) if not is_blank(each))
                row[first] = between.join(parts)
                row[column] = ""
    return list(doubts.values())


def _doubt(layout: Layout, index: int, field: str, column: int, *, is_read: bool) -> Problem:
    """A bare number may be a second amount, or a helper's sum of the first."""
    heading = layout.headings[layout.columns[field]]
    place = layout.sheet.place(index, letter(column), layout.sheet.rows[index][column])
    if is_read:
        cause = Msg("This column has no heading, and is read as part of “{heading}”.", heading=heading)
        return Problem("merged_heading", cause, Msg("If it is not, give it a heading."), place=place)
    cause = Msg("This column has no heading, and its numbers were ignored.")
    fix = Msg("If they count, move them to “{heading}”.", heading=heading)
    return Problem("unheaded_numbers", cause, fix, place=place)


def read_beside(block: Block) -> list[Problem]:
    """A label to the right of a block may be a helper cell, so it counts only where the block is silent."""
    layout = block.layout
    for index in () if is_list(layout) else block.indexes:
        if any(tail := layout.sheet.rows[index][layout.end :]):
            start = next((at for at, cell in enumerate(tail) if re.match(r"\s*[^\W\d]", cell)), len(tail))
            for label in read_labels(["", "", *tail[start:]], 0).found:
                note(block.labels, label, layout.sheet.place(index, label.heading, label.value))
    warnings = []
    for field in TELLING:
        if (noted := block.labels.get(field)) and noted.is_beside:
            if all(layout.cell(at, field).strip() in ("", "0", "FALSE") for at in block.indexes):
                cause = Msg("This stands beside the game, and is read as part of it.")
                fix = Msg("If it is, move it under the players. If not, rename it.")
                warnings.append(Problem("label_beside", cause, fix, place=noted.place))
            else:
                del block.labels[field]
    return warnings
