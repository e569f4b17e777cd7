"""What a player came to the page for: where to sit, and whether a new round has begun."""

from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from judgedesk._core.i18n import Text
from judgedesk._events.facts import Event, Table, table_key
from judgedesk._events.view import View

_SEATS_WITH_LIVE_RANKS = 128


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


def now_of(view: View[Event], entrant: int) -> Now:
    event, seats, current = view.event, view.seats_of(entrant), view.current_round()
    seat = next((each for each in seats if not event.is_settled(*each)), None)
    own = next((table for number, table in seats if number == current), None)
    has_bye = own is not None and len(own.players) == 1
    is_in = event.entrants[entrant].status == "entered" and entrant not in view.thrown_out()
    has_no_game = not seat if event.kind.has_queue else bool(seats) and (own is None or has_bye)
    rests = is_in and has_no_game and event.progress.status == "running"
    is_later = seat is not None and seat[0] != current and not event.kind.has_queue
    return Now(current if rests else None, has_bye, seat, is_later)


def latest(event: Event, current: int | None) -> Latest | None:
    """Where several games are open at once, it is the one that was seated last."""
    if current is None:
        return None
    published = [number for number, each in event.rounds_in_order() if each.published]
    number = published[-1] if event.kind.has_queue else current
    return Latest(published.index(number) + 1, number, event.round_name(number))


def round_that_waits(view: View[Event]) -> int | None:
    """A large round under way. Its results reach the players' own ranks and points only when it is over.

    Each result moves nearly every rank, and so would have every player's page drawn again.
    """
    number = view.current_round()
    is_large = number is not None and view.derived(_seats_in, number) > _SEATS_WITH_LIVE_RANKS
    return number if is_large and not view.is_over(number or 0) else None


def _seats_in(view: View[Event], number: int) -> int:
    return (
        sum(len(table.players) for table in view.event.rounds[number].tables)
        if number in view.event.rounds
        else 0
    )


def as_it_began(view: View[Event], number: int) -> View[Event]:
    """The event with only the results of the rounds before this one."""
    event, results = replace(view.event, results={}).draft(), view.event.results
    for each, _, table in takewhile(lambda seated: seated[0] != number, event.tables()):
        if result := results.get(key := table_key(each, table.number)):
            event.results[key] = result
    return View(event)
