"""What a judge records. These classes are the log's stored format: a new field needs a default."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Seat = Annotated[int, Meta(ge=1, le=10)]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=10)]
Team = Literal["red", "black"]
Roles = Annotated[
    tuple[Literal["citizen", "sheriff", "mafia", "don"], ...], Meta(min_length=10, max_length=10)
]

MOST_STEPS = 10_000


class _Step(
    Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    tag_field="do",
    tag=str.lower,
):
    at: Annotated[int, Meta(ge=0, le=10**13)] = 0
    """When it was tapped, in milliseconds since 1970. 0 where that was not kept."""


class Deal(_Step, frozen=True):
    roles: Roles
    nine: bool = False
    """Seat 10 is empty."""


class Next(_Step, frozen=True):
    """Ends a meeting, a speech or a last word."""


class Nominate(_Step, frozen=True):
    seat: Seat


class Withdraw(_Step, frozen=True):
    pass


class Vote(_Step, frozen=True):
    """The hands against the nominee who is being voted on. The last nominee gets the rest."""

    seats: Seats = ()


class Lift(_Step, frozen=True):
    seats: Seats = ()
    carried: bool | None = None
    """Only where the hands were not kept."""


class Shoot(_Step, frozen=True):
    shots: dict[Seat, Seat]
    """Each black's target. One who did not shoot is absent."""


class Check(_Step, frozen=True):
    seat: Seat | None = None


class BestMove(_Step, frozen=True, tag="best_move"):
    seats: Seats = ()
    reds: Seats = ()
    """Where the first killed names colours. `seats` are then those named black."""


class Foul(_Step, frozen=True):
    seat: Seat
    technical: bool = False
    critical: bool | None = None
    """The judge's word on whether the day is critical, should this put the player out."""


class Remove(_Step, frozen=True):
    seat: Seat
    critical: bool | None = None


class Forfeit(_Step, frozen=True):
    """ППК: this player's offence gives the game to the other team."""

    seat: Seat


class Concede(_Step, frozen=True):
    team: Team


class Override(_Step, frozen=True):
    """The judge has the last word. This changes what it names, and nothing else follows from it but a win."""

    out: Seats = ()
    back: Seats = ()
    result: Literal["red", "black", "draw"] | None = None
    vote_cancelled: bool | None = None
    roles: Roles | None = None
    pardon: Seat | None = None
    """Takes one foul off."""
    nominees: Seats | None = None
    floor: Seat | None = None
    """Speaks now, ahead of whoever was speaking."""
    night: bool = False
    """The day ends here, with no vote."""
    reinstate: Seat | None = None
    """Returns as if they had never left. `back` only fills the seat, and lets a removal's effects stand."""


class Clock(_Step, frozen=True):
    set: Literal["pause", "resume", "restart"]


class Note(_Step, frozen=True):
    text: Annotated[str, Meta(max_length=1000)]


class Undo(_Step, frozen=True):
    """Takes back the last step that still stands. The log keeps both."""


Step = (
    Deal
    | Next
    | Nominate
    | Withdraw
    | Vote
    | Lift
    | Shoot
    | Check
    | BestMove
    | Foul
    | Remove
    | Forfeit
    | Concede
    | Override
    | Clock
    | Note
    | Undo
)
Steps = Annotated[list[Step], Meta(max_length=MOST_STEPS)]


class Log(Struct, forbid_unknown_fields=True):
    format: Literal["judgedesk-game"]
    version: Literal[1]
    players: Annotated[tuple[str, ...], Meta(min_length=10, max_length=10)]
    steps: Steps
    settings: dict[str, str] = {}
    """The settings of play under which the game was played."""
