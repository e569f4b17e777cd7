"""The day of a game, as a cell, a sheet's name or a file's name gives it."""

import datetime
import re
from collections.abc import Iterable
from pathlib import PurePath

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem
from judgedesk._sheets import cells
from judgedesk._sheets.dates import YEAR_FIRST, YEAR_LAST, with_month_name, year_in

_NO_YEAR = re.compile(r"(?<![\d.])(\d\d?)([./])(\d\d)(?![\d/]|\.\d)")
_LONGEST = 200
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_EXCEL_DAYS = range(32874, 73051)
"""1990 to 2099, in a cell that lost its format."""


def day_or_none(year: int, month: int, day: int) -> datetime.date | None:
    try:
        return datetime.date(year, month, day)
    except ValueError:
        return None


class Calendar:
    """Reads one file's dates. Whether 3/4 is in March or in April is settled by its other dates."""

    def __init__(self, texts: Iterable[str], warnings: list[Problem]) -> None:
        found = (YEAR_LAST.search(text[:_LONGEST]) or _NO_YEAR.search(text[:_LONGEST]) for text in set(texts))
        slashed = [(int(each[1]), int(each[3])) for each in found if each and each[2] == "/"]
        is_day_first = any(first > 12 for first, _ in slashed)
        self._is_month_first = not is_day_first and any(second > 12 for _, second in slashed)
        self._is_settled = is_day_first or self._is_month_first
        self._warnings = warnings
        self._unread: set[str] = set()

    def of_cell(self, text: str, place: Place) -> datetime.date | None:
        """A cell that is meant to be a date. The names of its sheet and its file may give the year."""
        days = cells.whole_number(text.partition(".")[0])
        if days is not None and days in _EXCEL_DAYS:
            return _EXCEL_EPOCH + datetime.timedelta(days)
        day = self.in_name(text, place)
        if day is None and text not in self._unread:
            self._unread.add(text)
            cause = Msg("This is not a whole date, so these games have none.")
            self._warnings.append(Problem("bad_date", cause, Msg("Write it as in 26.09.2026."), place=place))
        return day

    def in_name(self, text: str, place: Place) -> datetime.date | None:
        text = cells.tidy(text[:_LONGEST])
        if (found := YEAR_FIRST.search(text)) and (found[2] or len(found[0]) == len("yyyymmdd")):
            return day_or_none(int(found[1]), int(found[3]), int(found[4]))
        if found := YEAR_LAST.search(text):
            return self._ordered(found, int(found[4]) if len(found[4]) > 2 else 2000 + int(found[4]), place)
        year = year_in(text, place.sheet, place.file.replace("\\", "/").rpartition("/")[2])
        if year and (found := _NO_YEAR.search(text)):
            return self._ordered(found, year, place)
        named = with_month_name(text)
        return day_or_none(year, named.month, named.day) if year and named else None

    def _ordered(self, found: re.Match[str], year: int, place: Place) -> datetime.date | None:
        first, second = int(found[1]), int(found[3])
        if found[2] == "/" and self._is_month_first:
            return day_or_none(year, first, second)
        if found[2] == "/" and not self._is_settled and first != second:
            self._is_settled = True
            cause = Msg("Dates such as {date} are read with the day first.", date=found[0])
            fix = Msg("If the month comes first, write them as in 2026-09-26.")
            self._warnings.append(Problem("day_or_month", cause, fix, place=place))
        return day_or_none(year, second, first)


def named_date(calendar: Calendar, place: Place) -> datetime.date | None:
    return calendar.in_name(place.sheet, place) or calendar.in_name(PurePath(place.file).stem, place)
