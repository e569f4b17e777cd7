"""Results go to standard output or a file, and everything else to standard error."""

import codecs
import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from judgedesk._api.outcome import BadInputError, Problem, Result
from judgedesk._core import problems
from judgedesk._core.files import write_file
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import PROMINENT, SKIPPED, Place, by_cause, refusal
from judgedesk._core.text import escaped_json, harmless
from judgedesk._reports.formats import SPREADSHEET_CSV, TERMINAL_WIDTH
from judgedesk._reports.terminal import wrap

_BY_SUFFIX = {
    ".json": "json",
    ".csv": "csv",
    ".xlsx": "xlsx",
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
}
# Plain text under one of these names would only fail to open.
_NOT_WRITTEN = re.compile(
    r"\.(pdf|docx?|rtf|od[tsp]|xls[mb]?|numbers|pages|pptx?|tsv|xml|ya?ml|png|jpe?g|gif|svg|webp|zip)"
)
_IN_FULL = 20
_FEW = 5
_EXAMPLES = 3
_NARROWEST = 40


class Destination:
    """Checked before the work is done, so that a slip costs no waiting."""

    def __init__(
        self, form: str | None, path: Path | None, *, inputs: Iterable[str | None] = (), keep: bool = False
    ) -> None:
        """With `keep`, a spreadsheet that exists is not replaced: someone may have typed results into it."""
        self.path = None if path == Path("-") else path
        self.form = form or _BY_SUFFIX.get(path.suffix.lower() if path else "", "table")
        # A CSV that is asked for by --format is for a script, and one that is only named so is for Excel.
        self._written_as = SPREADSHEET_CSV if form is None and self.form == "csv" else self.form
        if form in (None, "xlsx") and path and _NOT_WRITTEN.fullmatch(path.suffix.lower()):
            raise refusal(
                "unknown_suffix",
                Msg("judgedesk does not write {suffix} files.", suffix=path.suffix),
                Msg(
                    "End the name with one of: {suffixes}. For a PDF, print the .html from a browser.",
                    suffixes=[*_BY_SUFFIX, ".txt"],
                ),
                place=Place(str(path)),
            )
        if self.form == "xlsx" and (path is None or (self.path is None and sys.stdout.isatty())):
            raise refusal(
                "needs_output",
                Msg("A workbook cannot be shown on the screen."),
                Msg("Add --output FILE.xlsx."),
            )
        if self.path is None or not os.path.isfile(self.path):  # noqa: PTH113 (Path.is_file raises on a bad name)
            return
        place = Place(str(self.path))
        if any(each and os.path.isfile(each) and self.path.samefile(each) for each in inputs):  # noqa: PTH113
            raise refusal(
                "output_is_input",
                Msg("The output would replace the input."),
                Msg("Choose another name."),
                place=place,
            )
        if keep and self.form in ("xlsx", "csv") and self.path.stat().st_size:
            cause = Msg("The file exists already, and may hold results.")
            raise refusal("output_exists", cause, Msg("Choose another name, or add --force."), place=place)

    def deliver(self, result: Result) -> None:
        on_screen = self.path is None and sys.stdout.isatty()
        styled = on_screen and not os.environ.get("NO_COLOR") and os.environ.get("TERM", "dumb") != "dumb"
        data = result._render(self._written_as, _width(1) if on_screen else TERMINAL_WIDTH, styled=styled)
        # Without the mark, Excel opens UTF-8 as the system's code page.
        self.write(codecs.BOM_UTF8 + data if self.form == "csv" and self.path else data)
        print_warnings(result.warnings)

    def write(self, data: bytes, *, private: bool = False) -> None:
        if self.path is not None:
            write_file(self.path, data, private=private)
            return
        if self.form == "json" and sys.stdout.isatty():  # an export keeps its texts as they were typed
            data = escaped_json(data.decode()).encode()
        try:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python flushes again at exit
            if not isinstance(error, BrokenPipeError):
                cause = Msg("The file cannot be written: {reason}.", reason=error.strerror)
                raise refusal("unwritable", cause) from None


def _width(descriptor: int) -> int:
    try:
        return max(os.get_terminal_size(descriptor).columns or TERMINAL_WIDTH, _NARROWEST)
    except OSError:
        return TERMINAL_WIDTH


def say(text: Text) -> None:
    """Wrapped on a screen. For a script, one message is one line."""
    lines = wrap(str(text), _width(2) - 2) if sys.stderr.isatty() else [harmless(str(text))]
    print("\n  ".join(lines), file=sys.stderr)


def print_warnings(warnings: Iterable[Problem]) -> None:
    """Cause by cause. What may have cost points comes last, where a screen still shows it."""
    public = {id(warning._problem): warning for warning in warnings}
    groups = by_cause(warning._problem for warning in public.values())
    for group in sorted(groups, key=lambda group: group[0].code in PROMINENT):
        is_skipped = group[0].code == SKIPPED
        most = _IN_FULL if is_skipped or not group[-1].place.row or group[0].code in PROMINENT else _FEW
        shown = len(group) if len(group) <= most else _EXAMPLES
        for problem in group[:shown]:
            say(Msg("Warning: {problem}", problem=public[id(problem)]))
        if rest := group[shown:]:
            more = Msg(
                "{count} more warning of this kind. --format json lists them all.",
                "{count} more warnings of this kind. --format json lists them all.",
                count=len(rest),
            )
            say(Joined(" ", more, *(_rows(rest) if is_skipped else ())))


def _rows(skipped: Iterable[problems.Problem]) -> Iterator[Text]:
    """Every game that was left out can be found, however many there are."""
    for sheet, same in groupby(skipped, key=lambda problem: problem.place.sheet):
        rows = ", ".join(dict.fromkeys(str(problem.place.row) for problem in same))
        yield Joined(": ", sheet, Msg("Rows: {rows}.", rows=rows))


def print_faults(error: BadInputError) -> None:
    for problem in error.problems:
        say(Msg("Error: {problem}", problem=problem))
    if error.count > len(error.problems):
        say(
            Msg(
                "These are the first {shown} of {count} fault.",
                "These are the first {shown} of {count} faults.",
                shown=len(error.problems),
                count=error.count,
            )
        )
    if error.count > 1:
        say(Msg("Nothing was written."))
