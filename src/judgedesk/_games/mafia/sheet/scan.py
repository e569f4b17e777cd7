"""Sorting a sheet's rows into players' rows, rulings, labels and notes."""

from collections.abc import Callable
from operator import itemgetter
from typing import NamedTuple

from judgedesk._core.problems import Place
from judgedesk._games.mafia.record import SEATS
from judgedesk._games.mafia.sheet.labels import NAMING, TELLING, Label, read_labels
from judgedesk._games.mafia.sheet.vocabulary import ROLE_WORDS, STAGE_WORDS, VOCABULARY
from judgedesk._sheets import cells
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.words import TOTAL, Memo, is_blank

PENALTY_FIELDS = ("penalties", "minus", "discipline")


class Noted(NamedTuple):
    value: str
    place: Place


class Run(NamedTuple):
    """Players' rows in a row, with the same cells in the columns that name a game."""

    layout: Layout
    naming: dict[str, str]
    indexes: list[int]
    labels: dict[str, Noted]
    follows_break: bool


class RulingRow(NamedTuple):
    layout: Layout
    at: int
    stage: str


def is_keyed(layout: Layout) -> bool:
    return "game" in layout.columns or "round" in layout.columns


def is_list(layout: Layout) -> bool:
    """Rows rather than protocol blocks, among which notes are rare and worth a warning."""
    return is_keyed(layout) or "result" in layout.columns


class Scan:
    def __init__(self, sheet: Sheet, start: int) -> None:
        self.sheet = sheet
        self.runs: list[Run] = []
        self.rulings: list[RulingRow] = []
        self.notes: list[int] = []
        self.layouts: dict[tuple[str, ...], Layout] = {}
        self._roles = Memo[str, str | None](ROLE_WORDS.meaning)
        self._seats = Memo[str, bool](lambda cell: (cells.whole_number(cell) or 0) > 0)
        self._labels = Memo[tuple[str, ...], list[Label]](read_labels)
        self._heads = Memo[tuple[str, ...], bool](VOCABULARY.heads)
        self._ahead: dict[str, Noted] = {}
        self._broken = True
        self._in_block = 0
        if STAGE_WORDS.meaning(sheet.name):
            self._ahead["stage"] = Noted(sheet.name, sheet.place())
        # Labels that come before the first block stand above their blocks throughout.
        above = [(index, label) for index in range(start) for label in self._labels[tuple(sheet.rows[index])]]
        self._above = {*NAMING, *(label.field for _, label in above)}
        for index, label in above:
            self._note(index, label)
        position: int | None = start
        while position is not None:
            position = self._segment(position)

    def _segment(self, start: int) -> int | None:
        """Reads from a row of headings to the next one, and returns where that is."""
        rows = self.sheet.rows
        headings = tuple(rows[start])
        layout = self.layouts.get(headings) or self.layouts.setdefault(
            headings, Layout(self.sheet, start, VOCABULARY)
        )
        columns, width = layout.columns, layout.end
        role, player, seat = columns["role"], columns["player"], columns.get("seat")
        naming = [columns[field] for field in NAMING if field in columns]
        naming_of: Callable[[list[str]], object] = itemgetter(*naming) if naming else lambda _row: None
        roles, seats = self._roles, self._seats
        trusted = seat is not None or is_list(layout)  # else “Перемога: | Мафія” looks like a player
        self._broken, self._in_block = True, 0
        named: object = None
        indexes: list[int] = []
        for index in range(start + 1, len(rows)):
            row = rows[index]
            if len(row) < width:
                if not row:
                    continue
                row = rows[index] = row + [""] * (width - len(row))
            if not (trusted and roles[row[role]] and row[player] and (seat is None or seats[row[seat]])):
                if not any(row):
                    continue
                if self._heads[tuple(row)]:
                    return index
                if not self._is_players_row(layout, index):
                    continue
            if self._broken or naming_of(row) != named:
                named, indexes = naming_of(row), self._begin_run(layout, index)
            indexes.append(index)
            self._in_block += 1
        return None

    def _begin_run(self, layout: Layout, index: int) -> list[int]:
        row = self.sheet.rows[index]
        naming = {
            field: cells.label(row[layout.columns[field]]) for field in NAMING if field in layout.columns
        }
        run = Run(layout, naming, [], self._ahead, self._broken)
        self.runs.append(run)
        self._ahead = {
            field: noted for field, noted in self._ahead.items() if field not in (*TELLING, "game")
        }
        self._broken = False
        return run.indexes

    def _is_players_row(self, layout: Layout, index: int) -> bool:
        """Decides on a row that is not plainly a player's, and files it if it is something else."""
        row = self.sheet.rows[index][: layout.end]
        has = {field for field, column in layout.columns.items() if not is_blank(row[column])}
        role = self._roles[layout.cell(index, "role")]
        seated = self._seats[layout.cell(index, "seat")]
        in_game = bool(has & {"game", "round"})
        open_block = is_list(layout) or self._in_block < SEATS
        if "player" in has and not (has & {"role", "seat"} or in_game) and has.intersection(PENALTY_FIELDS):
            if TOTAL.meaning(layout.cell(index, "player")):
                self.notes.append(index)
                return False
            if is_list(layout) or not self._labels[tuple(row)]:
                titled = self._ahead.get("stage")
                stage = layout.cell(index, "stage").strip() or (titled.value if titled else "")
                self.rulings.append(RulingRow(layout, index, stage))
                return False
        if role and "player" in has and open_block and not layout.cell(index, "player").strip().endswith(":"):
            if seated or is_list(layout) or "seat" not in has:
                return True
        elif seated and open_block and (in_game or not self._labels[tuple(row)]):
            return True
        labels = self._labels[tuple(row)]
        if labels and not (is_list(layout) and {"player", "role"} <= has and in_game):
            for label in labels:
                self._note(index, label)
            self._broken, self._in_block = True, SEATS
            return False
        first = next((cell for cell in row if cell.strip()), "")
        if role or (
            "player" in has and open_block and (in_game or "role" in has) and not TOTAL.meaning(first)
        ):
            return open_block or "player" in has
        if has and is_list(layout) and not first.startswith("```"):
            self.notes.append(index)
        return False

    def _note(self, index: int, label: Label) -> None:
        noted = Noted(label.value, self.sheet.place(index, label.heading, label.value))
        if label.field in self._above:
            self._ahead[label.field] = noted
        elif label.value and self.runs:
            self.runs[-1].labels.setdefault(label.field, noted)
