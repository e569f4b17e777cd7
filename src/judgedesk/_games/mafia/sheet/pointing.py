"""From a cell that an organiser points at to a lesson for the whole file."""

from collections.abc import Mapping
from contextlib import suppress

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import RefusedError, refusal
from judgedesk._games.mafia.sheet.blocks import Block, gather
from judgedesk._games.mafia.sheet.scan import Scan
from judgedesk._games.mafia.sheet.taught import MEANINGS, Lesson, Taught
from judgedesk._sheets.grid import Sheet, letter
from judgedesk._sheets.headings import as_typed

CHOICES: Mapping[str, Mapping[str, Text]] = {
    kind: meanings for kind, meanings in MEANINGS.items() if kind != "headings"
}
"""What may be said of a cell: of its column, of its place in every game, or of its word."""

_FARTHEST = 50


def teach(
    taught: Taught, sheet: Sheet, at: tuple[int, int], kind: str, meaning: str, top: int | None = None
) -> Taught:
    """`at` is a row and a column, from 0. `top` is where its game's players begin: by default the nearest."""
    row, column = at
    place = sheet.place(row, letter(max(column, 0)))
    is_inside = 0 <= row < len(sheet.rows) and 0 <= column < max(map(len, sheet.rows))
    if not is_inside or meaning not in CHOICES.get(kind, ()):
        raise refusal("bad_layout", Msg("Choose a cell of the sheet, and say what it holds."), place=place)
    if kind not in ("columns", "cells"):
        word = "".join(sheet.rows[row][column : column + 1])
        return taught.plus(Lesson(kind, " ".join(word.split()), meaning))
    block = _nearest(sheet, taught, row)
    if kind == "columns":
        # A heading finds its column in a season where it has moved, and a letter does not.
        headings = [as_typed(each) for each in block.layout.typed] if block else []
        heading = "".join(headings[column : column + 1])
        if block and heading and headings.count(heading) == 1 and column not in taught.columns():
            return taught.plus(Lesson("headings", block.layout.typed[column], meaning))
        return taught.plus(Lesson(kind, letter(column), meaning))
    top = min(block.indexes) if top is None and block else top
    if top is None or abs(row - top) > _FARTHEST:
        fix = Msg("First show which columns hold the player and the role.")
        raise refusal("bad_layout", Msg("No game was found near this cell."), fix, place=place)
    return taught.plus(Lesson(kind, f"{letter(column)}{row - top + 1}", meaning))


def _nearest(sheet: Sheet, taught: Taught, row: int) -> Block | None:
    blocks: list[Block] = []
    with suppress(RefusedError):  # the columns that make a game are not all known yet
        blocks = gather(Scan(sheet._replace(rows=sheet.rows.copy()), taught).runs, [])
    return min(blocks, key=lambda block: min(abs(index - row) for index in block.indexes), default=None)
