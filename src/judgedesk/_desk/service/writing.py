"""The one way to make an event, and the one way to change it."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from django.contrib.auth.models import User

from judgedesk._core.i18n import Text
from judgedesk._desk.backup import backups
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.service.sight import Sight
from judgedesk._desk.storage import creating, store
from judgedesk._desk.storage.store import Written
from judgedesk._events.commands import Actor, Command, ConflictError
from judgedesk._events.grounds import Difference, StaleError
from judgedesk._events.history import Entry, now
from judgedesk._events.spec import NewEvent
from judgedesk._events.view import View
from judgedesk._games.event_file import EventFile

add_check = store.checks.append


def create_event(new: NewEvent, owner: User, key: str = "") -> StoredEvent:
    """The same key again gives the same event."""
    return creating.create(new.event(), [Entry(now(), owner.username, new.action)], owner, key=key)


def import_event(content: EventFile, owner: User | None, *, slug: str = "", key: str = "") -> StoredEvent:
    stored = creating.create(content.event, content.history, owner, slug=slug, key=key, logs=content.logs)
    back_up(stored)
    return stored


def submit(
    stored: StoredEvent,
    actor: Actor,
    command: Command,
    key: str = "",
    *,
    basis: str = "",
    moved_outside: Callable[[View[Any]], Sequence[Difference]] = lambda _view: (),
    agreed: bool | Collection[str] = True,
    trying: bool = False,
    doubts: Sequence[Text] = (),
) -> Written:
    """What it returns or raises holds only what the actor may see."""
    try:
        written = store.write(
            stored,
            actor,
            command,
            key,
            basis=basis,
            moved_outside=moved_outside,
            agreed=agreed,
            trying=trying,
            doubts=doubts,
        )
    except StaleError as stale:
        raise StaleError(stale.moved, _sight(stored, actor).shown(stale.unseen)) from None
    except ConflictError:
        if not trying:  # the version that came second is kept, whichever is chosen afterwards
            store.note(stored, actor, "conflict", set_aside=command)
        raise
    if written.is_saved:
        return written
    sight = _sight(stored, actor)
    ranks = written.ranks if sight.sees_points else None
    return written._replace(ranks=ranks, changes=sight.shown(written.changes))


def _sight(stored: StoredEvent, actor: Actor) -> Sight[Any]:
    return Sight(store.find(stored.slug) or stored, actor)


def back_up(stored: StoredEvent) -> None:
    with backups.at_no_risk():
        backups.automatic(stored, store.last_entry(stored))
