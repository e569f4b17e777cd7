"""Which block a label belongs to, and what two labels for one thing come to."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem
from judgedesk._core.text import clipped
from judgedesk._games.mafia.sheet.label_cells import NAMING, TELLING, Label, fits
from judgedesk._games.mafia.sheet.stages import UNCLEAR_STAGE, is_unclear, stage_in
from judgedesk._games.mafia.sheet.vocabulary import RESULT_WORDS
from judgedesk._sheets.grid import Sheet, letter

ADRIFT = Problem(
    "label_between",
    Msg("It is unclear which game this belongs to."),
    Msg("Give every game its title and its result, and remove any stray row between them."),
)

Cell = tuple[int, int]
"""A row and a column, from 0."""


class Noted(NamedTuple):
    value: str
    place: Place
    cells: tuple[Cell, ...] = ()
    is_beside: bool = False
    gap: int = 0
    fault: Problem | None = None
    """Set where another label says otherwise, or where this one may be another game's."""


def noted_at(sheet: Sheet, index: int, label: Label) -> Noted:
    cells = tuple((index + label.down, column) for column in label.columns)
    return Noted(
        label.value, sheet.place(index, label.heading, label.value), cells, label.is_beside, label.gap
    )


def address(cell: Cell) -> str:
    return f"{letter(cell[1])}{cell[0] + 1}"


def disagreement(code: str, first: Noted, second: Noted) -> Problem:
    cause = Msg(
        "“{value}” in cell {cell} disagrees with “{other}” in cell {other_cell}.",
        value=clipped(second.value),
        cell=address(second.cells[0]),
        other=clipped(first.value),
        other_cell=address(first.cells[0]),
    )
    return Problem(code, cause, Msg("Correct one of them."), place=second.place)


def note(labels: dict[str, Noted], field: str, new: Noted) -> None:
    """Adds one of TELLING to a block's labels."""
    old = labels.get(field)
    if not new.value:
        return
    if old is None or _weight(field, new) > _weight(field, old):
        labels[field] = new
    elif _weight(field, new) == _weight(field, old) and _sense(field, new) != _sense(field, old):
        code = "two_results" if field == "result" else "two_labels"
        labels[field] = old._replace(fault=old.fault or disagreement(code, old, new))


def _weight(field: str, noted: Noted) -> tuple[bool, bool, bool]:
    """A block's own label outweighs a helper cell, a result a winner's name, and seats their points."""
    return not noted.is_beside, fits(field, noted.value), not noted.value.startswith("0")


def _sense(field: str, noted: Noted) -> object:
    if field == "result":
        return RESULT_WORDS.meaning(noted.value)
    return set(re.findall(r"\d+", noted.value)) or noted.value.casefold()


class Between:
    """The labels between two blocks. They are shared out when the second begins."""

    def __init__(self, sheet: Sheet, warnings: list[Problem]) -> None:
        self._sheet = sheet
        self._warnings = warnings
        self._waiting: list[tuple[int, Label]] = []
        self._titles: dict[str, Noted] = {}
        self._last: dict[str, Noted] | None = None
        self._adrift: list[dict[str, Noted]] = []
        """The labels of games whose result stands apart from them, and touches the next game."""
        self._first_has: list[str] = []
        """The fields above the first block, in order: it shows the sheet's habit."""
        if stage_in(sheet.name):
            self._titles["stage"] = Noted(sheet.name, sheet.place())
        elif is_unclear(sheet.name):
            warnings.append(UNCLEAR_STAGE.at(sheet.place()))

    def add(self, index: int, labels: Sequence[Label]) -> None:
        for label in labels:
            if label.field in TELLING or label.field in NAMING:
                self._waiting.append((index, label))
            if label.field in NAMING:
                self._titles[label.field] = noted_at(self._sheet, index, label)

    def stage(self) -> str:
        return self._titles["stage"].value if "stage" in self._titles else ""

    def begin(self, top: int) -> dict[str, Noted]:
        """The labels of the block whose first player is in row `top`."""
        labels = self._titles.copy()
        if self._waiting:
            self._titles.pop("game", None)
            if self._last is None:
                self._first_has = [label.field for _, label in self._waiting]
            self._share(labels, top)
        self._last = labels
        return labels

    def end(self) -> None:
        self._share({}, None)
        # If the last game has no result, each result between two games may belong to the one below it.
        for labels in self._adrift if self._last is not None and "result" not in self._last else ():
            labels["result"] = labels["result"]._replace(fault=ADRIFT.at(labels["result"].place))

    def _share(self, ahead: dict[str, Noted], top: int | None) -> None:
        heads = {"game", "round", *self._first_has}.intersection(NAMING)
        title = next((index for index, label in self._waiting if label.field in heads), None)
        for index, label in self._waiting:
            if label.field in TELLING and label.value:
                last = self._last
                owner = ahead if last is None or self._is_above(index, label, last, title, top) else last
                note(owner, label.field, noted_at(self._sheet, index, label))
        self._waiting = []

    def _is_above(
        self, index: int, label: Label, last: dict[str, Noted], title: int | None, top: int | None
    ) -> bool:
        habit = self._first_has
        if title is not None and index >= title:
            # Under the last block, only a game's number can begin a block that was never filled in.
            return top is not None or any(each.field == "game" for _, each in self._waiting)
        if top is None:
            return False
        is_habit = label.field in habit
        if title is not None:
            is_habit = is_habit and not set(habit[: habit.index(label.field)]).intersection(NAMING)
        rows = self._sheet.rows
        touches_next = all(any(rows[at]) for at in range(index, top))
        if is_habit:
            return touches_next or label.field in last
        start = self._waiting[0][0]
        if title is not None or not touches_next or all(any(rows[at]) for at in range(start - 1, index)):
            return False
        if label.field not in last and label.field == "result":
            self._adrift.append(last)
        elif label.field not in last:
            cause = Msg("This stands between two games, and is taken to belong to the one above.")
            fix = Msg("If it belongs to the one below, put that game's title above it.")
            place = noted_at(self._sheet, index, label).place
            self._warnings.append(Problem("label_between", cause, fix, place=place))
        return label.field in last
