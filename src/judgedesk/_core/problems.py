"""Faults and warnings: where, what, under which clause, and how to mend it."""

from collections.abc import Iterable
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.text import clipped, harmless, nearest

SKIPPED = "skipped_invalid"
"""The code of a fault that was passed over with a warning."""
PROMINENT = ("numbers_ignored", "unheaded_numbers")
"""The codes of warnings that are shown before any other, since points may be missing."""


class Place(NamedTuple):
    file: str = ""
    sheet: str = ""
    row: int = 0
    column: str = ""
    value: str = ""

    def __str__(self) -> str:
        return str(
            Joined(
                ", ",
                self.file,
                self.sheet and Msg("sheet “{sheet}”", sheet=self.sheet),
                Msg("row {row}", row=self.row) if self.row else "",
                self.column and Msg("column “{column}”", column=clipped(self.column)),
                self.value and Msg("value “{value}”", value=clipped(self.value)),
            )
        )


NOWHERE = Place()


class Problem(NamedTuple):
    code: str
    cause: Text
    fix: Text = ""
    clause: str = ""
    place: Place = NOWHERE
    origin: str = ""
    """For a fault that was passed over with a warning, its own code."""

    def at(self, place: Place) -> "Problem":
        return self._replace(place=place)

    def message(self) -> str:
        cited = self.clause and Msg("(Clause {clause}.)", clause=self.clause)
        return harmless(str(Joined(" ", self.cause, cited, self.fix)))

    def as_json(self) -> dict[str, object]:
        known = {**self.place._asdict(), "clause": self.clause}
        return {"code": self.code, "message": self.message(), **{k: v for k, v in known.items() if v}}


class RefusedError(Exception):
    """Bad input. Nothing has been written."""

    def __init__(self, *faults: Problem) -> None:
        super().__init__()
        self.faults = faults


def refusal(code: str, cause: Text, fix: Text = "", clause: str = "", place: Place = NOWHERE) -> RefusedError:
    return RefusedError(Problem(code, cause, fix, clause, place))


def in_sheet_order(problems: Iterable[Problem]) -> list[Problem]:
    """Sheet by sheet and top to bottom, as someone would go about mending them."""
    listed = list(problems)
    order: dict[tuple[str, str], int] = {}
    for problem in listed:
        order.setdefault(problem.place[:2], len(order))
    return sorted(listed, key=lambda problem: (order[problem.place[:2]], problem.place.row))


def by_cause(problems: Iterable[Problem]) -> list[list[Problem]]:
    """A group for each code, in the order in which they first occur."""
    groups: dict[str, list[Problem]] = {}
    for problem in problems:
        groups.setdefault(problem.origin or problem.code, []).append(problem)
    return list(groups.values())


def suggest(word: str, known: Iterable[str], otherwise: Text) -> Text:
    guess = nearest(word, known)
    return Msg("Did you mean “{guess}”?", guess=guess) if guess else otherwise
