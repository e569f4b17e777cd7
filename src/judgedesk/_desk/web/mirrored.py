"""The address that is passed on to spectators, where an event has a mirror."""

from django.http import HttpRequest

from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import mirror_files
from judgedesk._desk.web.addresses import for_phones
from judgedesk._desk.web.routes import url
from judgedesk._events.facts import Info


def mirrored_at(stored: StoredEvent) -> str:
    """Of its standings. Empty with no mirror, or one that will never be renewed again."""
    link = mirror_files.pasted(stored.uid) if stored.public else None
    status = link and mirror_files.status_of(link)
    if link and status and status.slug and status.trouble not in mirror_files.ENDED:
        return link.origin + url("standings", status.slug)
    return ""


def for_spectators(request: HttpRequest, stored: StoredEvent) -> str:
    return mirrored_at(stored) or for_phones(request) + url("standings", stored.slug)


def for_the_room(request: HttpRequest, stored: StoredEvent, info: Info) -> str:
    """A mirror takes no entries, and one that lags would send players to the last round's tables."""
    link = mirror_files.pasted(stored.uid)
    if link and not (info.signup_open or mirror_files.status_of(link).trouble):
        return for_spectators(request, stored)
    return for_phones(request) + url("standings", stored.slug)
