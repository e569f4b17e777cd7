"""Who a list names, whether it was pasted or is a file. Whatever is guessed about it is also said."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, get_args

from judgedesk._core.encoding import decoded
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._core.text import clipped
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.lines import (
    Listed,
    numbered_on_one_line,
    on_one_line,
    section_named,
    without_trimmings,
)
from judgedesk._sheets.list_columns import Columns, heading_row, is_heading, meaning
from judgedesk._sheets.list_words import Section
from judgedesk._sheets.names import clean, key
from judgedesk._sheets.opening import open_sheets
from judgedesk._sheets.words import Words, fold, is_blank

_AS_READ = "player\tclub\tteam\tsection"
"""Heads a list that was read already. Nothing below it is guessed at again."""
_SECTIONS: dict[str, Section] = {each: each for each in get_args(Section)}
_ALSO_A_NAME = Words({True: "nick, нік, ник, alias"})
_NUMBER = re.compile(r"\s*\d{1,6}[.)]?\s*")
_SEPARATOR = re.compile(r"[,;|](?![^()]{0,60}\))")
_REMARK = re.compile(
    r"\+\s*\d|\d:\d\d|\d{7}|://|\S@\S|^~.*~$|[?!]\)?$|[❌❓🚫✅✔➕]|\s[-–—]\s|^\d+[.)]\s|:\s"
)
_MOST_WORDS = 5


class Listing(NamedTuple):
    people: list[Listed]
    place: Place
    warnings: list[Problem]

    def of(self, section: Section) -> list[Listed]:
        return [each for each in self.people if each.section == section]

    def as_text(self) -> str:
        """The list as text that `read_pasted` reads back unchanged, even after lines that the user typed."""
        rows = (
            "\t".join((*map(clean, (each.cell, each.club, each.team)), each.section)) for each in self.people
        )
        return "\n".join((_AS_READ, *rows))


def read_file(data: bytes, file: str, encoding: str | None, *, of_judges: bool = False) -> Listing:
    opened = open_sheets(data, file, encoding, is_heading)
    sheets = [each for each in opened if not each.hidden and any(map(any, each.rows))]
    if not sheets:
        fix = Msg("Write a name on each line.")
        raise refusal("empty_file", Msg("The file is empty."), fix, place=Place(file))
    sheet = max(sheets, key=lambda each: _promise(each, of_judges=of_judges))
    if (start := heading_row(sheet)) is not None:
        listing = _headed(sheet, start, of_judges=of_judges)
    else:
        lines = decoded(data, file, encoding)[0].splitlines() if sheet.dialect else []
        listing = _bare(_by_lines(sheet, lines), is_pasted=False)
    listing.warnings[:0] = sheet.warnings
    if len(sheets) > 1:
        listing.warnings.append(
            Problem("ignored_sheets", Msg("Only this sheet was read."), place=sheet.place())
        )
    return listing


def read_pasted(text: str, *, commas_divide: bool = False) -> Listing:
    """With `commas_divide`, no name has a comma in it."""
    typed, _, read = ("\n" + "\n".join(text.splitlines())).partition(f"\n{_AS_READ}")
    listing = _typed(typed[1:], commas_divide=commas_divide)
    for row, line in enumerate(filter(None, read.splitlines()), start=typed.count("\n") + 1):
        name, club, team, section, *_ = (*line.split("\t"), "", "", "")
        listing.people.append(Listed(name, team, row, club, _SECTIONS.get(section, "players")))
    return listing


def has_team_column(text: str) -> bool:
    """Whether its first line heads one column of names and one of teams."""
    first = next((line for line in text.splitlines() if line.strip()), "")
    found = Counter(meaning(cell) for cell in re.split(r"[\t;,|]", first))
    return found["team"] == 1 and any(found[each] == 1 for each in ("nickname", "player", "name"))


def _typed(text: str, *, commas_divide: bool) -> Listing:
    lines = text.splitlines()
    by_tabs = Sheet("", "", [line.split("\t") for line in lines])
    if sum(bool(line.strip()) for line in lines) > 1 and (sheet := _as_table(text)):
        start = heading_row(sheet)
        # At an evening's door, “Nick, Ana” is two people.
        if start is not None and not (commas_divide and "\t" not in lines[min(start, len(lines) - 1)]):
            return _headed(sheet, start, of_judges=False)
    if commas_divide:
        rows = [[part] for line in lines for part in _divided(line)]
        by_tabs = by_tabs._replace(rows=[row[0].split("\t") for row in rows])
    return _bare(by_tabs, is_pasted=True)


def _divided(line: str) -> list[str]:
    is_labelled = ":" in line and section_named(line.partition(":")[0])
    return [line] if "\t" in line.strip() or is_labelled else on_one_line(line) or [""]


def _as_table(text: str) -> Sheet | None:
    """None where a nickname's quotation mark keeps the text from being one."""
    try:
        return open_sheets(("\ufeff" + text).encode("utf-8", "replace"), "", "utf-8-sig", is_heading)[0]
    except RefusedError as error:
        if error.faults[0].code == "open_quote":
            return None
        raise


def _promise(sheet: Sheet, *, of_judges: bool) -> tuple[bool, bool]:
    """How likely a sheet is the wanted list: a workbook may have the judges or the reserves first."""
    first = next(cell for row in sheet.rows for cell in row if cell)
    section = section_named(sheet.name) or section_named(first) or "players"
    is_headed = heading_row(sheet) is not None or is_heading(first)
    return section == ("judges" if of_judges else "players"), is_headed


def _headed(sheet: Sheet, start: int, *, of_judges: bool) -> Listing:
    columns = Columns(sheet, start, of_judges=of_judges)
    listing = _trimmed(columns.listed(), sheet, is_headed=True)
    above = [
        Listed(" ".join(row), "", index)
        for index, row in enumerate(sheet.rows[:start])
        if any(map(str.isalpha, "".join(row))) and not row[0].startswith("```")
    ]
    warnings = [*_titles(above, sheet), *listing.warnings, *columns.warnings, *_similar_teams(listing)]
    known = [cell for cell in sheet.rows[start] if is_heading(cell)]
    if len(known) == 1 and _ALSO_A_NAME.meaning(known[0]):
        warnings.append(_heading_or_name(sheet, start, known[0]))
    return listing._replace(warnings=warnings)


def _similar_teams(listing: Listing) -> list[Problem]:
    """Each player types their own team into a form, and a misspelling would let teammates meet."""
    alike: dict[str, dict[str, str]] = {}
    for team in {clean(each.team) for each in listing.people if each.team}:
        alike.setdefault(fold(team), {})[key(team)] = team
    fix = Msg("If they are one team, spell its name one way.")
    return [
        Problem(
            "similar_teams",
            Msg("Kept as different teams, though the names are alike: {teams}.", teams=teams),
            fix,
            place=listing.place,
        )
        for teams in sorted(sorted(each.values()) for each in alike.values() if len(each) > 1)
    ]


def _may_be_a_name(heading: str) -> bool:
    """Whether a heading could as well be a nickname, as “Nick” or “The Player” could."""
    return ":" not in heading and (bool(_ALSO_A_NAME.meaning(heading)) or len(heading.split()) > 1)


def _heading_or_name(sheet: Sheet, index: int, cell: str) -> Problem:
    cause = Msg("This is read as the heading, not as a name.")
    fix = Msg("If it is a name, add a first line “player”.")
    return Problem("heading_or_name", cause, fix, place=sheet.place(index, "", cell))


def _by_lines(sheet: Sheet, lines: Sequence[str]) -> Sheet:
    """With no heading, a comma may be part of a name, so a text file's line is looked at whole."""
    if not sheet.dialect or sheet.dialect.delimiter == "\t" or len(lines) != len(sheet.rows):
        return sheet

    def whole(row: list[str], line: str) -> list[str]:
        filled = [cell for cell in row if cell.strip()]
        return row if len(filled) < 2 or (len(filled) == 2 and _NUMBER.fullmatch(filled[0])) else [line]

    rows = [whole(row, line) for row, line in zip(sheet.rows, lines, strict=True)]
    return sheet._replace(rows=rows)


def _bare(sheet: Sheet, *, is_pasted: bool) -> Listing:
    rows = _filled_rows(sheet)
    if is_pasted and len(rows) == 1 and _is_just_a_name(*rows.values()):
        [(index, [name])] = rows.items()
        return Listing([Listed(name, "", index)], sheet.place(), [])
    listed, warnings = [], []
    for index, row in rows.items():
        across = row if len(row) > 2 and len(rows) == 1 else numbered_on_one_line(" ".join(row))
        if across:
            listed += [Listed(cell, "", index) for cell in across]
            warnings.append(_on_a_line(sheet, index, " ".join(row), len(across)))
        elif len(row) > (2 if is_pasted else 1):
            raise _no_name_column(sheet, index, ", ".join(row))
        else:
            listed.append(Listed(row[0], "", index, "".join(row[1:])))
    if clubs := [each for each in listed if each.club]:
        cause = Msg("The second column is read as each player's club or city.")
        fix = Msg("If it is something else, add a first line of headings, such as “nickname” and “team”.")
        warnings.append(
            Problem("second_column", cause, fix, place=sheet.place(clubs[0].row, "", clubs[0].club))
        )
    if listed and meaning(listed[0].cell) == "judge":  # elsewhere, “Judge” alone may be a nickname
        listed[0] = listed[0]._replace(cell="judges")
    heading = _first_line_heading(listed, is_pasted=is_pasted)
    listing = _trimmed(listed[1:] if heading else listed, sheet, is_headed=bool(heading))
    if heading and _may_be_a_name(heading.cell) and listing.people[:1] == listed[1:2]:
        warnings.append(_heading_or_name(sheet, heading.row, heading.cell))
    listing.warnings.extend(warnings)
    return _with_separators_settled(listing, sheet, is_pasted=is_pasted, is_headed=bool(heading))


def _filled_rows(sheet: Sheet) -> dict[int, list[str]]:
    """The rows that hold something, by their index, and without a column of numbers."""
    rows = {
        index: filled
        for index, row in enumerate(sheet.rows)
        if (filled := [cell for cell in row if not is_blank(cell)])
    }
    for index, row in rows.items():
        if len(row) == 1 and (numbered := re.fullmatch(r"(\s*\d{1,6})[.)]?\s*[;,|]\s*(\D.*|)", row[0])):
            rows[index] = [numbered[1], numbered[2]] if numbered[2] else [numbered[1]]
    wide = [row for row in rows.values() if len(row) > 1]
    if wide and all(_NUMBER.fullmatch(row[0]) for row in wide):
        rows = {index: row[1:] if _NUMBER.fullmatch(row[0]) else row for index, row in rows.items()}
    return {index: row for index, row in rows.items() if row and not row[0].startswith("```")}


def _is_just_a_name(row: list[str]) -> bool:
    """One word that is typed alone is meant as a name, even if it is “Judge” or “Total”."""
    return len(row) == 1 and re.fullmatch(r"\s*[^\W\d][\w ]*", row[0]) is not None


def _first_line_heading(listed: list[Listed], *, is_pasted: bool) -> Listed | None:
    """Only the first line can be one: a player further down may be called Nick."""
    if not listed or meaning(listed[0].cell) not in ("nickname", "player", "name"):
        return None
    cell = listed[0].cell.strip()
    # Whoever types “Nick” above other names means a player, and sees the list before it is saved.
    return None if is_pasted and cell == "Nick" else listed[0]


def _trimmed(listed: list[Listed], sheet: Sheet, *, is_headed: bool) -> Listing:
    names, titles, unnumbered = without_trimmings(listed, _is_plain_heading, is_headed=is_headed)
    warnings = _titles([each for each in titles if not _is_plain_heading(each.cell)], sheet)
    odd = dict.fromkeys([*unnumbered, *(each for each in names if _looks_like_a_remark(each.cell))])
    if odd:
        cause = Msg("These lines are read as names, whole: {lines}.", lines=_quoted(list(odd)))
        fix = Msg("Remove whatever is not a name.")
        warnings.append(Problem("odd_names", cause, fix, place=sheet.place(next(iter(odd)).row)))
    return Listing(names, sheet.place(), warnings)


def _looks_like_a_remark(cell: str) -> bool:
    return _REMARK.search(cell[:200].strip()) is not None or (
        len(cell.split()) > _MOST_WORDS and "," not in cell
    )


def _is_plain_heading(cell: str) -> bool:
    return meaning(cell) in ("nickname", "player", "name") and not _ALSO_A_NAME.meaning(cell)


def _quoted(lines: Sequence[Listed]) -> list[Text]:
    return [Msg("“{text}”", text=clipped(each.cell.strip())) for each in lines]


def _titles(lines: Sequence[Listed], sheet: Sheet) -> list[Problem]:
    if not lines:
        return []
    cause = Msg("These lines are taken for titles or totals, not names: {lines}.", lines=_quoted(lines))
    fix = Msg("If one is a name, move it to the middle of the list, with no colon after it.")
    return [Problem("ignored_lines", cause, fix, place=sheet.place(lines[0].row))]


def _on_a_line(sheet: Sheet, index: int, line: str, count: int) -> Problem:
    cause = Msg("This line is read as {count} name.", "This line is read as {count} names.", count=count)
    return Problem("names_on_a_line", cause, place=sheet.place(index, "", line))


def _no_name_column(sheet: Sheet, index: int, line: str) -> RefusedError:
    cause = Msg("The line has several cells, and no heading says which is the name.")
    fix = Msg("Write a name on each line, or head the column of names “player”.")
    return refusal("no_name_column", cause, fix, place=sheet.place(index, "", line))


def _with_separators_settled(listing: Listing, sheet: Sheet, *, is_pasted: bool, is_headed: bool) -> Listing:
    """A section's only line may hold all its names. Among other lines, “García, Ana” is one name."""
    people, whole, sizes = [], [], Counter(each.section for each in listing.people)
    for each in listing.people:
        parts = on_one_line(each.cell) if _SEPARATOR.search(each.cell) else [each.cell]
        is_one_name = re.fullmatch(r"[^,;]+, [^,;]+", each.cell) is not None
        if len(parts) > 1 and not is_one_name and sizes[each.section] == 1:
            people += [each._replace(cell=part) for part in parts]
            listing.warnings.append(_on_a_line(sheet, each.row, each.cell, len(parts)))
            continue
        people.append(each)
        if len(parts) > 1 and not is_headed:
            whole.append((each, is_one_name))
    unclear = [each for each, is_one_name in whole if not is_one_name]
    if unclear and (not is_pasted or 2 * len(unclear) > len(people)):
        raise _no_name_column(sheet, unclear[0].row, unclear[0].cell)
    if whole:
        cause = Msg(
            "Each of these lines is read as one name: {lines}.", lines=_quoted([each for each, _ in whole])
        )
        fix = Msg("Write a name on each line.")
        listing.warnings.append(Problem("comma_in_name", cause, fix, place=sheet.place(whole[0][0].row)))
    return listing._replace(people=people)
