"""What can be published: an event, or a club with its public events."""

from collections.abc import Callable
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.viewer import Viewer
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.seasons.scored import scored_club
from judgedesk._desk.storage import store
from judgedesk._desk.web.routes import url


class Subject(NamedTuple):
    front: str
    """The address of its first page."""
    events: list[str]
    shown: Callable[[], set[str]]
    """Names what the public may see of it now, so that hiding any of it can be noticed."""


def _shown(slug: str, *, is_frozen: bool) -> set[str]:
    return {slug} if is_frozen else {slug, f"{slug}: points"}


def of_event(stored: StoredEvent) -> Subject:
    if not stored.public:
        raise refusal(
            "private",
            Msg("“{name}” is private, so it has no public pages.", name=stored.name),
            Msg("Make it public in its Settings, and publish it again."),
        )

    def shown() -> set[str]:
        now = store.find(stored.slug)
        if now is None or not now.public:
            return set()
        return _shown(now.slug, is_frozen=store.view_of(now).event.progress.frozen)

    return Subject(url("standings", stored.slug), [], shown)


def of_club(club: Club) -> Subject:
    if not club.public:
        raise refusal(
            "private",
            Msg("“{name}” is private, so it has no public pages.", name=club.name),
            Msg("Make it public under Manage → Name and description, and publish it again."),
        )

    def shown() -> set[str]:
        now = reading.find(club.slug)
        if now is None or not now.public:
            return set()
        events = (each for each in scored_club(now).events if each.held.public)
        parts = (_shown(each.held.slug, is_frozen=each.attended.summary.progress.frozen) for each in events)
        return {now.url}.union(*parts)

    return Subject(club.url, [each.slug for each in Viewer(club).events()], shown)
