"""A list of people: a name a line, or a sheet with a column of names."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._core.encoding import decoded
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import NOWHERE, Place, Problem, RefusedError, refusal
from judgedesk._core.text import clipped
from judgedesk._sheets import cells
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.headings import Layout, Vocabulary, ignored_columns, top_rows
from judgedesk._sheets.lines import Listed, without_trimmings
from judgedesk._sheets.names import Roster, clean
from judgedesk._sheets.opening import open_sheets
from judgedesk._sheets.words import Words, is_blank

_VOCABULARY = Vocabulary(
    Words(
        {
            "name": "player, players, player name, nickname, nick, гравець, гравці, нік, нікнейм, учасник, "
            "учасники, игрок, игроки, ник, никнейм, участник, участники, jugador, jugadora, jugadores, "
            "apodo, participante, participantes",
            "surname": "surname, last name, family name, прізвище, фамилия, apellido, apellidos",
            "team": "team, команда, equipo",
        }
    ),
    Words(
        {
            "name": "name, names, first name, ім'я, імена, піб, имя, имена, фио, nombre, nombres, judge, "
            "judges, суддя, судді, судья, судьи, árbitro, árbitros, juez, jueces"
        }
    ),
    required=("name",),
)
_ALSO_A_NAME = Words({True: "nick, нік, ник"})


class People(NamedTuple):
    names: list[str]
    teams: list[list[str]]
    roster: Roster
    warnings: list[Problem]


def people_named(names: Sequence[str]) -> People:
    return _people([Listed(name, "", at) for at, name in enumerate(names)], NOWHERE, [])


def read_people(data: bytes, file: str, encoding: str | None) -> People:
    sheets = [
        each
        for each in open_sheets(data, file, encoding, _is_heading)
        if not each.hidden and any(map(any, each.rows))
    ]
    if not sheets:
        raise refusal(
            "empty_file", Msg("The file is empty."), Msg("Write a name on each line."), place=Place(file)
        )
    headed = [(sheet, start) for sheet in sheets if (start := _heading(sheet)) is not None]
    sheet, start = headed[0] if headed else (sheets[0], None)
    warnings = []
    if len(sheets) > 1:
        warnings.append(Problem("ignored_sheets", Msg("Only this sheet was read."), place=sheet.place()))
    if start is None:
        listed = _trimmed(_bare_list(sheet, data, encoding), sheet, warnings, is_headed=False)
        return _people(listed, sheet.place(), warnings)
    layout = Layout(sheet, start, _VOCABULARY)
    if layout.faults:
        raise RefusedError(*layout.faults)
    # Beside a nickname, a surname is a remark; beside a first name, it is the rest of the name.
    if _VOCABULARY.headings.meaning(heading := layout.cell(start, "name")):
        layout.columns.pop("surname", None)
    listed = [
        Listed(name, layout.cell(index, "team"), index)
        for index in range(start + 1, len(sheet.rows))
        if not is_blank(name := _name_cell(layout, index)) and sheet.rows[index] != sheet.rows[start]
    ]
    names = _trimmed(listed, sheet, warnings, is_headed=True)
    is_alone = sum(map(bool, layout.headings)) == 1 and not heading.strip().endswith(":")
    if is_alone and _ALSO_A_NAME.meaning(heading) and names[:1] == listed[:1]:
        cause = Msg("This is read as the heading, not as a name.")
        fix = Msg("If it is a name, add a first line “player”.")
        warnings.append(Problem("heading_or_name", cause, fix, place=sheet.place(start, "", heading)))
    return _people(names, sheet.place(), warnings + ignored_columns(layout.ignored(), sheet.place()))


def _trimmed(listed: list[Listed], sheet: Sheet, warnings: list[Problem], *, is_headed: bool) -> list[Listed]:
    names, others = without_trimmings(listed, _is_plain_heading, is_headed=is_headed)
    if others:
        cause = Msg(
            "These lines are taken for titles or totals, not names: {lines}.",
            lines=[clipped(each.cell.strip()) for each in others],
        )
        fix = Msg("If one is a name, move it to the middle of the list, with no colon after it.")
        warnings.append(Problem("ignored_lines", cause, fix, place=sheet.place(others[0].row)))
    return names


def _is_plain_heading(cell: str) -> bool:
    return _is_heading(cell) and not _ALSO_A_NAME.meaning(cell)


def _is_heading(cell: str) -> bool:
    return _VOCABULARY.field(cell) is not None


def _heading(sheet: Sheet) -> int | None:
    """In a single column, only the first line can be a heading: a player further down may be called Nick."""
    for order, index in enumerate(top_rows(sheet)):
        row = sheet.rows[index]
        if _VOCABULARY.heads(row) and (
            not order or sum(bool(cell) and not cell.isdigit() for cell in row) > 1
        ):
            return index
    return None


def _name_cell(layout: Layout, index: int) -> str:
    dialect = layout.sheet.dialect
    if dialect and len(layout.headings) == 1:  # “García, Ana” is one name
        return f"{dialect.delimiter} ".join(filter(None, layout.sheet.rows[index]))
    name, surname = layout.cell(index, "name"), layout.cell(index, "surname")
    if name.startswith("```"):
        return ""
    return name if is_blank(surname) else f"{name} {surname}"


def _bare_list(sheet: Sheet, data: bytes, encoding: str | None) -> list[Listed]:
    rows = [
        (index, filled)
        for index, row in enumerate(sheet.rows)
        if (filled := [cell for cell in row if cell.strip()])
    ]
    if all(len(row) == 2 and cells.whole_number(row[0]) is not None for _, row in rows):
        listed = [Listed(row[1], "", index) for index, row in rows]
    elif all(len(row) == 1 for _, row in rows):
        listed = [Listed(row[0], "", index) for index, row in rows]
    else:
        lines = decoded(data, sheet.file, encoding)[0].splitlines() if sheet.dialect else []
        unclear = [
            index
            for index, row in rows
            if len(row) > 1 and not (index < len(lines) and _is_one_name(lines[index]))
        ]
        if unclear or len(rows) == 1:
            index = unclear[0] if unclear else rows[0][0]
            cause = Msg("The line has several cells, and no heading says which is the name.")
            fix = Msg("Write a name on each line, or head the column of names “player”.")
            raise refusal(
                "no_name_column", cause, fix, place=sheet.place(index, "", ", ".join(sheet.rows[index]))
            )
        listed = [Listed(lines[index] if len(row) > 1 else row[0], "", index) for index, row in rows]
    return [each for each in listed if not is_blank(each.cell) and not each.cell.startswith(("```", "# "))]


def _is_one_name(line: str) -> bool:
    return re.fullmatch(r"[^,;\t]+(, [^,;\t]+)?", line.strip()) is not None


def _people(listed: list[Listed], place: Place, warnings: list[Problem]) -> People:
    roster = Roster(Counter(each.cell for each in listed), place)
    rows: dict[str, int] = {}
    teams: dict[str, list[str]] = {}
    faults = []
    for cell, team, index in listed:
        name = roster.by_cell[cell]
        if isinstance(name, str) and rows.setdefault(name, index) == index:
            if team and clean(team):
                teams.setdefault(clean(team).casefold(), []).append(name)
            continue
        if isinstance(name, str):
            cause = Msg("{player} is already on the list, in row {row}.", player=name, row=rows[name] + 1)
            name = Problem(
                "listed_twice", cause, Msg("Remove one, or add a club or a city to tell them apart.")
            )
        faults.append(name.at(place._replace(row=index + 1, value=cell.strip())))
    if faults:
        raise RefusedError(*faults)
    return People(list(rows), list(teams.values()), roster, warnings + roster.warnings)
