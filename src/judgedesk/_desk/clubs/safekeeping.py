"""Automatic backups of what is changed on a club's own pages, which no event's history records."""

from collections.abc import Iterator
from contextlib import contextmanager

from judgedesk._desk.backup import backups
from judgedesk._desk.clubs.models import Club


def back_up_club(club: Club) -> None:
    """Its details, players, hosts and seasons, without its events. No event's address has a dot."""
    backups.of_a_row(club, f"club.{club.slug}", club.last_change)


@contextmanager
def backed_up(club: Club) -> Iterator[None]:
    change = club.last_change
    yield
    with backups.at_no_risk():
        after = Club.with_deleted.get(pk=club.pk)
        if after.last_change != change:
            back_up_club(after)
