"""What a command has to say, before it is put into a format."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from types import MappingProxyType
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Text
from judgedesk._core.rulebook import Rulebook
from judgedesk._sheets.saved import Marks

Cell = Text | Decimal | int | None


class Column(NamedTuple):
    heading: Text
    meaning: Text = ""
    """Spells out a short heading."""
    is_text: bool = False
    starts_group: bool = False
    """Where a table that is too wide prefers to be cut."""


class Table(NamedTuple):
    title: Text
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    leading: int = 1
    """The columns that say whose row it is. They are repeated when the table is cut."""
    heat: bool = False
    """Shade the other cells by their size."""
    sectioned: bool = False
    """A new value in the first column begins a section."""

    def section_starts(self) -> set[int]:
        rows = self.rows if self.sectioned else ()
        return {at for at in range(1, len(rows)) if rows[at][0] != rows[at - 1][0]}

    def legend(self) -> list[Text]:
        return [Joined(" ", column.heading, column.meaning) for column in self.columns if column.meaning]


class Choices(NamedTuple):
    values: Sequence[str | Decimal | int] = ()
    strict: bool = True
    """Whether anything else is refused."""
    beside: tuple[str, str] | None = None
    """Instead of values: the row's own cells from one column to another."""


class Form(NamedTuple):
    """A sheet that `score` reads, with canonical headings."""

    title: Text
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    book: Rulebook
    choices: Mapping[str, Choices] = {}
    hints: Mapping[str, Text] = {}
    numeric: frozenset[str] = frozenset()
    """The other columns are formatted as text, or Excel would turn 4.2.1 into a date."""
    band: int = 0
    """Rows are shaded in bands of so many."""
    marks: Marks = MappingProxyType({})
    """What the results do not say about their players."""
    planned: int | None = None
    """The rounds, where an organiser has chosen how many."""


class Report(NamedTuple):
    title: Text
    data: Callable[[], object]
    """What the JSON holds."""
    flat: Callable[[], Sequence[Sequence[Cell]]]
    """The rows of the CSV, with its headings first."""
    tables: Sequence[Table]
    notes: Sequence[Text] = ()
    large_tables: Callable[[], Sequence[Table]] = tuple
    """Tables that are shown only where there is room: in HTML and XLSX."""
    details: Callable[[], Sequence[Table]] = tuple
    """Folded away at the end of the HTML."""
    form: Callable[[], Form] | None = None
    """The sheet of results that the XLSX includes."""
    form_first: bool = False


def flat_rows(records: Sequence[Mapping[str, object]], keys: Sequence[str]) -> list[list[Cell]]:
    def cell(value: object) -> Cell:
        return value if value is None or isinstance(value, str | int | Decimal) else str(value)

    return [list(keys), *([cell(record.get(key)) for key in keys] for record in records)]


def heat_range(table: Table) -> tuple[int, int]:
    counts = [cell for row in table.rows for cell in row[table.leading :] if isinstance(cell, int)]
    return min(counts, default=0), max(counts, default=0)
