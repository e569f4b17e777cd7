"""Commands on the plan and the rounds."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from judgedesk._core.counted import so_many_rounds
from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Place, RefusedError
from judgedesk._events.clashes import clashes
from judgedesk._events.commands import (
    JUDGES,
    SENIORS,
    Ask,
    AtTable,
    Command,
    Player,
    Reason,
    Seed,
    Write,
    no,
)
from judgedesk._events.facts import Count, Id, Note, Round
from judgedesk._events.grounds import Grounds, draw
from judgedesk._events.teams import team_doubts
from judgedesk._events.view import View
from judgedesk._games.swiss.event import apart, byes, decks, drafts
from judgedesk._games.swiss.event.event import MODES, Mode, RoundsPlan, SwissEvent, too_few_rounds
from judgedesk._games.swiss.event.playoffs import CancelPlayOff, DrawPlayOffs, PlayOff
from judgedesk._games.swiss.event.tables import AddTable, SwapPlayers, TakeBye, break_up, remove_tables
from judgedesk._games.swiss.record import PLAYOFF
from judgedesk._games.swiss.rounds import draw_warnings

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
        event.plan = RoundsPlan(self.mode, self.rounds, self.override.strip(), self.minutes)
        if self.rounds and self.rounds < event.last_round():
            raise no(
                "too_few_rounds",
                Msg(
                    "{count} round stays as it is.",
                    "{count} rounds stay as they are.",
                    count=event.last_round(),
                ),
                field="rounds",
            )
        if self.rounds and event.is_short(self.rounds):
            raise RefusedError(too_few_rounds(size, self.rounds, write.rules).at(Place(column="override")))
        is_new = self.rounds != write.before.event.plan.rounds  # the field may have shrunk since
        if self.rounds and is_new and size > 1 and self.rounds > size - 1 + size % 2:
            cause = Msg(
                "{count} player cannot play {rounds} without a rematch.",
                "{count} players cannot play {rounds} without a rematch.",
                count=size,
                rounds=so_many_rounds(self.rounds),
            )
            raise no("too_many_rounds", cause, field="rounds")
        if self.minutes > write.rules.round_minutes:
            write.questions.append(
                Msg(
                    "The rulebook advises at most {count} minute a round.",
                    "The rulebook advises at most {count} minutes a round.",
                    count=write.rules.round_minutes,
                )
            )


class FixTable(Command):
    action = "fix_table"
    title = Msg("Fix a player to a table")
    explains = Msg("For an accessible table. From the next round that is drawn, it is kept for them.")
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


def _changeable(write: Write[SwissEvent], number: int) -> Round:
    if not write.event.can_change(number):
        raise no("round_stands", Msg("Only the last round can change, and only while it has no results."))
    return write.event.rounds[number]


def _refuse_during_the_cut(event: SwissEvent) -> None:
    if event.cut_rounds():
        fix = Msg("To stop here, finish or discard the round in play, and close the event.")
        raise no("cut_begun", Msg("The top cut has begun, so the Swiss rounds stay as they are."), fix)


def _discard(write: Write[SwissEvent], number: int) -> None:
    break_up(write, number, _changeable(write, number).tables)
    del write.event.rounds[number]
    write.event.yielded.pop(number, None)
    if number != PLAYOFF:
        write.event.paired_on = ()


class DrawRound(Command):
    action = "draw_round"
    title = Msg("Pair the round")
    explains = Msg("It is a draft, which only the staff can see, until you publish it.")
    who = SENIORS
    is_rehearsed = True

    round: Id
    again: bool = False
    seed: Seed = None

    def grounds(self, view: View[Any]) -> Grounds:
        return draw(view, self.round) if self.again else {}

    def perform(self, write: Write[SwissEvent]) -> None:
        event, view, rules = write.event, write.before, write.rules
        _refuse_during_the_cut(event)
        if self.again:
            _discard(write, self.round)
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
        planned, sitting = max(event.planned(rules), view.event.last_round()), event.sitting_out(self.round)
        players = set(event.present()).difference(sitting)
        if len(players) < 2:
            raise no(
                "too_few_players",
                Msg(
                    "A round needs at least two players, and there is {count}.",
                    "A round needs at least two players, and there are {count}.",
                    count=len(players),
                ),
            )
        if self.round > planned:
            raise no(
                "event_over",
                Msg("All planned rounds have been played."),
                Msg("Plan more under “Rounds, mode and clock”."),
            )
        if absent := [
            view.names[number]
            for number, each in event.entrants.items()
            if not each.arrived and event.is_expected(number) and number not in sitting
        ]:
            write.questions.append(Msg("Not checked in, and so left out: {players}.", players=absent))
        if self.round == 1:
            write.questions += (*_first_round_doubts(write), *team_doubts(event))
        write.questions += byes.unanswered(view, self.round)
        seed = write.chance if self.seed is None else self.seed
        field = drafts.field_before(view, self.round)
        drawn = field.draw(seed, planned - self.round, drafts.remembered)
        write.questions += (Joined(" ", each.cause) for each in draw_warnings(drawn, field, planned))
        pairs = [
            tuple(view.ids[name] for name in pair)
            for pair in (*drawn.pairs, *([(drawn.bye,)] if drawn.bye else []))
        ]
        tables = drafts.numbered(event, self.round, pairs, seed) + byes.tables_for(event, self.round)
        event.rounds[self.round] = Round(tables, seed=seed, published=False)
        if drawn.yielded:
            event.yielded[self.round] = tuple(
                tuple(sorted(map(view.ids.__getitem__, pair))) for pair in drawn.yielded
            )
        event.paired_on = drafts.figures(view, field) if self.round > 1 else ()


def _first_round_doubts(write: Write[SwissEvent]) -> list[Msg]:
    players, doubts = write.event.present(), []
    if len(players) < write.rules.min_players:
        doubts.append(
            Msg(
                "There is {count} player, and at least {least} are advised.",
                "There are {count} players, and at least {least} are advised.",
                count=len(players),
                least=write.rules.min_players,
            )
        )
    if flagged := decks.with_repeats(write.before, players):
        doubts.append(Msg("Decks with a repeated ID: {players}.", players=flagged))
    return doubts


class PublishRound(Command):
    action = "publish_round"
    title = Msg("Publish the round")
    who = SENIORS

    round: Id

    def grounds(self, view: View[Any]) -> Grounds:
        return draw(view, self.round)

    def perform(self, write: Write[SwissEvent]) -> None:
        event = write.event
        draft = _changeable(write, self.round)
        if draft.published:
            return
        if gone := event.gone(self.round):
            cause = Msg(
                "Gone, but still seated: {players}.",
                players=[write.before.names[each] for each in gone],
            )
            raise no("dropped_player", cause, Msg("Pair the round again."))
        if clash := next(clashes(event), None):
            raise no("teammates_meet", clash.text(event), Msg("Pair the round again."))
        if still_seated := byes.still_seated(write.before):
            raise no("has_a_bye", still_seated, Msg("Pair the round again."))
        write.questions += filter(
            None, (apart.overlooked(write.before), *byes.unanswered(write.before, self.round))
        )
        if outdated := drafts.outdated(write.before):
            write.questions += (
                outdated,
                Msg("To pair it on the new standings, cancel and choose “Pair it again”."),
            )
        if left_out := [write.before.names[each] for each in event.without_a_table()]:
            write.questions.append(Msg("Checked in, with no table this round: {players}.", players=left_out))
        if drafts.hides_ranks(event, self.round):  # the standings may have been hidden since the draw
            pairs = [table.players for table in event.drawn_tables(self.round)]
            tables = drafts.numbered(event, self.round, pairs, draft.seed or 0)
            write.change_round(self.round, tables=tables + byes.tables_for(event, self.round))
        write.change_round(self.round, published=True, published_at=draft.published_at or write.now)
        event.paired_on = ()
        if event.plan.rounds is None:  # from here on, only the organiser changes the number of rounds
            event.plan = msgspec.structs.replace(event.plan, rounds=event.planned(write.rules))


class DiscardRound(Command):
    action = "discard_round"
    title = Msg("Discard the round")
    who = SENIORS

    round: Count

    def grounds(self, view: View[Any]) -> Grounds:
        return draw(view, self.round)

    def perform(self, write: Write[SwissEvent]) -> None:
        _discard(write, self.round)


class EndEarly(Command):
    action = "end_early"
    title = Msg("Play no more rounds")
    explains = Msg(
        "The results so far stand. A draft, and any table that has no result, is taken away. "
        "You can then play off ties, and close the event."
    )

    reason: Reason

    def perform(self, write: Write[SwissEvent]) -> None:
        event = write.event
        _refuse_during_the_cut(event)
        if not has_play(event):
            raise no("unfinished", Msg("The event is not finished."), Msg("It has no results."))
        while not has_play(event, event.last_round()):
            remove_tables(write, event.last_round(), event.rounds[event.last_round()].tables)
        for number in [each for each in event.rounds if each != PLAYOFF]:
            unplayed = [table for table in event.rounds[number].tables if not event.is_settled(number, table)]
            if unplayed:
                write.change_round(number, edited=True)
                remove_tables(write, number, unplayed)
        event.paired_on = ()
        override = self.reason if event.is_short(event.last_round()) else event.plan.override
        event.plan = msgspec.structs.replace(event.plan, rounds=event.last_round(), override=override)
        write.previews = write.before.event.open_tables() != event.open_tables()


def has_play(event: SwissEvent, only: int | None = None) -> bool:
    """Whether any match has been decided, in one round or in any. A bye is no match."""
    return any(
        len(table.players) > 1 and event.is_settled(number, table)
        for number, _, table in event.tables()
        if number != PLAYOFF and only in (None, number)
    )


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


COMMANDS = (
    SetPlan,
    FixTable,
    DrawRound,
    PublishRound,
    DiscardRound,
    EndEarly,
    SwapPlayers,
    TakeBye,
    AddTable,
    StartClock,
    ExtendTable,
    PlayOff,
    DrawPlayOffs,
    CancelPlayOff,
)
