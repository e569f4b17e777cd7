"""Which block a label belongs to, and what two labels for one thing come to."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem
from judgedesk._games.mafia.sheet.label_cells import NAMING, TELLING, Label, fits
from judgedesk._games.mafia.sheet.stages import UNCLEAR_STAGE, is_unclear, stage_in
from judgedesk._games.mafia.sheet.vocabulary import RESULT_WORDS
from judgedesk._sheets.grid import Sheet


class Noted(NamedTuple):
    value: str
    place: Place
    is_beside: bool = False
    rival: Place | None = None
    """Where another label says otherwise."""


def note(labels: dict[str, Noted], label: Label, place: Place) -> None:
    """Adds one of TELLING to a block's labels."""
    field, old, new = label.field, labels.get(label.field), Noted(label.value, place, label.is_beside)
    if not new.value:
        return
    if old is None or _weight(field, new) > _weight(field, old):
        labels[field] = new
    elif _weight(field, new) == _weight(field, old) and _sense(field, new) != _sense(field, old):
        labels[field] = old._replace(rival=old.rival or place)


def _weight(field: str, noted: Noted) -> tuple[bool, bool, bool]:
    """A block's own label outweighs a helper cell, a result a winner's name, and seats their points."""
    return not noted.is_beside, fits(field, noted.value), not noted.value.startswith("0")


def _sense(field: str, noted: Noted) -> object:
    if field == "result":
        return RESULT_WORDS.meaning(noted.value)
    return set(re.findall(r"\d+", noted.value)) or noted.value.casefold()


def contradictions(labels: dict[str, Noted]) -> list[Problem]:
    return [
        Problem(
            "two_results" if field == "result" else "two_labels",
            Msg("This disagrees with “{value}” in row {row}.", value=noted.value, row=noted.place.row),
            Msg("Keep one of them."),
            place=noted.rival,
        )
        for field, noted in labels.items()
        if noted.rival
    ]


class Between:
    """The labels between two blocks. They are shared out when the second begins."""

    def __init__(self, sheet: Sheet, warnings: list[Problem]) -> None:
        self._sheet = sheet
        self._warnings = warnings
        self._waiting: list[tuple[int, Label]] = []
        self._titles: dict[str, Noted] = {}
        self._last: dict[str, Noted] | None = None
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
                self._titles[label.field] = Noted(label.value, self._place(index, label))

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

    def _place(self, index: int, label: Label) -> Place:
        return self._sheet.place(index, label.heading, label.value)

    def _share(self, ahead: dict[str, Noted], top: int | None) -> None:
        heads = {"game", "round", *self._first_has}.intersection(NAMING)
        title = next((index for index, label in self._waiting if label.field in heads), None)
        for index, label in self._waiting:
            if label.field in TELLING and label.value:
                last = self._last
                owner = ahead if last is None or self._is_above(index, label, last, title, top) else last
                note(owner, label, self._place(index, label))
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
        if label.field not in last and label.field != "result":  # a misplaced result leaves a game with none
            cause = Msg("This stands between two games, and is taken to belong to the one above.")
            fix = Msg("If it belongs to the one below, put that game's title above it.")
            self._warnings.append(Problem("label_between", cause, fix, place=self._place(index, label)))
        return label.field in last
