"""A spectators' copy of an event. It holds only the fields that are listed as public, so a new one stays out.

While the standings are hidden, each confirmed result gives way to a stand-in that is made from the seating
alone. The copy is then still a sound event, and nobody may be shown its points.
"""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from judgedesk._events import facts
from judgedesk._events.facts import Event
from judgedesk._events.view import View

E = TypeVar("E", bound=Event)


class Fields(NamedTuple):
    """Names, with spaces between them. A test wants every field of a class in one of the three."""

    public: str = ""
    private: str = ""
    """The copy has their defaults."""
    blank: Mapping[str, object] = MappingProxyType({})
    """The private ones that have no default, with what the copy has instead."""


Listing = Mapping[type[Struct], Fields]


class Publicity(NamedTuple):
    """What a game says of its own facts."""

    listing: Listing
    withhold: Callable[[View[Any], Any], None]
    """Given the event and its copy, takes out of the copy what is public only at other times."""
    games_told: Callable[[Any], Iterable[str]] = lambda _copy: ()
    """The keys of the logs that spectators may read."""
    told: Callable[[Any], Any] = lambda log: log
    """Such a log without the steps that they may not."""


OF_ANY_EVENT = (
    "info rulebook settings progress entrants staff rounds results appeals announcements ceremony last_id"
)

SHARED: Listing = {
    facts.Info: Fields("name date venue about public capacity", private="signup_open"),
    facts.PinnedFile: Fields("name toml"),
    facts.Progress: Fields("status frozen"),
    facts.Entrant: Fields(
        "name club team status arrived unranked guest hosts arrived_after ticket", private="paid"
    ),
    facts.Staff: Fields("name entrant", private="role category avoids aliases"),
    facts.Round: Fields(
        "tables stage label seed published edited started beside", private="published_at picked resting"
    ),
    facts.Table: Fields("number players judge label extra_minutes rated"),
    facts.Appeal: Fields("round table by claim decision decided_by"),
    facts.Announcement: Fields("at table"),
    facts.Ceremony: Fields("state places shown"),
    facts.Prize: Fields("kind winners rank award of_teams is_correction"),
    facts.Announced: Fields("rank player points"),
}


class Copier:
    """Keep one for an event: a fact that is the same object as last time is not copied again."""

    def __init__(self, publicity: Publicity) -> None:
        self._publicity = publicity
        listing = {**SHARED, **publicity.listing}
        self._listed = {kind: (each.public.split(), each.blank) for kind, each in listing.items()}
        self._copied: dict[int, tuple[object, object]] = {}
        self._earlier = self._copied

    def event(self, view: View[E]) -> E:
        self._earlier, self._copied = self._copied, {}
        copy: E = self._public(view.event)
        _withhold(copy)
        self._publicity.withhold(view, copy)
        return copy

    def games_told(self, copy: Event) -> list[str]:
        return [] if copy.progress.frozen else list(self._publicity.games_told(copy))

    def log(self, log: object) -> object:
        return self._public(self._publicity.told(log))

    def _public(self, value: Any) -> Any:
        if isinstance(value, Struct):
            names, blank = self._listed[type(value)]
            return type(value)(**{name: self._public(getattr(value, name)) for name in names}, **blank)
        if isinstance(value, dict):
            return {key: self._remembered(each) for key, each in value.items()}
        return type(value)(map(self._public, value)) if isinstance(value, tuple | list) else value

    def _remembered(self, fact: object) -> object:
        known = self._copied[id(fact)] = self._earlier.get(id(fact)) or (fact, self._public(fact))
        return known[1]


def withhold_arrivals(copy: Event) -> None:
    """Where no page says who is checked in."""
    copy.entrants = {number: replace(each, arrived=False) for number, each in copy.entrants.items()}


def _withhold(copy: Event) -> None:
    copy.rounds = {number: each for number, each in copy.rounds.items() if each.published}
    judges = {table.judge for _, _, table in copy.tables()}
    copy.staff = {
        number: each if copy.kind.has_queue else replace(each, entrant=None)
        for number, each in copy.staff.items()
        if number in judges
    }
    # The order in which results came in is no fact of the event.
    copy.results = dict(sorted(copy.results.items()))
    if copy.progress.frozen:
        copy.appeals, copy.announcements = {}, {}
    copy.appeals = {
        number: each
        for number, each in copy.appeals.items()
        if each.decision
        and (table := copy.table_at(facts.table_key(each.round, each.table)))
        and copy.is_settled(each.round, table)
    }
