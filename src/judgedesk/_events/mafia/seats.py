"""Commands on who sits where: the seating, substitutes, judges and the final."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.kinds import spell_value
from judgedesk._core.problems import RefusedError
from judgedesk._events.commands import (
    EVERY_ENTRANT,
    SENIORS,
    Ask,
    AtTable,
    Command,
    Options,
    Player,
    Seed,
    Write,
    entrants_where,
    no,
)
from judgedesk._events.entrants import every_round
from judgedesk._events.facts import Count, Id, Line, Round, Table, table_key
from judgedesk._events.mafia.event import MafiaEvent
from judgedesk._events.mafia.facts import Cut, SeatNumber
from judgedesk._events.running import change_settings
from judgedesk._events.view import View
from judgedesk._games.mafia import seating
from judgedesk._games.mafia.record import FINAL, QUALIFYING, SEATS
from judgedesk._games.mafia.seating_report import MOST_PLAYERS, MOST_ROUNDS, impossible_fault, many_wait

Rounds = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]


@lru_cache(maxsize=8)
def _drawn(request: bytes, seed: int) -> seating.Seating:
    """Remembered, so that the search done in rehearsal is not done again while the event is locked."""
    return seating.draw_seating(seating.Request(*msgspec.json.decode(request)), seed=seed)


def _seat(
    write: Write[MafiaEvent], request: seating.Request, seed: int, stage: str, judges: Mapping[str, int]
) -> None:
    event, ids = write.event, write.before.ids
    try:
        drawn = _drawn(msgspec.json.encode(request._replace(judge_avoids=dict(request.judge_avoids))), seed)
    except seating.Impossible as refused:
        raise RefusedError(impossible_fault(refused, request.tables)) from None
    for at in range(len(request.played), len(drawn.rounds)):
        tables = tuple(
            Table(
                number + 1,
                tuple(ids[name] for name in players),
                judges.get(drawn.judges[at][number]) if drawn.judges else None,
            )
            for number, players in enumerate(drawn.rounds[at])
        )
        event.rounds[event.last_round() + 1] = Round(
            tables, FINAL if stage == FINAL else QUALIFYING, str(at + 1), seed
        )


def _judged(write: Write[MafiaEvent], request: seating.Request) -> tuple[seating.Request, dict[str, int]]:
    """Table judges rotate. The head judge joins them only if they are too few."""
    staff, names = write.event.staff, write.before.names
    for roles in (("judge",), ("judge", "head_judge")):
        judges = {each.name: number for number, each in staff.items() if each.role in roles}
        if len(judges) >= request.tables:
            avoids = {name: [names[each] for each in staff[number].avoids] for name, number in judges.items()}
            return request._replace(judges=list(judges), judge_avoids=avoids), judges
    if any(each.role == "judge" for each in staff.values()):
        write.questions.append(
            Msg("There are fewer judges than tables, so none is assigned. Any judge can enter any table.")
        )
    return request, {}


def _begun(event: MafiaEvent) -> int:
    """The last qualifying round with a protocol."""
    return max((number for number in event.stage(QUALIFYING) if event.has_results(number)), default=0)


class DrawSeating(Command):
    action = "draw_seating"
    title = Msg("Draw the seating")
    explains = Msg(
        "Everyone who has checked in is seated. Rounds that have a protocol stay as they are. This takes a "
        "few seconds."
    )
    who = SENIORS
    is_slow = True

    rounds: Annotated[Rounds, Ask(Msg("Qualifying rounds, in all"))]
    tables: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None,
        Ask(Msg("Tables"), Msg("By default, as many as can be filled.")),
    ] = None
    keep: Annotated[
        Count | None, Ask(Msg("Rounds to keep"), Msg("Count a round that is being played now."))
    ] = None
    even_tables: Annotated[bool, Ask(Msg("Let each player use the tables evenly too."))] = False
    seed: Seed = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        seated = view.event.stage(QUALIFYING)
        return {"rounds": len(seated) or view.book.settings["long_distance"], "keep": _begun(view.event)}

    def perform(self, write: Write[MafiaEvent]) -> None:
        event, names = write.event, write.before.names
        players = event.present()
        tables, kept = self.tables or len(players) // SEATS, max(_begun(event), self.keep or 0)
        if event.stage(FINAL):
            raise no(
                "final_drawn", Msg("The final has been drawn."), Msg("Undo the cut in the history first.")
            )
        if not SEATS <= len(players) <= MOST_PLAYERS or tables > len(players) // SEATS:
            cause = Msg("Each table needs ten players. Checked in: {count}.", count=len(players))
            raise no("too_few_players", cause, field="tables")
        played = [each for number, each in event.rounds_in_order() if number <= kept]
        if self.rounds < len(played):
            raise no(
                "too_few_rounds",
                Msg("Rounds that stay as they are: {count}.", count=len(played)),
                field="rounds",
            )
        if absent := [
            names[number]
            for number, each in event.entrants.items()
            if each.status == "entered" and not each.arrived
        ]:
            write.questions.append(Msg("Not checked in, and so left out: {players}.", players=absent))
        if self.rounds * tables * SEATS % len(players) and not played:
            write.questions.append(Msg("With these numbers, some players get one game more than others."))
        event.rounds = {number: each for number, each in event.rounds.items() if number <= kept}
        if self.rounds == len(played):
            return
        teams = defaultdict(list)
        for number in players:
            teams[event.entrants[number].team.casefold()].append(number)
        groups: list[Sequence[int]] = [*event.apart.values(), *(team for name, team in teams.items() if name)]
        request, judges = _judged(
            write,
            seating.Request(
                [names[each] for each in players],
                self.rounds - len(played),
                tables,
                [[names[each] for each in group] for group in groups],
                self.even_tables,
                played=[
                    [[names[each] for each in table.players] for table in each.tables] for each in played
                ],
                longer_waits=many_wait(len(players), tables),
            ),
        )
        if judges:
            before = [
                [event.staff[table.judge].name if table.judge else "" for table in each.tables]
                for each in played
            ]
            request = request._replace(played_judges=before)
        _seat(write, request, write.chance if self.seed is None else self.seed, QUALIFYING, judges)


class KeepApart(Command):
    action = "keep_apart"
    title = Msg("Keep players apart")
    explains = Msg("They never share a table in the next seating that you draw.")
    who = SENIORS

    players: Annotated[tuple[Id, ...], Meta(max_length=100), Ask(Msg("Players"), options=EVERY_ENTRANT)] = ()
    group: Id | None = None

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {"players": view.event.apart.get(given.get("group"), ())}

    def perform(self, write: Write[MafiaEvent]) -> None:
        replaced = write.event.apart.pop(self.group or 0, None)
        if len(set(self.players)) >= 2:
            write.event.apart[write.event.new_id()] = tuple(dict.fromkeys(self.players))
        elif self.players or replaced is None:
            raise no("bad_apart", Msg("Choose at least two players."), field="players")


def _open_rounds(view: View[Any]) -> Options:
    event = view.event
    unsettled = {number for number, _, table in event.tables() if not event.is_settled(number, table)}
    return [option for option in every_round(view) if option[0] in unsettled]


class Substitute(Command):
    action = "substitute"
    title = Msg("Substitute a player")
    explains = Msg(
        "The substitute takes their seats, but not their points. If the substitute is not on the list, "
        "add them first."
    )
    who = SENIORS

    entrant: Annotated[
        Id, Ask(Msg("Who leaves"), options=entrants_where(lambda event, each: each in event.seated()))
    ]
    by: Annotated[
        Id,
        Ask(
            Msg("Who takes their seats"),
            options=entrants_where(lambda event, each: each not in event.disqualified),
        ),
    ]
    from_round: Annotated[Count, Ask(Msg("From"), options=_open_rounds)]

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        unseated = sorted(view.names.keys() - view.event.seated())
        return {"from_round": view.event.current_round(), "by": next(iter(unseated), None)}

    def perform(self, write: Write[MafiaEvent]) -> None:
        event = write.event
        write.entrant(self.entrant)
        write.entrant(self.by, "by")
        seats = [
            (number, each)
            for number, each, table in event.tables()
            if number >= self.from_round
            and self.entrant in table.players
            and not event.is_settled(number, table)
        ]
        if not seats:
            raise no(
                "not_seated", Msg("The player has no games left from that round on."), field="from_round"
            )
        for number, each in seats:
            if each.table_of(self.by):
                raise no(
                    "busy",
                    Msg("The substitute already plays in: {round}.", round=event.round_name(number)),
                    field="by",
                )
            write.move(number, {self.entrant: self.by})
            write.change_round(number, edited=True)
        write.change_entrant(self.entrant, status="left", arrived=False)
        write.change_entrant(self.by, status="entered", arrived=True)


class SwapSeat(AtTable):
    action = "swap_seat"
    title = Msg("Put another player in a seat")
    explains = Msg(
        "If they sit elsewhere in this round, the two change places. A protocol's role and points stay with "
        "the seat."
    )
    who = SENIORS

    seat: Annotated[SeatNumber, Ask(Msg("Seat"), options={seat: str(seat) for seat in range(1, SEATS + 1)})]
    entrant: Player
    reason: Annotated[Line, Ask(Msg("Reason"), Msg("Needed if the game is confirmed."))] = ""

    def perform(self, write: Write[MafiaEvent]) -> None:
        event, table = write.event, write.table(self.round, self.table)
        write.entrant(self.entrant)
        sitting, other = table.players[self.seat - 1], event.rounds[self.round].table_of(self.entrant)
        for each in filter(None, (table, other)):
            protocol = event.results.get(table_key(self.round, each.number))
            if protocol and protocol.confirmed:
                write.correcting(self.reason)
            if protocol and any(
                seat.charges
                for player, seat in zip(each.players, protocol.seats, strict=True)
                if player in (sitting, self.entrant)
            ):
                write.questions.append(
                    Msg("A seat that changes hands has a penalty. Check in the protocol that it still fits.")
                )
        write.move(self.round, {sitting: self.entrant, self.entrant: sitting})
        write.change_round(self.round, edited=True)


def _judges(view: View[Any]) -> Options:
    return [
        (number, each.name)
        for number, each in view.event.staff.items()
        if each.role in ("judge", "head_judge")
    ]


class AssignJudge(AtTable):
    action = "assign_judge"
    title = Msg("Change the table's judge")
    who = SENIORS

    judge: Annotated[Id | None, Ask(Msg("Judge"), options=_judges)] = None

    def perform(self, write: Write[MafiaEvent]) -> None:
        table, staff = write.table(self.round, self.table), write.event.staff.get(self.judge or 0)
        if staff and (barred := set(staff.avoids).intersection(table.players)):
            cause = Msg(
                "This judge is kept from: {players}.",
                players=[write.before.names[each] for each in sorted(barred)],
            )
            raise no("judge_avoids", cause, field="judge")
        write.change_table(self.round, self.table, judge=self.judge)


class MakeCut(Command):
    action = "make_cut"
    title = Msg("Make the cut and seat the final")
    explains = Msg("The top ten play the final. A full tie for tenth place is settled by the seed.")
    who = SENIORS
    is_slow = True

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
        request, judges = _judged(
            write, seating.Request([names[each] for each in order[:SEATS]], self.games, 1)
        )
        _seat(write, request, seed, FINAL, judges)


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


COMMANDS = (DrawSeating, KeepApart, Substitute, SwapSeat, AssignJudge, MakeCut, DeclineFinal)
