"""What players' rows hold outside the headed columns: the rest of a merged heading, or labels."""

import re
from collections.abc import Iterator, Sequence

from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._games.mafia.record import BEST_MOVE_SEATS
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._games.mafia.sheet.label_cells import TELLING
from judgedesk._games.mafia.sheet.labels import Labels, is_seat, read_labels
from judgedesk._games.mafia.sheet.notes import noted_at
from judgedesk._games.mafia.sheet.penalty_cells import clause_pattern
from judgedesk._games.mafia.sheet.scan import PENALTY_FIELDS, UNREAD, is_keyed
from judgedesk._sheets import cells
from judgedesk._sheets.grid import letter
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.words import WORD, Memo, is_blank


def join_merged(layout: Layout, blocks: Sequence[Block], rules: Rules) -> list[Problem]:
    """Moves the cells under a merged heading, which is saved as empty ones, into its first column."""
    doubts: dict[int, Problem] = {}
    rows = layout.sheet.rows
    widest, clause = max(map(len, rows)), clause_pattern(rules)
    for field in ("best_move", "extra", *PENALTY_FIELDS):
        spare = layout.under(field, BEST_MOVE_SEATS - 1)
        if (
            not spare
            or spare.start >= widest
            or (field != "best_move" and not any(layout.typed[spare.start - 1 : spare.start]))
        ):
            continue
        for block, index in ((each, index) for each in blocks for index in each.indexes):
            if not any(rows[index][spare.start : spare.stop]):
                continue
            row = rows[index] = rows[index].copy()
            first = layout.columns[field]
            for column, cell in zip(spare, map(str.strip, row[spare.start :]), strict=False):
                # Unless a known heading closes the gap, an empty cell sets the helper cells apart.
                is_inside = spare.stop in layout.columns.values() and len(spare) < BEST_MOVE_SEATS
                if not cell and not is_inside and not (field == "best_move" and column < layout.end):
                    break
                if is_blank(cell) or cell == "0":
                    continue
                if field == "best_move":
                    fits = is_seat(cell) and not row[first].startswith("0") and bool(is_inside or row[first])
                else:
                    fits = field != "extra" and clause.match(cell) is not None
                    if not fits and cells.number(cell) is not None:
                        fits = is_inside and field != "extra"
                        doubts.setdefault(column, _doubt(layout, index, field, column, is_read=fits))
                if not fits:
                    break
                between = " " if field == "best_move" else "; "
                parts = (cells.label(each) for each in (row[first], cell) if not is_blank(each))
                row[first] = between.join(parts)
                row[column] = ""
                block.joined = {**block.joined, (index, column): field}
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


def read_margins(layout: Layout, blocks: Sequence[Block]) -> list[Problem]:
    """Labels in the players' own rows: in unheaded columns of the table, or to the right of it."""
    within, rows = layout.margins(), layout.sheet.rows
    margins = within if is_keyed(layout) else [*within, range(layout.end, limits.COLUMNS)]
    read = Memo[tuple[int, int, tuple[str, ...]], Labels](lambda key: _labels(*key))
    warnings: list[Problem] = []
    for block in blocks:
        for margin in margins:
            width = margin.stop if margin in within else 0
            for index in block.indexes:
                if any(part := rows[index][margin.start : margin.stop]):
                    found, unread = read[margin.start, width, tuple(part)]
                    for label in found:
                        block.take(label.field, noted_at(layout.sheet, index, label))
                    warnings += (UNREAD.at(layout.sheet.place(index, "", cell)) for cell in unread if width)
        if block.labels:
            warnings += _weigh_beside(block)
    return warnings


def label_columns(blocks: Sequence[Block]) -> set[str]:
    """The letters of the unheaded columns within a table from which its games' labels were read."""
    read = {
        (block.layout, column)
        for block in blocks
        if block.labels or block.own
        for noted in (*block.labels.values(), *block.own.values())
        for index, column in noted.cells
        if index in block.indexes
    }
    margins = [margin for layout, column in read for margin in layout.margins() if column in margin]
    return {letter(column) for margin in margins for column in margin} | {
        letter(column) for _, column in read
    }


def _labels(start: int, width: int, part: Sequence[str]) -> Labels:
    word = next((at for at, cell in enumerate(part) if re.match(r"\s*[^\W\d]", cell)), len(part))
    read = read_labels([""] * (start + word) + list(part[word:]), width)
    # A player's own “Перемога” may be followed by their points.
    return read._replace(
        found=[each for each in read.found if each.field != "result" or WORD.search(each.value)]
    )


def _weigh_beside(block: Block) -> Iterator[Problem]:
    """A label to the right of a block may be a helper cell, so it counts only where the block is silent."""
    for field in TELLING:
        if (noted := block.labels.get(field)) and noted.is_beside:
            if all(block.layout.cell(at, field).strip() in ("", "0", "FALSE") for at in block.indexes):
                cause = Msg("This stands beside the game, and is read as part of it.")
                fix = Msg("If it is, move it under the players. If not, rename it.")
                yield Problem("label_beside", cause, fix, place=noted.place)
            elif field == "first_killed" or (field == "best_move" and not _holds_points(block)):
                del block.labels[field]


def _holds_points(block: Block) -> bool:
    """Whether the best move's column holds only points. Seats beside the block then repeat nothing."""
    typed = [cell for at in block.indexes if not is_blank(cell := block.layout.cell(at, "best_move"))]
    return all((amount := cells.number(cell)) is not None and amount < 1 for cell in typed)
