"""One HTML file that needs nothing else: to read on a phone, to send or to print."""

import html
from pathlib import Path

from judgedesk._core.i18n import Joined, Msg, language, spell
from judgedesk._core.text import harmless
from judgedesk._reports.report import Cell, Report, Table, heat_range

_SHADES = 5
_FEW_COLUMNS = 6
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def _text(value: object) -> str:
    return html.escape(harmless(spell(value)))


def render(report: Report) -> str:
    style = Path(__file__).with_suffix(".css").read_text("utf-8")
    parts = [
        f'<!doctype html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{_text(report.title)}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<main>",
        f"<h1>{_text(report.title)}</h1>",
        *(f'<p class="note">{_text(note)}</p>' for note in report.notes),
    ]
    for table in (*report.tables, *report.large_tables()):
        heading = f"<h2>{_text(table.title)}</h2>" if table.title else ""
        parts.append(f"<section>{heading}{_table(table)}</section>")
    if details := report.details():
        heading = _text(Msg("Points, line by line"))
        parts.append(f"<h2>{heading}</h2>")
        parts += (
            f"<details><summary>{_text(each.title)}</summary>{_table(each)}</details>" for each in details
        )
    return "\n".join([*parts, "</main>\n</body>\n</html>\n"])


def _table(table: Table) -> str:
    least, most = heat_range(table) if table.heat else (0, 0)
    classes = [
        ("text " if column.is_text else "") + ("lead" if at == table.leading - 1 else "")
        for at, column in enumerate(table.columns)
    ]

    def cell(value: Cell, kind: str) -> str:
        text = _text(value)
        if table.heat and isinstance(value, int):
            kind = f"shade{(value - least) * (_SHADES - 1) // max(most - least, 1)}"
        elif len(text) > 40:
            kind += " prose"
        elif value == 0:
            kind += " zero"
        return f'<td class="{kind.strip()}">{text}</td>' if kind else f"<td>{text}</td>"

    headings = "".join(
        f'<th scope="col" class="{kind.strip()}" title="{_text(column.meaning)}">{_text(column.heading)}</th>'
        for column, kind in zip(table.columns, classes, strict=True)
    )
    starts = table.section_starts()
    rows = "\n".join(
        ('<tr class="start">' if at in starts else "<tr>") + "".join(map(cell, row, classes)) + "</tr>"
        for at, row in enumerate(table.rows)
    )
    legend = f'<p class="note">{_text(Joined(" · ", *table.legend()))}</p>' if table.legend() else ""
    # On a phone, a table of a few columns can wrap to fit; a wider one has to scroll.
    look = "heat" if table.heat else "plain few" if len(table.columns) <= _FEW_COLUMNS else "plain"
    return (
        f'<div class="scroll" tabindex="0"><table class="{look}">\n'
        f"<thead><tr>{headings}</tr></thead>\n<tbody>\n{rows}\n</tbody></table></div>{legend}"
    )
