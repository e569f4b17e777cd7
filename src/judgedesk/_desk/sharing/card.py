"""A table of results as it is passed around: what its picture, its text and its link preview say."""

import hashlib
import unicodedata
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text, spell
from judgedesk._core.text import harmless
from judgedesk._desk.web.figures import aligned
from judgedesk._reports.report import Cell, Table

if TYPE_CHECKING:  # it needs Django set up
    from judgedesk._desk.web.looks import Look, Shown

PAGE_ROWS = 30
_CHAT_ROWS = 50
_CHAT_LENGTH = 4000  # Telegram cuts a message at 4,096
_PODIUM = 3
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Section(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    dividers: dict[int, str]


class Wording(NamedTuple):
    """All that one picture says, in one language. Equal wordings are drawn once."""

    title: str
    subtitle: str
    note: str
    sections: tuple[Section, ...]
    foot: str
    footnotes: tuple[str, ...]
    accent: str
    logo: "Shown | None"
    faces: tuple[tuple[str, "Shown"], ...]

    def digest(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()[:16]


class Card(NamedTuple):
    title: Text
    subtitle: Text = ""
    tables: Sequence[Table] = ()
    """The standings first. A row is a rank (None for none) or an award's name, then a name, then figures."""
    note: Text = ""
    """How final the figures are, or why there are none."""
    dividers: Sequence[Mapping[int, Text]] = ()
    """For the first tables: what is written above a row, by its index. "Cut line", say."""
    said_figures: int = 1
    """How many of a row's figures its text gives."""
    footnotes: Sequence[Text] = ()
    """What the figures do not explain, such as a play-off."""
    look: "Look | None" = None
    numbers: Mapping[str, int] = MappingProxyType({})
    """Whose photo in the look goes with each name."""

    def divided(self) -> list[tuple[Table, Mapping[int, Text]]]:
        return [
            (table, self.dividers[at] if at < len(self.dividers) else {})
            for at, table in enumerate(self.tables)
        ]

    def pages(self) -> int:
        return max((-(-len(table.rows) // PAGE_ROWS) for table in self.tables), default=0) or 1

    def page(self, number: int) -> Wording:
        foot = f"{number} / {self.pages()}" if self.pages() > 1 else ""
        return self._worded(self.divided(), slice((number - 1) * PAGE_ROWS, number * PAGE_ROWS), foot)

    def podium(self) -> Wording:
        return self._worded([(table, {}) for table in self.tables[:1]], slice(0, _PODIUM), "")

    def _worded(self, tables: Sequence[tuple[Table, Mapping[int, Text]]], part: slice, foot: str) -> Wording:
        sections = (
            Section(
                one_line(table.title),
                tuple(one_line(column.heading) for column in table.columns),
                tuple(tuple(map(one_line, row)) for row in aligned(table.rows[part])),
                {
                    at - part.start: one_line(text)
                    for at, text in dividers.items()
                    if at in range(len(table.rows))[part]
                },
            )
            for table, dividers in tables
            if table.rows[part]
        )
        look, names = self.look, (row[1] for table, _ in tables for row in table.rows[part])
        photos = ((one_line(name), look and look.photo(self.numbers.get(str(name)))) for name in names)
        return Wording(
            one_line(self.title),
            one_line(self.subtitle),
            one_line(self.note),
            tuple(sections),
            foot,
            tuple(map(one_line, self.footnotes)),
            look.accent if look else "",
            look and look.logo,
            tuple((name, photo) for name, photo in photos if photo),
        )

    def summary(self) -> str:
        leaders = (self._said(table, row) for table in self.tables[:1] for row in table.rows[:_PODIUM])
        return str(Joined(" · ", one_line(self.subtitle), one_line(self.note), *leaders))

    def chat_text(self, address: str = "") -> str:
        """One message. No line begins with a user's words, where they could be a formula or a command."""
        for most in range(_CHAT_ROWS, 0, -1):
            about = one_line(Joined(" · ", self.subtitle, self.note))
            blocks = [f"🏆 {one_line(self.title)}" + (f"\n📌 {about}" if about else "")]
            blocks += (
                self._listed(table, dividers, most) for table, dividers in self.divided() if table.rows
            )
            text = "\n\n".join(filter(None, (*blocks, address)))
            if len(text.encode("utf-16-le")) // 2 <= _CHAT_LENGTH:
                break
        return text

    def _listed(self, table: Table, dividers: Mapping[int, Text], most: int) -> str:
        lines = [one_line(table.title)]
        for at, row in enumerate(table.rows[:most]):
            lines += [f"── {one_line(dividers[at])} ──" if at in dividers else "", self._said(table, row)]
        if (rest := len(table.rows) - most) > 0:
            lines.append(str(Msg("…and {count} more", count=rest)))
        return "\n".join(filter(None, lines))

    def _said(self, table: Table, row: Sequence[Cell]) -> str:
        label, name, first, *others = row[: 2 + self.said_figures]
        if isinstance(label, int):
            start = _MEDALS.get(label, f"{label}.")
        else:
            start = f"{one_line(label)}:" if label else "–"
        more = "".join(
            f" ({one_line(column.heading)} {one_line(cell)})"
            for column, cell in zip(table.columns[3:], others, strict=False)
        )
        return f"{start} {_in_place(one_line(name))} — {one_line(first)}{more}"


def one_line(value: object) -> str:
    return " ".join(harmless(spell(value)).split())


def _in_place(name: str) -> str:
    """A name in Hebrew or Arabic would change places with the figures beside it."""
    runs_back = any(unicodedata.bidirectional(each) in ("R", "AL") for each in name)
    return f"\N{LEFT-TO-RIGHT MARK}{name}\N{LEFT-TO-RIGHT MARK}" if runs_back else name
