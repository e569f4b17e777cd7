"""A basis names the state of an event that a form was opened on: the last entry of its history by then.

It holds a mark of that entry beside its number, since after a restore the number may be another entry's.
"""

import hashlib
import re
from typing import Any

import msgspec
from django.db.models import OuterRef, Subquery, TextField, Value
from django.db.models.functions import Coalesce, Concat, Left

from judgedesk._core.i18n import Msg
from judgedesk._desk.models import LogEntry, StoredEvent
from judgedesk._events.grounds import Difference, StaleError
from judgedesk._events.history import Entry, as_before
from judgedesk._events.view import View

# An entry's text begins with its time and its writer.
_MARK = Concat(Coalesce("key", Value("")), Left("entry", 80), output_field=TextField())
_LAST = LogEntry.objects.filter(event=OuterRef("pk")).order_by("-number")[:1]

LAST_ENTRY = (Subquery(_LAST.values("number")), Subquery(_LAST.values(mark=_MARK)))
"""What `named` takes. Read in one query with the document, it is that document's own."""


def named(number: int | None, mark: str | None) -> str:
    return f"{number or 0}.{hashlib.sha256((mark or '').encode()).hexdigest()[:8]}"


def view_at(stored: StoredEvent, now: View[Any], basis: str) -> View[Any]:
    """The event as it was. `now` must be as the whole history leaves it, so call this under the lock."""
    number = int(found[1]) if (found := re.match(r"([0-9]{1,9})\.", basis)) else -1
    mark = stored.log.filter(number=number).values_list(_MARK, flat=True).first()
    if (mark or not number) and basis == named(number, mark):
        later = stored.log.filter(number__gt=number).order_by("number").values_list("entry", flat=True)
        if then := as_before(now.event, [msgspec.json.decode(each, type=Entry) for each in later]):
            return View(then)
    raise StaleError([Difference(Msg("The whole event"), "–", Msg("Restored from a backup"))])


def last_change(stored: StoredEvent, field: str, key: str) -> int:
    """The last entry that touched one thing. Unlike its content, this does not come back with an undo."""
    opening = msgspec.json.encode({"field": field, "key": key}).decode().removesuffix("}")
    touching = stored.log.filter(entry__contains=opening).order_by("-number")
    return touching.values_list("number", flat=True).first() or 0
