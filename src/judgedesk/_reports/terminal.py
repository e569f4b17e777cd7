"""Tables that fit a terminal. A table library would double the time that a small sheet takes."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import zip_longest

from judgedesk._core.i18n import spell
from judgedesk._core.points import show
from judgedesk._core.text import harmless
from judgedesk._reports.report import Cell, Report, Table

_NARROWEST_TEXT = 16
_ODD_WIDTH = re.compile("[^\x20-\u02ff\u0400-\u0482\u0490-\u04ff]")


def render(report: Report, width: int, *, styled: bool = False) -> str:
    def bold(line: str) -> str:
        return f"\x1b[1m{line}\x1b[0m" if styled else line

    lines = list(map(bold, wrap(spell(report.title), width)))
    for table in report.tables:
        if title := spell(table.title):
            lines += ["", *map(bold, wrap(title, width))]
        for at, piece in enumerate(_pieces(table, width)):
            lines += piece if title and not at else ["", *piece]
        if legend := [spell(entry) for entry in table.legend()]:
            lines += ["", *_fill(legend, width, " · ")]
    if report.notes:
        lines.append("")
    for note in report.notes:
        lines += wrap(spell(note), width)
    return "\n".join(lines) + "\n"


def _is_even(text: str) -> bool:
    """Whether each character takes one place."""
    return text.isascii() or not _ODD_WIDTH.search(text)


def _length(text: str) -> int:
    if _is_even(text):
        return len(text)
    shown = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)


def _lengths(texts: Sequence[str]) -> list[int]:
    return list(map(len if _is_even("".join(texts)) else _length, texts))


def wrap(text: str, width: int) -> list[str]:
    text = harmless(text)
    return [text] if _length(text) <= width else _fill(text.split(" "), width, " ")


def _fill(words: Iterable[str], width: int, between: str) -> list[str]:
    lines = [""]
    for word in words:
        if lines[-1] and _length(lines[-1] + between + word) <= width:
            lines[-1] += between + word
            continue
        if lines[-1]:
            lines.append("")
        for char in word:
            if _length(lines[-1] + char) > width:
                lines.append("")
            lines[-1] += char
    return lines


def _texts(cells: Sequence[Cell]) -> list[str]:
    """Points share their number of decimals, so that they line up."""
    if set(map(type, cells)) <= {str, int}:
        texts = list(map(str, cells))
        return texts if "".join(texts).isprintable() else list(map(harmless, texts))
    points = {cell for cell in cells if isinstance(cell, Decimal)}
    decimals = max((len(show(each).partition(".")[2]) for each in points), default=0)
    shown = {each: f"{each:.{decimals}f}" if each else "0" for each in points}
    return [shown[cell] if isinstance(cell, Decimal) else harmless(spell(cell)) for cell in cells]


def _pieces(table: Table, width: int) -> list[list[str]]:
    """The table's lines. One that is too wide becomes several, each with the leading columns."""
    cells = [
        [harmless(spell(column.heading)), *_texts([row[at] for row in table.rows])]
        for at, column in enumerate(table.columns)
    ]
    widths = [max(_lengths(column)) for column in cells]
    leading = list(range(table.leading))
    groups: list[list[int]] = [[]]
    for at in range(table.leading, len(cells)):
        if table.columns[at].starts_group and groups[-1]:
            groups.append([])
        groups[-1].append(at)
    shown = [leading + groups[0]]
    for group in groups[1:]:
        if _span(widths, shown[-1] + group, 1) <= width:
            shown[-1] += group
        else:
            shown.append(leading + group)
    return [_lines(table, cells, list(widths), columns, width) for columns in shown]


def _span(widths: list[int], columns: list[int], gap: int) -> int:
    return sum(widths[at] + gap for at in columns) - gap


def _lines(
    table: Table, cells: list[list[str]], widths: list[int], columns: list[int], width: int
) -> list[str]:
    flexible = [at for at in columns if table.columns[at].is_text]
    tight = [min(each, _NARROWEST_TEXT) if at in flexible else each for at, each in enumerate(widths)]
    has_prose = any(widths[at] > 2 * _NARROWEST_TEXT for at in flexible)
    gap = 2 if _span(tight if has_prose else widths, columns, 2) <= width else 1
    while _span(widths, columns, gap) > width and flexible:
        widest = max(flexible, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST_TEXT // 2:
            break
        widths[widest] = max(widths[widest] - 1 - max(0, widths[widest] - width), 1)

    if gap == 1:  # what room is left goes between the columns, from the left
        for at in [at for at in columns[1:] if at not in flexible][
            : max(0, width - _span(widths, columns, gap))
        ]:
            widths[at] += 1

    def padded(texts: Sequence[str], at: int) -> list[str]:
        rooms = [widths[at]] * len(texts)
        if not _is_even("".join(texts)):
            rooms = [widths[at] + len(text) - _length(text) for text in texts]
        return list(map(str.ljust if at in flexible else str.rjust, texts, rooms))

    between, span = " " * gap, _span(widths, columns, gap)
    rows = [
        [between.join(row).rstrip()] for row in zip(*(padded(cells[at], at) for at in columns), strict=True)
    ]
    narrowed = [at for at in flexible if max(_lengths(cells[at])) > widths[at]]
    for row in {row for at in narrowed for row, size in enumerate(_lengths(cells[at])) if size > widths[at]}:
        wrapped = zip_longest(*(wrap(cells[at][row], widths[at]) for at in columns), fillvalue="")
        rows[row] = [
            between.join(padded([text], at)[0] for text, at in zip(line, columns, strict=True)).rstrip()
            for line in wrapped
        ]
    rows[0].append("─" * span)
    for row in table.section_starts():
        rows[row].append("")
    return [line for lines in rows for line in lines]
