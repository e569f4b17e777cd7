"""Commands that move a player or a judge by hand."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg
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
from judgedesk._events.entrants.identity import every_round
from judgedesk._events.entrants.listing import admit
from judgedesk._events.facts import Count, Id, Line, Table, table_key
from judgedesk._events.grounds import Ground, Grounds
from judgedesk._events.kinds import TOURNAMENT
from judgedesk._events.staff import players_who_are, refuse_own_case
from judgedesk._events.view import View
from judgedesk._events.waiting import call_up, make_room
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.facts import Seat, SeatNumber
from judgedesk._games.mafia.event.in_play import keep_discipline, last_begun, last_in_play
from judgedesk._games.mafia.event.rota import settle_judges
from judgedesk._games.mafia.event.seats import kept_apart
from judgedesk._games.mafia.record import SEATS


def _open_rounds(view: View[Any]) -> Options:
    event = view.event
    unsettled = {number for number, _ in event.open_tables()}
    doubtful = Msg("may be under way")
    return [
        (number, Joined(" · ", name, doubtful) if number <= last_in_play(event) else name)
        for number, name in every_round(view)
        if number in unsettled
    ]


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


def substitutes(view: View[MafiaEvent], leaver: int, from_round: int) -> list[int]:
    """Those at hand who can take every seat: first whoever has no game, and then by the standings."""
    event, team_of = view.event, view.event.team_of()
    seats = [
        (number, table)
        for number, table in event.open_tables()
        if number >= from_round and leaver in table.players
    ]
    busy = {each for number, _ in seats for table in event.rounds[number].tables for each in table.players}
    teams_met = {team_of.get(each) for _, table in seats for each in table.players if each != leaver} - {None}
    order = {view.ids[row.name]: at for at, row in enumerate(view.scored().rows, start=1)}
    free = (
        number
        for number, each in event.entrants.items()
        if (each.status == "reserve" or (each.arrived and each.status != "left"))
        and number not in busy
        and number not in event.disqualified
        and team_of.get(number, team_of.get(leaver)) not in teams_met
    )
    return sorted(free, key=lambda each: (order.get(each, 0), not event.entrants[each].arrived))


def _hand_over(write: Write[MafiaEvent], number: int, table: Table, leaver: int) -> None:
    """A game that may be in play changes hands only after a question, and without the leaver's marks."""
    event, key, player = write.event, table_key(number, table.number), write.before.names[leaver]
    where = event.table_name(number, table.number)
    if draft := event.results.get(key):
        at = table.players.index(leaver)
        seats = list(draft.seats)
        if table.rated:
            keep_discipline(write, event.rounds[number].stage, [(leaver, seats[at])])
        seats[at] = Seat(seats[at].role, seats[at].left)
        event.results[key] = replace(draft, seats=tuple(seats))
        text = Msg(
            "{table} has a draft protocol, and this game would count for the substitute. {player} keeps "
            "their discipline; the seat's extra and other penalties are cleared.",
            table=where,
            player=player,
        )
        write.questions.append(text)
    elif number <= last_in_play(write.before.event):
        text = Msg(
            "{table} may be under way. Go on only if {player} is not playing in it.",
            table=where,
            player=player,
        )
        write.questions.append(text)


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
        event = view.event
        unbegun = min((number for number in event.rounds if number > last_in_play(event)), default=None)
        start = given.get("from_round", unbegun)
        if given.get("entrant") in event.entrants and isinstance(start, int):
            free = substitutes(view, given["entrant"], start)
        else:
            free = sorted(view.names.keys() - event.seated() - event.thrown_out())
        return {"from_round": unbegun, "by": next(iter(free), None)}

    def grounds(self, view: View[Any]) -> Grounds:
        """The games that change hands. One that is confirmed meanwhile would stay the leaver's."""
        event = view.event
        return {
            ("open", number): Ground(event.round_name(number), True, Msg("Still to be played"))
            for number, table in event.open_tables()
            if number >= self.from_round and self.entrant in table.players
        }

    def perform(self, write: Write[Any]) -> None:
        event = write.event
        write.entrant(self.entrant)
        write.entrant(self.by, "by")
        theirs = [(number, table) for number, table in event.open_tables() if self.entrant in table.players]
        seats = [(number, table) for number, table in theirs if number >= self.from_round]
        if not seats:
            raise no(
                "not_seated", Msg("The player has no games left from that round on."), field="from_round"
            )
        for number, _ in seats:
            if event.rounds[number].table_of(self.by):
                raise no(
                    "busy",
                    Msg("The substitute already plays in: {round}.", round=event.round_name(number)),
                    field="by",
                )
            write.move(number, {self.entrant: self.by})
            write.change_round(number, edited=True)
        _ask_about_conflicts(write, self.by, [number for number, _ in seats])
        write.change_entrant(self.entrant, status="left", arrived=False)
        admit(write, self.by)
        make_room(write)
        if (team := write.entrant(self.entrant).team) and not write.entrant(self.by).team:
            write.change_entrant(self.by, team=team)
            joins = Msg("{player} joins the team {team}.", player=write.before.names[self.by], team=team)
            write.questions.append(joins)
        for number, table in seats:
            _hand_over(write, number, table, self.entrant)
        self._ask_about_the_rest(write, [number for number, _ in theirs])
        settle_judges(write)

    def _ask_about_the_rest(self, write: Write[MafiaEvent], rounds: list[int]) -> None:
        event, player = write.event, write.before.names[self.entrant]
        if kept := [event.round_name(each) for each in rounds if last_begun(event) < each < self.from_round]:
            text = Msg(
                "{player} keeps their seat in: {rounds}. If they will not play there, substitute them "
                "from then.",
                player=player,
                rounds=kept,
            )
            write.questions.append(text)
        stage = event.latest_stage()
        if stage in event.cuts() and not any(map(event.has_results, event.stage(stage))):
            write.questions.append(
                Msg(
                    "A substitute is not ranked among those who made the cut. If {player} declines their "
                    "place instead, the next in line is.",
                    player=player,
                )
            )


class KeepInReserve(Command):
    action = "keep_in_reserve"
    title = Msg("Keep as a reserve")
    explains = Msg("They are left out of the seating, and can replace someone who leaves.")
    who = SENIORS
    only_at = TOURNAMENT

    entrant: Player

    def perform(self, write: Write[Any]) -> None:
        if any(self.entrant in table.players for _, table in write.event.open_tables()):
            cause = Msg("This player has been drawn to play.")
            raise no("has_games", cause, Msg("Mark them as having left instead."), field="entrant")
        write.change_entrant(self.entrant, status="reserve")
        call_up(write)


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
        refuse_own_case(write, (*table.players, *(other.players if other else ()), self.entrant))
        for each in {each.number: each for each in (table, other) if each}.values():
            protocol = event.results.get(table_key(self.round, each.number))
            if protocol and protocol.confirmed:
                write.correcting(self.reason)
            elif protocol:
                where = event.table_name(self.round, each.number)
                write.questions.append(
                    Msg("{table} has a draft protocol, so its game has begun.", table=where)
                )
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
        settle_judges(write)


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

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        found = view.event.rounds.get(given.get("round"))
        table = found and found.table(given.get("table", 0))
        return {"judge": table.judge} if table else {}

    def perform(self, write: Write[MafiaEvent]) -> None:
        table, staff = write.table(self.round, self.table), write.event.staff.get(self.judge or 0)
        if staff and (barred := set(staff.avoids).intersection(table.players)):
            cause = Msg(
                "This judge is kept from: {players}.",
                players=[write.before.names[each] for each in sorted(barred)],
            )
            raise no("judge_avoids", cause, field="judge")
        refuse_own_case(write, table.players)
        event, where = write.event, write.event.table_name(self.round, self.table)
        selves = players_who_are(event, staff) if staff else set()
        if staff and not selves.isdisjoint(table.players):
            cause = Msg("{judge} plays in this game, and cannot judge it.", judge=staff.name)
            raise no("host_seated", cause, Msg("Choose another judge."), field="judge")
        if staff and any(map(event.rounds[self.round].table_of, selves)):
            write.questions.append(Msg("{judge} plays at another table in this round.", judge=staff.name))
        has_draft = table_key(self.round, self.table) in event.results and not event.is_settled(
            self.round, table
        )
        if has_draft and table.judge not in (None, self.judge):
            write.questions.append(Msg("{table} has a draft protocol, so its game has begun.", table=where))
        write.change_table(self.round, self.table, judge=self.judge)


COMMANDS = (Substitute, KeepInReserve, SwapSeat, AssignJudge)
