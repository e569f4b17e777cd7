"""A mafia event."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem
from judgedesk._events.facts import (
    DANGLING,
    Blocker,
    Event,
    Id,
    Note,
    PinnedFile,
    Round,
    Stage,
    Table,
    renumbered,
    table_key,
)
from judgedesk._events.kinds import EVENING, TOURNAMENT, EventKind
from judgedesk._events.staff import link_to_player, players_who_are
from judgedesk._events.view import resolved
from judgedesk._games.mafia import record as sheet
from judgedesk._games.mafia.checks import Checker
from judgedesk._games.mafia.compensation import FORMULA
from judgedesk._games.mafia.event import protocols
from judgedesk._games.mafia.event.facts import Cut, Evening, Protocol, Ruling, Voided
from judgedesk._games.mafia.event.protocols import Request
from judgedesk._games.mafia.game import Mafia
from judgedesk._games.mafia.record import FINAL, QUALIFYING, SEATS, SEMIFINAL, late_round_name
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.scored import ScoredMafia
from judgedesk._games.mafia.season_names import AWARD_NAMES

_IN_A_CUT = ("finalists", "drawn_among", "declined")


class MafiaEvent(Event, tag="mafia", kw_only=True):
    game: ClassVar[str] = "mafia"
    scoring = Mafia()

    results: dict[str, Protocol] = {}
    apart: dict[Id, Annotated[tuple[Id, ...], Meta(max_length=100)]] = {}
    rulings: dict[Id, Ruling] = {}
    voided: dict[Id, Voided] = {}
    disqualified: dict[Id, Note] = {}
    cut: Cut | None = None
    semi_cut: Cut | None = None
    evening: Evening | None = None
    """A club evening has no planned rounds: each game is a round with one table."""
    only_final: bool = False
    """The whole event is a final, as a series' is: its players qualified elsewhere."""

    @property
    def kind(self) -> EventKind:
        return EVENING if self.evening else TOURNAMENT

    def evening_settings(self) -> dict[str, str]:
        """Compensation by a table needs a set number of games, which an evening lacks."""
        paid_by = resolved(self.scoring, self.rulebook, {})[0].settings["compensation"]
        return {} if paid_by in ("none", FORMULA) else {"compensation": "none"}

    def take_rulebook(self, files: tuple[PinnedFile, ...]) -> None:
        own = {name: value for name, value in self.settings.items() if name != "compensation"}
        is_as_begun = self.evening and self.settings == own | self.evening_settings()
        self.rulebook = files
        if is_as_begun:
            self.settings = own | self.evening_settings()

    def clauses_given(self) -> set[str]:
        seats = [seat for each in self.results.values() for seat in each.seats]
        charged = [*(each.charges for each in seats), *(each.charges for each in self.rulings.values())]
        bonuses = {number for each in seats for number in each.bonuses}
        return bonuses | {each.clause for charges in charged for each in charges}

    def stage(self, stage: str) -> list[int]:
        return sorted(number for number, each in self.rounds.items() if each.stage == stage)

    def cuts(self) -> dict[Stage, Cut]:
        """By the stage that each leads to, in the order of play."""
        made: dict[Stage, Cut | None] = {SEMIFINAL: self.semi_cut, FINAL: self.cut}
        return {stage: cut for stage, cut in made.items() if cut}

    def set_cut(self, stage: Stage, cut: Cut | None) -> None:
        if stage == FINAL:
            self.cut = cut
        else:
            self.semi_cut = cut

    def first_stage(self) -> Stage:
        return FINAL if self.only_final else QUALIFYING

    def latest_stage(self) -> Stage:
        return next((stage for stage in (FINAL, SEMIFINAL) if self.stage(stage)), self.first_stage())

    def round_name(self, number: int) -> Text:
        if self.evening:
            return Msg("Game {game}", game=self.rounds[number].label or number)
        if (stage := self.rounds[number].stage) != QUALIFYING:
            return late_round_name(stage, self.rounds[number].label or number)
        return super().round_name(number)

    def table_name(self, number: int, table: int) -> Text:
        if self.evening and table == len(self.rounds[number].tables) == 1:
            return self.round_name(number)
        return super().table_name(number, table)

    def host_of(self, table: Table) -> int | None:
        """The player who hosts it, if a player does."""
        staff = self.staff.get(table.judge or 0)
        return staff.entrant if staff else None

    def thrown_out(self) -> set[int]:
        return set(self.disqualified)

    def is_settled(self, number: int, table: Table) -> bool:
        protocol = self.results.get(table_key(number, table.number))
        return protocol is not None and protocol.confirmed

    def confirmed(
        self, upto: int | None = None, *, unrated: bool = False
    ) -> Iterator[tuple[int, Round, Table, Protocol]]:
        """The games that count, unless the unrated are asked for too."""
        for number, each, table in self.tables(upto=upto):
            if self.is_settled(number, table) and (table.rated or unrated):
                yield number, each, table, self.results[table_key(number, table.number)]

    def record(self, rules: Rules, upto: int | None = None) -> tuple[sheet.Record, list[Problem]]:
        names = self.names()
        games: list[sheet.GameRecord] = []
        unrated: list[sheet.GameRecord] = []
        for number, each, table, protocol in self.confirmed(upto, unrated=True):
            at = table.label if table.label is not None else str(table.number) if len(each.tables) > 1 else ""
            naming = (each.stage, each.label or str(number), at)
            game = protocols.game_of(protocol, [names[player] for player in table.players], rules, naming)
            if table.rated:
                games.append(game)
            else:
                unrated.append(game._replace(seats=game.seats[: len(table.players)]))
        begun = {
            self.first_stage(),
            *(each.stage for number, each in self.rounds.items() if number <= (upto or 0)),
        }
        rulings = [
            sheet.Ruling(names[each.entrant], each.stage, charged, each.discipline)
            for _, each in sorted(self.rulings.items())
            if ((charged := protocols.penalties_of(each.charges, rules)) or each.discipline)
            and (upto is None or each.stage in begun)
        ]
        tables = [(number, table) for number, each, table in self.tables() if each.stage == QUALIFYING]
        seated = Counter(player for _, table in tables for player in table.players)
        is_whole_sheet = len(tables) == sum(game.stage == QUALIFYING for game in games) and all(
            each.seed is None for each in self.rounds.values()
        )
        through = {
            stage: frozenset(names[each] for each in cut.finalists)
            for stage, cut in self.cuts().items()
            if upto is None or stage in begun
        }
        record = sheet.Record(
            games,
            rulings,
            through.get(FINAL),
            frozenset(names[each] for each in self.disqualified),
            None if is_whole_sheet else max(seated.values(), default=None),
            through.get(SEMIFINAL),
            self.entries(names),
            unrated,
        )
        pending = len(self.pending(rules))
        waiting = Msg(
            "{count} approval is still pending. It counts as 0.",
            "{count} approvals are still pending. They count as 0.",
            count=pending,
        )
        return record, [Problem("approvals_pending", waiting)] if pending else []

    def requests(self, rules: Rules, at: Iterable[tuple[int, Table]] | None = None) -> list[Request]:
        """All that needs an approval, decided or not. `at` leaves out the other tables, but no ruling."""
        found = []
        for number, table in ((number, table) for number, _, table in self.tables()) if at is None else at:
            if table.rated and self.is_settled(number, table):
                found += protocols.requests_in(
                    self.results[table_key(number, table.number)], number, table, rules
                )
        for number, ruling in self.rulings.items():
            found += protocols.charge_requests(f"ruling/{number}", ruling.entrant, ruling.charges, rules)
        return found

    def pending(self, rules: Rules) -> list[Request]:
        return [each for each in self.requests(rules) if each.approval is None]

    def blockers(self, rules: Rules) -> list[Blocker]:
        names = self.names()
        waiting = [
            Blocker(each.state(names[each.entrant]), each.round, each.table) for each in self.pending(rules)
        ]
        return waiting + super().blockers(rules)

    def doubts(self, rules: Rules) -> list[Text]:
        """Awards that are tied. Being killed first is no prize."""
        awards = {} if self.evening else ScoredMafia(self.record(rules)[0], rules).awards
        return [
            Msg("{award}: a tie between {players}.", award=AWARD_NAMES[award], players=tied)
            for award, best in awards.items()
            if award != "killed_first"
            and len(tied := [each["player"] for each in best if each["value"] == best[0]["value"] > 0]) > 1
        ]

    def mentioned(self) -> set[int]:
        cut = (each for made in self.cuts().values() for name in _IN_A_CUT for each in getattr(made, name))
        apart = (player for group in self.apart.values() for player in group)
        evening = self.evening or Evening()
        return super().mentioned() | {
            *filter(None, (*evening.picked, *evening.resting, evening.host)),
            *cut,
            *apart,
            *self.disqualified,
            *(each.entrant for each in self.rulings.values()),
        }

    def renumber(self, old: int, new: int | None) -> None:
        for key, staff in self.staff.items():
            if new and not self.evening and players_who_are(self, staff) in ({old}, {new}):
                link_to_player(self, key, new)
        super().renumber(old, new)
        self.apart = {number: renumbered(group, old, new) for number, group in self.apart.items()}
        if self.evening:
            picked, resting, host = self.evening.picked, self.evening.resting, self.evening.host
            self.evening = Evening(
                renumbered(picked, old, new), renumbered(resting, old, new), new if host == old else host
            )
        if new is None:
            return
        self.rulings = {
            number: replace(each, entrant=new) if each.entrant == old else each
            for number, each in self.rulings.items()
        }
        self.disqualified = {
            new if each == old else each: reason for each, reason in self.disqualified.items()
        }
        for stage, cut in self.cuts().items():
            lists = {name: renumbered(getattr(cut, name), old, new) for name in _IN_A_CUT}
            self.set_cut(stage, replace(cut, **lists))

    def _own_game(self, number: int, table: Table, player: str) -> Problem:
        if self.evening:
            cause = Msg("{player} hosts this game, and cannot play in it.", player=player)
        else:
            cause = Msg("{player} judges this game, and cannot play in it.", player=player)
        where = self.table_name(number, table.number)
        return Problem("host_seated", Joined(": ", where, cause), Msg("Change the table's judge first."))

    def faults(self, rules: Rules) -> Iterator[Problem]:
        yield from super().faults(rules)
        ids = {0, *self.apart, *self.rulings, *self.voided}
        if (
            0 in self.rounds
            or max(ids) > self.last_id
            or any(not each.published for each in self.rounds.values())
        ):
            yield DANGLING
        for number, _, table in self.tables():
            sizes = (SEATS,) if table.rated else (SEATS - 1, SEATS)
            if (host := self.host_of(table)) in table.players:
                yield self._own_game(number, table, self.entrants[host or 0].name)
            if len(set(table.players)) != len(table.players) or len(table.players) not in sizes:
                yield Problem(
                    "bad_table",
                    Joined(
                        ": ",
                        self.table_name(number, table.number),
                        Msg("This table does not have ten players of its own in its round."),
                    ),
                )
        for charge in (charge for ruling in self.rulings.values() for charge in ruling.charges):
            offence = rules.offences.get(charge.clause)
            if offence is None or isinstance(offence.minus, dict):
                yield Problem("not_a_penalty", Msg("{clause} is not a penalty.", clause=charge.clause))

    def table_faults(
        self, rules: Rules, tables: Sequence[tuple[int, Table]], names: dict[int, str]
    ) -> Iterator[Problem]:
        checker = Checker(rules)
        for number, table in tables:
            if not self.is_settled(number, table):
                continue
            protocol, players = self.results[table_key(number, table.number)], table.players
            for found in protocols.findings_of(protocol, [names[each] for each in players], rules, checker):
                if found.is_fault:
                    yield found.problem._replace(
                        cause=Joined(": ", self.table_name(number, table.number), found.problem.cause)
                    )
