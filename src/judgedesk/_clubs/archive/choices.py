"""What an organiser answers in the review of an import."""

import datetime
import hashlib
from collections.abc import Sequence

from msgspec import Struct

from judgedesk._sheets.grid import Sheet


class Mend(Struct, frozen=True):
    """A cell that was retyped on the desk. Rows and columns count from 0."""

    file: str
    sheet: str
    row: int
    column: int
    text: str


class Choices(Struct, frozen=True):
    same: tuple[tuple[str, str], ...] = ()
    """Pairs of names that are one person's. The second is kept."""
    ticked: frozenset[str] = frozenset()
    """The keys of the offers that are accepted, or their kinds for all of a kind."""
    dates: dict[str, datetime.date] = {}
    """By the key of the question, or by the date that it doubts."""
    mends: tuple[Mend, ...] = ()
    untaught: frozenset[str] = frozenset()
    """The files to read without the club's layout."""


def key_of(*parts: object) -> str:
    """Names a question by what it asks, so that an answer can never land on another."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def mended(sheet: Sheet, mends: Sequence[Mend]) -> Sheet:
    own = [each for each in mends if (each.file, each.sheet) == (sheet.file, sheet.name)]
    if not own:
        return sheet
    rows = list(sheet.rows)
    for each in own:
        rows += [[]] * (each.row + 1 - len(rows))
        rows[each.row] = cells = [*rows[each.row], *[""] * (each.column + 1 - len(rows[each.row]))]
        cells[each.column] = each.text
    return sheet._replace(rows=rows)
