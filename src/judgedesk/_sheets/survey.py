"""A workbook's XML, looked over before openpyxl builds anything from it."""

import io
import zipfile
from typing import IO, Any
from xml.parsers import expat

from openpyxl.utils.cell import coordinate_to_tuple

from judgedesk._core import limits
from judgedesk._core.files import too_deep
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, RefusedError, refusal
from judgedesk._sheets.grid import too_many_cells

_PARTS = 20_000
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
# openpyxl lets go of a row or a shared text once it is read, and keeps every other element.
_ITEMS = frozenset({"row", "si"})
_IN_AN_ITEM = 70_000
_LONGEST_TAG = limits.MB
_CHUNK = 1 << 16


def other_format(file: str) -> RefusedError:
    return refusal(
        "other_format",
        Msg("This is not a file that judgedesk reads: it may be .xls, .ods, locked or damaged."),
        Msg("Open it in a spreadsheet, and save it as .xlsx or .csv with no password."),
        place=Place(file),
    )


def too_large_unpacked(file: str) -> RefusedError:
    cause = Msg(
        "Unpacked, the workbook is larger than the limit of {megabytes} MB.",
        megabytes=limits.sizes().unpacked_bytes // limits.MB,
    )
    return refusal(
        "too_large", cause, Msg("Check that it is the right file, or split it."), place=Place(file)
    )


def _too_ornate(file: str) -> RefusedError:
    cause = Msg("The workbook holds too much besides its cells, such as styles, names or charts.")
    fix = Msg("Copy its values into a new workbook, or save it as .csv.")
    return refusal("too_ornate", cause, fix, place=Place(file))


class SurveyedArchive(zipfile.ZipFile):
    """Each part is surveyed as openpyxl opens it, since a workbook may call its parts anything."""

    def __init__(self, data: bytes, file: str) -> None:
        self.fp = None  # for `__del__`, if we refuse before there is an archive to close
        if data.count(b"PK\x01\x02") > _PARTS:
            raise _too_ornate(file)
        super().__init__(io.BytesIO(data))
        parts = self.infolist()
        if sum(part.file_size for part in parts) > limits.sizes().unpacked_bytes:
            raise too_large_unpacked(file)
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise other_format(file)  # zipfile unpacks the other methods with no bound
        self._file, self._surveyor = file, _Surveyor(file)
        self._opened = 0
        self.uncomputed: dict[str, list[tuple[int, int]]] = {}
        self.hidden_rows: dict[str, list[int]] = {}

    def open(self, name: Any, *_mode: Any, **_options: Any) -> IO[bytes]:
        return self._surveyed(name, is_streamed=True)

    def read(self, name: Any, pwd: bytes | None = None) -> bytes:
        with self._surveyed(name, is_streamed=False) as stream:
            return stream.read(self.getinfo(name).file_size)

    def _surveyed(self, name: str, *, is_streamed: bool) -> IO[bytes]:
        # A sheet is opened twice. Any more, and many sheets are sharing one part.
        self._opened += self.getinfo(name).file_size
        if self._opened > 2 * limits.sizes().unpacked_bytes:
            raise too_large_unpacked(self._file)
        if name not in self.uncomputed or not is_streamed:
            with super().open(name) as stream:
                self.uncomputed[name] = self._surveyor.survey(stream, is_streamed=is_streamed)
                self.hidden_rows[name] = self._surveyor.hidden_rows
        return super().open(name)


class _Surveyor:
    """Applies the limits, and finds the formulas with no result, which openpyxl reads as empty cells."""

    def __init__(self, file: str) -> None:
        self._file = file
        most = limits.sizes()
        self._room = {"row": most.rows, "si": most.cells // 10}
        self._kept = max(most.cells // 100, 100_000)
        self._items: frozenset[str] = frozenset()
        self._depth = self._item_depth = self._in_item = 0
        self._cell: dict[str, str] = {}
        self._awaited = False
        self._found: list[tuple[int, int]] = []
        self.hidden_rows: list[int] = []
        self._parser = expat.ParserCreate()

    def survey(self, stream: IO[bytes], *, is_streamed: bool) -> list[tuple[int, int]]:
        self._found, self._items = [], _ITEMS if is_streamed else frozenset()
        self.hidden_rows = []
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.StartDoctypeDeclHandler = self._doctype
        fed = 0
        while (chunk := stream.read(_CHUNK)) and (fed or not chunk.startswith(_PICTURES)):
            self._parser.Parse(chunk)
            fed += len(chunk)
            if fed - self._parser.CurrentByteIndex > _LONGEST_TAG:  # expat holds an unfinished one whole
                raise _too_ornate(self._file)
        return self._found

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        tag = tag.rpartition(":")[2]
        if self._item_depth:
            self._in_item += 1
            if tag == "c":
                self._cell = attributes
            elif tag == "f":
                self._awaited = self._cell.get("t") != "str"  # a text formula may rightly give nothing
            elif tag == "v" and self._awaited:
                self._parser.CharacterDataHandler = self._computed
        elif tag in self._items:
            self._item_depth, self._in_item = self._depth, 0
            if attributes.get("hidden") in ("1", "true") and attributes.get("r", "").isdecimal():
                self.hidden_rows.append(int(attributes["r"]))
            self._room[tag] -= 1
            if self._room[tag] < 0:
                raise too_many_cells(self._file)
        else:
            self._kept -= 1
        if self._kept < 0 or self._in_item > _IN_AN_ITEM:
            raise _too_ornate(self._file)
        if self._depth > limits.NESTING:
            raise too_deep(self._file)

    def _computed(self, _value: str) -> None:
        self._awaited = False
        self._parser.CharacterDataHandler = None

    def _end(self, tag: str) -> None:
        if self._depth == self._item_depth:
            self._item_depth = 0
        self._depth -= 1
        if self._awaited and tag.rpartition(":")[2] == "c":
            if "r" in self._cell:
                self._found.append(coordinate_to_tuple(self._cell["r"]))
            self._awaited = False
            self._parser.CharacterDataHandler = None

    def _doctype(self, *_declaration: object) -> None:
        raise other_format(self._file)  # no spreadsheet writes one, and its entities can fill the memory
