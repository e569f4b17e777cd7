"""Who may approve what, and the commands that give, refuse and reopen an approval."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from judgedesk._core.i18n import Msg
from judgedesk._events.commands import Actor, Ask, Command, ForbiddenError, Remark, Write, no
from judgedesk._events.facts import Line
from judgedesk._events.grounds import Ground, Grounds
from judgedesk._events.staff import is_among
from judgedesk._events.view import View
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.facts import Approval, Charge
from judgedesk._games.mafia.event.protocols import Request
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES

APPROVERS = frozenset({"head_judge", "department"})


def may_approve(event: MafiaEvent, actor: Actor, approver: str, players: Sequence[int]) -> bool:
    """Only the approver's own sign-in gives an approval, and never where they are among the `players`."""
    staff = event.staff.get(actor.staff or 0)
    if staff is None or staff.role not in APPROVERS or is_among(event, actor, players):
        return False
    if staff.role == "department":
        return approver in ("senior", "cap")
    return approver != "senior" or staff.category == "gold"


def may_decide(event: MafiaEvent, actor: Actor, request: Request) -> bool:
    return may_approve(event, actor, request.approver, request.players)


def deciders(event: MafiaEvent, request: Request) -> list[str]:
    return [each.name for key, each in event.staff.items() if may_decide(event, Actor(staff=key), request)]


def own_approval(
    write: Write[MafiaEvent], approver: str, players: Sequence[int], clause: str = ""
) -> Approval | None:
    """What an approver enters themselves needs no second step."""
    if approver == "none" or write.rules.note_needed(clause):
        return None
    return Approval(write.actor.name) if may_approve(write.event, write.actor, approver, players) else None


def _request(write: Write[MafiaEvent], item: str, *, decided: bool = False) -> Request:
    for each in write.event.requests(write.rules):
        if each.item == item and (each.approval is not None) == decided:
            return each
    raise no("not_pending", Msg("This has been decided or changed since."), Msg("Reload the page."))


def _sign(event: MafiaEvent, request: Request, approval: Approval | None) -> None:
    holder, at, what, _ = request.item.split("/", 3)

    def signed(charges: tuple[Charge, ...]) -> tuple[Charge, ...]:
        return tuple(
            replace(each, approval=approval) if index == int(what) else each
            for index, each in enumerate(charges)
        )

    if holder == "ruling":
        ruling = event.rulings[int(at)]
        event.rulings[int(at)] = replace(ruling, charges=signed(ruling.charges))
        return
    seats = list(event.results[holder].seats)
    seat = seats[int(at)]
    seats[int(at)] = (
        replace(seat, extra_approval=approval)
        if what == "extra"
        else replace(seat, charges=signed(seat.charges))
    )
    event.results[holder] = replace(event.results[holder], seats=tuple(seats))


def _refuse(write: Write[MafiaEvent], request: Request, note: str) -> None:
    _sign(write.event, request, Approval(write.actor.name, False, note))
    player = write.before.names[request.entrant]
    asked = Msg("You are refusing: {player}, {what}.", player=player, what=request.text)
    write.questions += asked, request.if_refused()


class Decide(Command):
    action = "decide"
    title = Msg("Approve or refuse")
    who = APPROVERS

    item: Line
    granted: Annotated[bool, Ask(Msg("Approved"))] = False
    note: Remark = ""

    def grounds(self, view: View[Any]) -> Grounds:
        """The item names the player and the amount. Whether it is deserved rests on the result and role."""
        key, _, rest = self.item.partition("/")
        protocol = view.event.results.get(key)
        seats = {str(at): seat for at, seat in enumerate(protocol.seats)} if protocol else {}
        if not (seat := seats.get(rest.partition("/")[0])):
            return {}
        return {
            "result": Ground(Msg("Result"), protocol.result, RESULT_NAMES.get(protocol.result, "–")),
            "role": Ground(Msg("Role"), seat.role, ROLE_NAMES.get(seat.role, "–")),
        }

    def perform(self, write: Write[MafiaEvent]) -> None:
        request = _request(write, self.item)
        if not may_decide(write.event, write.actor, request):
            raise ForbiddenError
        needed = write.rules.note_needed(request.clause)
        if not self.granted:
            _refuse(write, request, self.note)
        elif needed and not self.note.strip() and not request.is_waiver:
            raise no("no_note", needed, field="note")
        else:
            _sign(write.event, request, Approval(write.actor.name, True, self.note))


class Reconsider(Command):
    action = "reconsider"
    title = Msg("Decide again")
    explains = Msg("It awaits approval again, and counts as 0 until then.")
    who = APPROVERS

    item: Line

    def perform(self, write: Write[MafiaEvent]) -> None:
        request = _request(write, self.item, decided=True)
        if not may_decide(write.event, write.actor, request):
            raise ForbiddenError
        _sign(write.event, request, None)
        write.previews = bool(request.approval and request.approval.granted)


class DropRequest(Command):
    action = "drop_request"
    title = Msg("Go on without the approval")
    explains = Msg("It is recorded as refused by you. Whoever may approve it can still decide it again.")

    item: Line
    note: Remark = ""

    def perform(self, write: Write[MafiaEvent]) -> None:
        _refuse(write, _request(write, self.item), self.note)
