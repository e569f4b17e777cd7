"""A mafia rulebook, in the shape that scoring needs."""

from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text, Wording
from judgedesk._core.points import ZERO, in_steps, show
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._core.rulebook import Clause, Rulebook
from judgedesk._games.mafia.bonuses import TICK, Bonus
from judgedesk._games.mafia.citations import Citations
from judgedesk._games.mafia.compensation import formula_of
from judgedesk._games.mafia.record import BEST_MOVE_SEATS, DRAW, LOST, ROLES, WON, Penalty
from judgedesk._games.mafia.terms import Amount, Terms, amounts_in_words

NO_LIMIT = Decimal("Infinity")
_APPROVERS = ("none", "head_judge", "senior")


class Offence(Terms):
    """A clause that can be given as a penalty."""

    def __init__(self, number: str, clause: Clause, book: Rulebook) -> None:
        super().__init__(number, clause, book)
        terms = clause.terms
        self.minus: Amount | None = terms.get("minus")
        self.grows: str = terms.get("grows", "no").removeprefix("no")
        """game or event, if the k-th in one costs k times the minus."""
        self.range: tuple[Decimal, Decimal] | None = terms.get("range")
        self.choices: tuple[Decimal, ...] = terms.get("choices", ())
        self.default: Decimal | None = terms.get("default")
        self.step: Decimal = book.settings["penalty_step"]
        self._waived_by: str = book.settings["waiver_approval"].replace("nobody", "none")
        self.approval: str = terms.get("approval", "none")
        self.optional: bool = terms.get("optional", False)
        self.discipline: bool = terms.get("discipline", False)
        self.away: bool = terms.get("away", False)
        self.ends_game: bool = terms.get("ends_game", False)
        self.twice_is: str = terms.get("twice_is", "")
        self.overlaps: str = terms.get("overlaps", "")

    def set_amount(self, role: str, outcome: str) -> Decimal | None:
        """What is charged when the judge names no amount."""
        return self.default if self.minus is None else self.figure(self.minus, role, outcome)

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
        if amount == 0 and not self.optional:  # 3.6
            return max(self._waived_by, self.approval, key=_APPROVERS.index)
        return self.approval

    def amounts(self) -> Text:
        if self.minus is not None:
            return amounts_in_words(self.minus)
        return Joined(" / ", self.range and "–".join(map(show, self.range)), *self.choices)

    def flaw(self) -> Msg | None:
        if flaw := self.shared_flaw(self.minus):
            return flaw
        if (self.minus is None) != bool(self.range or self.choices):
            return Msg("Give it either a fixed minus, or a range or choices for the judge.")
        if self.grows and self.minus is None:
            return Msg("Only a fixed minus can grow.")
        if self.default is not None:
            within = self.range and self.range[0] <= self.default <= self.range[1]
            if not within and self.default not in self.choices:
                return Msg("Its default must be in its range or among its choices.")
        if self.away and (isinstance(self.minus, dict) or not self.discipline or self.only_if != "always"):
            return Msg("Away from the table, it must be discipline and depend on no role or result.")
        return None

    def largest(self) -> Decimal:
        fixed = self.minus.values() if isinstance(self.minus, dict) else [self.minus or ZERO]
        return max((*fixed, *self.choices, *(self.range or ())))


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
        self.compensation = formula_of(book)
        self.cites = Citations(**book.citations)
        self.base: dict[tuple[str, str], Decimal] = {
            (role, ending): settings[self.base_setting(role, ending)]
            for role in ROLES
            for ending in (WON, LOST)
        }
        self.draw_at_table: Decimal = settings["draw_at_table"]
        self.draw_left: Decimal = settings["draw_left"]
        self.extra_step: Decimal = settings["extra_step"]
        self.extra_max: Decimal = settings["extra_max"]
        self.extra_min: Decimal = settings["extra_min"]
        self.extra_approval_from = _limit(settings["extra_approval_from"])
        self.auto_extra: Decimal = settings["auto_extra"]
        self.extra_in_draw: bool = settings["extra_in_draw"] == "yes"
        self.first_killed_names: str = settings["first_killed_names"]
        self.names_colours = self.first_killed_names == "colours"
        self.most_named: int = settings["colours_named"] if self.names_colours else BEST_MOVE_SEATS
        self.colours: dict[tuple[str, bool], Decimal] = {
            (colour, is_right): settings[f"{word}_{colour}"]
            for colour in ("black", "red")
            for is_right, word in ((True, "right"), (False, "wrong"))
        }
        by_hits = ("best_move_one", "best_move_two", "best_move_three")
        is_paid = self.first_killed_names == "blacks"
        self.best_move: tuple[Decimal, ...] = (
            ZERO,
            *(settings[name] if is_paid else ZERO for name in by_hits),
        )
        self.best_move_clauses = tuple(book.clause_of[name] for name in (by_hits[0], *by_hits))
        self.best_move_cap = _limit(settings["best_move_cap"])
        # Approval never lowers the cap, even where a club has raised the plain one alone.
        self.approved_cap = max(settings["approved_cap"] or ZERO, self.best_move_cap)
        self.penalty_step: Decimal = settings["penalty_step"]
        self.penalty_cap = _limit(settings["penalty_cap"])
        self.bonuses: dict[str, Bonus] = {}
        self.offences: dict[str, Offence] = {}
        self.exemptions: list[Exemption] = []
        faults = []
        for number, clause in book.clauses.items():
            if not clause.terms.get("withdrawn"):
                faults += self._add(number, clause)
        if faults:
            raise RefusedError(*faults)
        self.derives_bonuses = any(each.earned_by != TICK for each in self.bonuses.values())
        self.has_growth = any(each.grows for each in self.offences.values())

    def base_setting(self, role: str, ending: str) -> str:
        """The setting that gives a role's base points for a win or a loss."""
        usual = "win" if ending == WON else "loss"
        return usual if self.book.settings.get(f"{role}_{usual}", "") == "" else f"{role}_{usual}"

    def has_extras(self, result: str) -> bool:
        return result != DRAW or self.extra_in_draw

    def extras(self, longest: int) -> list[Decimal]:
        """What a judge may give, with 0, from the lowest. Each side of 0 is cut at `longest` steps."""
        below, above = (
            min(int(abs(end) // self.extra_step), longest) for end in (self.extra_min, self.extra_max)
        )
        return [self.extra_step * step for step in range(-below, above + 1)]

    def keeps_left(self, result: str) -> bool:
        """Whether a protocol with this result records who left the game."""
        return result == DRAW or self.derives_bonuses

    def example(self) -> str:
        """How penalties are written in a cell. Empty if the rulebook has none."""
        fixed = [each for each in self.offences.values() if each.minus is not None]
        chosen = [each for each in self.offences.values() if each.minus is None]
        named = (self.cites.fixed_example, self.cites.chosen_example)
        if all(each in self.offences for each in named):
            return "{}; {}=0.3".format(*named)
        written = [each.number for each in fixed[:1]]
        written += (f"{each.number}={show((each.range or each.choices)[0])}" for each in chosen[:1])
        return "; ".join(written)

    def largest_bare(self) -> Decimal:
        """A number above this, among a sheet's penalties, is sooner a clause than an amount."""
        if self.penalty_cap != NO_LIMIT:
            return self.penalty_cap
        return max((Decimal(2), *(each.largest() for each in self.offences.values())))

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
        if terms.keys() & {"plus", "earned_by"}:
            cause = Msg("Clause {clause} cannot be used as a bonus.", clause=number)
            fix: Msg | None = Msg("Give its points as plus.")
            if "plus" in terms:
                fix = self.bonuses.setdefault(number, Bonus(number, clause, self.book)).flaw()
        else:
            cause = Msg("Clause {clause} cannot be used as a penalty.", clause=number)
            fix = self.offences.setdefault(number, Offence(number, clause, self.book)).flaw()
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


def _limit(setting: Decimal | str) -> Decimal:
    return setting if isinstance(setting, Decimal) else NO_LIMIT
