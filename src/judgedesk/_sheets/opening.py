"""From a file's bytes to its sheets. The content decides the format, since names are often wrong."""

from collections.abc import Callable

from judgedesk._core import limits
from judgedesk._core.files import too_large
from judgedesk._sheets.delimited import read_delimited
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.saved import with_columns_taken

# ZIP, then the formats that people mistake for ours: old Excel, PDF, PNG, JPEG, gzip.
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")


def is_text(data: bytes) -> bool:
    return not data.startswith(_NOT_TEXT)


def open_sheets(
    data: bytes, file: str, encoding: str | None, is_heading: Callable[[str], bool]
) -> list[Sheet]:
    if len(data) > limits.FILE_BYTES:
        raise too_large(file, limits.FILE_BYTES)
    if not is_text(data):
        from judgedesk._sheets.workbook import read_workbook  # openpyxl is slow to import

        return list(map(with_columns_taken, read_workbook(data, file)))
    return [with_columns_taken(read_delimited(data, file, encoding, is_heading))]
