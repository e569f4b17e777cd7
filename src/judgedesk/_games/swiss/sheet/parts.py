"""Sorting a sheet's rows into matches, titles and notes."""

import re
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._games.swiss.cut.stages import KEYS
from judgedesk._games.swiss.record import PLAYOFF
from judgedesk._games.swiss.rules import Rules
from judgedesk._games.swiss.sheet.byes import is_sentence, resting
from judgedesk._games.swiss.sheet.stages import is_knockout_title
from judgedesk._games.swiss.sheet.vocabulary import VOCABULARY, is_of_tournament_points, round_number
from judgedesk._games.swiss.sheet.witness import POINTS, holds_match_points
from judgedesk._sheets import cells, names
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.headings import Layout, ignored_columns, ignored_rows
from judgedesk._sheets.words import TOTAL, Memo, is_blank

_SAMPLED_ROWS = 200
_ANY_DIGIT = re.compile(r"\d")
_OF_A_RESULT = ("player_b", "score_a", "score_b", "score", "winner", "forfeit", "expelled")


class Part(NamedTuple):
    """The matches' rows under one row of headings, each with the cell that gives its round."""

    layout: Layout
    indexes: list[int]
    rounds: list[str]
    knockouts: dict[int, str]
    """The rows that stand under a knockout's title, each with that title."""


def parts_of(sheets: Sequence[Sheet], rules: Rules, warnings: list[Problem]) -> list[Part]:
    parts = [part for sheet in sheets for part in _parts(sheet, rules, warnings, is_alone=len(sheets) == 1)]
    _drop_notes(parts, warnings)
    return parts


def _layout(sheet: Sheet, index: int) -> Layout:
    """“Bajas” or “Resultado” may be merged over both totals, and then the second has no heading."""
    layout = Layout(sheet, index, VOCABULARY)
    columns = layout.columns
    _take_points_as_totals(layout)
    totals = [field for field in ("score", "score_a", "score_b") if field in columns]
    if totals not in (["score"], ["score_a"]) or VOCABULARY.headings.meaning(layout.cell(index, "score_a")):
        return layout
    first, below = columns[totals[0]], sheet.rows[index + 1 : index + _SAMPLED_ROWS]
    for second in layout.under(totals[0], 2)[:2]:  # a dash may have a column between them
        if any(
            len(row) > second and None not in map(cells.whole_number, (row[first], row[second]))
            for row in below
        ):
            del columns[totals[0]]
            columns |= {"score_a": first, "score_b": second}
            layout.headings += [""] * (second + 1 - len(layout.headings))
            layout.end = max(layout.end, second + 1)
            break
    return layout


def _take_points_as_totals(layout: Layout) -> None:
    """“Points” are the totals, unless other columns hold those."""
    columns = layout.columns
    below = range(layout.index + 1, min(layout.index + _SAMPLED_ROWS, len(layout.sheet.rows)))
    if "score" in columns and any(_ANY_DIGIT.search(layout.cell(index, "score")) for index in below):
        return
    for points, total in (("points_a", "score_a"), ("points_b", "score_b")):
        is_free = points in columns and total not in columns
        if is_free and not is_of_tournament_points(layout.headings[columns[points]]):
            columns[total] = columns.pop(points)


def _parts(sheet: Sheet, rules: Rules, warnings: list[Problem], *, is_alone: bool) -> list[Part]:
    start = VOCABULARY.first_heading(sheet) or 0
    titles = [sheet.name, *(_title(row) for row in sheet.rows[:start])]
    current = next((title for title in reversed(titles) if round_number(title, titled=True) is not None), "")
    # An event's own title may promise a top 8, so only one of several sheets is judged by its titles.
    knockout = "" if is_alone else next((title for title in titles if is_knockout_title(title)), "")
    heading_round = current
    parts = {tuple(sheet.rows[start]): Part(_layout(sheet, start), [], [], {})}
    (part,) = parts.values()
    notes = []
    plain_rounds = Memo[str, bool](lambda cell: round_number(cell) is not None or cell in KEYS.values())
    is_playoff = Memo[str, bool](lambda cell: round_number(cell) == PLAYOFF)
    for index in range(start + 1, len(sheet.rows)):
        row, layout = sheet.rows[index], part.layout
        if not any(row):
            continue
        if len(row) < layout.end:
            row = sheet.rows[index] = row + [""] * (layout.end - len(row))
        columns = layout.columns
        round_cell = row[columns["round"]] if "round" in columns else ""
        if not (plain_rounds[round_cell] and row[columns["player_a"]].strip()):
            if VOCABULARY.heads(row):
                part = parts.get(tuple(row)) or Part(_layout(sheet, index), [], [], {})
                parts[tuple(row)] = parts.pop(tuple(row), part)  # the one in use comes last
                continue
            if round_number(_title(row), titled=True) is not None:
                current = heading_round = _title(row)
                continue
            if is_knockout_title(_title(row)):
                knockout, current, heading_round = _title(row), "", ""
                continue
            if not _is_match(layout, index):
                is_prefilled = not any(
                    cell.strip()
                    for at, cell in enumerate(row)
                    if at not in (columns.get("round"), columns.get("table"))
                )
                if not (
                    is_prefilled
                    and (plain_rounds[round_cell] or not round_cell.strip() or "```" in round_cell)
                ):
                    notes.append(index)
                current = round_cell if plain_rounds[round_cell] else current
                continue
        current = round_cell if round_cell.strip() else current  # a merged cell names the round once
        part.indexes.append(index)
        part.rounds.append(current)
        if knockout and not is_playoff[current]:
            part.knockouts[index] = knockout
        elif heading_round and is_playoff[heading_round] and not is_playoff[current]:
            part.knockouts[index] = heading_round  # “Playoffs” with numbered rounds are no tie-breaks
    warnings += ignored_columns(_left_out(parts.values(), rules), sheet.place()) + ignored_rows(sheet, notes)
    return list(parts.values())


def _left_out(parts: Iterable[Part], rules: Rules) -> list[str]:
    """The columns that are not read. A column of points joins them here if it holds running totals."""
    ignored = []
    for layout, indexes, *_ in parts:
        if not holds_match_points(layout, indexes, rules):
            for field in POINTS:
                layout.columns.pop(field, None)
        ignored += layout.ignored() + layout.unheaded([layout.sheet.rows[index] for index in indexes])
    return ignored


def _title(row: Sequence[str]) -> str:
    filled = [cell for cell in row if cell.strip()]
    if len(filled) == 2 and re.fullmatch(r"\W*\d+([:./-]\d+)+\W*h?", filled[1]):
        filled.pop()  # its hour or date
    is_title = len(filled) == 1 or (len(filled) == 2 and VOCABULARY.field(filled[0]) == "round")
    return " ".join(filled) if is_title else ""


def _is_match(layout: Layout, index: int) -> bool:
    """Whether a row with no plain round is a match. A lone name is a bye only among matches."""
    first, second = (layout.cell(index, field) for field in VOCABULARY.required)
    if second.strip() and not (is_blank(first) and is_blank(second)):
        return True
    if is_blank(first):
        return round_number(layout.cell(index, "round")) is not None and not is_blank(
            layout.cell(index, "score_a") + layout.cell(index, "score")
        )
    if TOTAL.meaning(first) or first.startswith("```"):
        return False
    if resting(first):
        return True
    rows = layout.sheet.rows
    below = index + 1 < len(rows) and not is_blank(layout.cell(index + 1, "player_b"))
    is_merged = not all(
        layout.cell(at, "round").strip() for at in (index - 1, index - 2) if at > layout.index
    )
    return bool(layout.cell(index, "round").strip()) or (
        (any(rows[index - 1]) or below) and (is_merged or index - layout.index <= 2)
    )


def _is_one_of(cell: str, typed: set[str]) -> bool:
    return cell in typed and not resting(cell)


def _drop_notes(parts: list[Part], warnings: list[Problem]) -> None:
    """A lone cell is surely a bye only if it names someone who also has a match."""
    lone = [
        (part, at)
        for part in parts
        for second in [part.layout.columns["player_b"]]
        for at, index in enumerate(part.indexes)
        if not part.layout.sheet.rows[index][second].strip()
        and not any(part.layout.cell(index, field).strip() for field in _OF_A_RESULT)
    ]
    if not lone:
        return
    typed: set[str] = set()
    for layout, indexes, *_ in parts:
        names_in = itemgetter(layout.columns["player_a"], layout.columns["player_b"])
        pairs = map(names_in, map(layout.sheet.rows.__getitem__, indexes))
        typed.update(*(pair for pair in pairs if pair[1].strip()))
    lone = [
        (part, at)
        for part, at in lone
        if not _is_one_of(part.layout.cell(part.indexes[at], "player_a"), typed)
    ]
    playing = {names.key(names.clean(cell)) for cell in typed} if lone else set()
    last = max(round_number(cell) or 0 for cell in {cell for part in parts for cell in part.rounds})
    for (layout, indexes, rounds, _), at in reversed(lone):
        index = indexes[at]
        cell = layout.cell(index, "player_a")
        if player := resting(cell):
            layout.sheet.rows[index][layout.columns["player_a"]] = player
        elif names.key(names.clean(cell)) not in playing:
            place, has_round = layout.place(index, "player_a"), bool(layout.cell(index, "round").strip())
            if not has_round and (is_sentence(cell) or (round_number(rounds[at]) or last) < last):
                cause = Msg("This is taken for a note, as nobody of this name has a match.")
                fix = Msg("If it is a player's bye, write BYE as the opponent.")
                warnings.append(Problem("note_or_bye", cause, fix, place=place))
                del indexes[at], rounds[at]
            elif not has_round or is_sentence(cell):
                cause = Msg("This is taken for a player's bye, though nobody of this name has a match.")
                warnings.append(
                    Problem("bye_or_note", cause, Msg("If it is a note, remove it."), place=place)
                )
