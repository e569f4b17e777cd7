"""One game of an archive's sheet: its cells, beside what was made of them."""

from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._api.archive_files import FileReader
from judgedesk._clubs.archive.found import Found, GameCells, Review
from judgedesk._core.problems import Problem
from judgedesk._sheets.grid import Sheet

_ROWS = 24
"""Where no game was found: enough for one block."""
_MOST_ROWS = 60
_MOST_COLUMNS = 60


class Shown(NamedTuple):
    sheet: Sheet
    rows: Sequence[int]
    """From 0, with the headings first."""
    width: int
    games: Sequence[GameCells]
    """All of this sheet's."""
    game: GameCells | None
    found: Found | None
    """The game as the import takes it, if it is sound."""
    faults: Sequence[Problem]
    """This game's, or else those of these rows and of the whole sheet."""
    warnings: Sequence[Problem]

    def cell(self, row: int, column: int) -> str:
        return "".join(self.sheet.rows[row][column : column + 1]) if row < len(self.sheet.rows) else ""


def shown(reader: FileReader, sheets: Sequence[Sheet], sheet: Sheet, row: int | None) -> Shown:
    """The game in that row, from 0. With no row, the sheet's first sound one."""
    review = Review([], [])
    gatherings, _, games = reader.of_sheets(sheets, sheet.file, review)
    games = [each for each in games if each.sheet == sheet.name]
    found = {
        each.place.row: each for one in gatherings for each in one.found if each.place.sheet == sheet.name
    }
    if row is None:
        game = next((each for each in games if each.top + 1 in found), games[0] if games else None)
    else:
        game = next((each for each in games if row in each.player_rows), None)
        game = game or next((each for each in games if row in each.rows), None)
    rows = _rows(sheet, game, row or 0)

    def here(problems: Sequence[Problem]) -> list[Problem]:
        own = (each for each in problems if each.place.sheet in (sheet.name, ""))
        return [each for each in own if each.place.row - 1 in rows or not (each.place.row or game)]

    faults = game.faults if game else here(review.left_out)
    filled = (at + 1 for each in rows for at, cell in enumerate(sheet.rows[each]) if cell.strip())
    return Shown(
        sheet,
        rows,
        min(max(filled, default=1), _MOST_COLUMNS),
        games,
        game,
        found.get(game.top + 1) if game else None,
        faults or ([] if games else review.left_out[:3]),
        here(review.warnings),
    )


def _rows(sheet: Sheet, game: GameCells | None, row: int) -> list[int]:
    if game:
        wanted = {*game.rows[:_MOST_ROWS], *game.player_rows[:_MOST_ROWS], game.heading_row}
    else:
        first = next((at for at, cells in enumerate(sheet.rows) if any(cells)), 0)
        start = max(first, row - 2)
        wanted = {first, *range(start, start + _ROWS)}
    return sorted(each for each in wanted if 0 <= each < len(sheet.rows))
