"""A basis names the state of an event that a form was opened on: the last entry of its history by then.

It holds a mark of that entry beside its number, since after a restore the number may be another entry's.
"""

import hashlib
import re
from typing import Any

import msgspec

from judgedesk._core.i18n import Msg
from judgedesk._desk.models import StoredEvent
from judgedesk._events.grounds import Difference, StaleError
from judgedesk._events.history import Entry, as_before
from judgedesk._events.view import View


def named(number: int, key: str | None, entry: str) -> str:
    mark = (key or "") + entry[:80]  # an entry's text begins with its time and its writer
    return f"{number}.{hashlib.sha256(mark.encode()).hexdigest()[:8]}"


def number_in(basis: str) -> int:
    return int(found[1]) if (found := re.match(r"([0-9]{1,9})\.", basis)) else -1


def view_at(stored: StoredEvent, now: View[Any], basis: str) -> View[Any]:
    """The event as it was. `now` must be as the whole history leaves it, so call this under the lock."""
    number = number_in(basis)
    row = stored.log.filter(number=number).values_list("key", "entry").first()
    if (row or not number) and basis == named(number, *(row or (None, ""))):
        later = stored.log.filter(number__gt=number).order_by("number").values_list("entry", flat=True)
        if then := as_before(now.event, [msgspec.json.decode(each, type=Entry) for each in later]):
            return View(then)
    raise StaleError([Difference(Msg("The whole event"), "–", Msg("Restored from a backup"))])
