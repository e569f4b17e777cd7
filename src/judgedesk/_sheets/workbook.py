"""Reading XLSX."""

import datetime
import io
import warnings
from collections.abc import Sequence
from typing import Any

from openpyxl.reader.excel import ExcelReader

from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem, RefusedError
from judgedesk._sheets import saved
from judgedesk._sheets.grid import Sheet, too_many_cells
from judgedesk._sheets.survey import SurveyedArchive, other_format, too_large_unpacked

_EXCEL_ROWS = 1_048_576
_UNCOMPUTED = "=…"


def read_workbook(data: bytes, file: str) -> list[Sheet]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl names each extension that it drops
            return _read(data, file)
    except RefusedError:
        raise
    except Exception:  # zipfile, zlib, expat and openpyxl each fail on a damaged file in many ways
        raise other_format(file) from None


def _read(data: bytes, file: str) -> list[Sheet]:
    archive, most = SurveyedArchive(data, file), limits.sizes()
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive = archive
    reader.read()
    book = reader.wb
    if len(book.sheetnames) > limits.SHEETS:
        raise too_many_cells(file)
    # Workbooks of the first release have only these, which some spreadsheets drop.
    properties = {each.name: str(each.value or "") for each in book.custom_doc_props}
    sheets = []
    cells = characters = lines = 0
    for source in sorted(book.worksheets, key=lambda each: each.title != saved.SHEET):
        if source.title != saved.SHEET and source.title in properties.get(saved.OWN_SHEETS, "").split("/"):
            continue
        source.reset_dimensions()  # many programs state the size wrongly
        rows: list[list[str]] = []
        empty: list[str] = []
        for values in source.iter_rows(values_only=True):
            cells += len(values)
            lines += 1
            if cells > most.cells or lines > most.rows or len(rows) >= _EXCEL_ROWS:
                raise too_many_cells(file)
            if any(value is not None for value in values[limits.COLUMNS :]):
                raise too_many_cells(file)
            rows.append([_text(value) for value in values[: limits.COLUMNS]] or empty)
            characters += sum(map(len, rows[-1]))  # one long text may be shared by every cell
            if characters > most.unpacked_bytes:
                raise too_large_unpacked(file)
        for row, column in archive.uncomputed.get(source._worksheet_path, ()):
            rows[row - 1][column - 1] = _UNCOMPUTED
        if source.title == saved.SHEET and (kept := saved.from_saved_sheet(rows)) is not None:
            properties = kept
            continue
        sheet = Sheet(file, source.title, rows, hidden=source.sheet_state != "visible", properties=properties)
        sheets.append(
            sheet._replace(warnings=_hidden_rows(sheet, archive.hidden_rows.get(source._worksheet_path, ())))
        )
    return sorted(sheets, key=lambda each: book.sheetnames.index(each.name))


def _hidden_rows(sheet: Sheet, numbers: Sequence[int]) -> tuple[Problem, ...]:
    """A row may be hidden to strike it out, or only by a filter."""
    filled = [number for number in numbers if 0 < number <= len(sheet.rows) and any(sheet.rows[number - 1])]
    cause = Msg("These rows are hidden, and were read like the others: {rows}.", rows=filled)
    fix = Msg("If they should not count, delete them.")
    return (Problem("hidden_rows", cause, fix, place=sheet.place()),) if filled else ()


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # as Excel shows it: the sum 0.2 + 0.4 is 0.6
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)
