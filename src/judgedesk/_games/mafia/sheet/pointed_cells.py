"""The cells that a taught layout names in every game."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._games.mafia.record import SEATS
from judgedesk._games.mafia.sheet.blocks import Block, gather
from judgedesk._games.mafia.sheet.heading_rows import cell_at
from judgedesk._games.mafia.sheet.label_cells import TELLING, fits, labels_in
from judgedesk._games.mafia.sheet.notes import Cell, Noted
from judgedesk._games.mafia.sheet.scan import Scan
from judgedesk._games.mafia.sheet.taught import FIELD_NAMES, Taught
from judgedesk._games.mafia.sheet.vocabulary import VOCABULARY
from judgedesk._sheets import cells
from judgedesk._sheets.grid import Sheet, letter
from judgedesk._sheets.headings import IGNORE, Layout
from judgedesk._sheets.words import is_blank

Lifted = dict[int, dict[str, Noted]]
"""What the taught cells say, by the row of their game's first player."""


def lift(sheet: Sheet, taught: Taught) -> Lifted:
    """Takes the taught cells out of the sheet, so that nothing else is made of them."""
    pointed = taught.cells()
    if not pointed:
        return {}
    blocks = gather(Scan(sheet, taught).runs, [])
    tops = _tops(blocks, pointed)
    seats = {top + down for top in tops for down in range(SEATS)}
    lifted: Lifted = {}
    for top, block in tops.items():
        found: dict[str, list[tuple[Cell, str]]] = defaultdict(list)
        for (down, column), field in sorted(pointed.items()):
            index = top + down
            # A game with fewer rows around it than the taught one has no such cell.
            if not 0 <= index < len(sheet.rows) or (index in seats and not 0 <= down < SEATS):
                continue
            found[field].append(((index, column), cell_at(sheet.rows[index], column)))
            is_needed = index in seats and column in map(block.layout.columns.get, ("seat", "player", "role"))
            if column < len(row := sheet.rows[index]) and not is_needed:
                sheet.rows[index] = [*row[:column], "", *row[column + 1 :]]
        lifted[top] = {field: _noted(sheet, field, each) for field, each in found.items() if field != IGNORE}
    return lifted


def give(block: Block, lifted: Lifted, taught: Taught) -> None:
    """A taught cell outranks a guess, but a label that plainly says otherwise is still a fault."""
    for field, noted in lifted.get(min(block.indexes), {}).items():
        if field == "result":
            noted = noted._replace(value=taught.word("results", noted.value))
        guessed = block.labels.get(field)
        if (
            field in TELLING
            and guessed
            and not (fits(field, guessed.value) and (fits(field, noted.value) or not noted.value))
        ):
            del block.labels[field]
        block.take(field, noted)


def overruled(layout: Layout) -> Iterator[Problem]:
    """A column taught by its letter may hold something else in another season's sheet."""
    for column, field in layout.taught.items():
        heading = "".join(layout.typed[column : column + 1])
        if VOCABULARY.field(heading) not in (None, field) and column in layout.pointed:
            cause = Msg(
                "The layout says that this column holds {what}, but its heading does not.",
                what=FIELD_NAMES[field],
            )
            fix = Msg("The layout counts. Check that it was made for this sheet.")
            yield Problem("layout_differs", cause, fix, place=layout.sheet.place(layout.index, heading))


def _tops(blocks: Sequence[Block], pointed: Mapping[Cell, str]) -> dict[int, Block]:
    """A result such as “Мафія” under the roles looks like an eleventh player, and begins no game."""
    tops: dict[int, Block] = {}
    below: set[int] = set()
    for block in sorted(blocks, key=lambda block: min(block.indexes)):
        if len(block.indexes) >= SEATS or not below.issuperset(block.indexes):
            top = min(block.indexes)
            tops[top] = block
            below = {top + down for down, _ in pointed if down >= SEATS}
    return tops


def _noted(sheet: Sheet, field: str, found: Sequence[tuple[Cell, str]]) -> Noted:
    values = []
    for _, text in found:
        # The cell may hold its own label: “ПУ: 4”.
        labelled = [each.value for each in labels_in(text) if each.field == field and each.value]
        values += labelled[:1] or ([] if is_blank(text) else [cells.label(text)])
    (index, column), value = found[0][0], " ".join(values)
    return Noted(value, sheet.place(index, letter(column), value), tuple(cell for cell, _ in found))
