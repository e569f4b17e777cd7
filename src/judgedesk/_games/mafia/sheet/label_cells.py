"""The labels in one cell: “Кращий хід (КХ)”, “ПУ: 1, КХ: 8 9 10”, “Фінал, гра №2”."""

import re
from typing import NamedTuple

from judgedesk._games.mafia.sheet.stages import stage_in
from judgedesk._games.mafia.sheet.vocabulary import RESULT_WORDS, VOCABULARY
from judgedesk._sheets.words import WORD

NAMING = ("stage", "round", "game", "table", "date")
TELLING = ("result", "first_killed", "best_move")
NEAR = 2
"""A value within so many columns of a label is plainly its own, since the label may be a merged cell."""

_NUMBERED = re.compile(r"([^\W\d]+)\W*(\d+)?")
_ASIDE = re.compile(r"\(\D*?\)")
_SEATS = re.compile(r"[\W\d]*\d[\W\d]*(?:(?:і|и|й|та|y|and) \d+\W*)?")
_AROUND_A_VALUE = " \t\n:;,.=-–—№#()|"
_LONGEST_HEADING = 3
_LONGEST_CELL = 200


class Label(NamedTuple):
    field: str
    heading: str
    value: str
    is_beside: bool = False
    """To the right of the block, where helper cells stand too."""
    columns: tuple[int, ...] = ()
    """The columns that hold its value."""
    gap: int = 0
    """The columns from the label to its value."""
    down: int = 0
    """1 where the value stands under the label."""


def fits(field: str, value: str) -> bool:
    """Whether a value is plainly one for its label, with no need of a colon or a place to vouch for it."""
    if field == "result":
        return RESULT_WORDS.meaning(value) not in (None, "won", "lost")
    return _SEATS.fullmatch(value) is not None


def labels_in(cell: str) -> list[Label]:
    if len(cell) > _LONGEST_CELL:
        return []
    heading, colon, value = cell.partition(":")
    field = VOCABULARY.headings.meaning(heading)
    if field in (*NAMING, "judge") or (field in TELLING and not value.strip()):
        return [Label(field, heading.strip(), value.strip())]
    if " " in cell and not colon and fits("result", cell) and VOCABULARY.field(cell.split()[0]) == "result":
        return [Label("result", cell, cell)]
    return _told(cell) or _title(cell)


def _headings(text: str) -> list[tuple[str, int, int]]:
    """Each heading in a text, with where it starts and ends."""
    words = list(WORD.finditer(text))
    found: list[tuple[str, int, int]] = []
    for at, word in enumerate(words):
        if found and word.start() < found[-1][2]:
            continue
        for last in reversed(words[at : at + _LONGEST_HEADING]):
            field = VOCABULARY.headings.meaning(text[word.start() : last.end()])
            if field in TELLING:
                found.append((field, word.start(), last.end()))
                break
    return found


def _told(cell: str) -> list[Label]:
    text = _ASIDE.sub(lambda aside: aside[0] if fits("result", aside[0]) else "", cell)
    headings = _headings(text)
    if not headings:
        return []
    before = text[: headings[0][1]]
    labels = _title(before)
    if not labels and any(map(str.isalnum, before)):
        return []
    ends = [start for _, start, _ in headings[1:]] + [len(text)]
    for (field, start, end), until in zip(headings, ends, strict=True):
        value = text[end:until].strip(_AROUND_A_VALUE)
        if value and not (fits(field, value) or text[end:].lstrip().startswith(":")):
            return []
        labels.append(Label(field, text[start:end], value))
    return labels


def _title(cell: str) -> list[Label]:
    """Any word but a stage's, a game's or a table's makes it a note, which must not change a game."""
    stage = stage_in(cell)
    labels = [Label("stage", cell, stage)] if stage else []
    # A date is not the game's number.
    for word, number in _NUMBERED.findall(re.sub(r"\d+([./:]\d+)+", "", cell)):
        field = VOCABULARY.headings.meaning(word)
        if field in ("game", "round", "table") and number:
            labels.append(Label(field, word, number))
        elif not stage:
            return []
        elif number and stage_in(word):
            labels.append(Label("game", word, number))
    return labels


def heads_reasons(cell: str) -> bool:
    """Whether a cell heads the reasons for extras, as “Коментарі до дод балів” does."""
    return any(VOCABULARY.field(word) == "comment" for word in WORD.findall(cell)[:1])


def mentions_first_kill(cell: str) -> bool:
    """Whether a note speaks of the first kill, so that passing over it might lose a best move."""
    return any(map(str.isdigit, cell)) and any(
        field != "result" for field, _, _ in _headings(cell[:_LONGEST_CELL])
    )
