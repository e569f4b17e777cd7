"""What happened at the tables. No number here is derived."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final, NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import ZERO, show
from judgedesk._events.entries import Entries

SEATS = 10
BEST_MOVE_SEATS = 3
DEAL = {"citizen": 6, "sheriff": 1, "mafia": 2, "don": 1}
ROLES = tuple(DEAL)
TEAM = {"citizen": "red", "sheriff": "red", "mafia": "black", "don": "black"}
OTHER_TEAM = {"red": "black", "black": "red"}

QUALIFYING: Final = "qualifying"
SEMIFINAL: Final = "semifinal"
FINAL: Final = "final"
STAGES: Final = (QUALIFYING, SEMIFINAL, FINAL)
DRAW = "draw"
WON, LOST = "won", "lost"

ROLE_NAMES = {"citizen": Msg("citizen"), "sheriff": Msg("sheriff"), "mafia": Msg("mafia"), "don": Msg("don")}
RESULT_NAMES = {"red": Msg("Red won"), "black": Msg("Black won"), "draw": Msg("Draw")}


class Penalty(NamedTuple):
    clause: str
    amount: Decimal | None = None
    """As the judge wrote it, without its sign. 0 waives the penalty."""
    approved_by: str = ""
    earlier: int = 0
    """How often the player already had this clause, where it grows. Only scoring fills it in."""

    def written(self) -> str:
        return self.clause if self.amount is None else f"{self.clause}={show(self.amount)}"


class SeatRecord(NamedTuple):
    """A protocol's line about one seat."""

    role: str
    left: bool | None = None
    """None where the protocol does not say."""
    extra: Decimal = ZERO
    extra_approved_by: str = ""
    penalties: tuple[Penalty, ...] = ()
    minus: Decimal = ZERO
    discipline: Decimal = ZERO
    """`minus` and `discipline` are old sheets' amounts with no clause."""
    comment: str = ""
    """What the extra or the penalty is for."""
    withheld: bool = False
    """The judge withheld the automatic extra."""
    bonuses: tuple[str, ...] = ()
    """The bonus clauses that the judge ticked."""


class GameRecord(NamedTuple):
    stage: str
    label: str
    table: str
    result: str
    players: tuple[str, ...]
    seats: tuple[SeatRecord, ...]
    first_killed: int | None = None
    """A seat, from 1."""
    best_move: tuple[int, ...] = ()
    best_move_hits: int | None = None
    """How many blacks were named, where the seats themselves were not kept."""
    named_red: tuple[int, ...] = ()
    """Where the first killed names colours. The seats named black are then `best_move`."""

    def colours(self) -> tuple[tuple[int, str, bool], ...]:
        """Each seat that the first killed named, the colour given to it, and whether that was right."""
        return tuple(
            (seat, colour, TEAM[self.seats[seat - 1].role] == colour)
            for colour, seats in (("black", self.best_move), ("red", self.named_red))
            for seat in seats
        )

    def says_who_left(self) -> bool:
        """Somebody leaves nearly every game, so with no mark at all, the protocol has not said."""
        return any(seat.left for seat in self.seats)

    def has_left(self, seat: int) -> bool:
        return bool(self.seats[seat - 1].left) or seat == self.first_killed

    def hits(self) -> int | None:
        """None is no best move, which is not the same as one with no hits."""
        if not self.best_move:
            return self.best_move_hits
        named = (seat for seat in self.best_move if seat != self.first_killed)
        return sum(TEAM[self.seats[seat - 1].role] == "black" for seat in named)

    def killed_red(self) -> int | None:
        """The first-killed seat, if it is red: only a red earns a best move or compensation."""
        seat = self.first_killed
        return seat if seat and TEAM[self.seats[seat - 1].role] == "red" else None


class Ruling(NamedTuple):
    """Discipline away from the table (6.7)."""

    player: str
    stage: str
    penalties: tuple[Penalty, ...]
    discipline: Decimal = ZERO


class Record(NamedTuple):
    games: Sequence[GameRecord]
    rulings: Sequence[Ruling] = ()
    finalists: frozenset[str] | None = None
    """None where no cut is on record: then whoever has a game in the final is one."""
    disqualified: frozenset[str] = frozenset()
    distance: int | None = None
    """The qualifying games seated per player, where a seating is on record."""
    semifinalists: frozenset[str] | None = None
    """None where no cut is on record, as for the finalists."""
    entries: Entries = Entries()
    unrated: Sequence[GameRecord] = ()
    """Games that are exported but never scored. They may have nine players."""


def outcome(role: str, result: str) -> str:
    return DRAW if result == DRAW else WON if TEAM[role] == result else LOST


def game_name(stage: str, label: str, table: str) -> Text:
    named = {
        SEMIFINAL: Msg("semifinal game {game}", game=label),
        FINAL: Msg("final game {game}", game=label),
    }.get(stage, Msg("game {game}", game=label))
    return Joined(", ", named, table and Msg("table {table}", table=table))


def late_round_name(stage: str, label: object) -> Text:
    """The name of a round after qualifying."""
    return Msg("Final {game}", game=label) if stage == FINAL else Msg("Semifinal {game}", game=label)
