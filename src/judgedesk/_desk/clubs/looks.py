"""A club's look, which its events borrow, and every change to a club's or an event's look."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.db import transaction

from judgedesk._desk.backup import backups
from judgedesk._desk.clubs import linking, players, reading
from judgedesk._desk.clubs.models import Club, ClubImage
from judgedesk._desk.clubs.safekeeping import back_up_club
from judgedesk._desk.models import LOGO, StoredEvent
from judgedesk._desk.service import writing
from judgedesk._desk.storage import store
from judgedesk._desk.web import looks
from judgedesk._desk.web.looks import Look, Shown
from judgedesk._events.commands import Actor

if TYPE_CHECKING:
    from judgedesk._desk.web.images import Encoded

_OPEN_EVENTS = 10


def of_club(club: Club) -> Look:
    return _of_club(club, club.revision)


@lru_cache(maxsize=32)
def _of_club(club: Club, _revision: str) -> Look:
    """Of players who were merged, the one that stayed has the first say."""
    images = dict(looks.shown(club.images.all(), "player__number"))
    logo, now = images.pop(None, None), reading.roll(club).now if images else {}
    photos = {now.get(number, number): each for number, each in images.items()}
    photos |= {number: each for number, each in images.items() if now.get(number) == number}
    return Look(looks.valid_accent(club.accent), logo, photos).served("club_image", club.slug)


def logos_of(clubs: Sequence[Club]) -> dict[int, Shown]:
    slugs = {each.pk: each.slug for each in clubs}
    logos = looks.shown(ClubImage.objects.filter(club__in=slugs, player=None), "club")
    return {club: logo._replace(route="club_image", slug=slugs[club]) for club, logo in logos}


def lender_of(stored: StoredEvent) -> Club | None:
    """A public event must not show what a private club keeps to itself."""
    club = reading.club_on_pages(stored)
    return club if club and (club.public or not stored.public) else None


def lent_to(stored: StoredEvent) -> Look:
    club = lender_of(stored)
    return _lent(club, club.revision, stored.pk, stored.slug) if club else looks.PLAIN


@lru_cache(maxsize=32)
def _lent(club: Club, _revision: str, event: int, slug: str) -> Look:
    look = of_club(club)
    seated = reading.players_in(club, [event])[event] if look.photos else {}
    photos = {entrant: look.photos[player] for entrant, player in seated.items() if player in look.photos}
    return look._replace(photos=photos).served("event_image", slug)


def columns(image: "Encoded | None") -> dict[str, Any]:
    webp, width, height = image or (b"", 0, 0)
    digest = hashlib.sha256(webp).hexdigest()[:32] if image else ""
    return {"digest": digest, "webp": base64.b64encode(webp).decode(), "width": width, "height": height}


@contextmanager
def changing_club(club: Club) -> Iterator[None]:
    """Only its latest events redraw their open pages: a new revision has an event scored again."""
    with linking.changing(club):
        yield
    for each in club.events.order_by("-changed").select_related("event")[:_OPEN_EVENTS]:
        store.renew(each.event)


def set_club_image(club: Club, number: int | None, image: "Encoded | None") -> None:
    """A player's photo or, with no number, the logo. Call it while `changing_club`."""
    changes = columns(image) | {"changed": club.last_change}
    parts = players.parts_of(club, number) if number else []
    theirs = club.images.filter(player__in=parts) if number else club.images.filter(player=None)
    if image is None:
        theirs.update(**changes)
    elif parts or not number:
        player = next((each for each in parts if each.number == number), None)
        ClubImage.objects.update_or_create(club=club, player=player, defaults=changes)


@contextmanager
def changing_event(stored: StoredEvent, actor: Actor, action: str) -> Iterator[None]:
    """The entry in its history tells a restore which version is the later."""
    writing.refuse_a_copy(stored)
    with transaction.atomic():
        store.note(stored, actor, action)
        yield
    writing.back_up(stored)


def set_event_image(stored: StoredEvent, entrant: int, image: "Encoded | None") -> None:
    """Call it while `changing_event`."""
    if image is None:
        stored.images.filter(entrant=entrant).delete()
    else:
        stored.images.update_or_create(entrant=entrant, defaults=columns(image))


def player_of(stored: StoredEvent, entrant: int) -> tuple[Club, int] | None:
    """The club that keeps this entrant's photo, and their number in it."""
    club = lender_of(stored)
    number = club and reading.players_in(club, [stored.pk])[stored.pk].get(entrant)
    return (club, number) if club and number else None


def set_photo(stored: StoredEvent, actor: Actor, entrant: int, image: "Encoded | None") -> None:
    """A club's player keeps it for the club's other events."""
    assert entrant != LOGO
    member = player_of(stored, entrant)
    if not member or stored.images.filter(entrant=entrant).exists():
        with changing_event(stored, actor, "change_photo"):
            set_event_image(stored, entrant, None if member else image)
    if member:
        with changing_club(member[0]):
            set_club_image(*member, image)
        store.renew(stored)
        with backups.at_no_risk():
            back_up_club(member[0])
