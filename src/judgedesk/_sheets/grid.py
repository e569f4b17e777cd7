"""A sheet as rows of text, whatever file it came from."""

from collections.abc import Mapping
from typing import NamedTuple

from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._core.surface import by_surface


class Dialect(NamedTuple):
    """How a text file was written, for appending to it."""

    encoding: str = "utf-8"
    delimiter: str = ","
    newline: str = "\n"
    ends_open: bool = False
    decimal_mark: str = "."


class Sheet(NamedTuple):
    file: str
    name: str
    rows: list[list[str]]
    dialect: Dialect | None = None
    """None for a workbook's sheet."""
    hidden: bool = False
    properties: Mapping[str, str] = {}
    """What a file of ours has saved beside its results."""
    warnings: tuple[Problem, ...] = ()
    """What had to be guessed to get these rows."""

    def place(self, index: int = -1, column: str = "", value: str = "") -> Place:
        return Place(self.file, self.name, index + 1, column, value.strip())


def letter(column: int) -> str:
    """A spreadsheet's name for a column counted from 0."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def missing_columns(columns: list[str], place: Place) -> Problem:
    fix = by_surface(
        command=Msg("Add them, or give them the headings that “judgedesk template” writes."),
        page=Msg("Add them, or give them exactly these headings."),
    )
    cause = Msg("The sheet lacks these columns: {columns}.", columns=columns)
    return Problem("missing_columns", cause, fix, place=place)


def too_many_cells(file: str) -> RefusedError:
    return refusal(
        "too_many_rows",
        Msg(
            "The file passes the limit of {rows} rows, {columns} columns, {cells} cells or {sheets} sheets.",
            rows=limits.sizes().rows,
            columns=limits.COLUMNS,
            cells=limits.sizes().cells,
            sheets=limits.SHEETS,
        ),
        Msg("Check that it is the right file, or split it."),
        place=Place(file),
    )
