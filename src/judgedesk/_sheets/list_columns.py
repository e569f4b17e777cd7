"""A list of people that has headings, such as a sign-up form's answers: which column holds the names."""

import re
from collections import defaultdict
from collections.abc import Sequence

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._core.text import clipped
from judgedesk._sheets.grid import Sheet, letter
from judgedesk._sheets.headings import top_rows
from judgedesk._sheets.lines import Listed, section_named
from judgedesk._sheets.list_words import HEADING_WORDS, NO_TEAM
from judgedesk._sheets.words import TOTAL, YES_NO, is_blank

_NAMES = ("nickname", "player", "name")
"""The kinds of column for a name, the best first. A nickname always wins, since only nicknames are public."""
_PRECEDENCE = ("other", "nickname", "team", "club", "status", "judge", "player", "name", "surname", "number")
_WORD = re.compile(r"[^\W\d_]+(?:['’ʼ`][^\W\d_]+)?|[#№]")
_LONGEST_HEADING = 200


def meaning(cell: str, *, loosely: bool = False) -> str | None:
    """What a heading says that its column holds. `loosely` takes a form's question, whatever else it says."""
    if len(cell) > _LONGEST_HEADING or (not loosely and any(map(str.isdigit, cell))):
        return None
    asked = cell.partition("(")[0] if loosely else cell  # “Nickname (not your Telegram name)”
    words = [HEADING_WORDS.meaning(word.removesuffix("'s")) for word in _WORD.findall(asked)]
    if None in words:
        sure = ("other", "nickname") if loosely else ("other",)
        return next((each for each in sure if each in words), None)
    if {"player", "number"} <= set(words):
        return "number"
    if {"player", "surname"} <= set(words):
        return "name" if "name" in words else "surname"
    if words[-2:] == ["surname", "name"] and cell.isascii():  # “Last name”
        return "surname"
    return next((each for each in _PRECEDENCE if each in words), None)


def is_heading(cell: str) -> bool:
    return meaning(cell) is not None


def _meanings(row: Sequence[str]) -> list[str | None]:
    """“Nick Cave” is a heading only beside one that plainly is."""
    is_sure = any(meaning(cell) not in (None, "other") or _is_timestamp(cell) for cell in row)
    return [meaning(cell, loosely=is_sure) for cell in row]


def _is_timestamp(cell: str) -> bool:
    return meaning(cell) == "other" and not re.search(r"[@\d]", cell)


def heading_row(sheet: Sheet) -> int | None:
    """The row of headings, if it has several cells. A single column's heading is read as a chat's title."""
    for index in top_rows(sheet):
        row = sheet.rows[index]
        filled = [cell for cell in row if cell.strip()]
        is_numbered = bool(filled) and filled[0].strip().rstrip(".").isdigit()  # “1, Nick” is a player
        if len(filled) > 1 and not is_numbered and {*_NAMES, "judge"}.intersection(_meanings(row)):
            return index
    return None


class Columns:
    def __init__(self, sheet: Sheet, index: int, *, of_judges: bool) -> None:
        self.sheet, self.index = sheet, index
        self.headings = [" ".join(cell.split()) for cell in sheet.rows[index]]
        self.warnings: list[Problem] = []
        self._claims: dict[str, list[int]] = defaultdict(list)
        for column, found in enumerate(_meanings(self.headings)):
            if found:
                self._claims[found].append(column)
        order = ("judge", *_NAMES) if of_judges else (*_NAMES, "judge")
        self._kind = next(each for each in order if each in self._claims)
        self._used = {"name": self._only(self._kind)}
        # Beside a nickname, a surname is a remark; beside a first name, it is the rest of the name.
        for field in ("team", "club", "status", *(["surname"] if self._kind == "name" else [])):
            if field in self._claims:
                self._used[field] = self._only(field) if field == "team" else self._claims[field][0]

    def _only(self, field: str) -> int:
        claims = self._claims[field]
        first, *others = [each for each in claims if meaning(self.headings[each])] or claims
        if others:
            cause = Msg(
                "Columns {first} and {second} both seem to hold {field}.",
                first=f"{letter(first)} ({clipped(self.headings[first])})",
                second=f"{letter(others[0])} ({clipped(self.headings[others[0]])})",
                field=Msg("the teams") if field == "team" else Msg("the names"),
            )
            place = self.sheet.place(self.index, self.headings[others[0]])
            raise refusal("twin_columns", cause, Msg("Rename or remove one."), place=place)
        return first

    def _at(self, index: int, column: int | None) -> str:
        row = self.sheet.rows[index]
        cell = row[column] if column is not None and column < len(row) else ""
        return "" if is_blank(cell) or re.fullmatch(r"\s*:?-+:?\s*|```.*", cell) else cell

    def _cell(self, index: int, field: str) -> str:
        return self._at(index, self._used.get(field))

    def _place(self, index: int, field: str) -> Place:
        return self.sheet.place(index, self.headings[self._used[field]], self._cell(index, field))

    def listed(self) -> list[Listed]:
        rows, listed, nameless, faults = self.sheet.rows, [], [], []
        for index in range(self.index + 1, len(rows)):
            filled = [cell for column in range(len(rows[index])) if (cell := self._at(index, column))]
            if not filled or rows[index] == rows[self.index]:
                continue
            if self._cell(index, "name"):
                listed.append(self._person(index))
            elif len(filled) == 1 and section_named(filled[0]):  # “Reserves”, in the numbers' column
                listed.append(Listed(filled[0].rstrip(": ") + ":", "", index))
            elif fault := self._without_nickname(index):
                faults.append(fault)
            elif any(map(_says_something, filled)):
                nameless.append(index + 1)
        if faults:
            raise RefusedError(*faults)
        self._state(nameless)
        return listed

    def _person(self, index: int) -> Listed:
        name = " ".join(filter(None, (self._cell(index, "name"), self._cell(index, "surname"))))
        team, section = self._cell(index, "team"), section_named(self._cell(index, "status"))
        return Listed(
            name,
            "" if NO_TEAM.meaning(team) else team,
            index,
            self._cell(index, "club"),
            section or ("judges" if self._kind == "judge" else "players"),
        )

    def _without_nickname(self, index: int) -> Problem | None:
        """The fault of a row with only a real name, which must neither be made public nor be dropped."""
        others = (self._at(index, column) for kind in _NAMES for column in self._claims.get(kind, ()))
        name = next((each for each in others if each and not TOTAL.meaning(each)), "")
        if not name or self._kind == "judge":
            return None
        cause = Msg("“{name}” has no nickname.", name=clipped(name))
        return Problem("no_player", cause, Msg("Type it in."), place=self._place(index, "name"))

    def _state(self, nameless: list[int]) -> None:
        sheet, below = self.sheet, range(self.index + 1, len(self.sheet.rows))
        if nameless:
            cause = Msg("These rows have no name, and were left out: {rows}.", rows=nameless)
            self.warnings.append(Problem("ignored_rows", cause, place=sheet.place(nameless[0] - 1)))
        statuses = (self._cell(index, "status").strip() for index in below)
        if unknown := list(dict.fromkeys(each for each in statuses if each and not section_named(each))):
            cause = Msg(
                "Those with these values under “{column}” are read as players: {values}.",
                column=clipped(self.headings[self._used["status"]]),
                values=list(map(clipped, unknown)),
            )
            self.warnings.append(
                Problem("unknown_status", cause, Msg("Remove any who do not play."), place=sheet.place())
            )
        known = {*self._used.values(), *self._claims.get("number", ())}
        headings = self.headings + [""] * max(len(row) for row in sheet.rows)
        ignored = [
            clipped(heading) or letter(column)
            for column, heading in enumerate(headings)
            if column not in known and (heading or any(_says_something(self._at(at, column)) for at in below))
        ]
        if ignored:
            cause = Msg(
                "The names are read from “{column}”. These columns were ignored: {columns}.",
                column=clipped(self.headings[self._used["name"]]),
                columns=ignored,
            )
            self.warnings.append(Problem("ignored_columns", cause, place=sheet.place()))


def _says_something(cell: str) -> bool:
    """Whether a cell shows that its row is in use, which a row's number or an empty tick box does not."""
    return any(map(str.isalpha, cell)) and YES_NO.meaning(cell) is not False
