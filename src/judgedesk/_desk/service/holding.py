"""Whether the pages that phones hold are still what they would be sent."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import close_old_connections

from judgedesk._core.points import exactly
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import live
from judgedesk._desk.storage.queries import fetched
from judgedesk._desk.storage.sessions import this_moment
from judgedesk._events.carrying import Reading

_STILL_SIGNED_IN = """
SELECT 0, session_key FROM django_session WHERE expire_date > %s AND session_key IN ({each})
UNION ALL
SELECT link.id, event.revision FROM desk_link AS link
JOIN desk_storedevent AS event ON event.id = link.event_id
WHERE link.id IN ({each}) AND NOT link.revoked AND event.deleted IS NULL
"""
_BATCH = 400


@dataclass(frozen=True, eq=False, slots=True)
class Held:
    """A page that was sent to a browser whose only sign-ins are events' links."""

    etag: str
    session: str
    link: int
    event: int
    revision: str
    reading: Reading | None
    """What it read of the event. With None, every write changes it."""


def unchanged_among(pages: Sequence[Held]) -> set[Held]:
    close_old_connections()
    with exactly():
        return {each for at in range(0, len(pages), _BATCH) for each in _unchanged(pages[at : at + _BATCH])}


def _unchanged(pages: Sequence[Held]) -> list[Held]:
    query = _STILL_SIGNED_IN.format(each=", ".join(["%s"] * len(pages)))
    rows = fetched(query, this_moment(), *(each.session for each in pages), *(each.link for each in pages))
    sessions, revisions = {text for link, text in rows if not link}, dict(rows)
    allowed = [each for each in pages if each.session in sessions and each.link in revisions]
    behind = {each.event: revisions[each.link] for each in allowed if each.reading}
    views = {pk: live.snapshot(StoredEvent(pk=pk, revision=revision)).view for pk, revision in behind.items()}
    return [
        each
        for each in allowed
        if each.revision == revisions[each.link] or (each.reading and views[each.event].leaves(each.reading))
    ]
