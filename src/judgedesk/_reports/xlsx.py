"""Writing XLSX. Text is always written as text, so that a name such as =1+1 never runs."""

import datetime
import io
import re
import textwrap
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import xlsxwriter

from judgedesk._core.i18n import Msg, Text, spell
from judgedesk._core.problems import refusal
from judgedesk._core.text import harmless
from judgedesk._reports.report import Cell, Choices, Column, Form, Report, Table
from judgedesk._reports.saved import marks_saved, rules_saved
from judgedesk._sheets import saved
from judgedesk._sheets.grid import letter

_SPARE_ROWS = 2000
_WIDEST = 70
_LINE_POINTS = 15
_TALLEST_POINTS = 409
_HEADING = {"bold": True, "bg_color": "#1F3A5F", "font_color": "#FFFFFF", "valign": "vcenter"}


def render(report: Report) -> bytes:
    out = io.BytesIO()
    book = _Book(out)
    if report.form and report.form_first:
        book.add_form(report.form())
    for at, table in enumerate((*report.tables, *report.large_tables())):
        book.add_table(table, [] if at else [report.title, *report.notes])
    if not report.tables:
        book.add_table(
            Table(Msg("Result"), [Column(Msg("Result"), is_text=True)], []), [report.title, *report.notes]
        )
    if report.form and not report.form_first:
        book.add_form(report.form())
    book.close()
    return out.getvalue()


class _Book:
    def __init__(self, out: io.BytesIO) -> None:
        self._book = xlsxwriter.Workbook(out, {"in_memory": True})
        # Only the day, so that the same tables make the same file.
        self._book.set_properties(
            {"created": datetime.datetime.combine(datetime.date.today(), datetime.time())}
        )
        self._formats: dict[str, Any] = {}
        self._reports: list[str] = []
        self._saved: dict[str, Cell] = {}
        self._lists: list[Choices] = []
        self._lists_name = spell(Msg("Lists"))

    def _format(self, **properties: object) -> Any:
        key = repr(properties)
        if key not in self._formats:
            self._formats[key] = self._book.add_format(properties)
        return self._formats[key]

    def _sheet(self, title: Text) -> Any:
        name = re.sub(r"[\[\]:*?/\\']", " ", spell(title))[:26].strip()
        if self._book.get_worksheet_by_name(name):
            name += f" {len(self._book.worksheets()) + 1}"
        sheet = self._book.add_worksheet(name or None)
        sheet.set_paper(9)  # A4
        sheet.fit_to_pages(1, 0)
        return sheet

    def _write(self, sheet: Any, row: int, column: int, cell: Cell, style: Any = None) -> None:
        if isinstance(cell, bool):
            cell = "yes" if cell else None
        if isinstance(cell, int | Decimal):
            sheet.write_number(row, column, cell, style)
        elif text := harmless(spell(cell)):
            if text.startswith("<r>") and text.endswith("</r>"):  # xlsxwriter would take it for markup
                sheet.write_rich_string(row, column, text[:1], self._format(), text[1:])
            else:
                sheet.write_string(row, column, text, style)

    def _write_rows(self, sheet: Any, rows: Sequence[Sequence[Cell]]) -> None:
        if len(rows) + _SPARE_ROWS >= sheet.xls_rowmax:  # xlsxwriter would drop the rest in silence
            cause = Msg("There are more rows than a workbook can hold.")
            raise refusal("too_many_rows", cause, Msg("Choose another format, such as csv."))
        for index, row in enumerate(rows, start=1):
            for at, cell in enumerate(row):
                self._write(sheet, index, at, cell)

    def add_table(self, table: Table, notes: list[Text]) -> None:
        sheet = self._sheet(table.title or (Msg("Standings") if notes else ""))
        self._reports.append(sheet.name)
        wrapped = []
        for at, column in enumerate(table.columns):
            align = "left" if column.is_text else "center" if table.heat else "right"
            longest = max(len(spell(cell)) for cell in (column.heading, *(row[at] for row in table.rows)))
            indent = int(align != "center")  # or a number touches the text in the next column
            style = self._format(align=align, indent=indent, valign="top", text_wrap=longest > _WIDEST)
            sheet.set_column(at, at, min(longest, _WIDEST) + 2 + 2 * indent, style)
            self._write(sheet, 0, at, column.heading, self._format(**_HEADING, align=align, indent=indent))
            wrapped += [at] if longest > _WIDEST else []
        self._write_rows(sheet, table.rows)
        # A spreadsheet does not fit a row to text that wraps by its column's format.
        for index, row in enumerate(table.rows if wrapped else (), start=1):
            lines = max(len(textwrap.wrap(spell(row[at]), _WIDEST)) for at in wrapped)
            if lines > 1:
                sheet.set_row(index, min(lines * _LINE_POINTS + 2, _TALLEST_POINTS))
        if table.sectioned:
            rule = {"type": "formula", "criteria": "=$A2<>$A1", "format": self._format(top=1)}
            sheet.conditional_format(1, 0, len(table.rows), len(table.columns) - 1, rule)
        if table.heat:
            scale = {"type": "2_color_scale", "min_color": "#F3F8FD", "max_color": "#5B9BD5"}
            sheet.conditional_format(1, table.leading, len(table.rows), len(table.columns) - 1, scale)
        for index, note in enumerate([*notes, *table.legend()], start=len(table.rows) + 2):
            self._write(sheet, index, 0, note, self._format(font_color="#5B6675"))
        sheet.freeze_panes(1, table.leading)
        sheet.repeat_rows(0)
        if len(table.columns) > 8:
            sheet.set_landscape()

    def add_form(self, form: Form) -> None:
        sheet = self._sheet(form.title)
        last = len(form.rows) + _SPARE_ROWS
        self._saved = rules_saved(form) | marks_saved(form)
        for at, heading in enumerate(form.headings):
            style = self._format(align="left", num_format="General" if heading in form.numeric else "@")
            sheet.set_column(at, at, 22 if heading.startswith("player") else max(len(heading) + 3, 9), style)
            self._write(sheet, 0, at, heading, self._format(**_HEADING))
            rule = self._validation(form.choices.get(heading, Choices()), form)
            if heading in form.hints:
                rule["input_message"] = spell(form.hints[heading])[:255]
            if heading in form.hints or heading in form.choices:
                sheet.data_validation(1, at, last, at, rule)
        self._write_rows(sheet, form.rows)
        if form.band:
            shade = self._format(bg_color="#E8EEF6")
            rule = {"type": "formula", "criteria": f"=MOD(INT((ROW()-2)/{form.band}),2)=1", "format": shade}
            sheet.conditional_format(1, 0, max(len(form.rows), 1), len(form.headings) - 1, rule)
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        sheet.set_landscape()

    def _validation(self, choices: Choices, form: Form) -> dict[str, object]:
        if choices.beside:
            first, last = (letter(form.headings.index(heading)) for heading in choices.beside)
            return {"validate": "list", "source": f"=${first}2:${last}2", "show_error": choices.strict}
        if not choices.values:
            return {"validate": "any"}
        source: object = list(choices.values)
        # A validation rule holds only a few plain words itself, and its 0.2 is text in half of Europe.
        if len(choices.values) > 10 or not all(
            isinstance(value, str) and value.isalpha() and len(value) < 20 for value in choices.values
        ):
            column = letter(len(self._lists))
            source = f"='{self._lists_name}'!${column}$1:${column}${len(choices.values)}"
            self._lists.append(choices)
        return {"validate": "list", "source": source, "show_error": choices.strict}

    def close(self) -> None:
        if self._lists:
            sheet = self._sheet(self._lists_name)
            sheet.hide()
            self._reports.append(sheet.name)
            for at, choices in enumerate(self._lists):
                for index, value in enumerate(choices.values):
                    self._write(sheet, index, at, value)
        sheet = self._sheet(saved.SHEET)
        sheet.hide()
        self._write(sheet, 0, 0, saved.SHEET_HEADING)
        self._write_rows(sheet, [(saved.OWN_SHEETS, "/".join(self._reports)), *self._saved.items()])
        self._book.close()
