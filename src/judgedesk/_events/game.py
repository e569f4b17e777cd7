"""What shared code may ask of a game. Seating and pairing stay outside this."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from judgedesk._core.i18n import Text
from judgedesk._core.problems import Problem
from judgedesk._core.rulebook import Rulebook, Schema, resolve
from judgedesk._core.rulefile import read_chain
from judgedesk._events.entries import Entries, Row, team_table
from judgedesk._reports.report import Column, Form, Table
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.headings import Layout, Vocabulary
from judgedesk._sheets.names import Roster

RulesT = TypeVar("RulesT")
RecordT = TypeVar("RecordT")


class Reading(NamedTuple, Generic[RecordT]):
    record: RecordT
    """The games that have no fault."""
    is_empty: bool
    roster: Roster
    faults: list[Problem]
    """Of the games left out. A fault that spoils the whole file is raised instead."""
    warnings: list[Problem]
    layout: Layout | None = None
    """That of the last rows, for appending more."""
    games: Callable[[], Sequence[Any]] = tuple
    """Each game with the cells that it was read from, where the reader keeps them."""
    without_doubtful: "Callable[[], Reading[Any]] | None" = None
    """Where some games can be scored but are not sound, gives the reading that leaves them out."""


class Explanation(NamedTuple):
    totals: dict[str, Any]
    lines: list[dict[str, Any]]
    table: Table
    more: Sequence[Table] = ()
    """What else decides the rank, such as tie-breaks. Each row is a name, a figure and its working."""


class Standing(NamedTuple):
    """A player's or a team's row, in the terms that all games share."""

    rank: int | None
    name: str
    points: Decimal
    figures: Row
    """The whole row, as in the JSON. Its keys are the game's own."""
    tie_break: Decimal | int | None = None
    """A second figure, where the game shows one beside the points."""
    stage: str = "qualifying"
    """The furthest that they reached."""


class Scored:
    standings: list[Row]
    """As in the JSON. Shared code reads `rows` instead."""
    more: Mapping[str, Any] = MappingProxyType({})
    """The game's own keys in the JSON, and "teams" where there are any."""
    notes: Sequence[Text] = ()
    deciders: Sequence[Text] = ()
    """Those of the notes that say how a tie was played off."""
    warnings: Sequence[Problem] = ()
    team_columns: Mapping[str, Column] = MappingProxyType({})
    tie_breaks: Mapping[str, Column] = MappingProxyType({})
    """Where the event has chosen its own, in order, by their keys in a row's figures."""
    order: Text = ""
    """What the rows are ranked by, for the projector, where it shows a tie-break beside the points."""
    stages: Mapping[str, Text] = MappingProxyType({})
    """The game's own names for those who reached a stage."""

    @cached_property
    def rows(self) -> list[Standing]:
        return [self.standing(row["player"], row) for row in self.standings]

    @cached_property
    def by_name(self) -> dict[str, Standing]:
        return {row.name: row for row in self.rows}

    @cached_property
    def teams(self) -> list[Standing]:
        return [self.standing(row["team"], row) for row in self.more.get("teams", ())]

    def standing(self, name: str, row: Row) -> Standing:
        return Standing(row["rank"], name, row["points"], row)

    def is_placed_by_points(self, row: Standing) -> bool:
        """A knockout's winner may have fewer than its loser, so a prize does not quote them."""
        return True

    def honours(self) -> dict[str, list[tuple[str, Decimal | int]]]:
        """The prizes beyond the places, by their keys in `Game.awards`: each winner, with their figure."""
        return {}

    def players_table(self) -> Table:
        raise NotImplementedError

    def teams_table(self) -> Table | None:
        return team_table(self.more["teams"], self.team_columns) if self.teams else None

    def other_tables(self) -> list[Table]:
        return []

    def tables(self) -> list[Table]:
        return [self.players_table(), *filter(None, [self.teams_table()]), *self.other_tables()]

    def explain(self, player: str) -> Explanation:
        raise NotImplementedError


class Preset(NamedTuple):
    """A built-in rulebook, as it is offered."""

    name: str
    title: Text
    source: Text
    """Where its figures came from. Empty for a rulebook that was read at first hand."""
    assumed: Text
    """What that source does not state."""


class Game(Generic[RulesT, RecordT]):
    """The part of a game that scores."""

    name: str
    vocabulary: Vocabulary | None = None
    """The headings of its sheets. A game that has them also needs `read`, `write` and `blank`."""
    schema: Schema
    rulebooks: Mapping[str, Path]
    """By name, the default first."""
    awards: Mapping[str, Text] = MappingProxyType({})
    """Their titles."""

    def built_in(self, name: str | None = None) -> Rulebook:
        return resolve(read_chain(name or next(iter(self.rulebooks)), self.rulebooks), self.schema, {})

    def presets(self) -> list[Preset]:
        """Every built-in rulebook, the default first."""

        def said(book: Rulebook, clause: str) -> Text:
            return book.clauses[clause].wording if clause in book.clauses else ""

        books = map(self.built_in, self.rulebooks)
        return [Preset(each.name, each.title, said(each, "source"), said(each, "assumed")) for each in books]

    def rules(self, book: Rulebook) -> RulesT:
        """The rulebook in the form that the game's own code takes."""
        raise NotImplementedError

    def has_senior_approvals(self, rules: RulesT) -> bool:
        """Whether some decision needs more than a head judge, so that the staff's standing matters."""
        return False

    def describe(self, rules: RulesT, clause: str) -> tuple[dict[str, Any], list[Text]]:
        """A clause's terms, for programs and for people."""
        return {}, []

    def read(self, sheets: Sequence[Sheet], rules: RulesT) -> Reading[RecordT]:
        raise NotImplementedError

    def finds_games(self, sheet: Sheet, taught: Any) -> bool:
        """Under a layout that a club has taught, where the game has such layouts."""
        return False

    def read_taught(self, sheets: Sequence[Sheet], rules: RulesT, taught: Any) -> Reading[RecordT]:
        raise NotImplementedError

    def entries(self, record: RecordT) -> Entries:
        """The teams and the unranked players that a record names."""
        return Entries()

    def write(self, record: RecordT, rules: RulesT) -> Form:
        raise NotImplementedError

    def blank(self, rules: RulesT) -> Form:
        raise NotImplementedError

    def score(self, record: RecordT, rules: RulesT) -> Scored:
        raise NotImplementedError
