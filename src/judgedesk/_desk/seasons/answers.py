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


def tagged(page: Callable[..., HttpResponse]) -> Page:
    """Nothing is derived for a reader who has this revision. A page that is not whole says no-store."""

    @wraps(page)
    def respond(visit: ClubVisit, **arguments: Any) -> HttpResponse:
        etag = visit.etag()
        response = get_conditional_response(visit.request, etag) or page(visit, **arguments)
        if response.status_code in (200, 304) and "Cache-Control" not in response.headers:
            response.headers["ETag"] = etag
            response.headers["Cache-Control"] = "private, no-cache"
        return response

    return respond


def day_beside(event: Held) -> str:
    """Its date, unless its name gives that already, in whatever language."""
    day, numbers = event.date, set(map(int, re.findall("[0-9]+", event.name)))
    return "" if day is None or numbers >= {day.day, day.year} else when(day)
