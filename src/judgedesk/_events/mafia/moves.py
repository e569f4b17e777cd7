"""Commands that move a player or a judge by hand."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from judgedesk._core.i18n import Msg
from judgedesk._events.commands import (
    SENIORS,
    Ask,
    AtTable,
    Command,
    Options,
    Player,
    Write,
    entrants_where,
    no,
)
from judgedesk._events.entrants import every_round
from judgedesk._events.facts import Count, Id, Line, table_key
from judgedesk._events.mafia.event import MafiaEvent
from judgedesk._events.mafia.facts import Seat, SeatNumber
from judgedesk._events.mafia.seats import kept_apart
from judgedesk._events.view import View
from judgedesk._games.mafia.record import SEATS


def _open_rounds(view: View[Any]) -> Options:
    event = view.event
    unsettled = {number for number, _, table in event.tables() if not event.is_settled(number, table)}
    return [option for option in every_round(view) if option[0] in unsettled]


def _ask_about_conflicts(write: Write[MafiaEvent], player: int, rounds: list[int]) -> None:
    """A move by hand may break what the draw kept. The organiser has the last word."""
    event, names = write.event, write.before.names
    kept_from = {each for group in kept_apart(event) if player in group for each in group} - {player}
    for number in rounds:
        if table := event.rounds[number].table_of(player):
            met = [names[each] for each in table.players if each in kept_from]
            met += (
                [event.staff[table.judge].name]
                if table.judge and player in event.staff[table.judge].avoids
                else []
            )
            if met:
                cause = Msg(
                    "{player} is kept from {others}, and would meet them here: {round}.",
                    player=names[player],
                    others=met,
                    round=event.round_name(number),
                )
                write.questions.append(cause)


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
        _ask_about_conflicts(write, self.by, [number for number, _ in seats])
        write.change_entrant(self.entrant, status="left", arrived=False)
        write.change_entrant(self.by, status="entered", arrived=True)
        if (team := write.entrant(self.entrant).team) and not write.entrant(self.by).team:
            write.change_entrant(self.by, team=team)
            joins = Msg("{player} joins the team {team}.", player=write.before.names[self.by], team=team)
            write.questions.append(joins)


def _unsigned(seat: Seat) -> Seat:
    return replace(
        seat, extra_approval=None, charges=tuple(replace(each, approval=None) for each in seat.charges)
    )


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
        if self.seat > len(table.players):
            raise no("empty_seat", Msg("This seat is empty in a game of nine."), field="seat")
        sitting, other = table.players[self.seat - 1], event.rounds[self.round].table_of(self.entrant)
        for each in filter(None, (table, other)):
            protocol = event.results.get(table_key(self.round, each.number))
            if protocol and protocol.confirmed:
                write.correcting(self.reason)
            if protocol and any(
                seat.charges
                for player, seat in zip(each.players, protocol.seats, strict=False)
                if player in (sitting, self.entrant)
            ):
                write.questions.append(
                    Msg("A seat that changes hands has a penalty. Check in the protocol that it still fits.")
                )
            if protocol and sitting != self.entrant:  # an approval was for a player, not for a seat
                seats = zip(each.players, protocol.seats, strict=False)
                unsigned = tuple(
                    _unsigned(seat) if player in (sitting, self.entrant) else seat for player, seat in seats
                )
                event.results[table_key(self.round, each.number)] = replace(
                    protocol, seats=unsigned + protocol.seats[len(unsigned) :]
                )
        write.move(self.round, {sitting: self.entrant, self.entrant: sitting})
        write.change_round(self.round, edited=True)
        for player in (sitting, self.entrant):
            _ask_about_conflicts(write, player, [self.round])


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


COMMANDS = (Substitute, SwapSeat, AssignJudge)
