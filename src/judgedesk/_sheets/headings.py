"""Which column holds what."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import groupby, islice
from types import MappingProxyType
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Place, Problem
from judgedesk._core.surface import by_surface
from judgedesk._core.text import clipped
from judgedesk._sheets.grid import Sheet, letter
from judgedesk._sheets.words import DASHES, Words, fold

IGNORE = "ignore"
"""The field of a column or a cell that an organiser has said does not count."""

_SEARCHED_ROWS = 200
_SIGNS = re.compile(r"^[^\w+±-]*([+±-][\s/+-]*)|([+±-][\s/+-]*)[^\w+±-]*$")


def as_typed(cell: str) -> str:
    """Unlike `fold`, this keeps signs and alphabets apart: a taught word means only itself."""
    return " ".join(cell.split()).casefold()


class Vocabulary(NamedTuple):
    """A game's headings."""

    headings: Words[str]
    vague: Words[str]
    """Headings such as “#” or “Name”, which count only where no plainer one does."""
    required: tuple[str, ...]
    """A row with these fields heads this game's sheet."""
    twins: Mapping[str, str] = {}
    """What a field means the second time that it appears."""
    signed: Mapping[tuple[str, str], str | None] = {}
    """What a field becomes with “+”, “-” or “±” in its heading."""
    optional: Set[str] = frozenset()
    """Fields that change no result, so that a second column of one is no fault."""
    taught: Mapping[str, str] = {}
    """A club's own headings."""

    def field(self, cell: str) -> str | None:
        if self.taught and (taught := self.taught.get(as_typed(cell))):
            return taught
        field = (self.headings.meaning(cell) or self.vague.meaning(cell)) if cell else None
        if field is None and cell.endswith(")"):  # “Кращий хід (КХ)”
            name, _, aside = cell.partition("(")
            field = self.headings.meaning(name)
            return field if field == self.headings.meaning(aside) else None
        return self.signed.get((field, _sign(cell)), field) if field and self.signed else field

    def fields(self, row: Sequence[str]) -> set[str]:
        found: set[str] = set()
        for field in filter(None, map(self.field, row)):
            found.add(self.twins.get(field, field) if field in found else field)
        return found

    def enough(self, fields: Set[str]) -> bool:
        return fields >= set(self.required)

    def heads(self, row: Sequence[str]) -> bool:
        return self.enough(self.fields(row))

    def first_heading(self, sheet: Sheet) -> int | None:
        return next((index for index in top_rows(sheet) if self.heads(sheet.rows[index])), None)


def _sign(heading: str) -> str:
    found = _SIGNS.findall(heading.translate(DASHES)) if any(map(str.isalpha, heading)) else []
    signs = set("".join(map("".join, found))) & set("+-±")
    return "±" if len(signs) > 1 else "".join(signs)


def top_rows(sheet: Sheet) -> Iterator[int]:
    """Where the headings may be: titles and notes often come first."""
    return islice((index for index, row in enumerate(sheet.rows) if any(row)), _SEARCHED_ROWS)


class Layout:
    """One row of headings, understood."""

    def __init__(
        self,
        sheet: Sheet,
        index: int,
        vocabulary: Vocabulary,
        typed: Sequence[str] | None = None,
        pointed: Mapping[int, str] = MappingProxyType({}),
    ) -> None:
        """`typed` stands in for the row. `pointed` gives columns their fields, whatever heads them."""
        self.sheet = sheet
        self.index = index
        self.typed = [" ".join(cell.split()) for cell in (sheet.rows[index] if typed is None else typed)]
        self.headings = self.typed + [""] * (max(pointed, default=0) + 1 - len(self.typed))
        self.faults: list[Problem] = []
        self.pointed = pointed
        self.taught = {
            column: field
            for column, heading in enumerate(self.typed)
            if (field := vocabulary.taught.get(as_typed(heading)))
        } | dict(pointed)
        self.end = self._end_of_table(vocabulary)
        for column, field in self.taught.items():
            self.headings[column] = self.headings[column] or letter(column)
            self.end = max(self.end, column + 1 if field != IGNORE else 0)
        self.columns: dict[str, int] = {}
        self.used: set[str] = set()
        """Fields that are usually passed over, but mattered in this sheet."""
        claims = defaultdict(list)
        for column, heading in enumerate(self.headings[: self.end]):
            if (field := self.taught.get(column) or vocabulary.field(heading)) and field != IGNORE:
                claims[field].append(column)
        for field, twin in vocabulary.twins.items():
            if len(claims.get(field, ())) == 2 and twin not in claims:
                claims[twin] = [claims[field].pop()]
        for field, columns in claims.items():
            self.columns[field] = self._choose(field, columns, vocabulary)
        if len(self.faults) > 1:  # many columns come twice, and one cause may lie behind them all
            second = min(columns[1] for columns in claims.values() if len(columns) > 1)
            if vocabulary.enough(vocabulary.fields(self.headings[second:])):
                self.faults = [self._side_by_side(second)]
        self._claimed = {column for field in vocabulary.optional for column in claims.get(field, ())}

    def _end_of_table(self, vocabulary: Vocabulary) -> int:
        """Past an empty heading, a repeated one begins a helper table that stands beside the real one."""
        headings = ["" if self.taught.get(at) == IGNORE else each for at, each in enumerate(self.headings)]
        gaps = [at for at in range(1, len(headings) - 1) if not headings[at] and headings[at + 1]]
        for gap in reversed(gaps):
            left, right = vocabulary.fields(headings[:gap]), vocabulary.fields(headings[gap:])
            if vocabulary.enough(left) and left & right:
                if vocabulary.enough(right):
                    self.faults.append(self._side_by_side(gap + 1))
                return gap
        return max((at + 1 for at, heading in enumerate(headings) if heading), default=0)

    def _side_by_side(self, column: int) -> Problem:
        cause = Msg("Two tables stand side by side.")
        fix = Msg("Put them one below the other, or on separate sheets.")
        place = self.sheet.place(self.index, letter(column), self.headings[column])
        return Problem("side_by_side", cause, fix, place=place)

    def _choose(self, field: str, columns: list[int], vocabulary: Vocabulary) -> int:
        plain = [column for column in columns if vocabulary.headings.meaning(self.headings[column])]
        first, *others = [column for column in columns if column in self.taught] or plain or columns
        if others and field not in vocabulary.optional:
            cause = Msg(
                "Columns {first} and {second} both seem to hold {field}.",
                first=f"{letter(first)} ({clipped(self.headings[first])})",
                second=f"{letter(others[0])} ({clipped(self.headings[others[0]])})",
                field=field,
            )
            place = self.sheet.place(self.index, self.headings[others[0]])
            self.faults.append(Problem("twin_columns", cause, Msg("Rename or remove one."), place=place))
        return first

    def under(self, field: str, most: int) -> range:
        """The unheaded columns that a merged heading may cover: at the table's edge, `most` of them."""
        if field not in self.columns:
            return range(0)
        start = self.columns[field] + 1
        headed = next((at for at in range(start, len(self.headings)) if self.headings[at]), start + most)
        return range(start, headed if start < self.end else min(headed, start + most))

    def margins(self) -> list[range]:
        """The runs of unheaded columns within the table."""
        runs = (
            list(run)
            for is_headed, run in groupby(range(self.end), self.headings.__getitem__)
            if not is_headed
        )
        return [range(run[0], run[-1] + 1) for run in runs]

    def helper_table(self) -> int | None:
        """The column in which one begins, to the right of this table."""
        beyond = range(self.end, len(self.headings))
        return next((at for at in beyond if self.headings[at] and at not in self.taught), None)

    def accounted_for(self) -> set[int]:
        """The columns that are read, or known not to matter."""
        return {*self.columns.values(), *self.taught, *self._claimed}

    def is_ours(self, field: str) -> bool:
        """Whether the column is headed to the letter as in the sheets that judgedesk writes."""
        column = self.columns.get(field)
        return column is not None and column not in self.taught and self.headings[column] == field

    def is_canonical(self, field: str) -> bool:
        return field in self.columns and fold(self.headings[self.columns[field]]) == fold(field)

    def cell(self, index: int, field: str) -> str:
        row, column = self.sheet.rows[index], self.columns.get(field)
        return row[column] if column is not None and column < len(row) else ""

    def place(self, index: int, field: str = "") -> Place:
        column = self.columns.get(field)
        heading = field if column is None else self.headings[column] or letter(column)
        return self.sheet.place(index, heading, self.cell(index, field))

    def ignored(self, unused: Set[str] = frozenset()) -> list[str]:
        used = {column for field, column in self.columns.items() if field not in unused - self.used}
        used.update(self.taught)
        return [heading for column, heading in enumerate(self.headings) if heading and column not in used]

    def unheaded(self, rows: Sequence[Sequence[str]]) -> list[str]:
        """The letters of the columns that hold something under no heading."""
        headings = self.headings
        bare = [at for at in range(max(map(len, rows), default=0)) if at >= len(headings) or not headings[at]]
        bare = [at for at in bare if at not in self.columns.values()]
        return [letter(at) for at in bare if any(at < len(row) and row[at].strip() for row in rows)]


def ignored_columns(names: Sequence[str], place: Place) -> list[Problem]:
    if not names:
        return []
    listed = Joined(", ", *map(clipped, dict.fromkeys(names)))
    cause = Msg("These columns were ignored: {columns}.", columns=listed)
    fix = by_surface(
        command=Msg("If one of them should count, give it a heading from “judgedesk template”."),
        page=Msg("If one of them should count, give it a plainer heading."),
    )
    return [Problem("ignored_columns", cause, fix, place=place)]


def ignored_rows(sheet: Sheet, indexes: Sequence[int]) -> list[Problem]:
    if not indexes:
        return []
    cause = Msg("These rows hold no result, and were ignored: {rows}.", rows=[at + 1 for at in indexes])
    return [Problem("ignored_rows", cause, place=sheet.place(indexes[0]))]


def shifted_rows(layout: Layout, indexes: Sequence[int]) -> dict[int, Problem]:
    """In a text file, an unquoted 0,6 becomes two cells and pushes the rest of its row to the right."""
    rows, width = layout.sheet.rows, len(layout.headings)
    lengths = set(map(len, map(rows.__getitem__, indexes)))
    if layout.sheet.dialect is None or max(lengths, default=0) <= width:
        return {}
    expected = max(width, min(lengths))  # some programs end every row of data with a separator
    cause = Msg("The row has more cells than there are headings, so its values may have shifted.")
    fix = Msg(
        "Put quotes around a value that holds “{separator}”, or give the last column a heading.",
        separator=layout.sheet.dialect.delimiter,
    )
    return {
        index: Problem("shifted_row", cause, fix, place=layout.sheet.place(index, "", ",".join(rows[index])))
        for index in indexes
        if len(rows[index]) > expected and not any(map(str.isalpha, "".join(rows[index][width:])))
    }
