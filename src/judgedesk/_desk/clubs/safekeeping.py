"""Automatic backups of what is changed on a club's own pages, which no event's history records."""

from collections.abc import Iterator
from contextlib import contextmanager

from judgedesk._desk.backup import backups
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.seasons.models import Part


def _ticks(club: Club) -> set[tuple[str, int, str]]:
    return set(Part.objects.filter(season__club=club).values_list("event__slug", "season", "role"))


@contextmanager
def backed_up(club: Club) -> Iterator[None]:
    """A series' tick travels with its event, so the events whose ticks changed are backed up too."""
    change, ticks = club.last_change, _ticks(club)
    yield
    with backups.at_no_risk():
        after = Club.with_deleted.get(pk=club.pk)
        if after.last_change != change:
            backups.of_a_club(after)
            backups.of_an_archive(sorted({slug for slug, *_ in ticks ^ _ticks(after)}))
