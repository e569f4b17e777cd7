"""From a stored protocol to what scoring takes. An approval that is pending counts as 0."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import ZERO, show
from judgedesk._core.problems import Problem
from judgedesk._events.facts import Table, table_key
from judgedesk._games.mafia.checks import Checker, Finding, table_faults
from judgedesk._games.mafia.event.facts import Approval, Charge, Protocol, Seat
from judgedesk._games.mafia.record import QUALIFYING, SEATS, GameRecord, Penalty, SeatRecord
from judgedesk._games.mafia.rules import NO_LIMIT, Rules

_ASSUMED = Approval("?")


def approver_of(charge: Charge, rules: Rules) -> str:
    """none, head_judge or senior."""
    offence = rules.offences.get(charge.clause)
    return offence.approver(ZERO if charge.waived else charge.amount) if offence else "none"


def extra_approver(protocol: Protocol, at: int, rules: Rules) -> str:
    """none, head_judge (1.5), or cap (1.10: the head judge or the department)."""
    seat = protocol.seats[at]
    if not (seat.extra and rules.has_extras(protocol.result)):
        return "none"
    if seat.extra >= rules.extra_approval_from:
        return "head_judge"
    is_asked = protocol.lift_cap and rules.best_move_cap != NO_LIMIT
    return "cap" if is_asked and protocol.first_killed == at + 1 else "none"


def penalties_of(
    charges: Sequence[Charge], rules: Rules, assume: Approval | None = None
) -> tuple[Penalty, ...]:
    penalties = []
    for charge in charges:
        amount, approval = ZERO if charge.waived else charge.amount, assume or charge.approval
        if approver_of(charge, rules) == "none":
            penalties.append(Penalty(charge.clause, amount))
        elif approval and approval.granted:
            penalties.append(Penalty(charge.clause, amount, approval.by))
        elif approval and charge.waived:
            penalties.append(_unwaived(charge, approval, rules))
    return tuple(penalties)


def _unwaived(charge: Charge, refusal: Approval, rules: Rules) -> Penalty:
    """A refused waiver leaves the penalty. Where the judge named no amount, it is the smallest."""
    offence, amount = rules.offences[charge.clause], charge.amount
    if amount is None and offence.minus is None:
        amount = offence.default or min((*offence.choices, *(offence.range or ())))
    return Penalty(charge.clause, amount, refusal.by if offence.approval != "none" else "")


def _slip(protocol: Protocol, seat: Seat, rules: Rules, assume: Approval | None) -> SeatRecord:
    approval = assume or seat.extra_approval
    approver = approval.by if approval and approval.granted else ""
    # 1.9: in a draw, extras lapse. They stay on record, should the result be corrected back.
    lapses = not rules.has_extras(protocol.result) or (
        seat.extra >= rules.extra_approval_from and not approver
    )
    penalties = penalties_of(seat.charges, rules, assume)
    return SeatRecord(
        seat.role,
        seat.left,
        ZERO if lapses else seat.extra,
        approver,
        penalties,
        seat.minus,
        seat.discipline,
        withheld=seat.withheld,
        bonuses=seat.bonuses,
    )


def game_of(
    protocol: Protocol,
    players: Sequence[str],
    rules: Rules,
    naming: tuple[str, str, str] = (QUALIFYING, "", ""),
    assume: Approval | None = None,
) -> GameRecord:
    slips = tuple(_slip(protocol, seat, rules, assume) for seat in protocol.seats)
    return GameRecord(
        *naming,
        protocol.result,
        tuple(players),
        slips,
        protocol.first_killed,
        protocol.best_move,
        protocol.best_move_hits,
        protocol.named_red,
    )


def with_empty_seats(protocol: Protocol, players: int) -> Protocol:
    """In a game of nine, the tenth seat is an empty citizen's."""
    killed = protocol.first_killed
    return replace(
        protocol,
        seats=(*protocol.seats[:players], *[Seat("citizen")] * (SEATS - players)),
        first_killed=killed if killed and killed <= players else None,
    )


def findings_of(
    protocol: Protocol, players: Sequence[str], rules: Rules, checker: Checker | None = None
) -> list[Finding]:
    """As if every approval were given, since those come later."""
    checker = checker or Checker(rules)
    if len(players) < SEATS:
        # Clubs deal nine cards in more than one way, so any deal is taken.
        found = findings_of(with_empty_seats(protocol, len(players)), [*players, ""], rules, checker)
        return [each for each in found if each.problem.code != "wrong_roles"]
    game = game_of(protocol, players, rules, assume=_ASSUMED)
    missing = [
        Finding("role", Problem("bad_role", Msg("The role is missing.")), seat=at)
        for at, seat in enumerate(protocol.seats, start=1)
        if not seat.role
    ]
    if not protocol.result:
        missing.append(Finding("result", Problem("no_result", Msg("The game has no result."))))
    has_move = protocol.best_move or protocol.named_red or protocol.best_move_hits is not None
    if has_move and not protocol.first_killed:
        missing.append(
            Finding("first_killed", Problem("best_move_unowned", Msg("Mark who was killed first.")))
        )
    if missing:
        return [
            *missing,
            *table_faults(game.players, [seat.role for seat in protocol.seats]),
            *checker.seats(game),
        ]
    return checker.game(game)


class Request(NamedTuple):
    """An extra, a penalty or a waiver that needs an approval."""

    item: str
    """Its address, with what is asked for, so that an approval cannot land on something else."""
    entrant: int
    approver: str
    clause: str
    text: Text
    approval: Approval | None
    """None while it is pending."""
    players: tuple[int, ...]
    """Everyone at its table, or the one player of a ruling."""
    round: int | None = None
    table: int | None = None
    comment: str = ""
    """What the judge wrote that the extra is for."""

    @property
    def is_waiver(self) -> bool:
        return self.item.endswith(":waived")

    @property
    def is_refused(self) -> bool:
        return self.approval is not None and not self.approval.granted

    def if_refused(self) -> Text:
        if self.is_waiver:
            return Msg("The penalty stands.")
        return Msg("The cap holds.") if self.approver == "cap" else Msg("It counts as 0.")

    def state(self, player: str) -> Text:
        if self.approval is None:
            return Msg("Awaiting approval: {player}, {what}", player=player, what=self.text)
        if self.approval.granted:
            return Msg(
                "Approved by {judge}: {player}, {what}", judge=self.approval.by, player=player, what=self.text
            )
        refused = Msg(
            "Refused by {judge}: {player}, {what}.", judge=self.approval.by, player=player, what=self.text
        )
        return Joined(" ", refused, self.if_refused())


def charge_requests(address: str, entrant: int, charges: Sequence[Charge], rules: Rules) -> Iterator[Request]:
    for at, charge in enumerate(charges):
        if (approver := approver_of(charge, rules)) != "none":
            asked = "waived" if charge.waived else show(charge.amount or 0)
            item = f"{address}/{at}/{entrant}:{charge.clause}:{asked}"
            yield Request(
                item, entrant, approver, charge.clause, charge_text(charge), charge.approval, (entrant,)
            )


def requests_in(protocol: Protocol, number: int, table: Table, rules: Rules) -> list[Request]:
    found: list[Request] = []
    for at, (entrant, seat) in enumerate(zip(table.players, protocol.seats, strict=False)):
        if not (seat.extra or seat.charges):
            continue
        address = f"{table_key(number, table.number)}/{at}"
        if (approver := extra_approver(protocol, at, rules)) != "none":
            item = f"{address}/extra/{entrant}:{show(seat.extra)}"
            clause = rules.cites.best_move_cap if approver == "cap" else rules.cites.extra_approval
            text = extra_text(seat.extra, approver)
            found.append(
                Request(item, entrant, approver, clause, text, seat.extra_approval, (), comment=seat.comment)
            )
        found += charge_requests(address, entrant, seat.charges, rules)
    return [each._replace(players=table.players, round=number, table=table.number) for each in found]


def charge_text(charge: Charge) -> Text:
    if charge.waived:
        return Msg("Waive {clause}", clause=charge.clause)
    return (
        Msg("Penalty {clause}, −{amount}", clause=charge.clause, amount=charge.amount)
        if charge.amount
        else Msg("Penalty {clause}", clause=charge.clause)
    )


def extra_text(extra: Decimal, approver: str) -> Text:
    if approver == "cap":
        return Msg("Extra of {extra}, above the cap with the best move", extra=extra)
    return Msg("Extra of {extra}", extra=extra)
