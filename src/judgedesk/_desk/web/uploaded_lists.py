"""An uploaded list or seating, as the text that its command takes."""

from collections.abc import Sequence

from judgedesk._core.problems import Problem
from judgedesk._games.mafia.seating_grid import grid_sheet
from judgedesk._sheets.listing import read_file
from judgedesk._sheets.names import clean


def uploaded_names(data: bytes, file: str) -> tuple[str, Sequence[Problem]]:
    listing = read_file(data, file, None)
    return listing.as_text(), listing.warnings


def uploaded_grid(data: bytes, file: str) -> tuple[str, Sequence[Problem]]:
    sheet, warnings = grid_sheet(data, file, None, None)
    return "\n".join("\t".join(map(clean, row)) for row in sheet.rows), warnings
