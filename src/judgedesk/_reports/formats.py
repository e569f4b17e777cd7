"""The output formats."""

from judgedesk._reports.report import Report
from judgedesk._sheets.delimited import write_delimited
from judgedesk._sheets.grid import Dialect

FORMATS = ("table", "json", "csv", "xlsx", "html", "markdown")
TERMINAL_WIDTH = 80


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
    else:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {form!r}")
    return text.encode("utf-8", "replace")
