"""Taking back a person's link."""

from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import store
from judgedesk._events.commands import Actor


def revoke_link(stored: StoredEvent, actor: Actor, kind: str, subject: int, name: str) -> None:
    if stored.links.filter(kind=kind, subject=subject, revoked=False).update(revoked=True):
        store.note(stored, actor, "revoke_link", name)
