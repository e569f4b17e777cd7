"""Commands on a game's protocol and on rulings."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Place, RefusedError
from judgedesk._events.commands import (
    JUDGES,
    RUNNERS,
    SENIORS,
    Actor,
    Ask,
    AtTable,
    Command,
    ForbiddenError,
    Options,
    Player,
    Reason,
    Remark,
    Write,
    no,
)
from judgedesk._events.facts import Id, Line, Note, Table, table_key
from judgedesk._events.grounds import Ground, Grounds
from judgedesk._events.staff import as_player, is_among, refuse_own_case
from judgedesk._events.view import View
from judgedesk._games.mafia import record as sheet
from judgedesk._games.mafia.checks import LEFT_IN_DOUBT, Checker
from judgedesk._games.mafia.event import protocols
from judgedesk._games.mafia.event.approvals import Decide, DropRequest, Reconsider, own_approval
from judgedesk._games.mafia.event.cuts import cut_doubt
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.facts import (
    Answers,
    Bonuses,
    Charge,
    Hits,
    Protocol,
    Result,
    Role,
    Ruling,
    Seat,
    SeatNumber,
    Voided,
    check_amounts,
)
from judgedesk._games.mafia.event.in_play import keep_discipline
from judgedesk._games.mafia.record import QUALIFYING


def may_judge(actor: Actor, table: Table) -> bool:
    """An organiser who plays may enter their own game only if it has no judge, since someone must."""
    if actor.entrant in table.players:
        return actor.is_in(RUNNERS) and table.judge is None
    return actor.is_in(SENIORS) or ("judge" in actor.roles and table.judge in (None, actor.staff))


class ChargeInput(Struct, forbid_unknown_fields=True, frozen=True):
    clause: Line
    amount: Decimal | None = None
    waived: bool = False

    def __post_init__(self) -> None:
        check_amounts(self.amount)

    def charge(self) -> Charge:
        return Charge(self.clause, self.amount or None, self.waived or self.amount == 0)


class SeatInput(Struct, forbid_unknown_fields=True, frozen=True):
    role: Role = ""
    extra: Decimal = Decimal(0)
    left: bool = False
    penalties: Annotated[tuple[ChargeInput, ...], Meta(max_length=20)] = ()
    comment: Line = ""
    withheld: bool = False
    bonuses: Bonuses = ()

    def __post_init__(self) -> None:
        check_amounts(self.extra.copy_abs())


class SaveProtocol(AtTable):
    action = "save_protocol"
    title = Msg("Save the protocol")
    who = JUDGES

    seats: Annotated[tuple[SeatInput, ...], Meta(min_length=10, max_length=10)]
    result: Result = ""
    first_killed: SeatNumber | None = None
    best_move: Annotated[tuple[SeatNumber, ...], Meta(max_length=10)] = ()
    best_move_hits: Hits | None = None
    lift_cap: bool = False
    note: Note = ""
    confirmed: bool = True
    seen: Line = ""
    reason: Note = ""
    answers: Answers = ()
    named_red: Annotated[tuple[SeatNumber, ...], Meta(max_length=10)] = ()

    def grounds(self, view: View[Any]) -> Grounds:
        """A voided game is replayed by the same players in the same seats, and is another game."""
        count = sum(
            (each.round, each.table) == (self.round, self.table) for each in view.event.voided.values()
        )
        return {
            **super().grounds(view),
            "voided": Ground(Msg("Games voided at this table"), count, str(count)),
        }

    def protocol(self, write: Write[MafiaEvent]) -> Protocol:
        """An approval stays with what it approved, for as long as that is unchanged.

        An approver's saving gives one only to what they themselves enter, not to what was there already.
        """
        players = write.table(self.round, self.table).players
        old = write.event.results.get(table_key(self.round, self.table))
        keeps_left, has_extras = write.rules.keeps_left(self.result), write.rules.has_extras(self.result)
        bare = Protocol(
            tuple(Seat(each.role, each.left if keeps_left else None, each.extra) for each in self.seats),
            self.result,
            self.first_killed,
            self.best_move,
            None if self.best_move else self.best_move_hits,
            self.lift_cap,
            self.note,
            self.confirmed,
            self.answers,
            self.named_red,
        )
        seats = []
        for at, seat in enumerate(bare.seats):
            was = old.seats[at] if old else Seat()
            earlier, charges = list(was.charges), []
            for charge in (each.charge() for each in self.seats[at].penalties):
                same = next((each for each in earlier if replace(each, approval=None) == charge), None)
                if same:
                    earlier.remove(same)
                approver = protocols.approver_of(charge, write.rules)
                approval = own_approval(write, approver, players, charge.clause)
                charges.append(same or replace(charge, approval=approval))
            approver = protocols.extra_approver(bare, at, write.rules)
            approval = was.extra_approval if approver != "none" or not has_extras else None
            if was.extra != seat.extra or (approver == "cap" and old and not old.lift_cap):
                approval = own_approval(write, approver, players)
            seats.append(
                replace(
                    seat,
                    extra_approval=approval,
                    charges=tuple(charges),
                    minus=was.minus,
                    discipline=was.discipline,
                    comment=self.seats[at].comment.strip(),
                    withheld=self.seats[at].withheld,
                    bonuses=tuple(dict.fromkeys(self.seats[at].bonuses)),
                )
            )
        return protocols.with_empty_seats(replace(bare, seats=tuple(seats)), len(players))

    def perform(self, write: Write[MafiaEvent]) -> None:
        table, key = write.table(self.round, self.table), table_key(self.round, self.table)
        old = write.event.results.get(key)
        if not may_judge(as_player(write.event, write.actor), table):
            raise ForbiddenError
        write.unchanged_since(self.seen, self.round, self.table)
        protocol = self.protocol(write)
        is_correction = old is not None and old.confirmed
        if self.confirmed or is_correction:
            found = protocols.findings_of(
                protocol, [write.before.names[each] for each in table.players], write.rules
            )
            if faults := [
                each.problem.at(Place(row=each.seat, column=each.field)) for each in found if each.is_fault
            ]:
                raise RefusedError(*faults)
            doubts = (each.problem for each in found if each.problem.code in LEFT_IN_DOUBT and table.rated)
            write.questions += (Joined(" ", each.cause, each.fix) for each in doubts)
        if is_correction:
            write.correcting(self.reason)
            protocol = replace(protocol, confirmed=True)
        if not write.rules.has_extras(self.result) and any(each.extra for each in self.seats):
            clause = write.rules.cites.no_extra_in_draw
            write.questions.append(
                Msg("This is a draw, so its extra points lapse ({clause}).", clause=clause)
            )
        if is_among(write.event, write.actor, table.players) and not write.event.evening:
            write.questions.append(Msg("You play in this game. Enter only what its judge decided."))
        write.questions += (
            each.state(write.before.names[each.entrant])
            for each in protocols.requests_in(protocol, self.round, table, write.rules)
            if each.is_refused
        )
        write.event.results[key] = protocol
        if is_correction and (doubt := cut_doubt(write.event, write.rules)):
            write.questions.append(doubt)


class VoidGame(AtTable):
    action = "void_game"
    title = Msg("Void the game")
    explains = Msg("It is played again. Only its discipline counts.")
    who = SENIORS

    reason: Reason

    def perform(self, write: Write[MafiaEvent]) -> None:
        event, table = write.event, write.table(self.round, self.table)
        refuse_own_case(write, table.players)
        protocol = event.results.pop(table_key(self.round, self.table), None)
        if protocol is None:
            raise no(
                "no_protocol",
                Msg("This table has no protocol."),
                Msg("Save one first, even as a draft, to keep its discipline."),
            )
        event.voided[event.new_id()] = Voided(self.round, self.table, protocol, self.reason)
        if table.rated:
            seats = zip(table.players, protocol.seats, strict=False)
            keep_discipline(write, event.rounds[self.round].stage, seats, self.reason)
        write.previews = True


def _away_clauses(view: View[Any]) -> Options:
    return [
        (number, Joined(" ", number, each.wording, "(", each.amounts(), ")"))
        for number, each in view.rules.offences.items()
        if each.away
    ]


class GiveRuling(Command):
    action = "give_ruling"
    title = Msg("Penalty away from the table")
    who = JUDGES

    entrant: Player
    clause: Annotated[Line, Ask(Msg("Clause"), options=_away_clauses)]
    amount: Annotated[Decimal | None, Ask(Msg("Amount"))] = None
    note: Remark = ""

    def perform(self, write: Write[MafiaEvent]) -> None:
        write.entrant(self.entrant)
        try:
            check_amounts(amount := None if self.amount is None else self.amount.copy_abs())
        except ValueError:
            raise no("bad_amount", Msg("This is not a number."), field="amount") from None
        ruling = sheet.Ruling("", QUALIFYING, (sheet.Penalty(self.clause, amount or None, "?"),))
        for found in Checker(write.rules).ruling(ruling):
            raise RefusedError(found.problem.at(Place(column="amount")))
        charge = Charge(self.clause, amount or None)
        approver = protocols.approver_of(charge, write.rules)
        charge = replace(charge, approval=own_approval(write, approver, (self.entrant,), self.clause))
        write.created = write.event.new_id()
        write.event.rulings[write.created] = Ruling(
            self.entrant, write.event.latest_stage(), (charge,), note=self.note
        )


class WithdrawRuling(Command):
    action = "withdraw_ruling"
    title = Msg("Withdraw the penalty")
    who = SENIORS

    ruling: Id
    reason: Reason

    def perform(self, write: Write[MafiaEvent]) -> None:
        if (ruling := write.event.rulings.pop(self.ruling, None)) is None:
            raise no("unknown_ruling", Msg("There is no such ruling."))
        refuse_own_case(write, (ruling.entrant,))
        write.previews = True


class Disqualify(Command):
    action = "disqualify"
    title = Msg("Disqualify")
    explains = Msg(
        "The player is not ranked and gets no award. Everyone else's points stand. It can be undone from "
        "the history."
    )
    who = SENIORS

    entrant: Player
    reason: Reason

    @classmethod
    def prefill(cls, view: View[Any], given: Mapping[str, Any]) -> dict[str, Any]:
        return {"reason": view.event.disqualified.get(given.get("entrant"), "")}

    def perform(self, write: Write[MafiaEvent]) -> None:
        write.entrant(self.entrant)
        write.event.disqualified[self.entrant] = self.reason
        write.previews = True


COMMANDS = (SaveProtocol, VoidGame, GiveRuling, WithdrawRuling, Decide, Reconsider, DropRequest, Disqualify)
