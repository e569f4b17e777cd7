"""Sorting a sheet's rows into players' rows, rulings, labels and notes."""

from collections.abc import Callable
from operator import itemgetter
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._games.mafia.record import SEATS
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.sheet.heading_rows import HeadingRows, cell_at
from judgedesk._games.mafia.sheet.label_cells import NAMING, NEAR, TELLING, heads_reasons, labels_in
from judgedesk._games.mafia.sheet.labels import Labels, is_seat, read_labels, read_stacked
from judgedesk._games.mafia.sheet.notes import Between, Noted
from judgedesk._games.mafia.sheet.penalty_cells import clause_pattern
from judgedesk._games.mafia.sheet.stages import UNCLEAR_STAGE, is_unclear
from judgedesk._games.mafia.sheet.taught import Taught
from judgedesk._games.mafia.sheet.vocabulary import ROLE_WORDS, SUMMARY_WORDS
from judgedesk._sheets import cells
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.words import TOTAL, Memo, is_blank

PENALTY_FIELDS = ("penalties", "minus", "discipline")

_ECHO_ROWS = 3
"""How far under a best move its seats' roles may stand, since someone may have inserted a row."""

UNREAD = Problem(
    "label_unread",
    Msg("This may be about the first killed or the best move, but it was not read."),
    Msg("Write the label in one cell, and the seats in the next."),
)
_SUMMARY = Problem(
    "summary_row",
    Msg("This row belongs to no game, and is taken for a summary: its penalty is not charged."),
    Msg("If it is a ruling, write its clause."),
)


class Run(NamedTuple):
    """Consecutive players' rows that have the same cells in the columns that name a game."""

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
    """Whether the sheet is a plain list of rows. Unlike blocks it seldom has notes, so they get a warning."""
    return is_keyed(layout) or "result" in layout.columns


class Scan:
    def __init__(self, sheet: Sheet, taught: Taught, rules: Rules | None = None) -> None:
        """Without `rules`, only the players' rows can be relied on."""
        self._summary = _SUMMARY._replace(clause=rules.cites.ruling if rules else "")
        self._clause = rules and clause_pattern(rules)
        self.sheet = sheet
        self.runs: list[Run] = []
        self.rulings: list[RulingRow] = []
        self.notes: list[int] = []
        self.asides: list[int] = []
        """The rows that hold neither a player nor a label."""
        self.between: list[int] = []
        """Every filled row that is neither a player's, a ruling's nor one of headings."""
        self.titles: list[int] = []
        """The rows with a date, a host or a game's name."""
        self._headings = HeadingRows(sheet, taught)
        self.layouts = self._headings.layouts
        self._roles = Memo[str, str | None](
            lambda cell: ROLE_WORDS.meaning(taught.word("roles", cell)) if cell.strip() else None
        )
        self._blank_is_role = bool(taught.word("roles", ""))
        self._seats = Memo[str, bool](lambda cell: (cells.whole_number(cell) or 0) > 0)
        self._labels = Memo[tuple[tuple[str, ...], int], Labels](lambda key: read_labels(*key))
        self.warnings: list[Problem] = []
        self._between = Between(sheet, self.warnings)
        self._taken = -1
        """A row of values, read with the labels above it."""
        self._reasons = 0
        """While a table of reasons runs on under a block, the column of their text."""
        self._in_summary = False
        self._broken = True
        self._in_block = 0
        for index in range(self._headings.start):
            row = sheet.rows[index]
            if any(row) and index != self._taken:
                self._note(index, self._labels[tuple(row), len(row)], len(row))
        position = self._headings.first
        while position is not None:
            position = self._segment(position)
        self._between.end()

    def _segment(self, start: int) -> int | None:
        """Reads from a row of headings to the next one, and returns where that is."""
        rows = self.sheet.rows
        layout = self._headings.layout(start)
        columns, width = layout.columns, layout.end
        role, player, seat = columns["role"], columns["player"], columns.get("seat")
        naming = [columns[field] for field in NAMING if field in columns]
        naming_of: Callable[[list[str]], object] = itemgetter(*naming) if naming else lambda _row: None
        roles, seats = self._roles, self._seats
        trusted = seat is not None or is_list(layout)  # else “Перемога: | Мафія” looks like a player
        self._broken, self._in_block, self._reasons = True, 0, 0
        named: object = None
        indexes: list[int] = []
        numbers = iter(range(max(start + 1, self._headings.start), len(rows)))
        for index in numbers:
            row = rows[index]
            if len(row) < width:
                if not row:
                    self._reasons = 0
                    continue
                row = rows[index] = row + [""] * (width - len(row))
            if self._reasons and self._is_reason(index):
                self._note(index, Labels([], []), width)
                continue
            if not (trusted and roles[row[role]] and row[player] and (seat is None or seats[row[seat]])):
                if not any(row):
                    continue
                if self._headings.heads[tuple(row)]:
                    return index
                if not self._is_players_row(layout, index):
                    if self._taken > index:
                        next(numbers)
                    continue
            if self._broken or naming_of(row) != named:
                named, indexes = naming_of(row), self._begin_run(layout, index)
            indexes.append(index)
            self._in_block += 1
        return None

    def _is_reason(self, index: int) -> bool:
        """Under the heading of the reasons, “3, 5 | Дон” is no player, and “3, 5 | Фінал” no title."""
        row = self.sheet.rows[index]
        *before, seats, reason, after = (cell_at(row, column) for column in range(self._reasons + 2))
        if any(before) or not (seats or reason):
            self._reasons = 0
        return bool(self._reasons and seats and reason and not after and not labels_in(seats))

    def _begin_run(self, layout: Layout, index: int) -> list[int]:
        self._reasons = 0
        row = self.sheet.rows[index]
        naming = {
            field: cells.label(row[layout.columns[field]]) for field in NAMING if field in layout.columns
        }
        run = Run(layout, naming, [], self._between.begin(index), self._broken)
        self.runs.append(run)
        self._broken = self._in_summary = False
        return run.indexes

    def _is_players_row(self, layout: Layout, index: int) -> bool:
        """Decides on a row that is not plainly a player's, and files it if it is something else."""
        row = self.sheet.rows[index][: layout.end]
        read = self._read_labels(layout, index)
        labels = [label for label in read.found if not label.is_beside]
        has = {field for field, column in layout.columns.items() if not is_blank(row[column])}
        role = self._roles[layout.cell(index, "role")]
        seated = self._seats[layout.cell(index, "seat")]
        in_game = bool(has & {"game", "round"})
        open_block = is_list(layout) or not self._in_block or self._in_block % SEATS > 0
        first = next((cell for cell in row if cell.strip()), "")
        begins_anew = role and not labels and layout.cell(index, "seat").strip() == "1"
        has_room = seated if "seat" in layout.columns else open_block or self._begins_game(layout, index)
        if self._blank_is_role and "player" in has and "role" not in has and not labels and has_room:
            return True
        if "player" in has and not (has & {"role", "seat"} or in_game) and has.intersection(PENALTY_FIELDS):
            if TOTAL.meaning(layout.cell(index, "player")):
                self.notes.append(index)
                return False
            if is_list(layout) or not labels:
                self._ruling(layout, index)
                return False
        if role and "player" in has and open_block and not layout.cell(index, "player").strip().endswith(":"):
            if seated or "seat" not in has or (is_list(layout) and not labels):
                return True
        elif (seated and open_block and (in_game or role or not labels or self._seats[first])) or begins_anew:
            return True
        if labels and not (is_list(layout) and {"player", "role"} <= has and in_game):
            self._note(index, read, layout.end)
            self._broken, self._in_block = True, SEATS
            return False
        if role and "player" in has:
            return True
        if role or ("player" in has and (in_game or "role" in has) and not TOTAL.meaning(first)):
            if open_block or self._begins_game(layout, index):
                return True
            if role:
                return False
        if has and is_list(layout) and not first.startswith("```"):
            self.notes.append(index)
        self._in_summary = self._in_summary or bool(SUMMARY_WORDS.meaning(first))
        self._note(index, read, layout.end)
        return False

    def _begins_game(self, layout: Layout, index: int) -> bool:
        """After a full block: whether this row and nine players make the next, with no headings between."""
        rows = self.sheet.rows[index : index + SEATS + 1]
        player, role = layout.columns["player"], layout.columns["role"]
        roles = [self._roles[cell_at(row, role)] for row in rows[1:]]
        seats = [
            bool(known or (self._blank_is_role and cell_at(row, player) and not cell_at(row, role)))
            for known, row in zip(roles, rows[1:], strict=True)
        ]
        return (
            "seat" not in layout.columns
            and seats[: SEATS - 1] == [True] * (SEATS - 1)
            and not any(seats[SEATS - 1 :])
        )

    def _read_labels(self, layout: Layout, index: int) -> Labels:
        """A row's labels, without the cells that stand under a helper table's headings."""
        row = self.sheet.rows[index]
        if end := layout.helper_table():
            while cell_at(row, end - 1) and is_seat(cell_at(row, end)):  # but a best move's seats run on
                end += 1
            row = row[:end]
        read = self._labels[tuple(row), layout.end]
        if any(each.field == "result" for each in read.found) and (
            echoes := self._echoes(layout, index, read)
        ):
            return self._labels[
                tuple("" if at in echoes else cell for at, cell in enumerate(row)), layout.end
            ]
        return read

    def _echoes(self, layout: Layout, index: int, read: Labels) -> set[int]:
        """The columns in which a formula shows, under each seat of the best move, that seat's role."""
        rows, row = self.sheet.rows, self.sheet.rows[index]
        players = self.runs[-1].indexes[-SEATS:] if self.runs else []
        roles = {seat: self._roles[layout.cell(at, "role")] for seat, at in enumerate(players, start=1)}
        shown = {
            column: role == roles.get(cells.whole_number(above[column]) or 0)
            for above in rows[max(index - _ECHO_ROWS, *players[-1:], 0) : index]
            for label in self._labels[tuple(above), layout.end].found
            for column in (label.columns if label.field == "best_move" else ())
            if (role := self._roles[cell_at(row, column)])
        }
        # If two cells show their seats' roles, the third is the formula's too, though it was typed over.
        echoes = {column for column, is_right in shown.items() if is_right or sum(shown.values()) > 1}
        label = next(at for at, cell in enumerate(row) if cell.strip())
        values = [column for each in read.found if each.field == "result" for column in each.columns]
        if values and values[0] in echoes and values[0] - label <= NEAR:
            # A role stands where the result would. Alone it is the result; with others, none is certain.
            return set() if len(echoes) == 1 else echoes.union(values)
        return echoes

    def _ruling(self, layout: Layout, index: int) -> None:
        """Under blocks, a name with a bare amount is more often a line of the club's own standings."""
        charged = [cell for field in PENALTY_FIELDS if not is_blank(cell := layout.cell(index, field))]
        is_bare = all(
            cells.number(cell) is not None and not (self._clause and self._clause.match(cell))
            for cell in charged
        )
        if is_bare and (self._in_summary or not is_list(layout)):
            if any(map(cells.number, charged)):
                self.warnings.append(self._summary.at(layout.place(index, "player")))
        else:
            stage = layout.cell(index, "stage").strip() or self._between.stage()
            self.rulings.append(RulingRow(layout, index, stage))

    def _note(self, index: int, read: Labels, width: int) -> None:
        rows, labels = self.sheet.rows, read.found
        is_open = any(each.field in TELLING for each in labels) and not any(each.value for each in labels)
        if (
            is_open
            and index + 1 < len(rows)
            and (stacked := read_stacked(rows[index], rows[index + 1], width))
        ):
            labels, self._taken = stacked, index + 1
        self._between.add(index, labels)
        self.between.append(index)
        if not any(each.value for each in labels):
            self.asides.append(index)
            if self._broken and not self._reasons:
                headed = (at for at, cell in enumerate(rows[index][:width]) if heads_reasons(cell))
                self._reasons = next(headed, 0)
        elif not any(each.field in TELLING and each.value for each in labels):
            self.titles.append(index)
        self.warnings += (UNREAD.at(self.sheet.place(index, "", cell)) for cell in read.unread)
        title = next((cell for cell in rows[index][:width] if cell.strip()), "")
        if is_unclear(title) and not any(each.field == "stage" for each in labels):
            self.warnings.append(UNCLEAR_STAGE.at(self.sheet.place(index, "", title)))
