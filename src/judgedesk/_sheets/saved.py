"""What a file of ours remembers beside its results, so that it is scored the same when it comes back.

All of it is in cells, which any spreadsheet keeps: a hidden sheet in a workbook, and extra columns in a CSV.
"""

from collections.abc import Mapping, Sequence

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem, refusal
from judgedesk._core.surface import by_surface
from judgedesk._sheets.delimited import unguarded
from judgedesk._sheets.grid import Sheet

SHEET = "judgedesk"
SHEET_HEADING = "judgedesk-saved"
OWN_SHEETS = "judgedesk-reports"
"""The sheets that hold no results, so that they are passed over quietly."""
RULEBOOK = "judgedesk-rulebook"
PRESET = f"{RULEBOOK}-preset"
"""The built-in rulebook, where it is not the game's usual one."""
SETTING = "judgedesk-set-"
"""Followed by a setting's key."""
PLANNED = "judgedesk-planned-rounds"
_MARK = "judgedesk-mark-"
_COLUMNS = (RULEBOOK, SETTING, PLANNED, _MARK)
_NOTES_OF_SETTINGS = ("Changed settings: ", "Змінені налаштування: ", "Ajustes cambiados: ")

Marks = Mapping[str, Mapping[str, str]]
"""By kind, such as “team”, and then by player."""


def mark_name(kind: str, whose: str) -> str:
    """A workbook names the player, and a CSV the column that the player is in."""
    return f"{_MARK}{kind}-{whose}"


def under(properties: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): value for name, value in properties.items() if name.startswith(prefix)}


def marks_in(sheet: Sheet) -> Marks:
    marks: dict[str, dict[str, str]] = {}
    for name, value in under(sheet.properties, _MARK).items():
        kind, _, player = name.partition("-")
        marks.setdefault(kind, {})[player] = value
    return marks


def from_saved_sheet(rows: Sequence[Sequence[str]]) -> dict[str, str] | None:
    """None if this is someone's own sheet of the same name."""
    if not rows or rows[0][:1] != [SHEET_HEADING]:
        return None
    return {row[0]: "".join(row[1:2]) for row in rows[1:] if row and row[0]}


def lost_settings(sheets: Sequence[Sheet]) -> list[Problem]:
    """A workbook of the first release that lost its properties still has a note of its settings."""
    cause = Msg("The workbook was scored under settings that it no longer holds, and they do not apply now.")
    fix = by_surface(
        command=Msg("To keep one, add it with --set."), page=Msg("Change the event's settings to match.")
    )
    return [
        Problem("settings_lost", cause, fix, place=sheet.place(index, "", row[0].partition(": ")[2]))
        for sheet in sheets
        if OWN_SHEETS not in sheet.properties
        for index, row in enumerate(sheet.rows)
        if row and row[0].startswith(_NOTES_OF_SETTINGS)
    ]


def with_columns_taken(sheet: Sheet) -> Sheet:
    """Our own columns become its properties, and are emptied. A row added by hand may leave them blank."""
    headings = list(sheet.rows[0]) if sheet.rows else []
    ours = [at for at, heading in enumerate(headings) if heading.startswith(_COLUMNS)]
    if not ours:
        return sheet
    found: dict[str, str] = {}
    for index, row in enumerate(sheet.rows):
        for at in ours:
            value = unguarded(row[at].strip()) if at < len(row) else ""
            if not value:
                continue
            name = _name(headings, at, row)
            if value != headings[at] and found.setdefault(name, value) != value:
                cause = Msg("An earlier row has “{value}” here, and the two must agree.", value=found[name])
                fix = Msg("Correct one of them.")
                raise refusal("saved_differ", cause, fix, place=sheet.place(index, headings[at], value))
            row[at] = ""
    return sheet._replace(properties={**sheet.properties, **found})


def _name(headings: list[str], at: int, row: Sequence[str]) -> str:
    if not headings[at].startswith(_MARK):
        return headings[at]
    kind, _, column = headings[at].removeprefix(_MARK).partition("-")
    return mark_name(kind, unguarded(dict(zip(headings, row, strict=False)).get(column, column)))
