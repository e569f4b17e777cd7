"""Bringing in rounds that were seated by another program, or on paper."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Problem, RefusedError, suggest
from judgedesk._events.commands import SENIORS, Ask, Command, Write, no
from judgedesk._events.entrants.listing import admit, enter, find, named
from judgedesk._events.facts import Entrant, Round, Table
from judgedesk._events.grounds import Grounds, draw
from judgedesk._events.kinds import TOURNAMENT
from judgedesk._events.pasted import name_and_club
from judgedesk._events.view import View
from judgedesk._events.waiting import make_room
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.rota import settle_judges
from judgedesk._games.mafia.event.seats import Rounds, refuse_if_drawn
from judgedesk._games.mafia.record import SEMIFINAL
from judgedesk._games.mafia.seating_grid import Grid, grid_sheet, pasted_sheet, read_grid
from judgedesk._games.mafia.seating_report import MOST_ROUNDS
from judgedesk._sheets.names import clean

_SUGGESTED = 10


def _next_round(event: MafiaEvent) -> int:
    """The first after all that have a protocol or were brought in, counted from 1."""
    rounds = enumerate(event.stage(event.first_stage()), start=1)
    return 1 + max(
        (at for at, each in rounds if event.has_results(each) or event.rounds[each].seed is None), default=0
    )


def _read(text: str) -> Grid:
    try:
        return read_grid(pasted_sheet(text))
    except RefusedError as error:
        fault = error.faults[0]
        raise no(fault.code, Joined(": ", str(fault.place), fault.cause), fault.fix, field="grid") from None


def _uploaded(data: bytes, file: str) -> tuple[str, Sequence[Problem]]:
    sheet, warnings = grid_sheet(data, file, None, None)
    return "\n".join("\t".join(map(clean, row)) for row in sheet.rows), warnings


class BringRound(Command):
    action = "bring_round"
    title = Msg("Bring in a seating")
    explains = Msg(
        "For rounds that were seated elsewhere. Everyone in them is checked in, and added if they are new."
    )
    who = SENIORS
    only_at = TOURNAMENT

    grid: Annotated[
        str,
        Meta(min_length=1, max_length=200_000),
        Ask(
            Msg("The seating"),
            Msg("A column for each table, and a row for each seat. Leave an empty row between rounds."),
            widget="grid",
            reads=_uploaded,
        ),
    ]
    first_round: Annotated[
        Rounds | None,
        Ask(Msg("As round"), Msg("It replaces a round of that number that has no protocol yet.")),
    ] = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {"first_round": _next_round(view.event)}

    def grounds(self, view: View[Any]) -> Grounds:
        later = view.event.stage(view.event.first_stage())[
            (self.first_round or _next_round(view.event)) - 1 :
        ]
        return draw(view, later[0]) if later else {}

    def perform(self, write: Write[MafiaEvent]) -> None:
        event, grid = write.event, _read(self.grid)
        if not event.only_final:
            refuse_if_drawn(event, SEMIFINAL)
        seated, first = event.stage(event.first_stage()), self.first_round or _next_round(event)
        if first > len(seated) + 1:
            cause = Msg("Round {round} has not been seated yet.", round=len(seated) + 1)
            raise no("no_such_round", cause, field="first_round")
        if first + len(grid.rounds) - 1 > MOST_ROUNDS:
            raise no("too_many_rounds", Msg("Plan at most {most}.", most=MOST_ROUNDS), field="grid")
        ids = self._entered(write, grid)
        for at, tables in enumerate(grid.rounds, start=first):
            number = seated[at - 1] if at <= len(seated) else event.last_round() + 1
            self._seat(write, number, at, [tuple(ids[name] for name in table) for table in tables])
        write.questions += [Joined(": ", str(each.place), each.message()) for each in grid.warnings]
        settle_judges(write)
        make_room(write)
        write.created = None

    @staticmethod
    def _entered(write: Write[MafiaEvent], grid: Grid) -> dict[str, int]:
        event, before, ids, added = write.event, write.before, {}, []
        for typed in dict.fromkeys(name for tables in grid.rounds for table in tables for name in table):
            name, club = name_and_club(typed)
            if known := before.ids.get(typed) or find(event, name, club, field="grid"):
                admit(write, known)
            else:
                enter(write, Entrant(*named(write, name, club, field="grid"), arrived=True))
                added.append(typed)
            ids[typed] = known or event.last_id
        unseated = [name for each, name in before.names.items() if each not in ids.values()]
        if added and before.names:
            write.questions.append(
                Msg("Not on the list yet, and so added: {players}.", players=Joined(", ", *added))
            )
            hints = ((each, suggest(each, unseated, "")) for each in added[:_SUGGESTED])
            write.questions += [Joined(": ", each, hint) for each, hint in hints if hint]
        return ids

    @staticmethod
    def _seat(write: Write[MafiaEvent], number: int, at: int, tables: list[tuple[int, ...]]) -> None:
        """A table keeps its judge, unless that judge must avoid one of its players."""
        event, earlier = write.event, write.event.rounds.get(number)
        names, playing = event.names(), [each for table in tables for each in table]
        if earlier and event.has_results(number):
            cause = Msg("{round} has a protocol already.", round=event.round_name(number))
            raise no("has_protocol", cause, Msg("Choose a later round."), field="first_round")
        twice, seats_held = Counter(playing).most_common(1)[0]
        if seats_held > 1:  # as “Owl”, and as “Owl (Lviv)”
            cause = Msg("{player} has two seats in one round.", player=names[twice])
            raise no("bad_table", cause, Msg("Correct one of the names."), field="grid")

        def judge(table: int, players: tuple[int, ...]) -> int | None:
            was = earlier.table(table) if earlier else None
            staff = event.staff.get(was.judge or 0) if was else None
            is_free = staff and set(staff.avoids).isdisjoint(players)
            return was.judge if was and is_free else None

        seated = (
            Table(table, players, judge(table, players)) for table, players in enumerate(tables, start=1)
        )
        event.rounds[number] = Round(tuple(seated), event.first_stage(), str(at), edited=True)
        if earlier:
            write.questions.append(
                Msg("{round} is seated already. This replaces it.", round=event.round_name(number))
            )
        for table, players in enumerate(tables, start=1):
            seats = Joined(
                " · ", *(f"{seat}.\u00a0{names[each]}" for seat, each in enumerate(players, start=1))
            )
            write.questions.append(Joined(": ", event.table_name(number, table), seats))
        if out := [names[each] for each in event.present() if each not in playing]:
            write.questions.append(Msg("Not playing this round: {players}.", players=out))


COMMANDS = (BringRound,)
