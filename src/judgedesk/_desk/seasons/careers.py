"""A club player's career, and the club's rating, as one viewer may see them."""

from typing import NamedTuple

from django.http import Http404

from judgedesk._clubs.profile import Profile
from judgedesk._clubs.rating import Skill
from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.linking import current
from judgedesk._desk.clubs.models import Player
from judgedesk._desk.clubs.viewer import Viewer
from judgedesk._desk.seasons.scored import Rated, ScoredEvent, events_of, scored_club


class Career(NamedTuple):
    player: Player
    """After a merge, this is not the one who was asked for."""
    events: list[ScoredEvent]
    """Oldest first."""
    profile: Profile
    rated: Rated | None
    """None if the rating was not at hand, and not waited for."""


class RatingRow(NamedTuple):
    rank: int | None
    player: int
    name: str
    skill: Skill


def career_of(viewer: Viewer, number: int, *, wait: bool = True) -> Career:
    found = viewer.club.players.filter(number=number).first()
    if found is None:
        raise Http404
    player = current(found)
    events, rated = events_of(viewer, player.number, wait=wait)
    if not events and not viewer.knows_of(player):
        raise Http404
    return Career(player, events, Profile(player.number, [each.attended for each in events]), rated)


def rating_of(viewer: Viewer) -> Rated:
    return scored_club(viewer.club).rated(viewer.is_host)


def ladder(viewer: Viewer) -> list[RatingRow]:
    """From the highest rating, with those who have too few games for a rank last."""
    rated, members = rating_of(viewer), reading.roll(viewer.club).players
    rows = (
        RatingRow(rated.rank(history[-1]), player, members[player].name, history[-1])
        for player, history in rated.history.items()
        if player in members
    )
    return sorted(rows, key=lambda each: (each.rank is None, -each.skill.rating, alphabetical(each.name)))
