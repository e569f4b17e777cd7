"""Events as a list shows them: those that are live, those that are coming, and a line for any other."""

import datetime
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import msgspec
from django.db.models import F, QuerySet

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.clubs.reading import Held
from judgedesk._desk.models import LogEntry, StoredEvent
from judgedesk._desk.storage import checkpoints
from judgedesk._desk.storage.troubles import DamagedError
from judgedesk._desk.web.dates import month, weekday
from judgedesk._desk.web.event_names import in_own_words, is_standard
from judgedesk._desk.web.looks import Shown
from judgedesk._events.history import Entry, night_of, now

_DAY = datetime.timedelta(days=1)
_LOOKED_AT = 40
"""Of the nearest, of the undated and of the last written, so that a thousand events cost what these do."""
_LATEST_ENTRIES = 2000


class Leaf(NamedTuple):
    """A day, as on a tear-off calendar."""

    day: int
    month: str
    year: int | None
    """None for the present one."""


class Glance(NamedTuple):
    """How far an event has got. It holds no result, so hidden standings stay hidden."""

    is_open: bool
    """Until it is closed, people wait for its appeals and its prizes."""
    is_routine: bool
    round: Text
    """Empty until one is published."""
    done: int
    tables: int
    players: int
    signs_up: bool
    written: datetime.date | None

    def progress(self) -> Text:
        tables = Msg(
            "{done} of {count} table done", "{done} of {count} tables done", done=self.done, count=self.tables
        )
        players = Msg("{count} player", "{count} players", count=self.players)
        return Joined(" · ", tables if self.tables else "", players if self.players else "")


class Listed(NamedTuple):
    event: StoredEvent | Held
    address: str
    note: Text = ""
    glance: Glance | None = None
    winners: tuple[str, ...] = ()
    heading: str = ""
    """What tells it from other live events, if its name does not."""
    logo: Shown | None = None

    @property
    def title(self) -> str:
        """An evening's leaf gives its date, and so its name would say nothing more."""
        name, day = self.event.name, self.event.date
        return weekday(day) if day and is_standard(name) else in_own_words(name)

    @property
    def leaf(self) -> Leaf | None:
        day = self.event.date
        this_year = night_of(now()).year
        return Leaf(day.day, month(day), None if day.year == this_year else day.year) if day else None


class Agenda(NamedTuple):
    live: list[tuple[StoredEvent, Glance]]
    coming: list[tuple[StoredEvent, Glance | None]]
    """The nearest first, and then those with no date."""

    def pks(self) -> set[int]:
        return {each.pk for each, _ in (*self.live, *self.coming)}


@lru_cache(maxsize=1024)
def _glance(pk: int, _revision: str) -> Glance | None:
    """None if the event is damaged. Its own page says so, and a list must still open."""
    last = LogEntry.objects.filter(event=pk).order_by("-number").values_list("entry", flat=True).first()
    try:
        event = checkpoints.event_of(pk)
        written = night_of(msgspec.json.decode(last, type=Entry).at) if last else None
    except (DamagedError, msgspec.DecodeError):
        return None
    number, has_queue = event.current_round(), event.kind.has_queue
    if has_queue and number is not None:
        number = event.last_round()
    tables = () if number is None or has_queue else event.rounds[number].tables
    played = [each for each in tables if len(each.players) > 1]
    return Glance(
        event.progress.status != "final",
        event.kind.is_routine,
        "" if number is None else event.round_name(number),
        sum(event.is_settled(number or 0, each) for each in played),
        len(played),
        sum(each.status == "entered" for each in event.entrants.values()),
        event.info.signup_open,
        written,
    )


def _candidates(events: QuerySet[StoredEvent], today: datetime.date) -> Iterator[StoredEvent]:
    yield from events.filter(date__gte=today - _DAY).order_by("date", "pk")[:_LOOKED_AT]
    yield from events.filter(date=None).order_by("-pk")[:_LOOKED_AT]
    # A league may run for months after its date.
    written = LogEntry.objects.order_by("-pk").values_list("event", flat=True)[:_LATEST_ENTRIES]
    yield from events.filter(pk__in=list(dict.fromkeys(written))[:_LOOKED_AT])


def _is_live(day: datetime.date | None, glance: Glance, today: datetime.date) -> bool:
    if glance.is_routine and day:
        return day == today or (day > today and bool(glance.round))
    return (
        bool(glance.round)
        and max(filter(None, (day, glance.written)), default=datetime.date.min) >= today - _DAY
    )


def agenda(events: QuerySet[StoredEvent]) -> Agenda:
    today, found = night_of(now()), Agenda([], [])
    seen = dict.fromkeys(_candidates(events, today))
    for each in seen:
        if not (glance := _glance(each.pk, each.revision)) or not glance.is_open:
            continue
        if _is_live(each.date, glance, today):
            found.live.append((each, glance))
        elif not glance.round and (each.date or today) >= today:
            found.coming.append((each, glance))
    later = events.filter(date__gt=today).exclude(pk__in=[each.pk for each in seen])
    found.coming.extend((each, None) for each in later)
    found.coming.sort(key=lambda each: (each[0].date or datetime.date.max, each[0].pk))
    return found


def past(events: QuerySet[StoredEvent], now_and_next: Agenda) -> QuerySet[StoredEvent]:
    """All the others, the latest first."""
    return events.exclude(pk__in=now_and_next.pks()).order_by(F("date").desc(nulls_first=True), "-pk")
