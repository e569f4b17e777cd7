"""What a player came to the page for: where to sit, and whether a new round has begun."""

from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Text
from judgedesk._events.facts import Event, Table


class Now(NamedTuple):
    resting: int | None
    """The round in play, if the player has no game in it."""
    has_bye: bool
    seat: tuple[int, Table] | None
    """Their next table, with its round."""
    is_later: bool
    """That table waits for an earlier round to end."""


class Latest(NamedTuple):
    """The newest round in play. An open page signals when its position grows."""

    position: int
    number: int
    name: Text


def now_of(event: Event, entrant: int, seats: Sequence[tuple[int, Table]], current: int | None) -> Now:
    """`seats` are all of the player's, each with its round."""
    seat = next((each for each in seats if not event.is_settled(*each)), None)
    own = next((table for number, table in seats if number == current), None)
    has_bye = own is not None and len(own.players) == 1
    is_in = event.entrants[entrant].status == "entered" and entrant not in event.thrown_out()
    has_no_game = not seat if event.kind.has_queue else own is None or has_bye
    rests = bool(seats) and is_in and has_no_game and event.progress.status == "running"
    is_later = seat is not None and seat[0] != current and not event.kind.has_queue
    return Now(current if rests else None, has_bye, seat, is_later)


def latest(event: Event, current: int | None) -> Latest | None:
    """Where several games are open at once, it is the one that was seated last."""
    if current is None:
        return None
    published = [number for number, each in event.rounds_in_order() if each.published]
    number = published[-1] if event.kind.has_queue else current
    return Latest(published.index(number) + 1, number, event.round_name(number))
