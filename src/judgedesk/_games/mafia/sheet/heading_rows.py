"""Where a sheet's games begin, and which rows head them."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._games.mafia.record import SEATS
from judgedesk._games.mafia.sheet.taught import FIELD_NAMES, Taught
from judgedesk._games.mafia.sheet.vocabulary import ROLE_WORDS
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.headings import Layout, top_rows
from judgedesk._sheets.words import Memo

NO_HEADINGS = -1
_CITIZENS = (0.4, 0.8)
"""Six players in ten have one role, which shows a column of roles even where its words are unknown."""


def cell_at(row: Sequence[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def holds_games(sheet: Sheet, taught: Taught) -> bool:
    return HeadingRows(sheet, taught).first is not None


class HeadingRows:
    def __init__(self, sheet: Sheet, taught: Taught) -> None:
        self._sheet = sheet
        self._taught = taught
        self._vocabulary = taught.vocabulary()
        self._pointed = taught.columns()
        self._unknown: dict[int, str] = {}
        """What heads the players and the roles, where only their columns were taught."""
        self._habits = Memo[tuple[int, int], Counter[tuple[str, str]]](
            lambda pair: Counter((cell_at(row, pair[0]), cell_at(row, pair[1])) for row in sheet.rows)
        )
        self._by_row = Memo[tuple[str, ...], tuple[str, ...]](self._without_helpers)
        self.layouts: dict[tuple[str, ...], Layout] = {}
        self.heads = Memo[tuple[str, ...], bool](self._heads)
        self.first = self._vocabulary.first_heading(sheet)
        """The row of the first headings; NO_HEADINGS; or None, where the sheet has no games."""
        self.start = self.first or 0
        """The rows before it are titles."""
        if self.first is None and self._pointed:
            self._find_by_columns()

    def _heads(self, row: tuple[str, ...]) -> bool:
        is_repeat = bool(self._unknown) and all(
            cell_at(row, at) == cell for at, cell in self._unknown.items()
        )
        return is_repeat or self._vocabulary.heads(row)

    def layout(self, index: int) -> Layout:
        headings = self._by_row[tuple(self._sheet.rows[index])] if index != NO_HEADINGS else ()
        if headings not in self.layouts:
            typed = headings or [""] * max(map(len, self._sheet.rows))
            layout = self.layouts[headings] = Layout(
                self._sheet, index, self._vocabulary, typed, self._pointed
            )
            for field in self._vocabulary.required:
                if field not in layout.columns:
                    cause = Msg("With this layout, no column holds {what}.", what=FIELD_NAMES[field])
                    fix = Msg("First show which columns hold the player and the role.")
                    raise refusal("missing_columns", cause, fix, place=self._sheet.place(index))
        return self.layouts[headings]

    def _without_helpers(self, row: tuple[str, ...]) -> tuple[str, ...]:
        """Drops helper cells: a number, date or sign past the last known word, which most blocks lack."""
        is_word = [any(map(str.isalpha, cell)) for cell in row]
        fields = [self._vocabulary.field(cell.strip()) for cell in row]
        known = [column for column, field in enumerate(fields) if field and is_word[column]]
        if not known or not self._vocabulary.heads(row):
            return row

        def is_heading(column: int) -> bool:
            if column < known[-1] or is_word[column] or not fields[column]:
                return column < known[-1] or is_word[column]
            word, habits = cell_at(row, known[0]), self._habits[known[0], column]
            alike = sum(count for (other, _), count in habits.items() if other == word)
            return 2 * habits[word, cell_at(row, column)] > alike

        return tuple(cell if is_heading(column) else "" for column, cell in enumerate(row))

    def _find_by_columns(self) -> None:
        rows = self._sheet.rows
        columns = {field: column for column, field in self._pointed.items()}
        for field in {"player", "role"} - columns.keys():
            headed = (
                column
                for index in top_rows(self._sheet)
                for column, cell in enumerate(rows[index])
                if self._vocabulary.field(cell) == field
            )
            if (column := next(headed, None)) is None:
                return
            columns[field] = column
        player, role = columns["player"], columns["role"]
        top = self._first_player(player, role)
        if top is None:
            return
        self.first, self.start = NO_HEADINGS, top
        above = rows[top - 1] if top else []
        if (cell_at(above, player) and cell_at(above, role)) or len(self._vocabulary.fields(above)) > 1:
            self.first = self.start = top - 1
            if cell_at(above, player) or cell_at(above, role):
                self._unknown = {column: cell_at(above, column) for column in (player, role)}

    def _first_player(self, player: int, role: int) -> int | None:
        rows = self._sheet.rows
        named = {at: cell_at(row, role) for at, row in enumerate(rows) if cell_at(row, player)}
        counts = Counter(named.values())
        words = {word for word in counts if word and ROLE_WORDS.meaning(self._taught.word("roles", word))}
        words |= {
            word for word, count in counts.items() if _CITIZENS[0] <= count / len(named) <= _CITIZENS[1]
        }

        def is_seat(at: int) -> bool:
            return at in named or (0 <= at < len(rows) and cell_at(rows[at], role) in words - {""})

        for at in range(len(rows)):
            if is_seat(at) and cell_at(rows[at], role) in words:
                below = len(list(takewhile(is_seat, range(at, at + SEATS))))
                above = len(list(takewhile(is_seat, range(at - 1, at - 1 - SEATS + below, -1))))
                if above + below > SEATS // 2:
                    return at - above
        return None
