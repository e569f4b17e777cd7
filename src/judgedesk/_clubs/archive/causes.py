"""Thousands of faults or warnings as a few causes."""

from collections.abc import Iterable
from typing import NamedTuple

from judgedesk._core.problems import PROMINENT, Problem, by_cause, in_sheet_order

_GRAVE = (*PROMINENT, "label_unknown", "unrated_note", "held_but_faulty")
"""Warnings that may mean a wrong result."""


class Cause(NamedTuple):
    code: str
    problems: list[Problem]
    """In the order of the sheets. The first serves as the example."""

    @property
    def is_prominent(self) -> bool:
        return self.problems[0].code in _GRAVE


def causes(problems: Iterable[Problem]) -> list[Cause]:
    """First those that may mean a wrong result, and then the commonest."""
    found = (Cause(same[0].origin or same[0].code, same) for same in by_cause(in_sheet_order(problems)))
    return sorted(found, key=lambda cause: (not cause.is_prominent, -len(cause.problems)))
