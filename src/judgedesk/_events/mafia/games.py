"""Commands on a game's protocol, on rulings and on approvals."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Place, RefusedError
from judgedesk._events.commands import (
    JUDGES,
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
from judgedesk._events.mafia import protocols
from judgedesk._events.mafia.cuts import cut_doubt
from judgedesk._events.mafia.event import MafiaEvent
from judgedesk._events.mafia.facts import (
    Answers,
    Approval,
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
from judgedesk._events.view import View
from judgedesk._games.mafia import record as sheet
from judgedesk._games.mafia.checks import Checker
from judgedesk._games.mafia.record import DRAW, QUALIFYING

APPROVERS = frozenset({"head_judge", "department"})
_NOTED = {
    "6.8": Msg("Note who in the judging department recommended it."),
    "6.9": Msg("Note how the case was referred to the disciplinary body."),
}


def may_approve(event: MafiaEvent, actor: Actor, approver: str) -> bool:
    """Only the approver's own sign-in gives an approval, never the organiser's."""
    staff = event.staff.get(actor.staff or 0)
    if staff is None or staff.role not in APPROVERS:
        return False
    if staff.role == "department":
        return approver in ("senior", "cap")
    return approver != "senior" or staff.category == "gold"


def may_judge(actor: Actor, table: Table) -> bool:
    return actor.is_in(SENIORS) or (
        "judge" in actor.roles and table.judge in (None, actor.staff) and actor.entrant not in table.players
    )


def note_needed(clause: str) -> Msg | None:
    return _NOTED.get(clause)


def _own_approval(write: Write[MafiaEvent], approver: str, clause: str = "") -> Approval | None:
    if approver == "none" or clause in _NOTED or not may_approve(write.event, write.actor, approver):
        return None
    return Approval(write.actor.name)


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

    def __post_init__(self) -> None:
        check_amounts(self.extra)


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

    def protocol(self, write: Write[MafiaEvent]) -> Protocol:
        """An approval stays with what it approved, for as long as that is unchanged."""
        old = write.event.results.get(table_key(self.round, self.table))
        bare = Protocol(
            tuple(
                Seat(each.role, each.left if self.result == DRAW else None, each.extra) for each in self.seats
            ),
            self.result,
            self.first_killed,
            self.best_move,
            None if self.best_move else self.best_move_hits,
            self.lift_cap,
            self.note,
            self.confirmed,
            self.answers,
        )
        seats = []
        for at, seat in enumerate(bare.seats):
            was = old.seats[at] if old else Seat()
            decided = [each for each in was.charges if each.approval]
            charges = []
            for charge in (each.charge() for each in self.seats[at].penalties):
                same = next((each for each in decided if replace(each, approval=None) == charge), None)
                if same:
                    decided.remove(same)
                approval = _own_approval(write, protocols.approver_of(charge, write.rules), charge.clause)
                charges.append(same or replace(charge, approval=approval))
            approver = protocols.extra_approver(bare, at, write.rules)
            kept = (
                was.extra_approval
                if was.extra == seat.extra and (approver != "none" or self.result == DRAW)
                else None
            )
            seats.append(
                replace(
                    seat,
                    extra_approval=kept or _own_approval(write, approver),
                    charges=tuple(charges),
                    minus=was.minus,
                    discipline=was.discipline,
                    comment=self.seats[at].comment.strip(),
                )
            )
        players = write.table(self.round, self.table).players
        return protocols.with_empty_seats(replace(bare, seats=tuple(seats)), len(players))

    def perform(self, write: Write[MafiaEvent]) -> None:
        table, key = write.table(self.round, self.table), table_key(self.round, self.table)
        old = write.event.results.get(key)
        if not may_judge(write.actor, table):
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
        if is_correction:
            write.correcting(self.reason)
            protocol = replace(protocol, confirmed=True)
        if self.result == DRAW and any(each.extra for each in self.seats):
            write.questions.append(Msg("This is a draw, so its extra points lapse (1.9)."))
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
        protocol = event.results.pop(table_key(self.round, self.table), None)
        if protocol is None:
            raise no(
                "no_protocol",
                Msg("This table has no protocol."),
                Msg("Save one first, even as a draft, to keep its discipline."),
            )
        event.voided[event.new_id()] = Voided(self.round, self.table, protocol, self.reason)
        offences = write.rules.offences
        for entrant, seat in zip(table.players, protocol.seats, strict=False):
            charges = tuple(
                each for each in seat.charges if each.clause in offences and offences[each.clause].discipline
            )
            if table.rated and (charges or seat.discipline):
                event.rulings[event.new_id()] = Ruling(
                    entrant, event.rounds[self.round].stage, charges, seat.discipline, self.reason
                )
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
        charge = replace(
            charge, approval=_own_approval(write, protocols.approver_of(charge, write.rules), self.clause)
        )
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
        if write.event.rulings.pop(self.ruling, None) is None:
            raise no("unknown_ruling", Msg("There is no such ruling."))
        write.previews = True


class Decide(Command):
    action = "decide"
    title = Msg("Approve or refuse")
    who = APPROVERS

    item: Line
    granted: bool = False
    note: Remark = ""

    def perform(self, write: Write[MafiaEvent]) -> None:
        event = write.event
        pending = next((each for each in event.pending(write.rules) if each.item == self.item), None)
        if pending is None:
            raise no("not_pending", Msg("This has been decided or changed since."), Msg("Reload the page."))
        if not may_approve(event, write.actor, pending.approver):
            raise ForbiddenError
        if (
            self.granted
            and not self.note.strip()
            and ":waived" not in self.item
            and (needed := note_needed(pending.clause))
        ):
            raise no("no_note", needed, field="note")
        approval = Approval(write.actor.name, self.granted, self.note)
        holder, at, what, _ = self.item.split("/", 3)

        def signed(charges: tuple[Charge, ...]) -> tuple[Charge, ...]:
            return tuple(
                replace(each, approval=approval) if index == int(what) else each
                for index, each in enumerate(charges)
            )

        if holder == "ruling":
            event.rulings[int(at)] = replace(
                event.rulings[int(at)], charges=signed(event.rulings[int(at)].charges)
            )
            return
        seats = list(event.results[holder].seats)
        seat = seats[int(at)]
        seats[int(at)] = (
            replace(seat, extra_approval=approval)
            if what == "extra"
            else replace(seat, charges=signed(seat.charges))
        )
        event.results[holder] = replace(event.results[holder], seats=tuple(seats))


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


COMMANDS = (SaveProtocol, VoidGame, GiveRuling, WithdrawRuling, Decide, Disqualify)
