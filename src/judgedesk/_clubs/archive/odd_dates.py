"""Dates that are far from their neighbours, and so more likely a slip than a game day."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from judgedesk._clubs.archive.dates import day_or_none
from judgedesk._clubs.archive.found import Gathering

_NEIGHBOURS = 5
"""On each side. A wrong year is often copied down for a few evenings."""
_FAR = datetime.timedelta(days=30)
_PAUSES = 6
"""A club that seldom meets has far neighbours: a date must also be this many of its usual pauses away."""
_ALONE = datetime.timedelta(days=330)
"""From every other date of the import and of the club, for a file that is too short to have neighbours."""
_FEW = 3


class Odd(NamedTuple):
    near: datetime.date | None
    """When its neighbours were played."""
    likely: datetime.date | None


def odd_dates(
    gatherings: Sequence[Gathering], of_the_club: Sequence[datetime.date], tomorrow: datetime.date
) -> dict[int, Odd]:
    """By their index in `gatherings`."""
    days = {at: each.date for at, each in enumerate(gatherings) if each.date and each.found}
    places = {at: gatherings[at].found[0].place for at in days}
    by_file = defaultdict(list)
    for at in days:
        by_file[places[at].file].append(at)
    everyone = sorted({*days.values(), *of_the_club})
    lone = _lone(everyone) if len(everyone) >= _FEW else {}
    odd = {}
    for listed in by_file.values():
        sheets = list(dict.fromkeys(places[at].sheet for at in listed))
        order = {at: (sheets.index(places[at].sheet), places[at].row) for at in listed}
        listed.sort(key=order.__getitem__)
        strays = dict(_strays([days[at] for at in listed]))
        for position, at in enumerate(listed):
            near = strays.get(position) or (lone.get(days[at]) if len(listed) < _FEW else None)
            if near or days[at] > tomorrow:
                odd[at] = Odd(
                    near, _likely(days[at], near, tomorrow) if near else _transposed(days[at], tomorrow)
                )
    return odd


def _strays(days: Sequence[datetime.date]) -> Iterator[tuple[int, datetime.date]]:
    """Positions in a file, each with the middle date of its neighbours."""
    inner = range(_before_a_break(days), len(days) - _before_a_break(days[::-1]))
    for at in inner if len(days) >= _FEW else ():
        day = days[at]
        before, after = days[max(0, at - _NEIGHBOURS) : at], days[at + 1 : at + 1 + _NEIGHBOURS]
        pause = median_low(later - earlier for earlier, later in pairwise(sorted((*before, *after))))
        far = max(_FAR, _PAUSES * pause)
        # The first evening after a long break is far only from those before it.
        sides = [side for side in (before, after) if len(side) >= _FEW] or [[*before, *after]]
        if all(2 * sum(abs(day - other) > far for other in side) > len(side) for side in sides):
            yield at, median_low((*before, *after))


def _before_a_break(days: Sequence[datetime.date]) -> int:
    """How many evenings begin the file, if several do and then a holiday follows. They are no slip."""
    for count, (earlier, later) in enumerate(pairwise(days), start=1):
        if abs(later - earlier) > _FAR:
            return count if count >= _FEW and abs(later - earlier) < _ALONE else 0
    return 0


def _lone(days: Sequence[datetime.date]) -> dict[datetime.date, datetime.date]:
    """Of sorted dates, those with no other for most of a year, each with the nearest."""
    found = {}
    for at, day in enumerate(days):
        gap, nearest = min((abs(each - day), each) for each in days[max(0, at - 1) : at + 2] if each != day)
        if gap > _ALONE:
            found[day] = nearest
    return found


def _transposed(day: datetime.date, tomorrow: datetime.date) -> datetime.date | None:
    """2062 for 2026."""
    century, tens, ones = day.year // 100, day.year // 10 % 10, day.year % 10
    guess = day_or_none(100 * century + 10 * ones + tens, day.month, day.day)
    return guess if guess and guess <= tomorrow else None


def _likely(day: datetime.date, near: datetime.date, tomorrow: datetime.date) -> datetime.date | None:
    """In the neighbours' year, or with the day and the month swapped; or else in their month."""
    years = [(year, day.month, day.day) for year in range(near.year - 1, near.year + 2)]
    for slips in ([*years, (day.year, day.day, day.month)], [(near.year, near.month, day.day)]):
        guesses = [guess for parts in slips if (guess := day_or_none(*parts)) and day != guess <= tomorrow]
        if close := [guess for guess in guesses if abs(guess - near) <= 2 * _FAR]:
            return min(close, key=lambda guess: abs(guess - near))
    return None
