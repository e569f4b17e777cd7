"""The output formats."""

from judgedesk._core.i18n import language
from judgedesk._reports.report import Report
from judgedesk._reports.saved import rows_with_saved
from judgedesk._sheets.delimited import write_delimited
from judgedesk._sheets.grid import Dialect

FORMATS = ("table", "json", "csv", "xlsx", "html", "markdown")
SPREADSHEET_CSV = "spreadsheet-csv"
"""For opening in the reader's Excel. Plain “csv” is for scripts, and is the same in every language."""
TERMINAL_WIDTH = 80


def _spreadsheet_dialect() -> Dialect:
    """Where decimals have a comma, Excel splits only at semicolons."""
    return Dialect() if language() == "en" else Dialect(delimiter=";", decimal_mark=",")


def results_csv(report: Report) -> bytes:
    """The sheet that scores to this report again. Without the mark, Excel takes UTF-8 for a code page."""
    assert report.form is not None
    return write_delimited(rows_with_saved(report.form()), _spreadsheet_dialect()).encode("utf-8-sig")


def render(report: Report, form: str, *, width: int = TERMINAL_WIDTH, styled: bool = False) -> bytes:
    # Each format is imported only when it is asked for, to keep the start quick.
    if form == "xlsx":
        from judgedesk._reports import xlsx

        return xlsx.render(report)
    if form == "table":
        from judgedesk._reports import terminal

        text = terminal.render(report, width, styled=styled)
    elif form == "json":
        from judgedesk._reports import exact_json

        text = exact_json.dumps(report.data()) + "\n"
    elif form == "html":
        from judgedesk._reports import page

        text = page.render(report)
    elif form == "markdown":
        from judgedesk._reports import markdown

        text = markdown.render(report)
    elif form == "csv":
        text = write_delimited(report.flat(), Dialect())
    elif form == SPREADSHEET_CSV:
        text = write_delimited(report.flat(), _spreadsheet_dialect())
    else:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {form!r}")
    return text.encode("utf-8", "replace")
