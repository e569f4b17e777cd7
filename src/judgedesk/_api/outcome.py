"""What every operation gives back: a result with its warnings, or an error with its faults."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from judgedesk._core import limits, problems
from judgedesk._core.i18n import LANGUAGES, speaking
from judgedesk._core.points import exactly
from judgedesk._core.text import harmless
from judgedesk._reports import formats
from judgedesk._reports.report import Report


class Problem:
    """A fault or a warning. What does not apply is None."""

    __slots__ = ("_lang", "_problem", "clause", "code", "column", "file", "row", "sheet", "value")

    def __init__(self, problem: problems.Problem, lang: str) -> None:
        self._problem = problem
        self._lang = lang
        self.code: str = problem.code
        self.clause: str | None = problem.clause or None
        self.file: str | None = problem.place.file or None
        self.sheet: str | None = problem.place.sheet or None
        self.row: int | None = problem.place.row or None
        self.column: str | None = problem.place.column or None
        self.value: str | None = problem.place.value or None

    @property
    def message(self) -> str:
        """The cause, the clause and the fix."""
        with speaking(self._lang):
            return self._problem.message()

    def __str__(self) -> str:
        with speaking(self._lang):
            place = harmless(str(self._problem.place))
        return f"{place}: {self.message}" if place else self.message

    def __repr__(self) -> str:
        return f"<Problem {self.code}: {self}>"


class BadInputError(ValueError):
    """The input was refused. `problems` holds the first 50 faults, and `count` says how many there are."""

    def __init__(self, problems: list[Problem], count: int) -> None:
        super().__init__(problems, count)
        self.problems = problems
        self.count = count

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


@contextmanager
def operation(lang: str) -> Iterator[None]:
    """Exact arithmetic, the caller's language, and refusals as the public error."""
    if lang not in LANGUAGES:
        raise ValueError(f"lang must be one of {', '.join(LANGUAGES)}, not {lang!r}")
    try:
        with exactly(), speaking(lang):
            yield
    except problems.RefusedError as error:
        faults = problems.in_sheet_order(error.faults)
        shown = [Problem(fault, lang) for fault in faults[: limits.FAULTS_SHOWN]]
        raise BadInputError(shown, len(faults)) from None


class Result:
    """Something that can be printed in each format."""

    def __init__(self, warnings: Iterable[problems.Problem], lang: str) -> None:
        self._lang = lang
        self._warnings = problems.in_sheet_order(warnings)
        self.warnings: list[Problem] = [Problem(warning, lang) for warning in self._warnings]

    def render(self, format: str = "table") -> bytes:  # noqa: A002
        """As `--format` gives it: UTF-8 text, or a workbook."""
        return self._render(format)

    def _render(self, form: str, width: int = formats.TERMINAL_WIDTH, *, styled: bool = False) -> bytes:
        with operation(self._lang):
            return formats.render(self._report(), form, width=width, styled=styled)

    def _report(self) -> Report:
        raise NotImplementedError

    def _with_warnings(self, data: dict[str, Any]) -> dict[str, Any]:
        return data | {"warnings": [warning.as_json() for warning in self._warnings]}

    def __str__(self) -> str:
        return self.render().decode()
