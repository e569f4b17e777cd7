"""The facts that every event has. These classes are the stored format: a new field needs a default."""

import copy
import datetime
import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

import msgspec
from msgspec import Meta, Struct

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Problem
from judgedesk._events.entries import Entries
from judgedesk._events.game import Game
from judgedesk._events.kinds import TOURNAMENT, EventKind
from judgedesk._sheets import names

Id = Annotated[int, Meta(ge=1, le=10**9)]
Count = Annotated[int, Meta(ge=0, le=10**6)]
Places = Annotated[int, Meta(ge=1, le=20)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Line = Annotated[str, Meta(max_length=300)]
Note = Annotated[str, Meta(max_length=limits.NOTE_LENGTH)]
Moment = Annotated[datetime.datetime, Meta(tz=True)]
StaffRole = Literal["judge", "head_judge", "department", "organiser", "spectator"]
Category = Literal["", "below_gold", "gold"]
Stage = Literal["qualifying", "semifinal", "final"]


class Fact(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Info(Fact, frozen=True):
    name: Name
    date: datetime.date | None = None
    venue: Line = ""
    about: Note = ""
    public: bool = True
    signup_open: bool = False
    capacity: Count | None = None


class Announced(Fact, frozen=True):
    rank: Count | None
    player: Line
    points: Line


class Announcement(Fact, frozen=True):
    """The table as it was read out, so that a later difference is noticed."""

    at: Moment
    table: tuple[Announced, ...]


class Prize(Fact, frozen=True):
    """One step of a ceremony, as the room saw it. A later change of the results leaves it alone."""

    kind: Literal["award", "place", "podium"]
    winners: tuple[Announced, ...]
    rank: Count = 0
    award: Line = ""
    of_teams: bool = False
    is_correction: bool = False


class Ceremony(Fact, frozen=True):
    state: Literal["", "on", "held"] = ""
    places: Places = 3
    shown: tuple[Prize, ...] = ()
    """The last is on the screen."""

    def is_on(self) -> bool:
        return self.state == "on"


class Progress(Fact, frozen=True):
    status: Literal["running", "provisional", "final"] = "running"
    frozen: bool = False


class PinnedFile(Fact, frozen=True):
    name: Line
    toml: Annotated[str, Meta(max_length=limits.RULEBOOK_BYTES)]


class Entrant(Fact, frozen=True):
    name: Name
    club: Line = ""
    team: Line = ""
    status: Literal["entered", "waiting", "reserve", "left"] = "entered"
    paid: bool = False
    arrived: bool = False
    unranked: bool = False
    """They play, and their games count for the others, but they get no rank, award or place in a cut."""
    guest: bool = False
    """Not one of the club's players."""
    hosts: bool = False
    """They take turns to host an evening's games."""
    arrived_after: Count = 0
    """An evening's last game when they came."""
    ticket: Count = 0
    """Their turn on the waiting list, where they joined it later than the entry list. Drawn like an id."""


class Staff(Fact, frozen=True):
    name: Name
    role: StaffRole = "judge"
    category: Category = ""
    avoids: tuple[Id, ...] = ()
    entrant: Id | None = None
    """The same person as a player, where players take turns to host."""
    aliases: tuple[Name, ...] = ()
    """Other names of this person: a club's link finds its host by name, and so does an evening's check-in."""


class Table(Fact, frozen=True):
    number: Count
    players: tuple[Id, ...]
    judge: Id | None = None
    label: Line | None = None
    """What an imported sheet called it."""
    extra_minutes: Count = 0
    rated: bool = True
    """An unrated game is kept and shown, but gives nobody any points."""


class Round(Fact, frozen=True):
    tables: tuple[Table, ...]
    stage: Stage = "qualifying"
    label: Line = ""
    seed: Annotated[int, Meta(ge=0)] | None = None
    published: bool = True
    edited: bool = False
    published_at: Moment | None = None
    started: Moment | None = None
    """When its clock was started."""
    beside: tuple[Count, ...] = ()
    """At an evening, the games then under way at other tables, whose players did not wait for this one."""
    picked: tuple[Id, ...] = ()
    resting: tuple[Id, ...] = ()
    """At an evening, those whom the host put into this game or took out of it, in case it is cancelled."""

    def table(self, number: int) -> Table | None:
        return next((table for table in self.tables if table.number == number), None)

    def table_of(self, entrant: int) -> Table | None:
        return next((table for table in self.tables if entrant in table.players), None)


class Appeal(Fact, frozen=True):
    round: Count
    table: Count
    by: Line
    claim: Note
    decision: Note = ""
    decided_by: Line = ""


class Blocker(NamedTuple):
    text: Text
    round: int | None = None
    table: int | None = None
    awaits_result: bool = False


def table_key(round_number: int, table: int) -> str:
    return f"{round_number}-{table}"


class Event(Struct, forbid_unknown_fields=True, kw_only=True, tag_field="game"):
    """A result refers to seats, and a seat to an entrant's id, so that renaming or merging loses nothing."""

    game: ClassVar[str]
    scoring: ClassVar[Game[Any, Any]]

    info: Info
    rulebook: Annotated[tuple[PinnedFile, ...], Meta(min_length=1, max_length=limits.RULEBOOK_CHAIN + 1)]
    settings: dict[str, Line] = {}
    progress: Progress = Progress()
    entrants: dict[Id, Entrant] = {}
    staff: dict[Id, Staff] = {}
    rounds: dict[Count, Round] = {}
    results: dict[str, Any] = {}
    """By `table_key`."""
    appeals: dict[Id, Appeal] = {}
    announcements: dict[Id, Announcement] = {}
    ceremony: Ceremony = Ceremony()
    last_id: Count = 0
    """An id is never used twice, even after a revert: someone may still hold a link for it."""

    @property
    def kind(self) -> EventKind:
        return TOURNAMENT

    def draft(self) -> Self:
        """A copy that a command may change."""
        return msgspec.structs.replace(
            self,
            **{
                name: copy.copy(value)
                for name, value in msgspec.structs.asdict(self).items()
                if isinstance(value, dict)
            },
        )

    def take_rulebook(self, files: tuple[PinnedFile, ...]) -> None:
        """A game may have settings that go with a rulebook. For one with results, use `view.follow`."""
        self.rulebook = files

    def clauses_given(self) -> set[str]:
        """Those that its results name by number."""
        return set()

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def names(self) -> dict[int, str]:
        """Two players with one nickname are told apart by their club or city."""
        cleaned = {number: names.clean(entrant.name) for number, entrant in self.entrants.items()}
        sharing = Counter(map(names.key, cleaned.values()))
        return {
            number: f"{name} ({club})"
            if (club := names.clean(self.entrants[number].club)) and sharing[names.key(name)] > 1
            else name
            for number, name in cleaned.items()
        }

    def teams(self) -> dict[str, list[int]]:
        """By the first spelling of each team's name."""
        spelled: dict[str, str] = {}
        teams: dict[str, list[int]] = {}
        for number, entrant in self.entrants.items():
            if entrant.team and self.kind.has_teams:
                teams.setdefault(spelled.setdefault(names.key(entrant.team), entrant.team), []).append(number)
        return teams

    def team_of(self) -> dict[int, str]:
        return {player: team for team, members in self.teams().items() for player in members}

    def entries(self, shown: dict[int, str]) -> Entries:
        return Entries(
            frozenset(shown[number] for number, entrant in self.entrants.items() if entrant.unranked),
            {team: [shown[each] for each in members] for team, members in self.teams().items()},
        )

    def tables(self, *, upto: int | None = None) -> Iterator[tuple[int, Round, Table]]:
        """The published ones, in the order of play. Play-offs, in round 0, come last."""
        for number, each in self.rounds_in_order():
            if each.published and (upto is None or 0 < number <= upto):
                yield from ((number, each, table) for table in each.tables)

    def table_at(self, key: str) -> Table | None:
        number, table = map(int, key.split("-"))
        return self.rounds[number].table(table) if number in self.rounds else None

    def open_tables(self) -> list[tuple[int, Table]]:
        """The published ones that have no confirmed result, each with its round."""
        return [(number, table) for number, _, table in self.tables() if not self.is_settled(number, table)]

    def rounds_in_order(self) -> list[tuple[int, Round]]:
        return sorted(self.rounds.items(), key=lambda item: (not item[0], item[0]))

    def last_round(self) -> int:
        return max(self.rounds, default=0)

    def current_round(self) -> int | None:
        """The first with an open table, or else the last published."""
        latest = None
        for latest, _, table in self.tables():
            if not self.is_settled(latest, table):
                break
        return latest

    def present(self) -> list[int]:
        """Those who are to play."""
        out = self.thrown_out()
        return [
            each
            for each, entrant in self.entrants.items()
            if entrant.status == "entered" and entrant.arrived and each not in out
        ]

    def seated(self) -> set[int]:
        return {player for each in self.rounds.values() for table in each.tables for player in table.players}

    def seen(self, number: int, table: int) -> str:
        """Names the version of a result that a writer saw. Made from its content, it survives reverts."""
        result = self.contested(number, table)
        return "" if result is None else hashlib.sha256(msgspec.json.encode(result)).hexdigest()[:16]

    def contested(self, number: int, table: int) -> object:
        """The part of a result that two writers could both mean to set."""
        return self.results.get(table_key(number, table))

    def has_results(self, number: int) -> bool:
        return any(table_key(number, table.number) in self.results for table in self.rounds[number].tables)

    def round_name(self, number: int) -> Text:
        return Msg("Round {round}", round=self.rounds[number].label or number) if number else Msg("Play-off")

    def table_name(self, number: int, table: int) -> Text:
        return Msg("{round}, table {table}", round=self.round_name(number), table=table)

    def blockers(self, rules: Any) -> list[Blocker]:
        """What keeps the event from closing, with the appeals last."""
        found = [
            Blocker(
                Msg("{table}: no confirmed result", table=self.table_name(number, table.number)),
                number,
                table.number,
                awaits_result=True,
            )
            for number, table in self.open_tables()
        ]
        return found + self.open_appeals()

    def doubts(self, rules: Any) -> list[Text]:
        """What to ask before closing."""
        return []

    def closing_fault(self, rules: Any) -> Problem | None:
        return None

    def open_appeals(self) -> list[Blocker]:
        return [
            Blocker(
                Msg("{table}: an appeal awaits its decision", table=self.table_name(each.round, each.table)),
                each.round,
                each.table,
            )
            for each in self.appeals.values()
            if not each.decision
        ]

    def faults(self, rules: Any) -> Iterator[Problem]:
        """What must never be true of a stored event. Each write, revert and import is held to it.

        Each result that this reads is slow to enter, so what concerns one table is in `table_faults`.
        """
        shown = self.names()
        for name, count in Counter(shown.values()).items():
            if count > 1 or not name:
                cause = Msg("Two players are called “{name}”.", name=name)
                yield Problem("name_taken", cause, Msg("Add a club or a city to tell them apart."))
        keys = {
            table_key(number, table.number) for number, each in self.rounds.items() for table in each.tables
        }
        tables = [table for each in self.rounds.values() for table in each.tables]
        cited = {table_key(each.round, each.table) for each in self.appeals.values()}
        ids = {*self.entrants, *self.staff, *self.appeals, *self.announcements}
        if (
            len(keys) < len(tables)
            or not cited <= keys
            or not self.mentioned() <= shown.keys()
            or not {table.judge for table in tables} <= {None, *self.staff}
            or max(ids, default=0) > self.last_id
        ):
            yield DANGLING

    def table_faults(
        self, rules: Any, tables: Sequence[tuple[int, Table]], names: dict[int, str]
    ) -> Iterator[Problem]:
        """The same for some tables, each with its round. No table's fault depends on another's result."""
        return iter(())

    def mentioned(self) -> set[int]:
        known = (player for each in self.staff.values() for player in (*each.avoids, each.entrant))
        return self.seated() | set(filter(None, known))

    def renumber(self, old: int, new: int | None) -> None:
        """Everything but the seats passes from one entrant to another, or is dropped."""
        for number, each in self.staff.items():
            self.staff[number] = msgspec.structs.replace(
                each,
                avoids=renumbered(each.avoids, old, new),
                entrant=new if each.entrant == old else each.entrant,
            )

    def thrown_out(self) -> set[int]:
        return set()

    def is_settled(self, number: int, table: Table) -> bool:
        return table_key(number, table.number) in self.results

    def record(self, rules: Any, upto: int | None = None) -> tuple[Any, list[Problem]]:
        """What scoring takes, from confirmed results alone, and warnings that are safe to publish."""
        raise NotImplementedError


DANGLING = Problem(
    "dangling",
    Msg("This would leave a result, a seat or an appeal without its table or its player."),
    Msg("Undo the later changes that depend on it first."),
)


def renumbered(ids: tuple[int, ...], old: int, new: int | None) -> tuple[int, ...]:
    return tuple(filter(None, dict.fromkeys(new if each == old else each for each in ids)))
