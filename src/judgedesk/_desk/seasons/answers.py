"""What the pages of seasons, players and the rating share."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.utils.cache import get_conditional_response

from judgedesk._desk.clubs.reading import Held
from judgedesk._desk.clubs.visit import ClubVisit, Page
from judgedesk._desk.dates import when


def day_beside(event: Held) -> str:
    """Its date, unless its name gives that already, in whatever language."""
    day, numbers = event.date, set(map(int, re.findall("[0-9]+", event.name)))
    return "" if day is None or numbers >= {day.day, day.year} else when(day)
