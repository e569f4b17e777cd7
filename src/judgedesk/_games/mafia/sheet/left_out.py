"""What was not read, and may matter: a column of numbers, seats under an unknown label, or “unrated”."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, takewhile

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import PROMINENT, Problem
from judgedesk._games.mafia.record import BEST_MOVE_SEATS, GameRecord
from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._games.mafia.sheet.heading_rows import cell_at
from judgedesk._games.mafia.sheet.label_cells import labels_in
from judgedesk._games.mafia.sheet.labels import is_seat
from judgedesk._games.mafia.sheet.scan import Scan
from judgedesk._games.mafia.sheet.taught import FIELD_NAMES
from judgedesk._games.mafia.sheet.vocabulary import RESULT_WORDS, ROLE_WORDS, UNRATED
from judgedesk._sheets import cells
from judgedesk._sheets.grid import letter
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.words import WORD, Memo


def left_out_numbers(indexes: Mapping[Layout, Sequence[int]], said: Sequence[Problem]) -> list[Problem]:
    """One warning for a column, however many blocks and sheets have it."""
    found: dict[str, list[tuple[Layout, int, int]]] = {}
    for layout, listed in indexes.items():
        for column, rows in _numbers(layout, listed):
            name = "".join(layout.typed[column : column + 1]) or letter(column)
            found.setdefault(name, []).extend((layout, index, column) for index in rows)
    known = {each.place.column for each in said if each.code in PROMINENT}
    warnings = []
    for name, where in found.items():
        layout, index, column = where[0]
        cause = Msg(
            "This column has a number in {count} row, and was not counted.",
            "This column has numbers in {count} rows, and was not counted.",
            count=len(where),
        )
        fix = Msg("If they are extras or penalties, say so in the column's heading or in a layout.")
        place = layout.sheet.place(index, name, layout.sheet.rows[index][column])
        if name not in known:
            warnings.append(Problem("numbers_ignored", cause, fix, place=place))
    return warnings


def unknown_labels(scan: Scan, blocks: Sequence[Block]) -> Iterator[Problem]:
    """Where no game has a first killed or a best move, words followed by seats may be the club's for them."""
    for field, count in (("first_killed", 1), ("best_move", BEST_MOVE_SEATS)):
        if any(field in block.labels or field in block.layout.columns for block in blocks):
            continue
        found = (
            (index, cell)
            for index in scan.between
            for cell in _before_seats(scan.sheet.rows[index], count)
            if not labels_in(cell) and not ROLE_WORDS.meaning(cell)
        )
        for index, cell in islice(found, 1):
            cause = Msg("This label is not known, and no game gives {what}.", what=FIELD_NAMES[field])
            fix = Msg("If that is what follows it, say so in a layout.")
            yield Problem("label_unknown", cause, fix, place=scan.sheet.place(index, "", cell))


def _before_seats(row: Sequence[str], count: int) -> Iterator[str]:
    """The words in a row that exactly so many seats follow. A row that begins with a seat is a comment."""
    filled = [cell.strip() for cell in row if cell.strip()]
    for at, cell in enumerate(filled if filled and cells.number(filled[0]) is None else ()):
        if WORD.search(cell) and len(list(takewhile(is_seat, " ".join(filled[at + 1 :]).split()))) == count:
            yield cell


def unrated_notes(scan: Scan, outcomes: Mapping[Block, object]) -> Iterator[Problem]:
    """A bare “unrated” beside or between games that were all counted."""
    rows = scan.sheet.rows
    is_unrated = Memo[str, bool](lambda cell: RESULT_WORDS.meaning(cell) == UNRATED)
    blocks = sorted(outcomes, key=lambda block: min(block.indexes)) if scan.asides else []
    tops = [min(block.indexes) for block in blocks]
    found = [
        (index, column)
        for index in scan.asides
        for column, cell in enumerate(rows[index])
        if is_unrated[cell]
        for at in [bisect(tops, index)]
        if not any(outcomes[block] is UNRATED for block in blocks[max(at - 1, 0) : at + 1])
    ]
    widest = max(map(len, rows), default=0)
    unread = {layout: set(range(widest)) - layout.accounted_for() for layout in scan.layouts.values()}
    found += [
        (index, column)
        for block, outcome in outcomes.items()
        for column in unread[block.layout]
        if isinstance(outcome, GameRecord)
        for index in block.indexes
        if is_unrated[cell_at(rows[index], column)]
    ]
    cause = Msg("This says that a game is unrated, but it is not a game's result, so the game counts.")
    fix = Msg("To leave the game out, write this as its result.")
    for index, column in found:
        yield Problem(
            "unrated_note", cause, fix, place=scan.sheet.place(index, letter(column), rows[index][column])
        )


def _numbers(layout: Layout, indexes: Sequence[int]) -> Iterator[tuple[int, list[int]]]:
    rows = layout.sheet.rows
    widest = layout.helper_table() or max(map(len, map(rows.__getitem__, indexes)), default=0)
    for column in sorted(set(range(widest)) - layout.accounted_for()):
        typed = [cell_at(rows[index], column) for index in indexes]
        numbers = {cell for cell in set(typed) if cells.number(cell)}
        if numbers and not _counts_rows(typed):
            filled = (index for index, cell in zip(indexes, typed, strict=True) if cell in numbers)
            if bare := [index for index in filled if not _has_caption(layout, rows[index], column)]:
                yield column, bare


def _counts_rows(typed: Sequence[str]) -> bool:
    numbers = list(map(cells.whole_number, typed))
    return len(set(numbers)) > 2 and all(
        number in (1, (before or 0) + 1) for before, number in zip([0, *numbers], numbers, strict=False)
    )


def _has_caption(layout: Layout, row: Sequence[str], column: int) -> bool:
    """Whether a word precedes the cell in the same unheaded columns, as in “ПУ | 4”: then it is a label's."""
    while column >= 0 and not "".join(layout.headings[column : column + 1]):
        if WORD.search(row[column]):
            return True
        column -= 1
    return False
