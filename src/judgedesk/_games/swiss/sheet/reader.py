"""From a file's Swiss sheets to a record."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._games.game import Reading
from judgedesk._games.swiss.checks import double_bookings, history_warnings
from judgedesk._games.swiss.record import PLAYOFF, Match, Record
from judgedesk._games.swiss.rules import Rules
from judgedesk._games.swiss.sheet.rows import RowReader, is_bye
from judgedesk._games.swiss.sheet.vocabulary import VOCABULARY, round_number
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.headings import Layout, ignored_columns, ignored_rows, shifted_rows
from judgedesk._sheets.names import Roster
from judgedesk._sheets.words import TOTAL, Memo, is_blank


class Part(NamedTuple):
    """The matches' rows under one row of headings, each with the cell that gives its round."""

    layout: Layout
    indexes: list[int]
    rounds: list[str]


def read(sheets: Sequence[Sheet], _rules: Rules) -> Reading[Record]:
    warnings: list[Problem] = []
    parts = [part for sheet in sheets for part in _parts(sheet, warnings)]
    if fatal := [fault for part in parts for fault in (*part.layout.faults, *_missing_columns(part))]:
        raise RefusedError(*dict.fromkeys(fatal))
    typed: Counter[str] = Counter()
    for layout, indexes, _ in parts:
        for field in VOCABULARY.required:
            rows, column = layout.sheet.rows, layout.columns[field]
            typed.update([rows[index][column] for index in indexes])
    roster = Roster({cell: count for cell, count in typed.items() if not is_bye(cell)}, Place(sheets[0].file))
    faults: list[Problem] = []
    matches: list[Match] = []
    origins: list[tuple[Layout, int]] = []
    for layout, indexes, rounds in parts:
        reader, shifted, rows = RowReader(layout, roster), shifted_rows(layout, indexes), layout.sheet.rows
        faults += shifted.values()
        for index, round_cell in zip(indexes, rounds, strict=True):
            match, findings = reader.read(rows[index], round_cell)
            is_sound = index not in shifted
            for field, problem, is_fault in findings if is_sound else ():
                cited = field if field in layout.columns or not field.startswith("score") else "score"
                (faults if is_fault else warnings).append(problem.at(layout.place(index, cited)))
                is_sound = is_sound and not is_fault
            if is_sound:
                matches.append(match)
                origins.append((layout, index))
    matches, origins = _without_double_bookings(matches, origins, faults)
    for at, problem in history_warnings(matches):
        warnings.append(problem.at(origins[at][0].sheet.place(origins[at][1])))
    warnings += [*roster.warnings, *_missing_rounds(matches, Place(sheets[0].file))]
    return Reading(matches, not matches, roster, faults, warnings, parts[-1].layout)


def _parts(sheet: Sheet, warnings: list[Problem]) -> list[Part]:
    start = VOCABULARY.first_heading(sheet) or 0
    titles = [sheet.name, *(_title(row) for row in sheet.rows[:start])]
    current = next((title for title in reversed(titles) if round_number(title, titled=True) is not None), "")
    parts = {tuple(sheet.rows[start]): Part(Layout(sheet, start, VOCABULARY), [], [])}
    (part,) = parts.values()
    notes = []
    plain_rounds = Memo[str, bool](lambda cell: round_number(cell) is not None)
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
                part = parts.get(tuple(row)) or Part(Layout(sheet, index, VOCABULARY), [], [])
                parts[tuple(row)] = parts.pop(tuple(row), part)  # the one in use comes last
                continue
            if round_number(_title(row), titled=True) is not None:
                current = _title(row)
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
    ignored = []
    for layout, indexes, _ in parts.values():
        ignored += layout.ignored() + layout.unheaded([sheet.rows[index] for index in indexes])
    warnings += ignored_columns(ignored, sheet.place()) + ignored_rows(sheet, notes)
    return list(parts.values())


def _title(row: Sequence[str]) -> str:
    filled = [cell for cell in row if cell.strip()]
    is_title = len(filled) == 1 or (len(filled) == 2 and VOCABULARY.field(filled[0]) == "round")
    return " ".join(filled) if is_title else ""


def _is_match(layout: Layout, index: int) -> bool:
    """For a row without a plain round. A lone name may be a note, so it is a bye only among matches."""
    first, second = (layout.cell(index, field) for field in VOCABULARY.required)
    if second.strip() and not (is_blank(first) and is_blank(second)):
        return True
    if is_blank(first):
        return round_number(layout.cell(index, "round")) is not None and not is_blank(
            layout.cell(index, "score_a") + layout.cell(index, "score")
        )
    if TOTAL.meaning(first) or first.startswith("```"):
        return False
    rows = layout.sheet.rows
    below = index + 1 < len(rows) and not is_blank(layout.cell(index + 1, "player_b"))
    is_merged = not all(
        layout.cell(at, "round").strip() for at in (index - 1, index - 2) if at > layout.index
    )
    return bool(layout.cell(index, "round").strip()) or (
        (any(rows[index - 1]) or below) and (is_merged or index - layout.index <= 2)
    )


def _missing_columns(part: Part) -> list[Problem]:
    columns = part.layout.columns
    missing = (
        [] if "score" in columns else [field for field in ("score_a", "score_b") if field not in columns]
    )
    if "round" not in columns and not any(part.rounds) and part.indexes:
        missing.insert(0, "round")
    cause = Msg("The sheet lacks these columns: {columns}.", columns=missing)
    fix = Msg("Add them, or give them the headings that “judgedesk template” writes.")
    return (
        [Problem("missing_columns", cause, fix, place=part.layout.sheet.place(part.layout.index))]
        if missing
        else []
    )


def _without_double_bookings(
    matches: list[Match], origins: list[tuple[Layout, int]], faults: list[Problem]
) -> tuple[list[Match], list[tuple[Layout, int]]]:
    """Nothing says which of two such matches is true, so neither counts. An exact copy counts once."""
    spoiled = set()
    for earlier, later, player in double_bookings(matches):
        layout, index = origins[later]
        if later not in spoiled:
            cause = Msg(
                "{player} already plays in round {round}, in row {row}.",
                player=player,
                round=matches[later].round,
                row=origins[earlier][1] + 1,
            )
            place = layout.place(index, "player_a" if player == matches[later].player_a else "player_b")
            faults.append(
                Problem(
                    "plays_twice",
                    cause,
                    Msg("Keep one row for each match, and check the round."),
                    "pairing",
                    place,
                )
            )
        spoiled |= {later} if matches[earlier] == matches[later] else {earlier, later}
    if not spoiled:
        return matches, origins
    kept = [at for at in range(len(matches)) if at not in spoiled]
    return [matches[at] for at in kept], [origins[at] for at in kept]


def _missing_rounds(matches: Record, file: Place) -> list[Problem]:
    rounds = {match.round for match in matches} - {PLAYOFF}
    missing = sorted(set(range(1, max(rounds, default=0))) - rounds)
    cause = Msg("These rounds have no match: {rounds}.", rounds=missing)
    return (
        [Problem("missing_rounds", cause, Msg("Check the rounds' numbers."), "rounds", file)]
        if missing
        else []
    )
