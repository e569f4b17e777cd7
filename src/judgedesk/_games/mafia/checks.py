"""Whether a protocol keeps to the rulebook."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.points import in_steps
from judgedesk._core.problems import Problem, suggest
from judgedesk._core.surface import by_surface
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
from judgedesk._sheets.words import Memo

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
        findings = [*table_faults(game.players, roles), *_first_killed(game, self._cites)]
        if not all(map(self._plain[game.result].__getitem__, game.seats)):
            findings += [*self.seats(game), *self._exemptions(game)]
        if game.result == DRAW and all(seat.left is None for seat in game.seats):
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
            if (record.extra or record.penalties) and record.role and game.result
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
        for penalty in seat.penalties:
            yield from self._penalty(penalty, seat.role, ending, first_killed=first_killed)
        charged = Counter(penalty.clause for penalty in seat.penalties if penalty.amount != 0)
        for offence in filter(None, map(self._rules.offences.get, charged)):
            if problem := _doubt(offence, charged, ending):
                yield _warning("penalties", problem)

    def _extra(self, seat: SeatRecord, ending: str) -> Problem | None:
        rules, cites = self._rules, self._cites
        if ending == DRAW:
            cause = Msg("A draw has no extra points, but here is {extra}.", extra=seat.extra)
            fix = Msg("Clear the cell, or correct the result.")
            return Problem("extra_in_draw", cause, fix, cites.no_extra_in_draw)
        if not 0 < seat.extra <= rules.extra_max or not in_steps(seat.extra, rules.extra_step):
            fix = Msg(
                "Give from {step} to {most}, in steps of {step}.", step=rules.extra_step, most=rules.extra_max
            )
            cause = Msg("{extra} is not an allowed extra.", extra=seat.extra)
            return Problem("bad_extra", cause, fix, cites.winner_extra if ending == WON else cites.extras())
        if seat.extra >= rules.extra_approval_from and not seat.extra_approved_by:
            cause = Msg("An extra of {extra} needs the head judge's approval.", extra=seat.extra)
            fix = Msg("Write who approved it in the column “approved_by”.")
            return Problem("extra_not_approved", cause, fix, cites.extra_approval)
        return None

    def _penalty(self, penalty: Penalty, role: str, ending: str, *, first_killed: bool) -> Iterator[Finding]:
        number = penalty.clause
        offence = self._rules.offences.get(number)
        if offence is None:
            yield Finding("penalties", self._no_offence(number))
            return
        if role not in offence.roles or (offence.first_killed and not first_killed):
            cause = Msg(
                "{clause} does not cover this player ({role}). It is for: {who}.",
                clause=number,
                role=ROLE_NAMES[role],
                who=offence.who(),
            )
            yield Finding(
                "penalties", Problem("wrong_role", cause, Msg("Check the role and the clause."), number)
            )
            return
        if fault := _amount_fault(offence, penalty, role, ending):
            yield Finding("penalties", fault)
        if self._rules.needs_approval(penalty) and not penalty.approved_by:
            yield Finding("penalties", _unapproved(offence, penalty, self._cites))
        if penalty.amount != 0 and not offence.counts(ending):
            cause = Msg(
                "{clause} lapses and costs nothing, as the player's team did not lose.", clause=number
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


def _first_killed(game: GameRecord, cites: Citations) -> Iterator[Finding]:
    seat, named = game.first_killed or 0, game.best_move
    if named and (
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
