"""What the API answers. A class's name, fields and docstring are in the OpenAPI file. Keys are only added."""

import datetime
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from judgedesk._events.facts import Announced, Ceremony

Points = Annotated[Any, Meta(extra_json_schema={"type": "number"})]
"""A `Decimal`, which is written exactly. As such, msgspec would describe it as a string."""


class Fault(Struct):
    code: str
    message: str


class Changed(Struct):
    what: str
    before: str
    after: str


class Errors(Struct):
    errors: list[Fault]
    changed: list[Changed] | UnsetType = UNSET
    basis: str | UnsetType = UNSET


class ListedEvent(Struct):
    slug: str
    name: str
    game: str
    date: datetime.date | None


class Events(Struct):
    events: list[ListedEvent]


class EventPlayer(Struct):
    id: int
    name: str
    status: str
    team: str
    unranked: bool
    guest: bool


class EventTable(Struct):
    table: int
    players: tuple[int, ...]
    settled: bool
    rated: bool
    seen: (
        Annotated[
            str, Meta(description="For judges. Send it back with a result, to show which version you saw.")
        ]
        | UnsetType
    ) = UNSET


class EventRound(Struct):
    round: int
    stage: str
    published: bool
    edited: bool
    seed: int | None
    tables: list[EventTable]


class QueuedPlayer(Struct):
    player: int
    waited: int
    games: int


class EveningQueue(Struct):
    """Only at a club evening. Send `seen` back with seat_game."""

    queue: list[QueuedPlayer]
    next: list[int]
    host: int | None
    seen: str


class EventDeck(Struct):
    """Only in the Swiss. Until the event is closed, for the referees and the deck's own player."""

    player: int
    cards: list[str]
    faction: str | None
    checked: bool
    faults: list[Fault]
    warnings: list[Fault]


class Apart(Struct):
    """Only in the Swiss, for the staff. Send `id` as pair_apart's `group` to change it."""

    id: int
    players: tuple[int, ...]
    rounds: Annotated[int | None, Meta(description="The last in which it holds, or null for all.")]


class StatedBye(Struct):
    """Only in the Swiss, for the staff and its own player. cancel_bye takes its `id`."""

    id: int
    player: int
    round: int
    points: Annotated[
        Any,
        Meta(description="Null while it is only asked for.", extra_json_schema={"type": ["number", "null"]}),
    ]


class FixedTable(Struct):
    """Only in the Swiss, for the staff."""

    player: int
    table: int


class Event(Struct):
    slug: str
    game: str
    name: str
    date: datetime.date | None
    venue: str
    about: str
    public: bool
    signup_open: bool
    capacity: int | None
    status: str
    frozen: bool
    players: list[EventPlayer]
    rounds: list[EventRound]
    basis: str
    evening: EveningQueue | UnsetType = UNSET
    ceremony: Ceremony | UnsetType = UNSET
    decks: list[EventDeck] | UnsetType = UNSET
    apart: list[Apart] | UnsetType = UNSET
    byes: list[StatedBye] | UnsetType = UNSET
    fixed_tables: list[FixedTable] | UnsetType = UNSET
    declined: Annotated[list[int], Meta(description="For the staff: who declines a top cut.")] | UnsetType = (
        UNSET
    )


class RankChange(Struct):
    player: str
    before: Announced | None
    after: Announced | None


class Written(Struct):
    saved: bool
    entry: int | None
    created: int | None
    warnings: list[str]
    ranks: list[RankChange]


# The answers below are the reports' own JSON, byte for byte. These classes say what it holds in every game.


class StandingsRow(Struct):
    """Each game adds its own figures."""

    rank: int | None
    player: str


class Standings(Struct):
    rulebook: str
    standings: list[StandingsRow]
    warnings: list[Fault]


class ExplainedLine(Struct):
    amount: Points
    clause: str
    reason: str


class Explanation(Struct):
    player: str
    total: Points
    lines: list[ExplainedLine]
