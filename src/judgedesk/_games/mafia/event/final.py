"""Commands on the stages: the cuts to the semifinals and the final, and ending a stage early."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.kinds import spell_value
from judgedesk._events.clashes import clashes, is_new
from judgedesk._events.commands import SENIORS, Ask, Command, Seed, Write, entrants_where, no
from judgedesk._events.facts import Id, Line, Stage, Table, table_key
from judgedesk._events.grounds import Grounds, standings
from judgedesk._events.kinds import TOURNAMENT
from judgedesk._events.running.rules import change_settings
from judgedesk._events.staff import refuse_own_case
from judgedesk._events.view import View
from judgedesk._games.mafia import seating
from judgedesk._games.mafia.event import cuts
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.facts import Cut
from judgedesk._games.mafia.event.in_play import drop_stranded, keep_discipline
from judgedesk._games.mafia.event.rota import settle_judges
from judgedesk._games.mafia.event.seats import Rounds, add_rounds, refuse_if_drawn
from judgedesk._games.mafia.record import FINAL, SEATS, SEMIFINAL


def as_final(event: MafiaEvent) -> MafiaEvent:
    """For a series' final: its games are scored as a final's (2.2), and no cut follows them."""
    event.only_final = True
    return event


def _seat(write: Write[MafiaEvent], stage: Stage, players: Sequence[int], games: int, seed: int) -> None:
    """Players kept apart by hand may meet here, as they must in a final. Teammates may not."""
    names = write.before.names
    teams = [[names[each] for each in team if each in players] for team in write.event.teams().values()]
    request = seating.Request([names[each] for each in players], games, len(players) // SEATS, teams)
    add_rounds(write, request, seed, stage)


def _ask_about(write: Write[MafiaEvent], selection: cuts.Selection) -> None:
    """Whatever decides a place, other than the standings."""
    names, here = write.before.names, set(write.event.present())
    if selection.passed_over:
        text = Msg(
            "Teammates never share a table, so these are passed over: {players}.",
            players=[names[each] for each in selection.passed_over],
        )
        write.questions.append(text)
    write.questions += (cuts.left_out(names[each], rank) for each, rank in selection.left.items())
    if tied := [names[each] for each in sorted(selection.tied)]:  # in an order that does not tell the draw
        write.questions.append(
            Msg("Fully tied for the last place, and drawn by lot: {players}.", players=tied)
        )
    if absent := [names[each] for each in selection.chosen if each not in here]:
        write.questions.append(Msg("Going through, but not checked in: {players}.", players=absent))


def _cut(write: Write[MafiaEvent], stage: Stage, tables: int, games: int, seed: int | None) -> None:
    event = write.event
    refuse_if_drawn(event, stage)
    if blockers := event.blockers(write.rules):
        listed = Joined("; ", *(each.text for each in blockers[:5]))
        raise no("unfinished", Msg("The stage is not finished."), listed)
    seed = write.chance if seed is None else seed
    selection = cuts.select(event, write.rules, stage, seed, tables)
    chosen = selection.chosen
    if len(chosen) < tables * SEATS:
        cause = Msg(
            "There are {seats} seats, and {count} player may go through.",
            "There are {seats} seats, and {count} players may go through.",
            seats=tables * SEATS,
            count=len(chosen),
        )
        if len(cuts.in_line(event, write.rules, stage, seed)) >= tables * SEATS:
            why = Msg("Teammates never share a table, so a team sends one player for each table.")
            raise no("too_few_teams", Joined(" ", why, cause), Msg("Close the event without this stage."))
        raise no("too_few_players", cause)
    _ask_about(write, selection)
    event.set_cut(stage, Cut(tuple(chosen), seed, tuple(selection.tied)))
    _seat(write, stage, chosen, games, seed)


class MakeCut(Command):
    action = "make_cut"
    title = Msg("Make the cut and seat the final")
    explains = Msg("The top ten play the final. A full tie for tenth place is settled by the seed.")
    who = SENIORS
    is_slow = True
    only_at = TOURNAMENT

    games: Annotated[Rounds, Ask(Msg("Games in the final"))]
    final_weight: Annotated[
        Line,
        Ask(
            Msg("What a final game's points are multiplied by"),
            Msg("The rulebook is silent: 1, 1.2 and 1.3 are all in use."),
        ),
    ] = ""
    seed: Seed = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {
            "games": view.book.settings["final_games"],
            "final_weight": spell_value(view.book.settings["final_weight"]),
        }

    def grounds(self, view: View[Any]) -> Grounds:
        return standings(view)

    def perform(self, write: Write[MafiaEvent]) -> None:
        _cut(write, FINAL, 1, self.games, self.seed)
        if self.final_weight:
            change_settings(write, {"final_weight": self.final_weight})


class MakeSemifinal(Command):
    action = "make_semifinal"
    title = Msg("Make the cut and seat the semifinals")
    explains = Msg(
        "The best fill the tables, and are mixed anew for each game. Their points add up, and the top ten "
        "then play the final."
    )
    who = SENIORS
    is_slow = True
    only_at = TOURNAMENT

    games: Annotated[Rounds, Ask(Msg("Games in the semifinals"))]
    tables: Annotated[
        int, Meta(ge=2, le=100), Ask(Msg("Tables"), Msg("Ten players go through for each."))
    ] = 2
    seed: Seed = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {"games": view.book.settings["final_games"]}

    def grounds(self, view: View[Any]) -> Grounds:
        return standings(view)

    def perform(self, write: Write[MafiaEvent]) -> None:
        _cut(write, SEMIFINAL, self.tables, self.games, self.seed)


def _through(event: MafiaEvent) -> tuple[int, ...]:
    cut = event.cuts().get(event.latest_stage())
    return cut.finalists if cut else ()


class DeclineFinal(Command):
    action = "decline_final"
    title = Msg("A finalist or semifinalist declines")
    explains = Msg("The next in line goes through instead, and takes their seats.")
    who = SENIORS
    only_at = TOURNAMENT

    entrant: Annotated[
        Id, Ask(Msg("Player"), options=entrants_where(lambda event, each: each in _through(event)))
    ]

    def perform(self, write: Write[MafiaEvent]) -> None:
        event, stage = write.event, write.event.latest_stage()
        if self.entrant not in _through(event):
            raise no("not_finalist", Msg("This player did not make the last cut."), field="entrant")
        if any(map(event.has_results, event.stage(stage))):
            raise no(
                "final_begun",
                Msg("This stage has begun."),
                Msg("Use a substitute, who does not become a finalist."),
            )
        cut, called = event.cuts()[stage], cuts.next_in_line(event, write.rules, stage, self.entrant)
        if not called.chosen:
            raise no("too_few_players", Msg("Nobody is next in line."))
        finalists = (*(each for each in cut.finalists if each != self.entrant), *called.chosen)
        event.set_cut(stage, replace(cut, finalists=finalists, declined=(*cut.declined, self.entrant)))
        write.questions.append(Msg("{player} is next in line.", player=write.before.names[finalists[-1]]))
        _ask_about(write, called)
        rounds = event.stage(stage)
        for number in rounds:
            if event.rounds[number].table_of(self.entrant) and event.rounds[number].table_of(finalists[-1]):
                cause = Msg("The substitute already plays in: {round}.", round=event.round_name(number))
                raise no("busy", cause, Msg("Undo the substitution in the history first."))
            write.move(number, {self.entrant: finalists[-1]})
        if any(is_new(clash, write.before.event) for clash in clashes(event)):
            write.questions.append(Msg("The seats are drawn again, to keep teammates apart."))
            event.rounds = {number: each for number, each in event.rounds.items() if number not in rounds}
            _seat(write, stage, finalists, len(rounds), cut.seed)
        settle_judges(write)


class EndStage(Command):
    action = "end_stage"
    title = Msg("End the stage early")
    explains = Msg("Its games that have no confirmed result are dropped. Those already played stand.")
    who = SENIORS
    only_at = TOURNAMENT

    def perform(self, write: Write[MafiaEvent]) -> None:
        event = write.event
        if not (unplayed := event.open_tables()):
            raise no("stage_complete", Msg("Every game has its result already."))
        stage = event.rounds[unplayed[0][0]].stage
        dropped = [(number, table) for number, table in unplayed if event.rounds[number].stage == stage]
        refuse_own_case(write, {each for _, table in dropped for each in table.players})
        write.questions.append(_listed(event, dropped))
        for number, table in dropped:
            _drop(write, number, table)
        games = Counter(
            player for _, each, table in event.tables() if each.stage == stage for player in table.players
        )
        counts = [games[each] for _, table in dropped for each in table.players]
        if min(counts) != max(games.values(), default=0):
            text = Msg(
                "The players will have had from {fewest} to {count} game in this stage.",
                "The players will have had from {fewest} to {count} games in this stage.",
                fewest=min(counts),
                count=max(games.values()),
            )
            write.questions.append(text)
        if not games and stage in event.cuts():
            write.questions.append(Msg("None of its games was played, so its cut is undone too."))
            event.set_cut(stage, None)
        drop_stranded(write)
        write.previews = True


def _listed(event: MafiaEvent, dropped: list[tuple[int, Table]]) -> Msg:
    """A whole round goes by its name alone."""
    counts = Counter(number for number, _ in dropped)
    named = {
        (number, None) if counts[number] == len(event.rounds[number].tables) else (number, table.number): None
        for number, table in dropped
    }
    names = (
        event.round_name(number) if table is None else event.table_name(number, table)
        for number, table in named
    )
    return Msg(
        "{count} game is dropped: {tables}.",
        "{count} games are dropped: {tables}.",
        count=len(dropped),
        tables=Joined("; ", *names),
    )


def _drop(write: Write[MafiaEvent], number: int, table: Table) -> None:
    event = write.event
    if draft := event.results.pop(table_key(number, table.number), None):
        where = write.before.event.table_name(number, table.number)
        write.questions.append(Msg("{table} has a draft protocol. Only its discipline is kept.", table=where))
        keep_discipline(write, event.rounds[number].stage, zip(table.players, draft.seats, strict=False))
    if others := tuple(each for each in event.rounds[number].tables if each != table):
        write.change_round(number, tables=others)
    else:
        del event.rounds[number]


COMMANDS = (MakeCut, MakeSemifinal, DeclineFinal, EndStage)
