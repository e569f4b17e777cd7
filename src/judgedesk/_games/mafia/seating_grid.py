"""Rounds that were seated elsewhere, as a grid of names: a column a table, and a row a seat."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError, refusal, suggest
from judgedesk._games.mafia.record import SEATS
from judgedesk._sheets.grid import Sheet, letter
from judgedesk._sheets.lines import section_named
from judgedesk._sheets.names import Roster
from judgedesk._sheets.opening import open_sheets
from judgedesk._sheets.words import WORD, Words, is_blank

_HEADINGS = Words(
    {
        "table": "table, стіл, стол, mesa",
        "round": "round, game, раунд, тур, коло, гра, круг, игра, ronda, partida, juego",
        "seat": "seat, no, n, місце, место, asiento",
    }
)
_NUMBER = re.compile(r"\s*(\d{1,2})[.)]?\s*")
_NUMBERED = re.compile(r"\s*(\d{1,2})[.)]\s*(?=\S)")


class Cell(NamedTuple):
    text: str
    row: int
    column: int


class Grid(NamedTuple):
    rounds: list[list[list[str]]]
    """`rounds[r][t]` is a table in seat order."""
    roster: Roster
    warnings: list[Problem]


class NoGridError(RefusedError):
    """No part of the sheet has a grid's shape, so it may have been meant as something else."""


class _Block(NamedTuple):
    heading: list[Cell]
    rows: list[list[Cell]]


def grid_sheet(data: bytes, file: str, encoding: str | None, name: str | None) -> tuple[Sheet, list[Problem]]:
    sheets = [each for each in open_sheets(data, file, encoding, bool) if any(map(any, each.rows))]
    wanted = [each for each in sheets if (each.name == name if name else not each.hidden)]
    if not wanted:
        fix = suggest(name or "", [each.name for each in sheets], "")
        raise NoGridError(
            Problem("empty_file", Msg("The file is empty."), fix, place=Place(file, name or ""))
        )
    only = Problem("ignored_sheets", Msg("Only this sheet was read."), place=wanted[0].place())
    return wanted[0], [*wanted[0].warnings, *([only] if len(wanted) > 1 else [])]


def pasted_sheet(text: str) -> Sheet:
    """A spreadsheet's cells come with tabs between them, and then a comma is part of a name."""
    between = next((each for each in "\t;|," if each in text), "\t")
    return Sheet("", "", [line.split(between) for line in text.splitlines()])


def read_grid(sheet: Sheet) -> Grid:
    """Rounds stand one below the other, with an empty row or a heading between them."""
    warnings: list[Problem] = []
    blocks = list(_blocks(sheet, warnings))
    if not any(map(_tables, blocks)):
        raise NoGridError(_misshapen(sheet, max(blocks, key=lambda each: len(each.rows), default=None)))
    rounds: list[list[list[Cell]]] = []
    for block in blocks:
        tables = _tables(block)
        if not tables and len(block.rows) == len(block.rows[0]) == 1:
            warnings.append(_passed_over(sheet, block.rows[0]))
        elif not tables:
            raise RefusedError(_misshapen(sheet, block))
        elif len(named := _numbers(block.heading, "round")) > 1:
            rounds += _side_by_side(sheet, block, tables, named)
        elif rounds and not named and min(_numbers(block.heading, "table"), default=1) > 1:
            rounds[-1] += tables
        else:
            rounds.append(tables)
        if len(tables) == SEATS and not block.heading:
            cause = Msg("The grid is ten by ten. Each column is read as a table, and each row as a seat.")
            warnings.append(Problem("grid_columns", cause, place=sheet.place(block.rows[0][0].row)))
    cells = Counter(cell.text for tables in rounds for table in tables for cell in table)
    roster = Roster(cells, sheet.place())
    return Grid([_named(sheet, tables, roster) for tables in rounds], roster, warnings + roster.warnings)


def _heading_kind(text: str) -> str | None:
    """“Стіл 2”, “Round 1, table 2” and “№” are headings."""
    kinds = [_HEADINGS.meaning(word) for word in WORD.findall(text) if len(word) > 1 or word in "nN"]
    if text.strip() in ("№", "#"):
        return "seat"
    return kinds[0] if kinds and None not in kinds else None


def _numbers(heading: list[Cell], kind: str) -> list[int]:
    """The different numbers that a heading gives its rounds, or its tables."""
    pairs = (pair for cell in heading for pair in re.findall(r"([^\W\d_]+)[\s№#.]*(\d{1,3})", cell.text))
    return list(dict.fromkeys(int(number) for word, number in pairs if _HEADINGS.meaning(word) == kind))


def _blocks(sheet: Sheet, warnings: list[Problem]) -> Iterator[_Block]:
    block = _Block([], [])
    for index, row in enumerate(sheet.rows):
        cells = [Cell(text, index, at) for at, text in enumerate(row) if not is_blank(text)]
        is_within_a_table = 1 < len(block.rows) < SEATS and 1 < len(block.rows[-1]) < SEATS
        if (not cells and is_within_a_table) or "".join(row).startswith("```"):
            continue
        is_heading = all(_heading_kind(each.text) for each in cells)
        if (
            cells
            and section_named(cells[0].text.partition(":")[0]) == "judges"
            and len(block.rows) % SEATS == 0
        ):
            warnings.append(_passed_over(sheet, cells))
        elif not is_heading:
            block.rows.append(cells)
        elif block.rows:
            yield _without_title(sheet, block, warnings)
            block = _Block(cells, [])
        else:
            block.heading.extend(cells)
    if block.rows:
        yield _without_title(sheet, block, warnings)


def _without_title(sheet: Sheet, block: _Block, warnings: list[Problem]) -> _Block:
    """Drops a lone cell above ten rows of several cells, with a warning."""
    first, *rest = block.rows
    if len(first) == 1 and len(rest) == SEATS and all(len(row) > 1 for row in rest):
        warnings.append(_passed_over(sheet, first))
        return block._replace(rows=rest)
    return block


def _passed_over(sheet: Sheet, cells: list[Cell]) -> Problem:
    place = sheet.place(cells[0].row, "", ", ".join(each.text.strip() for each in cells))
    return Problem("ignored_lines", Msg("This row is not read as part of a table."), place=place)


def _is_seat_numbers(cells: list[Cell]) -> bool:
    numbers = [found and int(found[1]) for found in (_NUMBER.fullmatch(each.text) for each in cells)]
    return numbers == list(range(1, SEATS + 1))


def _unnumbered(table: list[Cell]) -> list[Cell]:
    marks = [_NUMBERED.match(each.text) for each in table]
    if [mark and int(mark[1]) for mark in marks] != list(range(1, SEATS + 1)):
        return table
    return [each._replace(text=_NUMBERED.sub("", each.text, count=1)) for each in table]


def _tables(block: _Block) -> list[list[Cell]]:
    """Empty where the block is not a grid. One whose rows have ten names each is read a row a table."""
    if len(block.rows) == SEATS:
        by_column: dict[int, list[Cell]] = {}
        for cell in (cell for row in block.rows for cell in row):
            by_column.setdefault(cell.column, []).append(cell)
        tables = [cells for _, cells in sorted(by_column.items())]
    else:
        tables = [row[1:] if _heading_kind(row[0].text) == "table" else row for row in block.rows]
    # Where the players are themselves known by numbers, 1 to 10 is a table like any other.
    if any(not _NUMBER.fullmatch(cell.text) for table in tables for cell in table):
        tables = [table for table in tables if not _is_seat_numbers(table)]
    return list(map(_unnumbered, tables)) if all(len(table) == SEATS for table in tables) else []


def _side_by_side(
    sheet: Sheet, block: _Block, tables: list[list[Cell]], rounds: list[int]
) -> list[list[list[Cell]]]:
    """Each table belongs to the last round that is named at or before its column."""
    by_round: dict[int, list[list[Cell]]] = {}
    for table in tables:
        before = sorted(
            (each for each in block.heading if each.column <= table[0].column), key=lambda each: each.column
        )
        named = [number for each in before for number in _numbers([each], "round")]
        if not named:
            raise RefusedError(_misshapen(sheet, block))
        by_round.setdefault(named[-1], []).append(table)
    return [by_round[number] for number in sorted(rounds) if number in by_round]


def _misshapen(sheet: Sheet, block: _Block | None) -> Problem:
    fix = Msg("Give each table a column of ten names, and leave an empty row between rounds.")
    rows = block.rows if block else []
    sizes = Counter(cell.column for row in rows for cell in row)
    column, count = next(((at, size) for at, size in sorted(sizes.items()) if size != SEATS), (0, len(rows)))
    cause = Msg(
        "This table has {count} name, not ten.", "This table has {count} names, not ten.", count=count
    )
    return Problem("bad_grid", cause, fix, place=sheet.place(rows[0][0].row if rows else -1, letter(column)))


def _named(sheet: Sheet, tables: list[list[Cell]], roster: Roster) -> list[list[str]]:
    seen: set[str] = set()

    def name_in(cell: Cell) -> str:
        name, place = roster.by_cell[cell.text], sheet.place(cell.row, letter(cell.column), cell.text)
        if isinstance(name, Problem):
            raise RefusedError(name.at(place))
        if name in seen:
            cause = Msg("{player} has two seats in one round.", player=name)
            raise refusal("bad_table", cause, Msg("Correct one of the names."), place=place)
        seen.add(name)
        return name

    return [list(map(name_in, table)) for table in tables]
