"""Days and moments, as the reader's language writes them."""

import datetime
import re
from typing import Protocol

from babel.dates import format_date, format_interval, format_skeleton

from judgedesk._core.i18n import language

_LOCALES = {"en": "en_GB"}  # the day before the month, as in the other two


class _Dated(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def date(self) -> datetime.date | None: ...


def when(moment: datetime.date) -> str:
    locale = _LOCALES.get(language(), language())
    if isinstance(moment, datetime.datetime):
        here = moment.astimezone()
        return f"{format_skeleton('MMMd', here.date(), locale=locale)} {here:%H:%M}"
    return format_date(moment, "long", locale)


def between(first: datetime.date, last: datetime.date) -> str:
    return format_interval(first, last, "yMMMd", locale=_LOCALES.get(language(), language()))


def weekday(day: datetime.date) -> str:
    name = format_date(day, "cccc", language())
    return name[:1].upper() + name[1:]


def month(day: datetime.date) -> str:
    """In three or four letters."""
    return format_date(day, "LLL", language()).rstrip(".")


def day_beside(event: _Dated) -> str:
    """Its date, unless its name gives that already, in whatever language."""
    day, numbers = event.date, set(map(int, re.findall("[0-9]+", event.name)))
    return "" if day is None or numbers >= {day.day, day.year} else when(day)
