"""What a mafiaratings log holds, and when each of its fouls and removals happened."""

from enum import IntEnum
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from msgspec import Meta, Struct

from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.state import LAST_FOUL
from judgedesk._games.mafia.play.steps import Seat

T = TypeVar("T")

Round = Annotated[int, Meta(ge=0, le=100)]


class Part(IntEnum):
    """A part of a round, which is a night and the day after it."""

    NIGHT = 0
    CHECKS = 1
    MORNING = 2
    SPEECHES = 3
    BEFORE_THE_VOTE = 4
    VOTE = 5
    LAST_WORDS = 6
    END = 7
    """After the game was decided."""


_PARTS = {
    "don": Part.CHECKS,
    "sheriff": Part.CHECKS,
    "day start": Part.MORNING,
    "night kill speaking": Part.MORNING,
    "speaking": Part.SPEECHES,
    "voting start": Part.BEFORE_THE_VOTE,
    "voting": Part.VOTE,
    "voting kill all": Part.VOTE,
    "day kill speaking": Part.LAST_WORDS,
    "end": Part.END,
}


class Moment(Struct, rename="camel"):
    round: Round = 0
    time: str = ""
    speaker: Seat | None = None
    voting_round: Round = 0
    order: int = 0

    def part(self) -> Part:
        return _PARTS.get(self.time, Part.NIGHT)


Fouls = Annotated[int, Meta(ge=0, le=10)] | Annotated[list[Moment], Meta(max_length=10)]
"""A count, or the moment of each."""


class Death(Struct):
    round: Round
    type: Literal["day", "night", "warnings", "techFouls", "kickOut", "teamKickOut", "giveUp"]
    time: Moment | None = None


class Player(Struct, rename="camel"):
    name: str = ""
    role: Literal["civ", "sheriff", "maf", "don"] = "civ"
    death: Death | None = None
    warnings: Fouls = 0
    tech_fouls: Fouls = 0
    legacy: steps.Seats = ()
    bonus: Any = None
    don: Round | None = None
    sheriff: Round | None = None
    nominating: tuple[Annotated[int, Meta(ge=-10, le=10)] | None, ...] = ()
    voting: tuple[Seat | list[Seat | bool | None] | None, ...] = ()
    shooting: tuple[Annotated[int, Meta(ge=-1, le=10)] | None, ...] = ()


class Log(Struct):
    winner: Literal["civ", "maf", "tie"]
    players: Annotated[list[Player], Meta(min_length=10, max_length=10)]


class Incident(NamedTuple):
    when: Moment
    seat: int
    step: steps.Step
    puts_out: bool = False


def entry(entries: tuple[T, ...] | list[T], index: int) -> T | None:
    return entries[index] if index < len(entries) else None


def incidents(seat: int, player: Player, technical_limit: int) -> list[Incident]:
    """A player's fouls and removal, in order. The one that puts them out, if any, is the last."""
    death = player.death
    how = death.type if death else ""
    found: list[Incident] = []
    ending = None
    for kind, fouls, limit in (
        ("warnings", player.warnings, LAST_FOUL),
        ("techFouls", player.tech_fouls, technical_limit),
    ):
        foul = steps.Foul(seat, technical=kind == "techFouls")
        moments = list(fouls) if isinstance(fouls, list) else [Moment()] * min(fouls, limit - 1)
        if how == kind and isinstance(fouls, list) and fouls:
            # The log's own rules may have had another limit.
            step = foul if len(moments) >= limit else steps.Remove(seat)
            ending = Incident(moments.pop(), seat, step, puts_out=True)
        # A fourth foul in one's own last word leaves the vote or the shot on record.
        most = limit if kind == "warnings" and how != kind else limit - 1
        found += (Incident(when, seat, foul) for when in moments[:most])
    if death is None or how in ("day", "night"):
        return found
    if ending is None:
        untimed = "day kill speaking" if entry(player.voting, death.round) else "voting start"
        endings: dict[str, steps.Step] = {
            "teamKickOut": steps.Forfeit(seat),
            "giveUp": steps.Override(out=(seat,), vote_cancelled=True),  # one player quits, not the team
        }
        when = death.time or Moment(death.round, untimed)
        ending = Incident(when, seat, endings.get(how, steps.Remove(seat)), puts_out=True)
    return [*found, ending]
