"""Commands on the plan and the rounds."""

from collections.abc import Mapping
from itertools import count
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Place, RefusedError
from judgedesk._events.clashes import clashes
from judgedesk._events.commands import (
    EVERY_ENTRANT,
    JUDGES,
    SENIORS,
    Ask,
    AtTable,
    Command,
    Player,
    Seed,
    Write,
    entrants_where,
    no,
)
from judgedesk._events.facts import Count, Id, Note, Round, Table, table_key
from judgedesk._events.swiss.event import MODES, Mode, Plan, SwissEvent, too_few_rounds
from judgedesk._events.teams import team_doubts
from judgedesk._events.view import View
from judgedesk._games.swiss.record import PLAYOFF
from judgedesk._games.swiss.rounds import Field, outlook_warnings

BYE_TABLE = 0

ModeField = Annotated[Mode, Ask(Msg("Mode"), options=MODES)]


class SetPlan(Command):
    action = "set_plan"
    title = Msg("Rounds, mode and clock")

    mode: ModeField = "basic"
    rounds: Annotated[
        Annotated[int, Meta(ge=1, le=1000)] | None,
        Ask(Msg("Rounds"), Msg("Leave it empty to follow the size of the field.")),
    ] = None
    override: Annotated[Note, Ask(Msg("If fewer than the field needs, why"))] = ""
    minutes: Annotated[Annotated[int, Meta(ge=1, le=1440)], Ask(Msg("Minutes a round"))] = 60

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return msgspec.structs.asdict(view.event.plan)

    def perform(self, write: Write[SwissEvent]) -> None:
        event, size = write.event, write.event.field_size()
        event.plan = Plan(self.mode, self.rounds, self.override.strip(), self.minutes)
        if self.rounds and self.rounds < event.last_round():
            raise no(
                "too_few_rounds",
                Msg("Rounds that stay as they are: {count}.", count=event.last_round()),
                field="rounds",
            )
        if self.rounds and event.is_short(self.rounds):
            raise RefusedError(too_few_rounds(size, self.rounds).at(Place(column="override")))
        if self.rounds and size > 1 and self.rounds > size - 1 + size % 2:
            cause = Msg(
                "{players} players cannot play {rounds} rounds without a rematch.",
                players=size,
                rounds=self.rounds,
            )
            raise no("too_many_rounds", cause, field="rounds")
        if self.minutes > write.rules.round_minutes:
            write.questions.append(
                Msg(
                    "The rulebook advises at most {minutes} minutes a round.",
                    minutes=write.rules.round_minutes,
                )
            )


class FixTable(Command):
    action = "fix_table"
    title = Msg("Fix a player to a table")
    explains = Msg("For an accessible table. It holds from the next round that is drawn.")
    who = SENIORS

    entrant: Player
    table: Annotated[
        Annotated[int, Meta(ge=1, le=1000)] | None, Ask(Msg("Table"), Msg("Leave it empty to free them."))
    ] = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {"table": view.event.fixed_tables.get(given.get("entrant"))}

    def perform(self, write: Write[SwissEvent]) -> None:
        write.entrant(self.entrant)
        fixed = write.event.fixed_tables
        fixed.pop(self.entrant, None)
        if self.table in fixed.values():
            raise no("table_taken", Msg("Another player is fixed to that table."), field="table")
        if self.table:
            fixed[self.entrant] = self.table


def _numbered(event: SwissEvent, pairs: list[tuple[int, ...]]) -> tuple[Table, ...]:
    """From the top of the standings, around the tables to which players are fixed."""
    fixed = {
        pair: min(held)
        for pair in pairs
        if len(pair) > 1
        and (held := [event.fixed_tables[each] for each in pair if each in event.fixed_tables])
    }
    free = (number for number in count(1) if number not in fixed.values())
    tables = [Table(BYE_TABLE if len(pair) < 2 else fixed.get(pair) or next(free), pair) for pair in pairs]
    return tuple(sorted(tables, key=lambda table: (table.number == BYE_TABLE, table.number)))


def _last_without_results(write: Write[SwissEvent], number: int) -> Round:
    event = write.event
    if number not in event.rounds or number not in (PLAYOFF, event.last_round()) or event.has_results(number):
        raise no("round_stands", Msg("Only the last round can change, and only while it has no results."))
    return event.rounds[number]


class DrawRound(Command):
    action = "draw_round"
    title = Msg("Pair the round")
    explains = Msg("It is a draft, which only the staff can see, until you publish it.")
    who = SENIORS

    round: Id
    again: bool = False
    seed: Seed = None

    def perform(self, write: Write[SwissEvent]) -> None:
        event, view, rules = write.event, write.before, write.rules
        if self.again:
            if _last_without_results(write, self.round).published:
                write.questions.append(Msg("Players have already seen these pairs."))
            del event.rounds[self.round]
        if self.round != event.last_round() + 1:
            raise no(
                "round_exists",
                Msg("This is not the next round: it may have been paired already."),
                Msg("Reload the page."),
            )
        blockers = event.blockers(rules)
        if blockers := blockers[: len(blockers) - len(event.open_appeals())]:
            raise no(
                "open_table",
                Msg("The last round is not finished."),
                Joined("; ", *(each.text for each in blockers[:5])),
            )
        planned, players = event.planned(rules), event.present()
        if len(players) < 2:
            raise no(
                "too_few_players",
                Msg("A round needs at least two players, and there are {count}.", count=len(players)),
            )
        if self.round > planned:
            raise no(
                "event_over",
                Msg("All planned rounds have been played."),
                Msg("Plan more under “Rounds, mode and clock”."),
            )
        if self.round == 1:
            write.questions += (*_first_round_doubts(write), *team_doubts(event))
        seed = write.chance if self.seed is None else self.seed
        field = Field(event.record(rules)[0], rules, sorted(view.names[each] for each in players), self.round)
        drawn = field.draw(seed, planned - self.round)
        write.questions += (Joined(" ", each.cause) for each in outlook_warnings(drawn, planned))
        pairs = [
            tuple(view.ids[name] for name in pair)
            for pair in (*drawn.pairs, *([(drawn.bye,)] if drawn.bye else []))
        ]
        event.rounds[self.round] = Round(_numbered(event, pairs), seed=seed, published=False)


def _first_round_doubts(write: Write[SwissEvent]) -> list[Msg]:
    event, names, doubts = write.event, write.before.names, []
    players = event.present()
    if absent := [
        names[number]
        for number, each in event.entrants.items()
        if each.status == "entered" and not each.arrived
    ]:
        doubts.append(Msg("Not checked in, and so left out: {players}.", players=absent))
    if len(players) < write.rules.min_players:
        doubts.append(
            Msg(
                "Players: {players}, and at least {least} are advised.",
                players=len(players),
                least=write.rules.min_players,
            )
        )
    if flagged := [names[each] for each in players if each in event.decks and event.decks[each].repeated()]:
        doubts.append(Msg("Decks with a repeated ID: {players}.", players=flagged))
    return doubts


class PublishRound(Command):
    action = "publish_round"
    title = Msg("Publish the round")
    who = SENIORS

    round: Id

    def perform(self, write: Write[SwissEvent]) -> None:
        event = write.event
        draft = _last_without_results(write, self.round)
        if gone := {player for table in draft.tables for player in table.players}.difference(event.present()):
            cause = Msg(
                "Gone, but still seated: {players}.",
                players=[write.before.names[each] for each in sorted(gone)],
            )
            raise no("dropped_player", cause, Msg("Pair the round again."))
        if clash := next(clashes(event), None):
            raise no("teammates_meet", clash.text(event), Msg("Pair the round again."))
        write.change_round(self.round, published=True, published_at=draft.published_at or write.now)
        if event.plan.rounds is None:  # from here on, only the organiser changes the number of rounds
            event.plan = msgspec.structs.replace(event.plan, rounds=event.planned(write.rules))


class DiscardRound(Command):
    action = "discard_round"
    title = Msg("Discard the round")
    who = SENIORS

    round: Count

    def perform(self, write: Write[SwissEvent]) -> None:
        _last_without_results(write, self.round)
        del write.event.rounds[self.round]


def _refuse_rematches(write: Write[SwissEvent], number: int, field: str) -> None:
    event = write.event
    met = {frozenset(table.players) for earlier, _, table in event.tables(upto=number - 1)}
    drawn = {frozenset(table.players) for table in write.before.event.rounds[number].tables}
    for table in event.rounds[number].tables:
        if frozenset(table.players) in met - drawn:
            players = [write.before.names[each] for each in table.players]
            if len(players) > 1:
                raise no(
                    "rematch", Msg("These two have met already: {players}.", players=players), field=field
                )
            write.questions.append(Msg("{player} has had a bye already.", player=players[0]))


_IN_LAST_ROUND = entrants_where(
    lambda event, each: bool(event.last_round() and event.rounds[event.last_round()].table_of(each))
)


class SwapPlayers(Command):
    action = "swap_players"
    title = Msg("Swap two players")
    explains = Msg("They change places in the last round, which is then marked as edited.")
    who = SENIORS

    first: Annotated[Id, Ask(Msg("Player"), options=_IN_LAST_ROUND)]
    second: Annotated[Id, Ask(Msg("Changes places with"), options=_IN_LAST_ROUND)]

    def perform(self, write: Write[SwissEvent]) -> None:
        event, number = write.event, write.event.last_round()
        tables = [
            event.rounds[number].table_of(each) if number else None for each in (self.first, self.second)
        ]
        if tables[0] == tables[1] or any(
            table is None or table_key(number, table.number) in event.results for table in tables
        ):
            raise no(
                "cannot_swap",
                Msg("Choose players at two different tables that have no result yet."),
                field="second",
            )
        write.move(number, {self.first: self.second, self.second: self.first})
        write.change_round(number, edited=True)
        _refuse_rematches(write, number, "second")


class TakeBye(Command):
    action = "take_bye"
    title = Msg("Pair a late entry with the bye")
    explains = Msg("The player who had the bye plays them instead.")
    who = SENIORS

    entrant: Annotated[
        Id,
        Ask(
            Msg("Player"),
            options=entrants_where(
                lambda event, each: (
                    each in event.present()
                    and not (event.last_round() and event.rounds[event.last_round()].table_of(each))
                )
            ),
        ),
    ]

    def perform(self, write: Write[SwissEvent]) -> None:
        event, number = write.event, write.event.last_round()
        last = event.rounds.get(number) if number else None
        bye = last and next((table for table in last.tables if len(table.players) < 2), None)
        if not last or not bye or table_key(number, bye.number) in event.results:
            raise no("no_bye", Msg("Nobody has a bye in the last round."))
        if self.entrant not in event.present() or last.table_of(self.entrant):
            raise no("busy", Msg("Choose a player who has checked in and has no table."), field="entrant")
        spare = max(table.number for table in last.tables) + 1
        write.change_table(number, bye.number, players=(*bye.players, self.entrant), number=spare)
        write.change_round(number, edited=True)
        _refuse_rematches(write, number, "entrant")


class StartClock(Command):
    action = "start_clock"
    title = Msg("Start the clock")
    who = JUDGES

    round: Count

    def perform(self, write: Write[SwissEvent]) -> None:
        found = write.event.rounds.get(self.round)
        if found is None or not found.published:
            raise no("not_published", Msg("Publish the round first."))
        if found.started:
            write.questions.append(Msg("The clock is running, and would start again from the full time."))
        write.change_round(self.round, started=write.now)


class ExtendTable(AtTable):
    action = "extend_table"
    title = Msg("Give the table more time")
    who = JUDGES

    minutes: Annotated[Annotated[int, Meta(ge=0, le=600)], Ask(Msg("Extra minutes, in all"))] = 5

    def perform(self, write: Write[SwissEvent]) -> None:
        write.table(self.round, self.table)
        write.change_table(self.round, self.table, extra_minutes=self.minutes)


class PlayOff(Command):
    action = "play_off"
    title = Msg("Play off a tie")
    explains = Msg("A play-off orders its players and adds no points. It may be a rematch.")
    who = SENIORS

    first: Player
    second: Annotated[Id, Ask(Msg("Opponent"), options=EVERY_ENTRANT)]

    def perform(self, write: Write[SwissEvent]) -> None:
        event, view = write.event, write.before
        write.entrant(self.first, "first")
        write.entrant(self.second, "second")
        rows = {
            view.ids[row["player"]]: (row["points"], row["victory_points"])
            for row in view.scored().standings
            if row["rank"]
        }
        if self.first == self.second or self.first not in rows or rows[self.first] != rows.get(self.second):
            raise no(
                "playoff_not_tied",
                Msg("Choose two players who are equal on points and victory points."),
                field="second",
            )
        if event.last_round() < event.planned(write.rules) or any(
            each.round for each in event.blockers(write.rules)
        ):
            raise no("unfinished", Msg("Play-offs come after the last round."))
        tables = event.rounds[PLAYOFF].tables if PLAYOFF in event.rounds else ()
        event.rounds[PLAYOFF] = Round(
            (*tables, Table(len(tables) + 1, (self.first, self.second))), published_at=write.now
        )


COMMANDS = (
    SetPlan,
    FixTable,
    DrawRound,
    PublishRound,
    DiscardRound,
    SwapPlayers,
    TakeBye,
    StartClock,
    ExtendTable,
    PlayOff,
)
