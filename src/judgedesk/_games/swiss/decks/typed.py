"""A deck's list as a player typed it. Where a number may be a count or an ID, it says which it took."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from judgedesk._core.encoding import decoded
from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Place, Problem, refusal
from judgedesk._core.text import clipped
from judgedesk._games.swiss.decks.lines import Line, LineReader, Number, Part
from judgedesk._games.swiss.decks.words import COLUMNS, FACTION_NAMES, FACTIONS, SECTIONS
from judgedesk._sheets.cells import whole_number
from judgedesk._sheets.opening import is_text, open_sheets

MOST_CARDS = 1000
MOST_CHARACTERS = 20_000
_MOST_COPIES = 4
"""A number above this is not taken for a count unless it has an x."""
_COLUMN = 3
"""So many lines of one shape make columns."""
_QUOTED = 3


class Held(NamedTuple):
    id: str
    row: int


class DeckList(NamedTuple):
    cards: tuple[Held, ...] = ()
    faction: str = ""
    """The one that it names on a line of its own."""
    doubts: tuple[Problem, ...] = ()
    without_id: tuple[str, ...] = ()
    """Lines of words alone: a greeting, or a card whose ID was forgotten."""


def text_of_file(data: bytes, name: str, encoding: str | None = None) -> tuple[str, Sequence[Problem]]:
    """A workbook's rows become what pasting them would give."""
    if is_text(data):
        text, _, warnings = decoded(data, name, encoding)
    else:
        sheets, warnings = open_sheets(data, name, None, bool), ()
        rows = (row for sheet in sheets if not sheet.hidden for row in sheet.rows)
        text = "\n".join("\t".join(" ".join(cell.split()) for cell in row).rstrip() for row in rows)
    text = text.replace("\0", "").rstrip()
    if len(text) > MOST_CHARACTERS:
        cause = Msg("A deck's list may have at most {most} characters.", most=MOST_CHARACTERS)
        raise refusal("deck_too_large", cause, Msg("Check that it is the right file."), place=Place(name))
    return text, warnings


@lru_cache(maxsize=2048)
def read_deck(text: str) -> DeckList:
    """It never refuses, since stored lists must open. It stops one card past `MOST_CARDS`."""
    lines = list(_lines(text.splitlines()))
    named = [
        faction
        for line in lines
        if (faction := FACTIONS.meaning(line.text.rpartition(":")[2].strip() or line.text)) in FACTION_NAMES
    ]
    wordy = [line.text for line in lines if line.words() and not line.numbers() and not _is_title(line)]
    stated = _take_headings(lines)
    _settle(lines)
    cards: list[Held] = []
    for line in lines:
        for number in line.numbers():
            cards += [Held(number.text, line.row)] * min(number.copies, MOST_CARDS + 1 - len(cards))
    for (line, size), (following, _) in pairwise([*stated, (Line(len(text) + 1, "", []), None)]):
        below = sum(line.row < card.row < following.row for card in cards)
        line.is_guessed |= size not in (None, below, len(cards))
    faction = named[0] if len(set(named)) == 1 else ""
    return DeckList(tuple(cards), faction, tuple(_doubts(lines)), tuple(map(clipped, wordy)))


def _lines(texts: Sequence[str]) -> Iterator[Line]:
    """Below a row of headings, only the columns of IDs and counts are read."""
    reader, delimiter, columns = LineReader(), "", dict[str, int]()
    for row, text in enumerate(texts, 1):
        if found := _headings(text):
            delimiter, columns = found
        elif not columns:
            yield reader.read(row, text)
        else:
            cells = dict(enumerate(_cells(text, delimiter)))
            line = reader.read(row, cells.get(columns["id"], ""))
            count = cells.get(columns.get("copies", -1), "").strip(" xX×") or "1"
            copies = whole_number(count)
            if not line.numbers():
                line.parts = [Part(words=re.findall(r"\w+", text))]
            for number in line.numbers():
                number.copies *= 1 if copies is None else copies
                line.is_guessed |= copies is None
            line.text = text.strip()
            yield line


def _cells(text: str, delimiter: str) -> list[str]:
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])


def _headings(text: str) -> tuple[str, dict[str, int]] | None:
    for delimiter in () if re.search(r"\d", text) else "\t;,|":
        cells = [cell.strip() for cell in _cells(text, delimiter)]
        # “ID” wins over “#”, which beside it numbers the rows.
        order = sorted(range(len(cells)), key=lambda at: bool(COLUMNS.headings.meaning(cells[at])))
        columns = {field: at for at in order if (field := COLUMNS.field(cells[at]))}
        if "id" in columns and len(cells) > 1:
            return delimiter, columns
    return None


def _is_title(line: Line) -> bool:
    tail = line.text.rpartition(":")[2].strip()
    return not tail or bool(
        FACTIONS.meaning(tail) or COLUMNS.field(tail) or SECTIONS.meaning(line.words()[0])
    )


def _take_headings(lines: Sequence[Line]) -> list[tuple[Line, int | None]]:
    """Takes their sizes out of the cards. A size without brackets comes back, to be held to what follows."""
    headings: list[tuple[Line, int | None]] = []
    in_brackets = sum(number.kind == "bracketed" for line in lines for number in line.numbers())
    is_habit = 2 * in_brackets >= sum(len(line.numbers()) for line in lines)
    for line in lines:
        words, numbers = line.words(), line.numbers()
        is_section = bool(words and SECTIONS.meaning(words[0]))
        is_alone = len(numbers) == 1 and numbers[0].kind not in ("marked", "code") and bool(words)
        is_surely = all(map(SECTIONS.meaning, words))  # “Tropas de élite” may be a card
        if is_alone and numbers[0].kind == "bracketed" and (is_surely or not is_habit):
            size = None if is_surely else int(numbers[0].text)
        elif (
            is_alone
            and is_section
            and (is_surely or not (numbers[0].is_named or numbers[0].kind == "bracketed"))
        ):
            size = int(numbers[0].text)
        else:
            for part in line.parts:  # “Tropas (25): 1, 2, 3”
                if len(numbers) > 1 and not is_habit and any(map(SECTIONS.meaning, part.words)):
                    is_card = len(part.numbers) == 2 and part.numbers[0].is_named
                    part.numbers = [each for each in part.numbers if is_card or each.kind != "bracketed"]
            if is_section and not numbers:
                headings.append((line, None))
            continue
        line.parts = []
        headings.append((line, size))
    return headings


def _settle(lines: Sequence[Line]) -> None:
    """Leaves only IDs among the numbers. Columns are sought in lines, then in what stands between commas."""
    for width in range(2, 5):
        alike = [line for line in lines if len(line.numbers()) == width]
        if (ids := _id_column([line.numbers() for line in alike])) is not None:
            for line, number in zip(alike, ids, strict=True):
                line.parts, line.is_guessed = [Part([number])], True
    for line in lines:
        line.parts = [piece for part in line.parts for piece in _in_twos(part)]
    pairs = [(line, part) for line in lines for part in line.parts if len(part.numbers) == 2]
    ids = _id_column([part.numbers for _, part in pairs])
    are_all_pairs = _COLUMN <= len(pairs) >= sum(bool(line.numbers()) for line in lines) - 1
    for at, (line, part) in enumerate(pairs):
        first, second = part.numbers
        if ids:
            part.numbers, line.is_guessed = [ids[at]], True
        elif (first.kind == "marked") != (second.kind == "marked"):
            part.numbers, line.is_guessed = [first if first.kind == "marked" else second], True
        elif part.names == 1 and (first.is_named or second.is_named):
            part.numbers, line.is_guessed = [first if first.is_named else second], True
        elif not (are_all_pairs or "code" in first.kind or "marked" in first.kind):
            line.is_guessed |= min(int(first.text), int(second.text)) <= _MOST_COPIES


def _in_twos(part: Part) -> list[Part]:
    """“1 12 1 13 1 14” has lost its line breaks."""
    numbers, firsts = part.numbers, [each.text for each in part.numbers[::2]]
    if len(numbers) % 2 or len(firsts) < _COLUMN or 2 * firsts.count("1") <= len(firsts):
        return [part]
    return [Part(numbers[at : at + 2]) for at in range(0, len(numbers), 2)]


def _id_column(rows: Sequence[Sequence[Number]]) -> list[Number] | None:
    """The one column that can hold the IDs, beside counts, costs or the lines' own numbers."""
    if len(rows) < _COLUMN or any(number.kind == "code" for row in rows for number in row):
        return None
    columns = [[int(number.text) for number in column] for column in zip(*rows, strict=True)]
    varied = [at for at, column in enumerate(columns) if 2 * len(set(column)) > len(column) + 1]
    unordered = [at for at in varied if at or not _counts_up(columns[at])]
    if len(chosen := unordered or varied) != 1:
        return None
    ids = [row[chosen[0]] for row in rows]
    for at, column in enumerate(columns):
        if at not in varied and max(column) <= _MOST_COPIES and 2 * column.count(1) > len(column):
            for number, copies in zip(ids, column, strict=True):
                number.copies *= copies
    return ids


def _counts_up(column: Sequence[int]) -> bool:
    """Each part of a list may be numbered afresh."""
    return all(number in (1, before + 1) for before, number in pairwise([0, *column]))


def _doubts(lines: Sequence[Line]) -> Iterator[Problem]:
    if guessed := [line for line in lines if line.is_guessed]:
        # A line that makes a repeat is the likeliest to have been misread.
        quoted = sorted(guessed, key=lambda line: all(each.copies == 1 for each in line.numbers()))
        readings = [
            Joined(" → ", Msg("“{text}”", text=_quoted(line)), _reading(line)) for line in quoted[:_QUOTED]
        ]
        cause = Msg(
            "In {count} line, a number may be a count or an ID. Read as: {readings}.",
            "In {count} lines, a number may be a count or an ID. Read as: {readings}.",
            count=len(guessed),
            readings=Joined("; ", *readings, "…" * (len(guessed) > _QUOTED)),
        )
        fix = Msg("If that is wrong, write one ID a line, and a count as in 1x 12.")
        yield Problem("unclear_number", cause, fix, place=Place(row=quoted[0].row))
    if ranges := [line for line in lines if line.has_range]:
        cause = Msg("Numbers joined by a dash were not counted: {lines}.", lines=list(map(_quoted, ranges)))
        yield Problem("id_range", cause, Msg("Write each ID."), place=Place(row=ranges[0].row))
    if codes := Counter(each.text for line in lines for each in line.numbers() if each.kind == "code"):
        yield Problem("not_a_number", Msg("IDs are numbers, and these are not: {cards}.", cards=list(codes)))


def _quoted(line: Line) -> str:
    return clipped(" ".join(line.text.split()))


def _reading(line: Line) -> Joined | Msg:
    cards = [f"{f'{each.copies}x ' * (each.copies != 1)}ID {each.text}" for each in line.numbers()]
    return Joined("", cards) if cards else Msg("a heading")
