"""Reading XLSX."""

import datetime
import io
import warnings
import zipfile
from typing import Any
from xml.parsers import expat

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple

from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, RefusedError, refusal
from judgedesk._sheets.grid import OWN_SHEETS_PROPERTY, Sheet, too_many_cells

_EXCEL_ROWS = 1_048_576
_UNCOMPUTED = "=…"


def other_format(file: str) -> RefusedError:
    return refusal(
        "other_format",
        Msg("This is not a file that judgedesk reads: it may be .xls, .ods, locked or damaged."),
        Msg("Open it in a spreadsheet, and save it as .xlsx or .csv with no password."),
        place=Place(file),
    )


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
    uncomputed = _survey(data, file)
    book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    if len(book.sheetnames) > limits.SHEETS:
        raise too_many_cells(file)
    properties = {each.name: str(each.value or "") for each in book.custom_doc_props}
    sheets = []
    cells = 0
    for source in book.worksheets:
        if source.title in properties.get(OWN_SHEETS_PROPERTY, "").split("/"):
            continue
        source.reset_dimensions()  # many programs state the size wrongly
        rows: list[list[str]] = []
        empty: list[str] = []
        for values in source.iter_rows(values_only=True):
            cells += len(values)
            if cells > limits.CELLS or len(rows) >= _EXCEL_ROWS:
                raise too_many_cells(file)
            if any(value is not None for value in values[limits.COLUMNS :]):
                raise too_many_cells(file)
            rows.append([_text(value) for value in values[: limits.COLUMNS]] or empty)
        for row, column in uncomputed.get(source._worksheet_path, ()):
            rows[row - 1][column - 1] = _UNCOMPUTED
        sheets.append(
            Sheet(file, source.title, rows, hidden=source.sheet_state != "visible", properties=properties)
        )
    return sheets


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


def _survey(data: bytes, file: str) -> dict[str, list[tuple[int, int]]]:
    """Applies the limits before openpyxl builds anything, and finds the formulas that have no result."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            cause = Msg(
                "Unpacked, the workbook is larger than the limit of {megabytes} MB.",
                megabytes=limits.UNPACKED_BYTES // limits.MB,
            )
            fix = Msg("Check that it is the right file, or split it.")
            raise refusal("too_large", cause, fix, place=Place(file))
        surveyor = _Surveyor(file)
        uncomputed = {}
        for part in parts:
            if part.filename.endswith((".xml", ".rels")) and part.file_size:
                with archive.open(part) as stream:
                    uncomputed[part.filename] = surveyor.survey(stream)
        return uncomputed


class _Surveyor:
    """openpyxl reads a formula that was never computed as an empty cell, which would lose points."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._depth = self._rows = 0
        self._cell: dict[str, str] = {}
        self._awaited = False
        self._found: list[tuple[int, int]] = []
        self._parser = expat.ParserCreate()

    def survey(self, stream: Any) -> list[tuple[int, int]]:
        self._found = []
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.StartDoctypeDeclHandler = self._doctype
        self._parser.ParseFile(stream)
        return self._found

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if tag == "c":
            self._cell = attributes
        elif tag == "f":
            self._awaited = self._cell.get("t") != "str"  # a text formula may rightly give nothing
        elif tag == "v" and self._awaited:
            self._parser.CharacterDataHandler = self._computed
        elif tag == "row":
            self._rows += 1
            if self._rows > limits.ROWS:
                raise too_many_cells(self._file)
        if self._depth > limits.NESTING:
            cause = Msg("The file is nested deeper than the limit of {most} levels.", most=limits.NESTING)
            raise refusal("too_deep", cause, Msg("Check that it is the right file."), place=Place(self._file))

    def _computed(self, _value: str) -> None:
        self._awaited = False

    def _end(self, tag: str) -> None:
        self._depth -= 1
        if tag == "c":
            if self._awaited and "r" in self._cell:
                self._found.append(coordinate_to_tuple(self._cell["r"]))
            self._awaited = False
            self._parser.CharacterDataHandler = None

    def _doctype(self, *_declaration: object) -> None:
        raise other_format(self._file)  # no spreadsheet writes one, and its entities can fill the memory
