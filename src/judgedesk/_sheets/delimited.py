"""CSV and TSV, in and out."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice

from judgedesk._core import limits
from judgedesk._core.encoding import decoded
from judgedesk._core.i18n import Msg, spell
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._core.text import harmless
from judgedesk._sheets.grid import Dialect, Sheet, too_many_cells

_DELIMITERS = ",;\t|"
_HEAD_CHARACTERS = 50_000
_HEAD_ROWS = 100

# A spreadsheet runs a cell that begins so as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@]")


def read_delimited(data: bytes, file: str, encoding: str | None, is_heading: Callable[[str], bool]) -> Sheet:
    if max(data.count(b"\n"), data.count(b"\r")) > limits.sizes().rows:
        raise too_many_cells(file)
    text, encoding, warnings = decoded(data, file, encoding)
    if "\0" in text:
        text = text.replace("\0", "")  # the padding of fixed-width exports
    delimiter = _delimiter(text[:_HEAD_CHARACTERS], is_heading)
    if text.count(delimiter) > limits.sizes().cells:
        raise too_many_cells(file)
    rows = _parse(text, delimiter, file)
    if max(map(len, rows), default=0) > limits.COLUMNS:
        raise too_many_cells(file)
    if rows and len(rows[0]) <= 2 and re.fullmatch("sep=.?", "".join(rows[0])):
        rows[0] = []  # Excel's hint
    newline = "\r\n" if "\r\n" in text[:_HEAD_CHARACTERS] else "\n"
    dialect = Dialect(encoding, delimiter, newline, text[-1:] not in "\r\n")
    if '"' in text and len(rows) < text.count("\n") + dialect.ends_open:
        warnings += tuple(islice(_swallowed_rows(rows, delimiter, file), 1))
    return Sheet(file, "", rows, dialect, warnings=warnings)


def _delimiter(head: str, is_heading: Callable[[str], bool]) -> str:
    """The one that cuts out the most headings. Counting commas would fall for decimal commas."""

    def headings(delimiter: str) -> int:
        reader = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter, skipinitialspace=True)
        rows = [row for row in islice(reader, _HEAD_ROWS) if len(row) > 1]
        return max((sum(map(is_heading, row)) for row in rows), default=0)

    present = [delimiter for delimiter in _DELIMITERS if delimiter in head]
    if len(present) == 1:
        return present[0]
    return max(present, key=lambda each: (headings(each), head.count(each)), default=",")


def _parse(text: str, delimiter: str, file: str) -> list[list[str]]:
    def reader(*, strict: bool) -> Iterable[list[str]]:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)

    try:
        return list(reader(strict=True))
    except csv.Error:
        pass
    # A stray quote is harmless within its line. Left open, it swallows the rows below.
    rows: list[list[str]] = []
    try:
        for row in reader(strict=False):
            if any("\n" in cell or "\r" in cell for cell in row):
                raise _open_quote(file, len(rows))
            rows.append(row)
    except csv.Error:
        raise _open_quote(file, len(rows)) from None
    return rows


def _swallowed_rows(rows: list[list[str]], delimiter: str, file: str) -> Iterator[Problem]:
    """Two stray quotes on different lines make valid CSV, with all that is between them as one cell."""
    cause = Msg("This cell runs over several lines, and seems to hold other rows.")
    fix = Msg("If it does, remove the quotation marks around it.")
    for index, row in enumerate(rows):
        for cell in row:
            if "\n" in cell and cell.count(delimiter) >= max(len(row) - 1, 3):
                yield Problem("swallowed_rows", cause, fix, place=Place(file, row=index + 1, value=cell))


def _open_quote(file: str, index: int) -> RefusedError:
    return refusal(
        "open_quote",
        Msg("A quotation mark opens a cell here and does not close it, or the cell is far too long."),
        Msg("Remove the mark, or save the sheet again from a spreadsheet."),
        place=Place(file, row=index + 1),
    )


def unguarded(cell: str) -> str:
    """Undoes what `write_delimited` does to a text that looks like a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_delimited(rows: Iterable[Sequence[object]], dialect: Dialect) -> str:
    def cell(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else ""
        text = harmless(spell(value))
        if isinstance(value, Decimal):
            return text.replace(".", dialect.decimal_mark)
        return f"'{text}" if isinstance(value, str) and _FORMULA.match(text) else text

    out = io.StringIO()
    writer = csv.writer(out, delimiter=dialect.delimiter, lineterminator=dialect.newline)
    writer.writerows(map(cell, row) for row in rows)
    return out.getvalue()
