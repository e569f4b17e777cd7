"""Commands on the cuts: the semifinals and the final."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.kinds import spell_value
from judgedesk._events.clashes import clashes, is_new
from judgedesk._events.commands import (
    SENIORS,
    Ask,
    Command,
    Seed,
    Write,
    entrants_where,
    no,
)
from judgedesk._events.facts import Id, Line, Stage
from judgedesk._events.mafia import cuts
from judgedesk._events.mafia.event import MafiaEvent
from judgedesk._events.mafia.facts import Cut
from judgedesk._events.mafia.seats import Rounds, add_rounds, refuse_if_drawn, with_judges
from judgedesk._events.running import change_settings
from judgedesk._events.view import View
from judgedesk._games.mafia import seating
from judgedesk._games.mafia.record import FINAL, SEATS, SEMIFINAL


def _seat(write: Write[MafiaEvent], stage: Stage, players: Sequence[int], games: int, seed: int) -> None:
    """Players kept apart by hand may meet here, as they must in a final. Teammates may not."""
    names = write.before.names
    teams = [[names[each] for each in team if each in players] for team in write.event.teams().values()]
    wanted = seating.Request([names[each] for each in players], games, len(players) // SEATS, teams)
    request, judges = with_judges(write, wanted)
    add_rounds(write, request, seed, stage, judges)


def _cut(write: Write[MafiaEvent], stage: Stage, tables: int, games: int, seed: int | None) -> None:
    event, names = write.event, write.before.names
    refuse_if_drawn(event, stage)
    if blockers := event.blockers(write.rules):
        listed = Joined("; ", *(each.text for each in blockers[:5]))
        raise no("unfinished", Msg("The stage is not finished."), listed)
    seed = write.chance if seed is None else seed
    chosen, tied, passed_over = cuts.select(event, write.rules, stage, seed, tables)
    if len(chosen) < tables * SEATS:
        cause = Msg(
            "Seats: {seats}. Players who may go through: {count}.", seats=tables * SEATS, count=len(chosen)
        )
        if len(cuts.in_line(event, write.rules, stage, seed)) >= tables * SEATS:
            why = Msg("Teammates never share a table, so a team sends one player for each table.")
            raise no("too_few_teams", Joined(" ", why, cause), Msg("Close the event without this stage."))
        raise no("too_few_players", cause)
    if passed_over:
        write.questions.append(
            Msg(
                "Teammates never share a table, so these are passed over: {players}.",
                players=[names[each] for each in passed_over],
            )
        )
    event.set_cut(stage, Cut(tuple(chosen), seed, tuple(tied)))
    _seat(write, stage, chosen, games, seed)


class MakeCut(Command):
    action = "make_cut"
    title = Msg("Make the cut and seat the final")
    explains = Msg("The top ten play the final. A full tie for tenth place is settled by the seed.")
    who = SENIORS
    is_slow = True
    only_at = "tournament"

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
    only_at = "tournament"

    games: Annotated[Rounds, Ask(Msg("Games in the semifinals"))]
    tables: Annotated[
        int, Meta(ge=2, le=100), Ask(Msg("Tables"), Msg("Ten players go through for each."))
    ] = 2
    seed: Seed = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {"games": view.book.settings["final_games"]}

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
    only_at = "tournament"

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
        cut, tables = event.cuts()[stage], cuts.tables_in(event, stage)
        staying = [each for each in cut.finalists if each != self.entrant]
        others = (
            each for each in cuts.in_line(event, write.rules, stage, cut.seed) if each not in cut.finalists
        )
        waiting = [each for each in cuts.seatable(event, (*staying, *others), tables) if each not in staying]
        if not waiting:
            raise no("too_few_players", Msg("Nobody is next in line."))
        finalists = (*staying, waiting[0])
        event.set_cut(stage, replace(cut, finalists=finalists, declined=(*cut.declined, self.entrant)))
        write.questions.append(Msg("{player} is next in line.", player=write.before.names[waiting[0]]))
        rounds = event.stage(stage)
        for number in rounds:
            write.move(number, {self.entrant: waiting[0]})
        if any(is_new(clash, write.before.event) for clash in clashes(event)):
            write.questions.append(Msg("The seats are drawn again, to keep teammates apart."))
            event.rounds = {number: each for number, each in event.rounds.items() if number not in rounds}
            _seat(write, stage, finalists, len(rounds), cut.seed)


COMMANDS = (MakeCut, MakeSemifinal, DeclineFinal)
