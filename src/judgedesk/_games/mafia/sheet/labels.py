"""What stands above and below a protocol block: “Гра 3”, “ПУ | 8”, “Перемога: | Місто”."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._games.mafia.sheet.vocabulary import RESULT_WORDS, STAGE_WORDS, VOCABULARY
from judgedesk._sheets import cells
from judgedesk._sheets.words import is_blank

NAMING = ("stage", "round", "game", "table", "date")
TELLING = ("result", "first_killed", "best_move")

_NUMBERED = re.compile(r"([^\W\d]+)\W*(\d+)?")


class Label(NamedTuple):
    field: str
    heading: str
    value: str


def read_labels(row: Sequence[str]) -> list[Label]:
    filled = [(column, cell.strip()) for column, cell in enumerate(row) if cell.strip()]
    if not filled or cells.number(filled[0][1]) is not None:
        return []  # a comment on a seat
    labels: list[Label] = []
    last_value = -1
    for column, cell in filled:
        awaiting = labels[-1] if labels and not labels[-1].value else None
        is_judge = awaiting is not None and awaiting.field == "judge"  # who may be called Victoria
        found = _labels_in(cell)
        is_stage = awaiting is not None and awaiting.field == "stage" and STAGE_WORDS.meaning(cell)
        if awaiting and (
            not found or is_stage or (is_judge and cell[-1] != ":" and column == last_value + 1)
        ):
            labels[-1] = awaiting._replace(value=cell)
        elif found:
            labels += found
        elif labels and labels[-1].field == "best_move" and column == last_value + 1 and not is_blank(cell):
            labels[-1] = labels[-1]._replace(value=f"{labels[-1].value} {cell}")
        else:
            continue
        last_value = column
    return [label._replace(value="") if is_blank(label.value) else label for label in labels]


def _labels_in(cell: str) -> list[Label]:
    heading, _, value = cell.partition(":")
    field = VOCABULARY.headings.meaning(heading)
    if field in (*NAMING, *TELLING, "judge"):
        return [Label(field, heading.strip(), value.strip())]
    if STAGE_WORDS.meaning(cell):
        return [Label("stage", cell, cell)]
    if " " in cell and RESULT_WORDS.meaning(cell) and VOCABULARY.field(cell.split()[0]) == "result":
        return [Label("result", cell, cell)]
    return _title(cell)


def _title(cell: str) -> list[Label]:
    """“Фінал, гра №2”. Any other word makes it a note, which must not change a game."""
    labels = []
    for word, number in _NUMBERED.findall(cell):
        field = VOCABULARY.headings.meaning(word)
        if STAGE_WORDS.meaning(word):
            labels += [Label("stage", word, word), *([Label("game", word, number)] if number else [])]
        elif field in ("game", "round", "table") and number:
            labels.append(Label(field, word, number))
        else:
            return []
    return labels
