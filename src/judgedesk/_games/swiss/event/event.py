"""A Swiss event. These classes are the stored format: a new field needs a default."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem
from judgedesk._events.facts import (
    DANGLING,
    Blocker,
    Count,
    Event,
    Fact,
    Id,
    Line,
    Note,
    Round,
    Table,
    renumbered,
    table_key,
)
from judgedesk._games.swiss.checks import match_findings
from judgedesk._games.swiss.cut.bracket import Bracket
from judgedesk._games.swiss.cut.checks import cut_faults
from judgedesk._games.swiss.cut.stages import NAMES, PLAYERS, in_order_of_play
from judgedesk._games.swiss.decks.card_list import MOST_LISTED, Card
from judgedesk._games.swiss.decks.typed import MOST_CHARACTERS
from judgedesk._games.swiss.decks.words import Faction
from judgedesk._games.swiss.game import Swiss
from judgedesk._games.swiss.record import (
    FINAL,
    MOST_ROUNDS,
    PLAYOFF,
    THIRD,
    Apart,
    Entered,
    Match,
    Wishes,
    is_cut,
    is_swiss,
)
from judgedesk._games.swiss.rules import Rules, rounds_needed
from judgedesk._games.swiss.sheet.byes import reserved_name
from judgedesk._games.swiss.standings import Ranking

Side = Annotated[int, Meta(ge=0, le=1)]
RoundNumber = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
Mode = Literal["basic", "factions", "free", "free_monoliths"]
Incident = Literal["repeated_ids", "slow_play", "conduct", "no_show", "miscount", "other"]
Sanction = Literal["forfeit", "expulsion", "note"]

MODES: dict[str, Text] = {
    "basic": "Básico",
    "factions": "Facciones",
    "free": Msg("Libre, without monoliths"),
    "free_monoliths": Msg("Libre, with monoliths"),
}


class RoundsPlan(Fact, frozen=True):
    mode: Mode = "basic"
    rounds: Annotated[int, Meta(ge=1, le=1000)] | None = None
    """None follows the size of the field."""
    override: Note = ""
    """Why there are fewer rounds than the field needs."""
    minutes: Annotated[int, Meta(ge=1, le=1440)] = 60


class Score(Fact, frozen=True):
    """In the order of the table's players."""

    totals: tuple[Count, Count] | None
    winner: Side | None = None


class Claim(Fact, frozen=True):
    side: Side
    score: Score


class Ruling(Fact, frozen=True):
    side: Side
    sanction: Sanction
    incident: Incident = "other"
    note: Note = ""
    by: Line = ""


class Result(Fact, frozen=True):
    score: Score | None = None
    """Only once both players, or a referee, have confirmed it."""
    claims: Annotated[tuple[Claim, ...], Meta(max_length=2)] = ()
    rulings: Annotated[tuple[Ruling, ...], Meta(max_length=50)] = ()

    def stands(self) -> bool:
        """Whether it holds more than a player's own word."""
        return self.score is not None or bool(self.rulings)

    def is_absent(self, side: int) -> bool:
        return any(
            (each.side, each.sanction, each.incident) == (side, "forfeit", "no_show") for each in self.rulings
        )

    def is_disputed(self) -> bool:
        return self.score is None and len(self.claims) > 1


class Deck(Fact, frozen=True):
    cards: Annotated[tuple[Line, ...], Meta(max_length=1000)] = ()
    """The first release kept a list's words instead of its text."""
    checked_by: Line = ""
    typed: Annotated[str, Meta(max_length=MOST_CHARACTERS)] = ""
    faction: Faction | None = None

    def text(self) -> str:
        return self.typed or " ".join(self.cards)


class KeptApart(Fact, frozen=True):
    players: Annotated[tuple[Id, ...], Meta(max_length=2000)]
    rounds: RoundNumber | None = None
    """The last in which it holds. None for all."""


class Bye(Fact, frozen=True):
    """A requested or earned one."""

    entrant: Id
    round: RoundNumber
    points: Annotated[str, Meta(pattern=r"^[0-9]{1,7}(\.[0-9]{1,4})?$")] | None = None
    """None while it is only asked for."""


NO_RESULT = Result()
NO_DECK = Deck()
FOR_THIRD = "third"
"""The label of the match for third, whose table is in the final's round."""
STATED_BYES = 500_000
"""Such a bye's table has this number plus the bye's id, so that its points follow the seat."""


class SwissEvent(Event, tag="swiss", kw_only=True):
    game: ClassVar[str] = "swiss"
    scoring = Swiss()

    plan: RoundsPlan = RoundsPlan()
    results: dict[str, Result] = {}
    decks: dict[Id, Deck] = {}
    card_list: Annotated[tuple[Card, ...], Meta(max_length=MOST_LISTED)] = ()
    fixed_tables: dict[Id, Count] = {}
    paired_on: tuple[tuple[Id, Line, int], ...] = ()
    """While a round is a draft: its players' points and victory points when it was paired."""
    apart: dict[Id, KeptApart] = {}
    yielded: dict[Count, tuple[tuple[Id, ...], ...]] = {}
    """By round, the pairs whom its draw could not keep apart."""
    byes: dict[Id, Bye] = {}
    declined: tuple[Id, ...] = ()
    """Those who will not play in the top cut."""

    def last_round(self) -> int:
        """Of the Swiss rounds."""
        return max(filter(is_swiss, self.rounds), default=0)

    def cut_rounds(self) -> list[int]:
        return sorted(filter(is_cut, self.rounds))

    def rounds_in_order(self) -> list[tuple[int, Round]]:
        return sorted(self.rounds.items(), key=lambda item: in_order_of_play(item[0]))

    def round_name(self, number: int) -> Text:
        if not is_cut(number):
            return super().round_name(number)
        has_third = number in self.rounds and any(
            each.label == FOR_THIRD for each in self.rounds[number].tables
        )
        return Msg("Final and third place") if has_third else NAMES.get(number, str(number))

    def bracket(self, names: dict[int, str], rules: Rules) -> Bracket:
        tables = ((number, table) for number in self.cut_rounds() for table in self.rounds[number].tables)
        return Bracket((self.match(*each, names) for each in tables), third_place=rules.third_place)

    def result(self, number: int, table: int) -> Result:
        return self.results.get(table_key(number, table), NO_RESULT)

    def contested(self, number: int, table: int) -> object:
        return self.result(number, table).score

    def field_size(self) -> int:
        return len(self.seated().union(self.present()))

    def planned(self, rules: Rules) -> int:
        """With no plan, the field as it stood in round 1 decides; if it has grown since, the desk asks."""
        if self.cut_rounds():
            return self.last_round()
        first = self.rounds.get(1)
        size = (
            sum(len(table.players) for table in first.tables)
            if first and first.published
            else self.field_size()
        )
        return max(self.plan.rounds or min(rules.rounds_for(size), size - 1 + size % 2), self.last_round(), 1)

    def is_short(self, rounds: int) -> bool:
        return rounds < rounds_needed(self.field_size()) and not self.plan.override and not self.cut_rounds()

    def thrown_out(self) -> set[int]:
        """From the results, since that is far quicker than from the tables."""
        return {
            table.players[ruling.side]
            for key, result in self.results.items()
            for ruling in result.rulings
            if ruling.sanction == "expulsion" and (table := self.table_at(key))
        }

    def is_settled(self, number: int, table: Table) -> bool:
        result = self.result(number, table.number)
        return (
            len(table.players) < 2
            or result.score is not None
            or any(each.sanction != "note" for each in result.rulings)
        )

    def last_published(self) -> int:
        last = self.last_round()
        return last - 1 if last and not self.rounds[last].published else last

    def is_expected(self, entrant: int) -> bool:
        """Still in the event, though perhaps not here."""
        return self.entrants[entrant].status == "entered" and entrant not in self.thrown_out()

    def sitting_out(self, number: int) -> dict[int, int]:
        """Those who are given a bye in that round, each with the bye's id."""
        given = ((key, bye) for key, bye in self.byes.items() if bye.round == number and bye.points)
        return {bye.entrant: key for key, bye in given if self.is_expected(bye.entrant)}

    def stated(self, table: Table) -> Decimal | None:
        """The points of a requested or earned bye. None for any other table."""
        bye = self.byes.get(table.number - STATED_BYES) if table.number > STATED_BYES else None
        return Decimal(bye.points) if bye and bye.points else None

    def drawn_tables(self, number: int) -> list[Table]:
        """A round's tables but for the requested and earned byes. None before round 1."""
        tables = self.rounds[number].tables if number else ()
        return [table for table in tables if table.number < STATED_BYES]

    def gone(self, number: int) -> list[int]:
        """Those who have a place in that round, and are no longer there to take it."""
        there = {*self.present(), *self.sitting_out(number)}
        return sorted({each for table in self.rounds[number].tables for each in table.players} - there)

    def had_to_meet(self, number: int, players: tuple[int, ...]) -> bool:
        return tuple(sorted(players)) in self.yielded.get(number, ())

    def wishes(self, rules: Rules, names: dict[int, str]) -> Wishes:
        clubs = self.entrants.items() if rules.clubs_apart else ()
        present = set(self.present())
        played = {player for _, _, table in self.tables() for player in table.players}
        return Wishes(
            [Apart(tuple(map(names.__getitem__, each.players)), each.rounds) for each in self.apart.values()],
            {names[number]: each.club for number, each in clubs if each.club},
            [
                Match(bye.round, names[bye.entrant], stated=Decimal(bye.points))
                for bye in self.byes.values()
                if bye.points and bye.round > self.last_published() and self.is_expected(bye.entrant)
            ],
            frozenset(names[each] for each in played - present - self.thrown_out()),
            frozenset(names[each] for each in self.declined if each in played),
            frozenset(names[each] for each in present - played),
            self.plan.rounds,
        )

    def table_name(self, number: int, table: int) -> Text:
        if table > STATED_BYES:
            return Joined(" · ", self.round_name(number), Msg("Bye"))
        if number == FINAL and number in self.rounds and (seated := self.rounds[number].table(table)):
            return Msg(
                "{round}, table {table}",
                round=NAMES[THIRD if seated.label == FOR_THIRD else FINAL],
                table=table,
            )
        return super().table_name(number, table)

    def can_change(self, number: int) -> bool:
        """Whether a round may still be paired again or discarded."""
        return (
            number in self.rounds
            and number in (PLAYOFF, max(self.rounds))
            and not any(self.result(number, table.number).stands() for table in self.rounds[number].tables)
        )

    def without_a_table(self) -> list[int]:
        """Those who are to play, and are not in the last round."""
        last = self.rounds[self.last_round()].tables if self.last_round() else ()
        seated = {player for table in last for player in table.players}
        return [each for each in self.present() if each not in seated]

    def may_meet(self, first: int, second: int) -> bool:
        """In the last round: they are not teammates, and have not met before it."""
        team_of = self.team_of()
        return (first not in team_of or team_of[first] != team_of.get(second)) and not any(
            first in table.players and second in table.players
            for _, _, table in self.tables(upto=self.last_round() - 1)
        )

    def match(self, number: int, table: Table, names: dict[int, str]) -> Match:
        result, players = self.result(number, table.number), [names[each] for each in table.players]
        score = result.score or Score(None)

        def given(sanction: str) -> tuple[str, ...]:
            sides = {each.side for each in result.rulings if each.sanction == sanction}
            return tuple(name for side, name in enumerate(players) if side in sides)

        first, second = score.totals or (None, None)
        winner = "" if score.winner is None else players[score.winner]
        return Match(
            THIRD if number == FINAL and table.label == FOR_THIRD else number,
            players[0],
            "".join(players[1:]),
            first,
            second,
            winner,
            given("forfeit"),
            given("expulsion"),
            self.stated(table),
        )

    def record(self, rules: Rules, upto: int | None = None) -> tuple[list[Match], list[Problem]]:
        names = self.names()
        matches = [self.match(number, table, names) for number, _, table in self.tables(upto=upto)]
        if upto and is_cut(upto) and PLAYOFF in self.rounds:  # they came before it
            matches += (self.match(PLAYOFF, table, names) for table in self.rounds[PLAYOFF].tables)
        return Entered(matches, self.entries(names), self.wishes(rules, names)), [
            rules.cites.cited(found.problem)
            for match in matches
            if match.is_open()
            for found in match_findings(match)
        ]

    def blockers(self, rules: Rules) -> list[Blocker]:
        def worded(blocker: Blocker) -> Blocker:
            result, name = (
                self.result(blocker.round or 0, blocker.table or 0),
                self.table_name(blocker.round or 0, blocker.table or 0),
            )
            if result.is_disputed():
                return blocker._replace(text=Msg("{table}: the players disagree", table=name))
            return (
                blocker._replace(text=Msg("{table}: reported, and waiting for the opponent", table=name))
                if result.claims
                else blocker
            )

        found, appeals = super().blockers(rules), self.open_appeals()
        drafts = [
            Blocker(Msg("{round} is still a draft", round=self.round_name(number)))
            for number, each in self.rounds.items()
            if not each.published
        ]
        return [*drafts, *map(worded, found[: len(found) - len(appeals)]), *appeals]

    def doubts(self, rules: Rules) -> list[Text]:
        played, planned, record = self.last_round(), self.planned(rules), self.record(rules)[0]
        ranking = Ranking(record, rules)
        doubts = [each.cause for each in ranking.warnings]
        if rules.top_cut and not self.cut_rounds():
            doubts.append(
                Msg("The top {size} has not been played, so the Swiss table stands.", size=rules.top_cut)
            )
        elif due := ranking.bracket.due(ranking.barred):
            doubts.append(
                Msg("The top cut is not finished. Still to play: {round}.", round=NAMES[due[0].round])
            )
        if played < planned:
            doubts.append(
                Msg(
                    "{played} of {count} round played.",
                    "{played} of {count} rounds played.",
                    played=played,
                    count=planned,
                )
            )
        return doubts

    def closing_fault(self, rules: Rules) -> Problem | None:
        return (
            too_few_rounds(self.field_size(), self.last_round(), rules)
            if self.is_short(self.last_round())
            else None
        )

    def mentioned(self) -> set[int]:
        apart = (player for each in self.apart.values() for player in each.players)
        resting = (bye.entrant for bye in self.byes.values())
        return super().mentioned() | {*self.decks, *self.fixed_tables, *apart, *resting, *self.declined}

    def renumber(self, old: int, new: int | None) -> None:
        super().renumber(old, new)
        self.declined = renumbered(self.declined, old, new)
        deck, table = self.decks.pop(old, None), self.fixed_tables.pop(old, None)
        if new and deck:
            self.decks.setdefault(new, deck)
        if new and table:
            self.fixed_tables.setdefault(new, table)
        groups = {
            key: replace(each, players=renumbered(each.players, old, new)) for key, each in self.apart.items()
        }
        self.apart = {key: each for key, each in groups.items() if len(each.players) > 1}
        self.byes = {
            key: replace(bye, entrant=new) if bye.entrant == old else bye
            for key, bye in self.byes.items()
            if new or bye.entrant != old
        }

    def faults(self, rules: Rules) -> Iterator[Problem]:
        yield from super().faults(rules)
        yield from filter(None, map(reserved_name, self.names().values()))
        for number, each in self.rounds.items():
            players = [player for table in each.tables for player in table.players]
            if not players or (number != PLAYOFF and len(set(players)) < len(players)):
                yield DANGLING
            stated = (table for table in each.tables if table.number >= STATED_BYES)
            if any(len(table.players) > 1 or self.stated(table) is None for table in stated):
                yield DANGLING
        if max((0, *self.apart, *self.byes)) > self.last_id:
            yield DANGLING
        if self.cut_rounds():
            yield from self._cut_faults(rules)

    def _cut_faults(self, rules: Rules) -> Iterator[Problem]:
        rounds, names = self.cut_rounds(), self.names()
        if (
            not all(each.published for each in self.rounds.values())
            or not PLAYERS.keys() >= set(rounds)
            or not all(0 < len(table.players) <= 2 for each in rounds for table in self.rounds[each].tables)
        ):
            yield DANGLING
            return
        entered = {names[each] for _, _, table in self.tables(upto=MOST_ROUNDS) for each in table.players}
        for _, problem in cut_faults(self.bracket(names, rules), entered, rules):
            yield problem._replace(fix=DANGLING.fix)

    def table_faults(
        self, rules: Rules, tables: Sequence[tuple[int, Table]], names: dict[int, str]
    ) -> Iterator[Problem]:
        for number, table in tables:
            result = self.result(number, table.number)
            sides = [*(ruling.side for ruling in result.rulings), (result.score and result.score.winner) or 0]
            is_early = table_key(number, table.number) in self.results and not self.rounds[number].published
            if is_early or not max(sides) < len(table.players) <= 2:
                yield DANGLING
            for found in match_findings(self.match(number, table, names)):
                if found.is_fault:
                    yield rules.cites.cited(found.problem)._replace(
                        cause=Joined(": ", self.table_name(number, table.number), found.problem.cause), fix=""
                    )


def too_few_rounds(players: int, rounds: int, rules: Rules) -> Problem:
    cause = Msg(
        "Too few rounds for the field: {rounds} so far, and {count} player needs {needed}.",
        "Too few rounds for the field: {rounds} so far, and {count} players need {needed}.",
        rounds=rounds,
        count=players,
        needed=rounds_needed(players),
    )
    return Problem(
        "too_few_rounds",
        cause,
        Msg("Plan more, or record why not under “Rounds, mode and clock”."),
        rules.cites.rounds,
    )
