"""What an imported game is known by, and the event that it goes to."""

import datetime
import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from judgedesk._clubs.archive.found import Fact, Found
from judgedesk._core.points import show
from judgedesk._core.problems import NOWHERE
from judgedesk._events.view import View
from judgedesk._games.event_file import EventFile
from judgedesk._games.mafia.record import Game, Record, Ruling, SeatRecord
from judgedesk._games.swiss.record import Match

TableAt = tuple[int, int]
"""A round and a table of an event."""


class Mark(NamedTuple):
    """What a game is known by. The club stores these."""

    kind: Literal["game", "ruling", "match"]
    date: datetime.date | None
    slot: str
    """A game's roles, or a match's round."""
    players: tuple[str, ...]
    rest: str
    """A digest of what may be corrected later."""
    winner: str | None = None
    """A match's, since its digest does not say whose score is whose. Marks of 0.1.0 have none."""


def _charged(slip: SeatRecord | Ruling) -> object:
    return show(slip.discipline), sorted((each.clause, each.amount == 0) for each in slip.penalties)


def mark_of(found: Found) -> Mark:
    fact, players = found.fact, found.players()
    kind: Any
    rest: object
    if isinstance(fact, Game):
        kind, slot = "game", "".join(slip.role[0] for slip in fact.slips)
        seats = [(show(slip.extra), show(slip.minus), _charged(slip)) for slip in fact.slips]
        rest = fact.result, fact.first_killed, fact.hits() or 0, seats
    elif isinstance(fact, Ruling):
        kind, slot, rest = "ruling", fact.stage, _charged(fact)
    else:
        kind, slot = "match", str(fact.round)
        sides = zip(players, (fact.score_a, fact.score_b), strict=False)
        rest = sorted(str((score, name == fact.winner(), name in fact.offenders())) for name, score in sides)
    digest = hashlib.sha256(repr(rest).encode()).hexdigest()[:12]
    return Mark(kind, found.date, slot, players, digest, fact.winner() if isinstance(fact, Match) else None)


def found_in(view: View[Any]) -> list[Found]:
    record = view.event.record(view.rules)[0]
    facts: Iterable[Fact] = (*record.games, *record.rulings) if isinstance(record, Record) else record
    return [Found(fact, NOWHERE, view.event.info.date) for fact in facts]


@dataclass(eq=False)
class Destination:
    """An event that the club has, or one that is to be made."""

    title: str
    date: datetime.date | None
    is_evening: bool
    slug: str = ""
    """Empty until it is made."""
    revision: str = ""
    view: Callable[[], View[Any]] | None = None
    """Loads an event that the club has."""
    is_imported: bool = True
    marks: list[Mark] = field(default_factory=list)
    """Those of the `new` games come last, in the same order."""
    new: list[Found] = field(default_factory=list)
    whole: EventFile | None = None
    """An event file comes in as it is."""
    replaced: dict[TableAt, Found | None] = field(default_factory=dict)
    """The file's version of a table, or None for one that moves to another event."""
    unrated: list[TableAt] = field(default_factory=list)
    """Tables that are to count no longer."""
    is_redated: bool = False

    def index_of(self, mark: Mark) -> int | None:
        return next((at for at, each in enumerate(self.marks) if each is mark), None)

    def unsaved(self, mark: Mark) -> int | None:
        """Its place among the `new` games, if it is one of them."""
        at, saved = self.index_of(mark), len(self.marks) - len(self.new)
        return None if at is None or at < saved else at - saved
