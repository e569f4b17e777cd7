"""Markdown, for a chat or a wiki."""

import re
from collections.abc import Iterable

from judgedesk._core.i18n import Joined, spell
from judgedesk._core.text import harmless
from judgedesk._reports.report import Report

_ENTITIES = str.maketrans({"<": "&lt;", ">": "&gt;", "&": "&amp;"})


def _text(value: object) -> str:
    return re.sub(r"[\\`*_\[\]|~$]", r"\\\g<0>", harmless(spell(value))).translate(_ENTITIES)


def _row(cells: Iterable[object]) -> str:
    return "| " + " | ".join(map(_text, cells)) + " |"


def render(report: Report) -> str:
    paragraphs = [f"# {_text(report.title)}"]
    for table in report.tables:
        if table.title:
            paragraphs.append(f"## {_text(table.title)}")
        headings = _row(column.heading for column in table.columns)
        rule = _row(":--" if column.is_text else "--:" for column in table.columns)
        paragraphs.append("\n".join([headings, rule, *map(_row, table.rows)]))
        if legend := table.legend():
            paragraphs.append(_text(Joined(" · ", *legend)))
    paragraphs += map(_text, report.notes)
    return "\n\n".join(paragraphs) + "\n"
