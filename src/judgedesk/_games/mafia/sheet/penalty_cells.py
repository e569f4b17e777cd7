"""A cell of penalties: clauses, bare amounts, or what Excel made of them."""

import re
from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.i18n import Msg
from judgedesk._core.points import ZERO, in_steps
from judgedesk._core.problems import Problem, RefusedError, refusal
from judgedesk._games.mafia.record import Penalty
from judgedesk._games.mafia.rules import NO_LIMIT, Rules
from judgedesk._sheets import cells
from judgedesk._sheets.words import fold, is_blank

_LARGEST_BARE = 100
_CLAUSE_YEARS = range(2001, 2010)  # 4.2.1 becomes the 4th of February 2001
_CLAUSE_WORD = re.compile(r"(?i)\b(пп?|пункт|cl|clause|art)\b\.?\s*(?=\d)|\bп(?=\d)|§\s*")
_ATTACHED = re.compile(r"(?<=\w)\s*(?:[=:]\s*|(?<=\d)(?=-\d))")
_DASHED = re.compile(r"(?<=\w)\s*-\s+(?=\d)")
_BRACKETED = re.compile(r"(?<=\w)\s*\(\s*(-?[\d.,]+)\s*\)")
_BETWEEN = re.compile(r"[;|\n]|,(?=\s)|(?<=[\w)])\s*\+|,(?=\d+\.\d)|(?<=\.\d),|,$")


def clause_pattern(rules: Rules) -> re.Pattern[str]:
    """How a cell begins that holds one of this rulebook's clauses, or a number too large for an amount."""
    too_large = [rf"{digit}[.,]\d" for digit in range(int(rules.largest_bare()) + 1, 10)]
    listed = [re.escape(number).replace(r"\.", "[.,]") + r"(?!\w)" for number in rules.offences]
    return re.compile(rf"(?i)(п\.? ?)?({'|'.join([*too_large, *listed]) or '(?!)'})")


class Charges(NamedTuple):
    penalties: tuple[Penalty, ...] = ()
    minus: Decimal = ZERO
    discipline: Decimal = ZERO
    warnings: tuple[Problem, ...] = ()


class PenaltyColumn:
    def __init__(self, rules: Rules, field: str, *, canonical: bool) -> None:
        self._rules = rules
        self._largest = rules.largest_bare()
        self._is_discipline = field == "discipline"
        self._holds_clauses = field == "penalties" or not canonical
        self._mainly_clauses = field == "penalties" and canonical
        self._by_name = {fold(number): number for number in rules.offences if not number[0].isdigit()}

    def read(self, cell: str) -> Charges:
        """Raises RefusedError on a cell that cannot be read."""
        if is_blank(cell):
            return Charges()
        warnings: list[Problem] = []
        text = self._undated(cells.tidy(cell), warnings)
        penalties: list[Penalty] = []
        bare: list[Decimal] = []
        for piece in [text] if cells.number(text) is not None else _BETWEEN.split(_CLAUSE_WORD.sub("", text)):
            self._read_piece(piece.strip(), penalties, bare, warnings)
        minus = discipline = ZERO
        for amount in bare:
            self._check_bare(amount)
            if self._is_discipline or amount > self._rules.penalty_cap:
                discipline += amount
            else:
                minus += amount
            if amount > self._rules.penalty_cap and not self._is_discipline:
                cause = Msg(
                    "{amount} is above the cap on penalties, so it counts as discipline.", amount=amount
                )
                fix = Msg("Write its clause instead.")
                warnings.append(Problem("bare_discipline", cause, fix, self._rules.cites.penalty_cap))
        return Charges(tuple(penalties), minus, discipline, tuple(warnings))

    def _read_piece(
        self, piece: str, penalties: list[Penalty], bare: list[Decimal], warnings: list[Problem]
    ) -> None:
        words = (
            [piece]
            if cells.number(piece) is not None
            else _ATTACHED.sub("=", _BRACKETED.sub(r"=\1", _DASHED.sub(" -", piece))).split()
        )
        follows_clause = False
        for word in words:
            name, has_amount, given = word.partition("=")
            clause = self._clause(name, stated=bool(has_amount))
            amount = cells.number(given if has_amount else name)
            if amount is None and (has_amount or clause is None):
                raise self._unreadable()
            if clause is not None:
                penalties.append(Penalty(clause, abs(amount) if has_amount and amount is not None else None))
            elif has_amount or amount is None:
                raise self._unreadable()
            elif follows_clause:  # “4.1.1 -0.3” is one penalty, not two
                penalties[-1] = penalties[-1]._replace(amount=abs(amount))
            else:
                bare.append(abs(amount))
                if name.replace(",", ".") in self._rules.offences:
                    cause = Msg("{amount} is read as an amount, though it is also a clause.", amount=amount)
                    fix = Msg("Put a clause in the column “penalties”, and a minus sign before an amount.")
                    warnings.append(Problem("amount_or_clause", cause, fix))
            follows_clause = clause is not None and not has_amount

    def _clause(self, word: str, *, stated: bool) -> str | None:
        """The clause that a word names, known or not. None for an amount."""
        number = word.removesuffix(".")
        if re.fullmatch(r"\d+,\d+(,\d+)?", number) and number.replace(",", ".") in self._rules.offences:
            number = number.replace(",", ".")
        if re.fullmatch(r"\d+(\.\d+){2,}", number):
            return number
        if not re.fullmatch(r"\d+\.\d+", number):
            return self._by_name.get(fold(word))
        if stated or (self._holds_clauses and number in self._rules.offences):
            return number
        if self._holds_clauses and number.rstrip("0") in self._rules.offences:
            cause = Msg(
                "{value} could be clause {clause} or an amount.", value=number, clause=number.rstrip("0")
            )
            raise refusal(
                "amount_or_clause", cause, Msg("Write the clause exactly, or an amount with a minus sign.")
            )
        too_large = Decimal(number) > self._largest and not number.endswith(".0")
        # With no cap to show it up, another rulebook's clause would be charged as a huge amount.
        is_doubted = self._mainly_clauses or (self._holds_clauses and self._rules.penalty_cap == NO_LIMIT)
        return number if is_doubted and too_large else None

    def _check_bare(self, amount: Decimal) -> None:
        if amount > _LARGEST_BARE:
            raise self._unreadable()
        if not in_steps(amount, self._rules.penalty_step):
            cause = Msg("{amount} is not an allowed penalty.", amount=amount)
            fix = Msg("Use steps of {step}.", step=self._rules.penalty_step)
            raise refusal("bad_amount", cause, fix, self._rules.cites.penalty_step)

    def _undated(self, text: str, warnings: list[Problem]) -> str:
        date = cells.date(text)
        if date is None:
            return text
        if date.year in _CLAUSE_YEARS:
            orders = ((date.day, date.month), (date.month, date.day))
            readings = {f"{first}.{second}.{(date.year or 0) % 100}" for first, second in orders}
            readings &= self._rules.offences.keys()
        else:  # only where the day comes first does 6.1 look like a date
            typed = f"{date.day}.{date.month}"
            is_amount = date.month < 10 and Decimal(typed) <= self._largest
            readings = {typed} if typed in self._rules.offences or is_amount else set()
            if is_amount and f"{date.month}.{date.day}" in self._rules.offences:
                readings = set()
        if len(readings) != 1:
            raise RefusedError(cells.DATED)
        warnings.append(cells.undated(reading := readings.pop()))
        return reading

    def _unreadable(self) -> RefusedError:
        example = self._rules.example()
        cause = Msg("This is neither a clause nor an amount.")
        fix = Msg("Write clauses as in {example}, or an amount as in -0.5.", example=example)
        fix = fix if example else Msg("These rules list no penalties. Write an amount, as in -0.5.")
        return refusal("bad_penalty", cause, fix, self._rules.cites.listed_penalties)
