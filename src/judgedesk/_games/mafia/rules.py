"""A mafia rulebook, in the shape that scoring needs."""

import re
from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text, Wording
from judgedesk._core.points import ZERO, in_steps, show
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._core.rulebook import Clause, Rulebook
from judgedesk._games.mafia.citations import Citations
from judgedesk._games.mafia.record import DRAW, LOST, ROLE_NAMES, ROLES, TEAM, WON, Penalty

_COUNTS_WHEN = {"lost": {LOST}, "not_won": {LOST, DRAW}, "always": {LOST, DRAW, WON}}


class Offence:
    """A clause that can be given as a penalty."""

    def __init__(self, number: str, clause: Clause, book: Rulebook) -> None:
        terms = clause.terms
        who = terms.get("who", ("anyone",))
        condition = terms.get("only_if", "always")
        self.number = number
        self.wording = clause.wording
        self.roles = tuple(role for role in ROLES if {"anyone", role, TEAM[role]} & set(who))
        self.first_killed: bool = terms.get("first_killed", False)
        self.minus: Decimal | dict[str, Decimal] | None = terms.get("minus")
        self.range: tuple[Decimal, Decimal] | None = terms.get("range")
        self.choices: tuple[Decimal, ...] = terms.get("choices", ())
        self.default: Decimal | None = terms.get("default")
        self.step: Decimal = book.settings["penalty_step"]
        self.only_if: str = book.settings.get(condition, condition)
        self.approval: str = terms.get("approval", "none")
        self.optional: bool = terms.get("optional", False)
        self.discipline: bool = terms.get("discipline", False)
        self.away: bool = terms.get("away", False)
        self.ends_game: bool = terms.get("ends_game", False)
        self.twice_is: str = terms.get("twice_is", "")
        self.overlaps: str = terms.get("overlaps", "")

    def counts(self, outcome: str) -> bool:
        return outcome in _COUNTS_WHEN[self.only_if]

    def set_amount(self, role: str, outcome: str) -> Decimal | None:
        """What is charged when the judge names no amount."""
        if not isinstance(self.minus, dict):
            return self.default if self.minus is None else self.minus
        if WON in self.minus:  # Reading: a draw takes the smaller amount
            return self.minus.get(outcome, min(self.minus.values()))
        return self.minus[role]

    def allows(self, amount: Decimal, role: str, outcome: str) -> bool:
        if amount in self.choices or amount == self.set_amount(role, outcome):
            return True
        return (
            self.range is not None
            and self.range[0] <= amount <= self.range[1]
            and in_steps(amount, self.step)
        )

    def approver(self, amount: Decimal | None) -> str:
        """Who must approve it: none, head_judge or senior."""
        return "senior" if amount == 0 and not self.optional else self.approval  # 3.6

    def amounts(self) -> Text:
        if isinstance(self.minus, dict) and WON in self.minus:
            return Msg("won {won}, lost {lost}", won=self.minus[WON], lost=self.minus[LOST])
        if isinstance(self.minus, dict):
            return Joined(", ", *(Joined(" ", ROLE_NAMES[role], size) for role, size in self.minus.items()))
        span = self.range and "–".join(map(show, self.range))
        return Joined(" / ", self.minus, span, *self.choices)

    def who(self) -> Text:
        teams = {ROLES: Msg("anyone"), ROLES[:2]: Msg("a red player"), ROLES[2:]: Msg("a black player")}
        roles = teams.get(self.roles) or Joined(", ", *(ROLE_NAMES[role] for role in self.roles))
        return Msg("{role}, killed first", role=roles) if self.first_killed else roles


class Exemption(NamedTuple):
    clause: str
    wording: Wording
    spares: tuple[str, ...]
    """Clauses, or whole sections."""
    after: tuple[str, ...]
    """Penalties that, given to another player, show that the exemption may apply."""
    after_role: str
    winners: bool

    def covers(self, clause: str) -> bool:
        return any(f"{clause}.".startswith(f"{spared}.") for spared in self.spares)

    def follows(self, penalty: Penalty, role: str) -> bool:
        if penalty.amount == 0 or self.after_role not in ("", role):
            return False
        return penalty.clause in self.after or f"{penalty.clause}={show(penalty.amount or 0)}" in self.after

    def stands_beside(self, clause: str) -> bool:
        """Whether to list it beside a clause. One that spares a chapter goes beside its causes alone."""
        spared_by_name = self.covers(clause) and all("." in spared for spared in self.spares)
        return spared_by_name or clause in self.after


class Rules:
    def __init__(self, book: Rulebook) -> None:
        settings = book.settings
        self.book = book
        self.cites = Citations(**book.citations)
        self.base: dict[str, Decimal] = {WON: settings["win"], LOST: settings["loss"]}
        self.draw_at_table: Decimal = settings["draw_at_table"]
        self.draw_left: Decimal = settings["draw_left"]
        self.extra_step: Decimal = settings["extra_step"]
        self.extra_max: Decimal = settings["extra_max"]
        self.extra_approval_from: Decimal = settings["extra_approval_from"]
        by_hits = ("best_move_one", "best_move_two", "best_move_three")
        self.best_move: tuple[Decimal, ...] = (ZERO, *(settings[name] for name in by_hits))
        self.best_move_clauses = tuple(book.clause_of[name] for name in (by_hits[0], *by_hits))
        self.best_move_cap: Decimal = settings["best_move_cap"]
        # Approval never lowers the cap, even where a club has raised the plain one alone.
        self.approved_cap: Decimal = max(settings["approved_cap"], self.best_move_cap)
        self.penalty_step: Decimal = settings["penalty_step"]
        self.penalty_cap: Decimal = settings["penalty_cap"]
        self.offences: dict[str, Offence] = {}
        self.exemptions: list[Exemption] = []
        faults = []
        for number, clause in book.clauses.items():
            if not clause.terms.get("withdrawn"):
                faults += self._add(number, clause)
        if faults:
            raise RefusedError(*faults)

    def _add(self, number: str, clause: Clause) -> list[Problem]:
        terms = clause.terms
        if terms.get("exempts"):
            self.exemptions.append(
                Exemption(
                    number,
                    terms.get("exemption", clause.wording),
                    terms["exempts"],
                    terms.get("exempts_after", ()),
                    terms.get("exempts_after_role", ""),
                    terms.get("exempts_winners", False),
                )
            )
        if all(key.startswith("exempt") for key in terms):
            return []
        offence = self.offences[number] = Offence(number, clause, self.book)
        fix = _flaw(offence)
        cause = Msg("Clause {clause} cannot be used as a penalty.", clause=number)
        return [Problem("bad_clause", cause, fix, place=Place(clause.source))] if fix else []

    def needs_approval(self, penalty: Penalty) -> bool:
        offence = self.offences.get(penalty.clause)
        return offence is not None and offence.approver(penalty.amount) != "none"

    def note_needed(self, clause: str) -> Msg | None:
        """What whoever approves this penalty must put on record."""
        notes = {
            self.cites.needs_recommendation: Msg("Note who in the judging department recommended it."),
            self.cites.needs_referral: Msg("Note how the case was referred to the disciplinary body."),
        }
        return notes.get(clause) if clause else None


def _flaw(offence: Offence) -> Msg | None:
    if not re.fullmatch(r"\d+(\.\d+)+|[^\W\d]\w*(\.\w+)*", offence.number):
        return Msg("Give it a number such as 7.1, or a name of one word.")
    if (offence.minus is None) != bool(offence.range or offence.choices):
        return Msg("Give it either a fixed minus, or a range or choices for the judge.")
    if offence.default is not None:
        within = offence.range and offence.range[0] <= offence.default <= offence.range[1]
        if not within and offence.default not in offence.choices:
            return Msg("Its default must be in its range or among its choices.")
    minus = offence.minus
    if isinstance(minus, dict) and WON not in minus and not minus.keys() >= set(offence.roles):
        return Msg("Give an amount for each role that it covers.")
    if offence.away and (isinstance(minus, dict) or not offence.discipline or offence.only_if != "always"):
        return Msg("Away from the table, it must be discipline and depend on no role or result.")
    return None
