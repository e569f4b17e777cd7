"""What the staff show to the room: the players' address, the screens, and whether points are public."""

from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._desk.web.addresses import for_phones
from judgedesk._desk.web.offers import Offer
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit


class Room(NamedTuple):
    screens: list[Offer]
    address: str
    help_address: str
    """Where to go when phones cannot open the address."""


def room_of(visit: Visit, own_screens: Sequence[Offer]) -> Room:
    screens = [
        Offer(Msg("Projector"), visit.url("projector"), "projector"),
        Offer(Msg("Where do I sit?"), visit.url("players"), "armchair"),
        *own_screens,
    ]
    if visit.is_organiser and visit.event.kind.has_prizes and visit.event.results:
        screens.append(Offer(Msg("Prize ceremony"), visit.url("ceremony"), "trophy"))
    address = for_phones(visit.request) + visit.url() if visit.is_senior and visit.stored.public else ""
    return Room(screens, address, url("manage") if visit.request.user.is_authenticated else "")
