"""What other parts read of a club.

`club.revision` changes whenever anything in the club does, so whatever is derived can be kept under it.
A player is known by their number. An event's own `revision` says whether it needs scoring again.
"""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet

from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs.models import Appearance, Club, ClubEvent, Player, Spelling
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import queries
from judgedesk._desk.storage.live import era_of
from judgedesk._events.kinds import EVENING, TOURNAMENT, EventKind

_FEW = 500


class Member(NamedTuple):
    number: int
    name: str
    aliases: tuple[str, ...]


class Roll(NamedTuple):
    players: Mapping[int, Member]
    """Without those who were merged into another, or who came only to deleted events."""
    now: Mapping[int, int]
    """Who each number, merged or not, is today."""


class Held(NamedTuple):
    """An event of the club."""

    pk: int
    revision: str
    slug: str
    name: str
    date: datetime.date | None
    public: bool
    kind: EventKind


def find(slug: str) -> Club | None:
    return Club.objects.filter(slug=slug).first()


def club_of(stored: StoredEvent) -> Club | None:
    return Club.objects.filter(events__event=stored).first()


def club_on_pages(stored: StoredEvent) -> Club | None:
    """Live pages are drawn again after every result, so an event with no club must cost them no query."""
    where = "deleted IS NULL AND id = (SELECT club_id FROM clubs_clubevent WHERE event_id = %s)"
    return queries.first(Club, where, stored.pk) if _is_held(stored.pk, era_of(stored.revision)) else None


@lru_cache(maxsize=256)
def _is_held(event: int, _era: str) -> bool:
    return ClubEvent.objects.filter(event=event).exists()


def roll(club: Club) -> Roll:
    return _roll(club.pk, club.revision)


def events(club: Club) -> tuple[Held, ...]:
    """Oldest first, beginning with those that have no date. Private ones are among them."""
    return _events(club.pk, club.revision)


def held(rows: QuerySet[StoredEvent]) -> list[Held]:
    values = rows.values_list("pk", "revision", "slug", "name", "date", "public", "in_club__is_evening")
    return [Held(*row[:-1], EVENING if row[-1] else TOURNAMENT) for row in values]


def players_in(club: Club, event_pks: Iterable[int]) -> dict[int, dict[int, int]]:
    """For each event, from entrant to player. It holds while the event's revision and `identity_revision` do.

    Guests are absent. Two entrants who never share a round may be one player.
    """
    found: dict[int, dict[int, int]] = {each: {} for each in event_pks}
    rows = Appearance.objects.filter(player__club=club)
    if len(found) <= _FEW:
        rows = Appearance.objects.filter(event__in=list(found))
    appearances = list(rows.values_list("event", "entrant", "player__number"))
    now = followed(dict(club.players.exclude(merged_into=None).values_list("number", "merged_into")))
    for event, entrant, number in appearances:
        if event in found:
            found[event][entrant] = now.get(number, number)
    return found


def followed(merges: Mapping[int, int | None]) -> dict[int, int]:
    now = {}
    for number in merges:
        last = number
        for _ in merges:  # a damaged backup could hold a ring
            if (into := merges.get(last)) is None:
                break
            last = into
        now[number] = last
    return now


@lru_cache(maxsize=32)
def _roll(club: int, _revision: str) -> Roll:
    came = Exists(Appearance.objects.filter(player=OuterRef("pk"), event__deleted=None))
    everyone = Player.objects.filter(club=club).order_by("number").annotate(came=came)
    rows = list(everyone.values_list("number", "name", "merged_into", "listed", "came"))
    now = followed({number: into for number, _, into, *_ in rows})
    present = {now[number] for number, _, _, is_listed, has_come in rows if is_listed or has_come}
    spellings = defaultdict(list)
    for number, name in (
        Spelling.objects.filter(club=club).order_by("name").values_list("player__number", "name")
    ):
        spellings[now.get(number)].append(name)
    players = {
        number: Member(
            number,
            name,
            tuple(sorted((each for each in spellings[number] if each != name), key=alphabetical)),
        )
        for number, name, *_ in rows
        if number in present
    }
    return Roll(players, now)


@lru_cache(maxsize=8)
def _events(club: int, _revision: str) -> tuple[Held, ...]:
    rows = StoredEvent.objects.filter(in_club__club=club).order_by(F("date").asc(nulls_first=True), "pk")
    return tuple(held(rows))
