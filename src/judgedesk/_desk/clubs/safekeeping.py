"""Automatic backups of what is changed on a club's own pages, which no event's history records."""

from collections.abc import Iterator
from contextlib import contextmanager

from judgedesk._desk.backup import backups
from judgedesk._desk.clubs.models import Club


@contextmanager
def backed_up(club: Club) -> Iterator[None]:
    change = club.last_change
    yield
    with backups.at_no_risk():
        after = Club.with_deleted.get(pk=club.pk)
        if after.last_change != change:
            backups.of_a_club(after)
