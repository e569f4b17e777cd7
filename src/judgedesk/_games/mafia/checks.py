"""Whether a protocol keeps to the rulebook."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.points import in_steps
from judgedesk._core.problems import Problem, suggest
from judgedesk._core.surface import by_surface
from judgedesk._games.mafia.bonuses import TICK
from judgedesk._games.mafia.citations import Citations
from judgedesk._games.mafia.record import (
    BEST_MOVE_SEATS,
    DEAL,
    DRAW,
    LOST,
    ROLE_NAMES,
    SEATS,
    TEAM,
    WON,
    GameRecord,
    Penalty,
    Ruling,
    SeatRecord,
    outcome,
)
from judgedesk._games.mafia.rules import Offence, Rules
from judgedesk._games.mafia.terms import Terms
from judgedesk._sheets.words import Memo

LEFT_IN_DOUBT = ("bonus_without_left", "left_against_result")
"""The warnings that a bonus may be wrong because of who is marked as having left."""

_DEALT = sorted(Counter(DEAL).elements())


class Finding(NamedTuple):
    field: str
    problem: Problem
    is_fault: bool = True
    seat: int = 0
    """0 for the game as a whole."""


def _warning(field: str, problem: Problem, seat: int = 0) -> Finding:
    return Finding(field, problem, False, seat)


class Checker:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._cites = rules.cites
        self._findings = Memo[tuple[SeatRecord, str, bool], list[Finding]](lambda key: list(self._seat(*key)))
        self._plain = Memo[str, Memo[SeatRecord, bool]](lambda result: Memo(partial(self._is_plain, result)))

    def _is_plain(self, result: str, seat: SeatRecord) -> bool:
        """Whether a seat has no fault or warning, and none of its penalties may bring in an exemption."""
        hints = (
            exemption.follows(penalty, seat.role) or (exemption.winners and exemption.covers(penalty.clause))
            for penalty in seat.penalties
            for exemption in self._rules.exemptions
        )
        return not (any(hints) or self._findings[seat, result, False])

    def game(self, game: GameRecord) -> list[Finding]:
        roles = [seat.role for seat in game.seats]
        findings = [*table_faults(game.players, roles), *_first_killed(game, self._rules)]
        if self._rules.derives_bonuses:
            findings += _who_left(game, self._rules)
        if not all(map(self._plain[game.result].__getitem__, game.seats)):
            findings += [*self.seats(game), *self._exemptions(game)]
        matters = game.result == DRAW and self._rules.draw_left != self._rules.draw_at_table
        if matters and all(seat.left is None for seat in game.seats):
            cause = Msg("The draw does not say who had left, so only the first killed counts as gone.")
            fix = Msg("Write yes or no in the column “left”.")
            findings.append(
                _warning("result", Problem("draw_without_left", cause, fix, self._cites.draw_base))
            )
        return findings

    def seats(self, game: GameRecord) -> list[Finding]:
        """Each seat's findings. A faulty game is checked too, if its roles and result are known."""
        return [
            found._replace(seat=seat)
            for seat, record in enumerate(game.seats, start=1)
            if (record.extra or record.penalties or record.bonuses) and record.role and game.result
            for found in self._findings[record, game.result, seat == game.first_killed]
        ]

    def ruling(self, ruling: Ruling) -> Iterator[Finding]:
        for penalty in ruling.penalties:
            offence = self._rules.offences.get(penalty.clause)
            if offence is not None and not offence.away:
                cause = Msg("{clause} can be given only in a game.", clause=penalty.clause)
                fix = Msg("Move it to the player's row in that game.")
                yield Finding("penalties", Problem("needs_game", cause, fix, penalty.clause))
            else:
                role = offence.roles[0] if offence else ""
                yield from self._penalty(penalty, role, LOST, first_killed=True)

    def _seat(self, seat: SeatRecord, result: str, first_killed: bool) -> Iterator[Finding]:
        ending = outcome(seat.role, result)
        if seat.extra and (fault := self._extra(seat, ending)):
            yield Finding("extra", fault)
        for number in seat.bonuses:
            yield from self._bonus(number, seat.role, ending, first_killed=first_killed)
        for penalty in seat.penalties:
            yield from self._penalty(penalty, seat.role, ending, first_killed=first_killed)
        charged = Counter(penalty.clause for penalty in seat.penalties if penalty.amount != 0)
        for offence in filter(None, map(self._rules.offences.get, charged)):
            if problem := _doubt(offence, charged, ending):
                yield _warning("penalties", problem)

    def _extra(self, seat: SeatRecord, ending: str) -> Problem | None:
        rules, cites = self._rules, self._cites
        if not rules.has_extras(ending):
            cause = Msg("A draw has no extra points, but here is {extra}.", extra=seat.extra)
            fix = Msg("Clear the cell, or correct the result.")
            return Problem("extra_in_draw", cause, fix, cites.no_extra_in_draw)
        if not rules.extra_min <= seat.extra <= rules.extra_max or not in_steps(seat.extra, rules.extra_step):
            fix = Msg(
                "Give from {step} to {most}, in steps of {step}.", step=rules.extra_step, most=rules.extra_max
            )
            if rules.extra_min:
                least, most, step = rules.extra_min, rules.extra_max, rules.extra_step
                fix = Msg(
                    "Give from {least} to {most}, in steps of {step}.", least=least, most=most, step=step
                )
            elif not rules.extra_max:
                fix = Msg("These rules have no extras from the judge.")
            cause = Msg("{extra} is not an allowed extra.", extra=seat.extra)
            return Problem("bad_extra", cause, fix, cites.winner_extra if ending == WON else cites.extras())
        if seat.extra >= rules.extra_approval_from and not seat.extra_approved_by:
            cause = Msg("An extra of {extra} needs the head judge's approval.", extra=seat.extra)
            fix = Msg("Write who approved it in the column “approved_by”.")
            return Problem("extra_not_approved", cause, fix, cites.extra_approval)
        return None

    def _bonus(self, number: str, role: str, ending: str, *, first_killed: bool) -> Iterator[Finding]:
        bonus = self._rules.bonuses.get(number)
        if bonus is None:
            cause = Msg("The rulebook has no bonus {clause}.", clause=number[:20])
            known = list(self._rules.bonuses)
            fix = (
                Msg("Write one of: {names}.", names=known)
                if known
                else Msg("Remove it, or check the rulebook.")
            )
            yield Finding("bonuses", Problem("unknown_bonus", cause, fix))
        elif not bonus.covers(role, first_killed=first_killed):
            yield Finding("bonuses", _wrong_role(bonus, role))
        elif not bonus.counts(ending):
            cause = Msg("{clause} lapses and earns nothing, given the result.", clause=number)
            yield _warning("bonuses", Problem("bonus_lapsed", cause, clause=number))

    def _penalty(self, penalty: Penalty, role: str, ending: str, *, first_killed: bool) -> Iterator[Finding]:
        number = penalty.clause
        offence = self._rules.offences.get(number)
        if offence is None:
            yield Finding("penalties", self._no_offence(number))
            return
        if not offence.covers(role, first_killed=first_killed):
            yield Finding("penalties", _wrong_role(offence, role))
            return
        if fault := _amount_fault(offence, penalty, role, ending):
            yield Finding("penalties", fault)
        if self._rules.needs_approval(penalty) and not penalty.approved_by:
            yield Finding("penalties", _unapproved(offence, penalty, self._cites))
        if penalty.amount != 0 and not offence.counts(ending):
            cause = Msg(
                "{clause} lapses and costs nothing, as the player's team did not lose.", clause=number
            )
            if offence.only_if == WON:
                cause = Msg(
                    "{clause} lapses and costs nothing, as the player's team did not win.", clause=number
                )
            yield _warning("penalties", Problem("penalty_lapsed", cause, clause=number))

    def _no_offence(self, number: str) -> Problem:
        listed = by_surface(
            command=Msg("“judgedesk rules” lists the penalties. Write a bare amount with a minus sign."),
            page=Msg("The rules list the penalties. Write a bare amount with a minus sign."),
        )
        if number in self._rules.book.clauses:
            cause = Msg("{clause} is not a penalty.", clause=number)
            return Problem("not_a_penalty", cause, listed, self._cites.listed_penalties)
        named = [known for known in self._rules.offences if not known[0].isdigit()]
        cause = Msg("The rulebook has no clause {clause}.", clause=number[:20])
        return Problem("unknown_clause", cause, suggest(number, named, listed), self._cites.listed_penalties)

    def _exemptions(self, game: GameRecord) -> Iterator[Finding]:
        given = [
            (seat, record.role, each)
            for seat, record in enumerate(game.seats, 1)
            for each in record.penalties
        ]
        for exemption in self._rules.exemptions:
            if not (exemption.winners or (exemption.after and len(given) > 1)):
                continue
            causes = {seat for seat, role, penalty in given if exemption.follows(penalty, role)}
            for seat, role, penalty in given:
                shown = (causes and seat not in causes) or (exemption.winners and TEAM[role] == game.result)
                if shown and penalty.amount != 0 and exemption.covers(penalty.clause):
                    cause = Msg(
                        "{clause} is charged, but an exemption may apply: {exemption}",
                        clause=penalty.clause,
                        exemption=exemption.wording,
                    )
                    fix = Msg("If it does, remove the penalty.")
                    yield _warning("penalties", Problem("exemption", cause, fix, exemption.clause), seat)


def table_faults(players: tuple[str, ...], roles: list[str]) -> Iterator[Finding]:
    if len(set(players)) < len(players):
        for seat, player in enumerate(players, start=1):
            if player and player in players[: seat - 1]:
                cause = Msg("{player} has two seats in one game.", player=player)
                yield Finding(
                    "player", Problem("player_twice", cause, Msg("Correct one of the names.")), seat=seat
                )
    if len(roles) == SEATS and sorted(roles) != _DEALT and all(roles):
        dealt = Joined(", ", *(Joined(" × ", ROLE_NAMES[role], roles.count(role)) for role in DEAL))
        fix = Msg("A game needs 6 citizens, a sheriff, 2 mafia and a don.")
        yield Finding("role", Problem("wrong_roles", Msg("The roles are: {dealt}.", dealt=dealt), fix))


def _wrong_role(clause: Terms, role: str) -> Problem:
    cause = Msg(
        "{clause} does not cover this player ({role}). It is for: {who}.",
        clause=clause.number,
        role=ROLE_NAMES[role],
        who=clause.who(),
    )
    return Problem("wrong_role", cause, Msg("Check the role and the clause."), clause.number)


def _who_left(game: GameRecord, rules: Rules) -> Iterator[Finding]:
    """Where bonuses follow from who left, a forgotten mark changes the points."""
    seats = range(1, len(game.seats) + 1)
    fix = Msg("Mark everyone who had left by the end.")
    derived = [each for each in rules.bonuses.values() if each.earned_by != TICK]
    if not game.says_who_left():
        ticked = {number for seat in game.seats for number in seat.bonuses}
        for bonus in derived:
            if bonus.number not in ticked and any(bonus.is_open_to(game, seat) for seat in seats):
                cause = Msg(
                    "The game does not say who had left, so nobody gets {clause}.", clause=bonus.number
                )
                yield _warning("result", Problem("bonus_without_left", cause, fix, bonus.number))
        return
    for bonus, seat in product(derived, seats):
        if bonus.number in game.seats[seat - 1].bonuses and not bonus.is_shown(game, seat):
            cause = Msg("{clause} is given, but does not fit who had left.", clause=bonus.number)
            problem = Problem("bonus_not_earned", cause, Msg("Correct one of them."), bonus.number)
            yield Finding("bonuses", problem, seat=seat)
    living = Counter(TEAM[game.seats[seat - 1].role] for seat in seats if not game.has_left(seat))
    counted = "red" if not living["black"] else "black" if living["black"] >= living["red"] else DRAW
    if counted != game.result:
        cause = Msg("Who had left does not fit the result, unless the game was conceded or awarded.")
        yield _warning("result", Problem("left_against_result", cause, fix))


def _colours(game: GameRecord, rules: Rules) -> Problem | None:
    named, clause = (*game.best_move, *game.named_red), rules.cites.best_move()
    if not rules.names_colours:
        cause = Msg("Under these rules, the first killed names no reds.")
        return Problem("bad_colours", cause, Msg("Remove it, or check the rulebook."), clause)
    fix = Msg("Name different seats, at most {most}, and not the first killed's own.", most=rules.most_named)
    if game.best_move_hits:
        return Problem(
            "bad_colours", Msg("Colours are scored by seat, so a count is not enough."), fix, clause
        )
    others = set(range(1, SEATS + 1)) - {game.first_killed}
    if len(others.intersection(named)) < len(named) or len(named) > rules.most_named:
        return Problem("bad_colours", Msg("The colours name seats {seats}.", seats=named), fix, clause)
    return None


def _first_killed(game: GameRecord, rules: Rules) -> Iterator[Finding]:
    seat, named, cites = game.first_killed or 0, game.best_move, rules.cites
    if rules.names_colours or game.named_red:
        if fault := _colours(game, rules):
            yield Finding("named_red" if game.named_red else "best_move", fault, seat=seat)
    elif named and (
        len(set(named)) < len(named) or len(named) > BEST_MOVE_SEATS or min(named) < 1 or max(named) > SEATS
    ):
        cause = Msg("The best move names seats {seats}.", seats=named)
        fix = Msg("Name up to three different seats, from 1 to 10.")
        yield Finding("best_move", Problem("bad_best_move", cause, fix, cites.best_move()), seat=seat)
    if seat and not game.killed_red():
        cause = Msg(
            "{player} was shot first but is black, and earns no best move or compensation.",
            player=game.players[seat - 1],
        )
        yield _warning("first_killed", Problem("black_first_killed", cause), seat)
    if seat and game.result == DRAW and game.seats[seat - 1].left is False:
        cause = Msg("{player} was killed first, and so counts as having left.", player=game.players[seat - 1])
        yield _warning("left", Problem("first_killed_left", cause, clause=cites.draw_base), seat)


def _amount_fault(offence: Offence, penalty: Penalty, role: str, ending: str) -> Problem | None:
    number, amount = offence.number, penalty.amount
    if amount is None and offence.set_amount(role, ending) is None:
        cause = Msg(
            "The judge chooses the amount of {clause}: {amounts}.", clause=number, amounts=offence.amounts()
        )
        fix = Msg(
            "Write it as in {clause}={amount}.", clause=number, amount=(offence.range or offence.choices)[0]
        )
        return Problem("amount_missing", cause, fix, number)
    if amount and offence.grows:
        cause = Msg("{clause} grows each time, so its amount is worked out.", clause=number)
        return Problem("bad_amount", cause, Msg("Write the clause alone, once for each time."), number)
    if amount and not offence.allows(amount, role, ending):
        cause = Msg("{clause} cannot cost {amount} here.", clause=number, amount=amount)
        if offence.minus is not None:
            fix = Msg("It costs {amount}: write the clause alone.", amount=offence.set_amount(role, ending))
        else:
            fix = Msg(
                "Choose from {amounts}, in steps of {step}.", amounts=offence.amounts(), step=offence.step
            )
        return Problem("bad_amount", cause, fix, number)
    return None


def _unapproved(offence: Offence, penalty: Penalty, cites: Citations) -> Problem:
    fix = Msg("Write who approved it in the column “approved_by”.")
    who = approver_name(offence.approver(penalty.amount))
    if penalty.amount == 0 and not offence.optional:
        cause = Msg("Waiving {clause} needs approval from {who}.", clause=offence.number, who=who)
        return Problem("waiver_not_approved", cause, fix, cites.waiver)
    cause = Msg("{clause} needs approval from {who}.", clause=offence.number, who=who)
    return Problem("penalty_not_approved", cause, fix, offence.number)


def approver_name(approval: str) -> Msg:
    if approval == "senior":
        return Msg("a head judge of category Gold or higher, or a member of the judging department")
    return Msg("the head judge")


def _doubt(offence: Offence, charged: Counter[str], ending: str) -> Problem | None:
    number = offence.number
    if offence.twice_is and charged[number] > 1:
        cause = Msg(
            "{clause} is charged twice, but that case is {other}.", clause=number, other=offence.twice_is
        )
        return Problem("clause_twice", cause, Msg("Check which was meant."), number)
    if offence.overlaps in charged:
        cause = Msg("Both {clause} and {other} are charged.", clause=number, other=offence.overlaps)
        return Problem("clauses_overlap", cause, Msg("If it was one incident, keep only one."), number)
    if offence.ends_game and ending != LOST:
        cause = Msg(
            "{clause} gives the game to the other team, but this player's team did not lose.", clause=number
        )
        return Problem("offender_not_lost", cause, Msg("Check the result."), number)
    return None
