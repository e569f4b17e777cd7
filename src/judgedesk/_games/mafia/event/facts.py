"""A mafia event's own facts. These classes are the stored format: a new field needs a default."""

from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from judgedesk._core import kinds
from judgedesk._events.facts import Count, Fact, Id, Line, Note, Stage

Role = Literal["", "citizen", "sheriff", "mafia", "don"]
Result = Literal["", "red", "black", "draw"]
SeatNumber = Annotated[int, Meta(ge=1, le=10)]
Answers = Annotated[tuple[Line, ...], Meta(max_length=200)]
"""The judge's word on each penalty that the game's log proposed, such as `9-5.1.1-2=no`."""
Bonuses = Annotated[tuple[Line, ...], Meta(max_length=50)]
"""The bonus clauses that the judge ticked."""
Hits = Annotated[int, Meta(ge=0, le=3)]


def check_amounts(*amounts: Decimal | None) -> None:
    for amount in amounts:
        if amount is not None:
            _check_amount(str(amount))


@lru_cache(maxsize=256)
def _check_amount(amount: str) -> None:
    """An event holds few different amounts, and all are read again after every write."""
    try:
        kinds.POINTS.read(Decimal(amount))
    except (ValueError, ArithmeticError):
        raise ValueError(f"{amount} is not an amount of points") from None


class Approval(Fact, frozen=True):
    by: Line
    granted: bool = True
    note: Note = ""
    """Who recommended 6.8, or where 6.9 was referred."""


class Charge(Fact, frozen=True):
    clause: Line
    amount: Decimal | None = None
    waived: bool = False
    approval: Approval | None = None

    def __post_init__(self) -> None:
        check_amounts(self.amount)


class Seat(Fact, frozen=True):
    role: Role = ""
    left: bool | None = None
    extra: Decimal = Decimal(0)
    extra_approval: Approval | None = None
    charges: Annotated[tuple[Charge, ...], Meta(max_length=50)] = ()
    minus: Decimal = Decimal(0)
    discipline: Decimal = Decimal(0)
    """`minus` and `discipline` come only from imported sheets."""
    comment: Line = ""
    """What the extra is for. It is public with the game."""
    withheld: bool = False
    """The judge withheld the automatic extra."""
    bonuses: Bonuses = ()

    def __post_init__(self) -> None:
        check_amounts(self.extra.copy_abs(), self.minus, self.discipline)


class Protocol(Fact, frozen=True):
    seats: Annotated[tuple[Seat, ...], Meta(min_length=10, max_length=10)]
    result: Result = ""
    first_killed: SeatNumber | None = None
    best_move: Annotated[tuple[SeatNumber, ...], Meta(max_length=10)] = ()
    best_move_hits: Hits | None = None
    lift_cap: bool = False
    """The judge asks for 1.10's higher cap."""
    note: Note = ""
    confirmed: bool = False
    answers: Answers = ()
    named_red: Annotated[tuple[SeatNumber, ...], Meta(max_length=10)] = ()
    """Where the first killed names colours. The seats named black are then `best_move`."""


class Ruling(Fact, frozen=True):
    """Discipline with no game: from away from the table (6.7), or left over from a voided game."""

    entrant: Id
    stage: Stage = "qualifying"
    charges: tuple[Charge, ...] = ()
    discipline: Decimal = Decimal(0)
    note: Note = ""

    def __post_init__(self) -> None:
        check_amounts(self.discipline)


class Voided(Fact, frozen=True):
    round: Count
    table: Count
    protocol: Protocol
    reason: Note


class Evening(Fact, frozen=True):
    """What the host has changed in the next game, by hand."""

    picked: tuple[Id, ...] = ()
    resting: tuple[Id, ...] = ()
    host: Id | None = None


class Cut(Fact, frozen=True):
    finalists: tuple[Id, ...]
    """Those who went through: to the final, or to the semifinals."""
    seed: Annotated[int, Meta(ge=0)]
    drawn_among: tuple[Id, ...] = ()
    """Those fully tied for the last place, in the order that the seed gave."""
    declined: tuple[Id, ...] = ()
