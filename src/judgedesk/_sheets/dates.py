"""Whether a text is a date."""

import re

from judgedesk._sheets import cells

_YEAR = r"(?:19|20)\d\d"
YEAR_FIRST = re.compile(rf"(?<!\d)({_YEAR})([-./_]?)(\d\d?)\2(\d\d?)(?!\d)")
YEAR_LAST = re.compile(rf"(?<![\d.])(\d\d?)([-./_,])(\d\d?)\2({_YEAR}|\d\d)(?!\d|\.\d)")
_DAY_THEN_MONTH = re.compile(r"(?<!\d)(\d\d?)(?:\s+de)?[\s./_-]*([^\W\d_]{3,10})")
_MONTH_THEN_DAY = re.compile(r"([^\W\d_]{3,10})\.?\s+(\d\d?)(?!\d)")
_A_YEAR = re.compile(rf"(?<!\d){_YEAR}(?!\d)")
_OF_THE_FILE = re.compile(
    "export|print|updat|creat|generat|експорт|друк|оновл|створ|"
    "экспорт|печат|обновл|созда|impres|actualiz|cread|generad",
    re.IGNORECASE,
)
"""A date beside one of these words is the file's own, and no game's."""


def year_in(*texts: str) -> int | None:
    """The year in the first text that has one. A season's “2025–2026” gives none."""
    years = next((found for text in texts if (found := set(_A_YEAR.findall(text)))), set())
    return int(years.pop()) if len(years) == 1 else None


def with_month_name(text: str) -> cells.Date | None:
    pairs = [*_DAY_THEN_MONTH.findall(text), *(each[::-1] for each in _MONTH_THEN_DAY.findall(text))]
    return next(filter(None, (cells.date(f"{day}.{month[:3]}") for day, month in pairs)), None)


def is_bare_date(text: str) -> bool:
    """A title that is a date and little else: “26.09.2026”, “Субота, 26 вересня 2026”."""
    if len(text) > 40 or text.strip().isdigit() or _OF_THE_FILE.search(text):
        return False
    return bool(
        YEAR_FIRST.search(text) or YEAR_LAST.search(text) or (year_in(text) and with_month_name(text))
    )
