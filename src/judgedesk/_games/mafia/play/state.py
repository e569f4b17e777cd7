"""Where a game stands. Seats count from 1."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from judgedesk._games.mafia.record import SEATS, TEAM

Phase = Literal[
    "deal",
    "meeting",
    "free_seating",
    "speech",
    "vote",
    "split",
    "lift",
    "last_word",
    "shot",
    "don",
    "sheriff",
    "best_move",
    "over",
]
LAST_FOUL = 4
_SMALL_TABLE = 4
_Seconds = Annotated[int, Meta(ge=0, le=3600)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """The rulebook's figures for play, and what differs between federations."""

    speech_seconds: _Seconds
    short_speech_seconds: _Seconds
    best_move_seconds: _Seconds
    free_seating_seconds: _Seconds
    check_seconds: _Seconds
    withdraw_nomination: bool
    lift_three_of_nine: bool
    first_killed_after_miss: bool
    technical_fouls: Annotated[int, Meta(ge=1, le=10)]
    leave_on_day_0: bool = True
    first_killed_names: Literal["blacks", "colours", "nothing"] = "blacks"
    colours_named: Annotated[int, Meta(ge=1, le=9)] = 3

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "Settings":
        values: list[Any] = [
            {"yes": True, "no": False}.get(settings[name], settings[name]) for name in cls.__struct_fields__
        ]
        return cls(*values)


class Happening(NamedTuple):
    """One line of the game's story."""

    day: int
    """A night has the number of the day that follows it."""
    at_night: bool
    kind: str
    seats: tuple[int, ...] = ()
    by: tuple[int, ...] = ()
    text: str = ""
    """For a removal, the names of the rules that it breaks, as in `Citations`."""


class State(Struct, frozen=True):
    phase: Phase = "deal"
    day: int = 0
    roles: tuple[str, ...] = ()
    left: tuple[int, ...] = ()
    """In the order of leaving."""
    result: str = ""
    """Set as soon as it is decided, though a last word may follow."""
    queue: tuple[int, ...] = ()
    """Whoever speaks or is voted on now, and those after them."""
    opener: int = 0
    spoken: tuple[int, ...] = ()
    """Those who have had today's speech."""
    nominees: tuple[int, ...] = ()
    has_nominated: bool = False
    tied: tuple[int, ...] = ()
    """Those in the current split. Empty in a day's first vote."""
    votes: tuple[tuple[int, ...], ...] = ()
    is_morning: bool = False
    """Tells the victim's last word from that of someone voted out."""
    vote_cancelled: bool = False
    """Whether the vote under way, or else the next one, is cancelled."""
    fouls: tuple[int, ...] = (0,) * SEATS
    technical_fouls: tuple[int, ...] = (0,) * SEATS
    silenced: tuple[int, ...] = ()
    just_silenced: bool = False
    """The speaker's third foul came during this very speech, so it costs the next one."""
    victim: int | None = None
    first_killed: int | None = None
    best_move: tuple[int, ...] = ()
    named_red: tuple[int, ...] = ()
    quiet_nights: int = 0
    story: tuple[Happening, ...] = ()

    def living(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(1, SEATS + 1) if seat not in self.left)

    def team(self, seat: int) -> str:
        return TEAM[self.roles[seat - 1]]

    def blacks(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.living() if self.team(seat) == "black")

    def is_critical(self) -> bool:
        """One wrong vote and one shot lose the game."""
        return len(self.living()) - len(self.blacks()) <= len(self.blacks()) + 2

    def can_check(self) -> bool:
        """Whether the don or the sheriff who is being called may check. Tonight's victim still may."""
        checker = self.roles.index(self.phase) + 1
        return checker == self.victim or checker not in self.left

    def turn(self) -> tuple[str, int, tuple[int, ...]]:
        """The timer starts again whenever this changes."""
        return self.phase, self.day, self.queue[:1]

    def is_night(self) -> bool:
        return self.phase in ("deal", "meeting", "free_seating", "shot", "don", "sheriff", "best_move")

    def is_leaving(self, seat: int) -> bool:
        """Out, but with a best move or a last word still to come."""
        return seat == self.victim or (self.phase == "last_word" and seat in self.queue)

    def seconds(self, settings: Settings) -> int | None:
        """How long the phase may take. None where it is not timed."""
        if self.phase == "speech" and self.queue[0] in self.silenced and not self.just_silenced:
            return settings.short_speech_seconds if len(self.living()) <= _SMALL_TABLE else 0
        return {
            **dict.fromkeys(("meeting", "speech", "last_word"), settings.speech_seconds),
            **dict.fromkeys(("don", "sheriff"), settings.check_seconds),
            "free_seating": settings.free_seating_seconds,
            "split": settings.short_speech_seconds,
            "best_move": settings.best_move_seconds,
        }.get(self.phase)
