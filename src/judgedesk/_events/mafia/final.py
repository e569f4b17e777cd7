"""Commands on the cut and the final."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.kinds import spell_value
from judgedesk._events.commands import (
    SENIORS,
    Ask,
    Command,
    Seed,
    Write,
    entrants_where,
    no,
)
from judgedesk._events.facts import Id, Line
from judgedesk._events.mafia.event import MafiaEvent
from judgedesk._events.mafia.facts import Cut
from judgedesk._events.mafia.seats import Rounds, add_rounds, with_judges
from judgedesk._events.running import change_settings
from judgedesk._events.view import View
from judgedesk._games.mafia import seating
from judgedesk._games.mafia.record import FINAL, SEATS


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
        event, names = write.event, write.before.names
        if event.stage(FINAL):
            raise no(
                "final_drawn", Msg("The final has been drawn."), Msg("Undo the cut in the history first.")
            )
        if blockers := event.blockers(write.rules):
            raise no(
                "unfinished",
                Msg("The qualifying stage is not finished."),
                Joined("; ", *(each.text for each in blockers[:5])),
            )
        seed = write.chance if self.seed is None else self.seed
        order, tied = event.in_line_for_final(write.rules, seed)
        if len(order) < SEATS:
            raise no(
                "too_few_players", Msg("A table needs ten players, and there are {count}.", count=len(order))
            )
        if self.final_weight:
            change_settings(write, {"final_weight": self.final_weight})
        event.cut = Cut(tuple(order[:SEATS]), seed, tuple(tied))
        request, judges = with_judges(
            write, seating.Request([names[each] for each in order[:SEATS]], self.games, 1)
        )
        add_rounds(write, request, seed, FINAL, judges)


class DeclineFinal(Command):
    action = "decline_final"
    title = Msg("A finalist declines")
    explains = Msg("The next in line becomes a finalist, and takes their seats.")
    who = SENIORS

    entrant: Annotated[
        Id,
        Ask(
            Msg("Player"),
            options=entrants_where(lambda event, each: bool(event.cut) and each in event.cut.finalists),
        ),
    ]

    def perform(self, write: Write[MafiaEvent]) -> None:
        event, cut = write.event, write.event.cut
        if cut is None or self.entrant not in cut.finalists:
            raise no("not_finalist", Msg("This player is not a finalist."), field="entrant")
        if any(map(event.has_results, event.stage(FINAL))):
            raise no(
                "final_begun",
                Msg("The final has begun."),
                Msg("Use a substitute, who does not become a finalist."),
            )
        waiting = [
            each for each in event.in_line_for_final(write.rules, cut.seed)[0] if each not in cut.finalists
        ]
        if not waiting:
            raise no("too_few_players", Msg("Nobody is next in line."))
        finalists = (*(each for each in cut.finalists if each != self.entrant), waiting[0])
        event.cut = replace(cut, finalists=finalists, declined=(*cut.declined, self.entrant))
        for number in event.stage(FINAL):
            write.move(number, {self.entrant: waiting[0]})
        write.questions.append(Msg("{player} is next in line.", player=write.before.names[waiting[0]]))


COMMANDS = (MakeCut, DeclineFinal)
