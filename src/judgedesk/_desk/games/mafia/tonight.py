"""The club's evening of tonight, which goes on past midnight."""

from judgedesk._desk.clubs.club_events import blank_event, create_event, evening_name
from judgedesk._desk.clubs.linking import changing
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import store
from judgedesk._events.facts import Info
from judgedesk._events.history import Entry, night_of, now
from judgedesk._events.kinds import EVENING
from judgedesk._games.mafia.event.spec import NewEvening


def _evenings(club: Club) -> list[StoredEvent]:
    """The latest first."""
    held = StoredEvent.objects.filter(in_club__club=club, in_club__is_evening=True, date=night_of(now()))
    return list(held.order_by("-pk"))


def open_evening(club: Club) -> StoredEvent | None:
    return next(
        (each for each in _evenings(club) if store.view_of(each).event.progress.status != "final"), None
    )


def ended_evening(club: Club) -> StoredEvent | None:
    """Only if no other is under way."""
    return None if open_evening(club) else next(iter(_evenings(club)), None)


def start_evening(club: Club, who: str) -> StoredEvent:
    """Two hosts who both tap get the same evening."""
    with changing(club):
        if running := open_evening(club):
            return running
        night, earlier = night_of(now()), len(_evenings(club))
        # A season's form and a restore list events by name, so two of one night must differ.
        name = f"{evening_name(night)} ({earlier + 1})" if earlier else evening_name(night)
        event = blank_event(club, Info(name, night, club.venue, public=club.public), kind=EVENING)
        return create_event(club, event, [Entry(now(), who, NewEvening.action)])
