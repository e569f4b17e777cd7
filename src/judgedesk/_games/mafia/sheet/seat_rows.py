"""From the cells of a player's row to the record of their seat."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.points import ZERO
from judgedesk._core.problems import Problem, RefusedError, refusal
from judgedesk._games.mafia.checks import Finding
from judgedesk._games.mafia.record import SeatRecord
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.sheet.penalty_cells import Charges, PenaltyColumn
from judgedesk._games.mafia.sheet.scan import PENALTY_FIELDS
from judgedesk._games.mafia.sheet.taught import Taught
from judgedesk._games.mafia.sheet.vocabulary import NOT_APPROVED, ROLE_WORDS, VOCABULARY
from judgedesk._sheets import cells, names
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.words import WORD, YES_NO, Memo, fold, is_blank

_FIELDS = (
    "role",
    "left",
    "extra",
    "auto_extra",
    "bonus_clauses",
    *PENALTY_FIELDS,
    "approved_by",
    "extra_approved_by",
    "comment",
)


class ReadSeat(NamedTuple):
    seat: SeatRecord
    findings: list[Finding]


def mark(cell: str, field: str) -> bool | None:
    """A tick, a cross or nothing. People also repeat the heading: “ПУ” in the column ПУ."""
    if is_blank(cell):
        return None
    meaning = YES_NO.meaning(cell)
    if meaning is None and VOCABULARY.field(cell) != field:
        raise refusal(
            "bad_mark", Msg("This is neither yes nor no."), Msg("Write yes, or leave the cell empty.")
        )
    return meaning is not False


def is_paid(cell: str, rules: Rules) -> bool | None:
    """What a cell says of the rulebook's automatic extra, if anything."""
    if not cell.strip():
        return None
    if (amount := cells.number(cell)) in (0, rules.auto_extra):
        return bool(amount)
    if amount is None and (meaning := YES_NO.meaning(cell)) is not None:
        return meaning
    cause = Msg("The automatic extra is {amount}, or else withheld.", amount=rules.auto_extra)
    fix = Msg("Write {amount} or yes where it is paid, and 0 or no where it is not.", amount=rules.auto_extra)
    raise refusal("bad_auto_extra", cause, fix, rules.book.clause_of["auto_extra"])


def unsaid_automatic(column: Sequence[str], rules: Rules) -> list[Finding]:
    """An empty cell is paid. But where the others say “paid”, it may as well mean the opposite."""
    empty = [seat for seat, cell in enumerate(column, start=1) if not cell.strip()]
    if not empty or not any(
        cells.number(cell) == rules.auto_extra or YES_NO.meaning(cell) for cell in column
    ):
        return []
    cause = Msg("Others have the automatic extra written in, so an empty cell is unclear.")
    fix = Msg("Write {amount} or yes where it is paid, and 0 or no where it is not.", amount=rules.auto_extra)
    problem = Problem("bad_auto_extra", cause, fix, rules.book.clause_of["auto_extra"])
    return [Finding("auto_extra", problem, seat=seat) for seat in empty]


class SeatReader:
    def __init__(self, layout: Layout, rules: Rules, taught: Taught) -> None:
        self._rules = rules
        self._taught = taught
        # Clubs write a minus among their extras. In our own sheet, which has columns for it, it is a fault.
        # Where the rulebook has signed extras, it is an extra.
        self._is_signed = not layout.is_ours("extra") and not rules.extra_min
        self._bonuses = {fold(number): number for number in rules.bonuses if not number[0].isdigit()}
        self._minus = PenaltyColumn(rules, "minus", canonical=True)
        self.fields = [field for field in _FIELDS if field in layout.columns]
        self._charges = {
            field: Memo[str, Charges](PenaltyColumn(rules, field, canonical=layout.is_canonical(field)).read)
            for field in PENALTY_FIELDS
            if field in layout.columns
        }
        self.read = Memo[tuple[str, ...], ReadSeat](self._read)

    def _read(self, row: tuple[str, ...]) -> ReadSeat:
        findings: list[Finding] = []
        role, left, extra, comment = "", None, ZERO, ""
        withheld, bonuses = False, tuple[str, ...]()
        charges: list[Charges] = []
        approvers = {}
        for field, cell in zip(self.fields, row, strict=True):
            try:
                if field == "role":
                    role = _role(self._taught.word("roles", cell))
                elif not cell:
                    continue
                elif field == "left":
                    left = mark(self._taught.word("marks", cell), field)
                elif field == "comment":
                    comment = names.clean(cell)
                elif field == "auto_extra" and self._rules.auto_extra:
                    withheld = is_paid(self._taught.word("marks", cell), self._rules) is False
                elif field == "bonus_clauses":
                    bonuses = self._bonuses_in(cell)
                elif field in ("extra", "auto_extra"):
                    if (amount := _extra(cell, findings, self._rules)) < 0 and self._is_signed:
                        charges.append(self._minus.read(f"{amount:f}"))
                        findings += (Finding(field, warning, False) for warning in charges[-1].warnings)
                    else:
                        extra += amount
                elif field in self._charges:
                    charges.append(self._charges[field][cell])
                    findings += (Finding(field, warning, False) for warning in charges[-1].warnings)
                elif _approves(cell):
                    approvers[field] = names.clean(cell)
            except RefusedError as error:
                findings += (Finding(field, fault) for fault in error.faults)
        seat = SeatRecord(role, left, extra, approvers.get("extra_approved_by", ""), comment=comment)
        seat = seat._replace(withheld=withheld, bonuses=bonuses)
        for each in charges:
            seat = seat._replace(
                penalties=seat.penalties + each.penalties,
                minus=seat.minus + each.minus,
                discipline=seat.discipline + each.discipline,
            )
        return ReadSeat(self._approved(seat, approvers.get("approved_by", "")), findings)

    def _bonuses_in(self, cell: str) -> tuple[str, ...]:
        """One that the rulebook lacks is kept as typed, for the checks to name."""
        words = () if is_blank(cell) else re.findall(r"[^\s;|+]+", re.sub(r",(?!\d)", " ", cells.tidy(cell)))
        return tuple(dict.fromkeys(self._bonuses.get(fold(word), word.replace(",", ".")) for word in words))

    def _approved(self, seat: SeatRecord, approver: str) -> SeatRecord:
        """Gives the row's one signature to whatever needs it."""
        if not approver:
            return seat
        needs = self._rules.needs_approval
        penalties = tuple(
            each._replace(approved_by=approver) if needs(each) else each for each in seat.penalties
        )
        # A signature given for a penalty must not lift the extra's cap: a penalty never raises a score.
        for_extra = seat.extra >= self._rules.extra_approval_from or penalties == seat.penalties
        extra_approver = seat.extra_approved_by or (approver if for_extra else "")
        return seat._replace(penalties=penalties, extra_approved_by=extra_approver)


def _approves(cell: str) -> bool:
    """A name or a tick approves. A question, a cross or “pending” does not."""
    if "?" in cell or cell.strip().casefold() in ("n/a", "н/д"):
        return False
    if (ticked := YES_NO.meaning(cell)) is not None:
        return ticked
    is_signed = any(map(str.isalnum, cell)) or any(tick in cell for tick in "✓✔✅☑👍")
    return is_signed and not any(map(NOT_APPROVED.meaning, WORD.findall(cell)))


def _role(cell: str) -> str:
    role = ROLE_WORDS.meaning(cell)
    if role is None:
        cause = Msg("The role is missing.") if is_blank(cell) else Msg("This is not a role.")
        raise refusal("bad_role", cause, Msg("Write citizen, sheriff, mafia or don."))
    return role


def _extra(cell: str, findings: list[Finding], rules: Rules) -> Decimal:
    if is_blank(cell):
        return ZERO
    if (amount := cells.number(cell)) is not None:
        return amount
    if date := cells.date(cell):
        if date.day != 1 or date.month > 9:  # of all extras, only 1.1 to 1.9 look like dates
            raise RefusedError(cells.DATED)
        findings.append(Finding("extra", cells.undated(f"1.{date.month}"), False))
        return Decimal(f"1.{date.month}")
    fix = Msg("Write one such as 0.4.")
    raise refusal("bad_number", Msg("This is not a number."), fix, rules.cites.winner_extra)
