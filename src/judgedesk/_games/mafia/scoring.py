"""One seat's points in one game, line by line. The protocol has passed its checks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import ZERO, add
from judgedesk._games.mafia.bonuses import earned
from judgedesk._games.mafia.compensation import Paid, RateTable
from judgedesk._games.mafia.record import (
    DRAW,
    LOST,
    ROLE_NAMES,
    TEAM,
    WON,
    GameRecord,
    Penalty,
    Ruling,
    SeatRecord,
    outcome,
)
from judgedesk._games.mafia.rules import Rules

PARTS = ("base", "extra", "best_move", "compensation", "penalty")


class Line(NamedTuple):
    part: str
    amount: Decimal
    clause: str
    reason: str
    note: Text
    discipline: bool = False


class FirstKill(NamedTuple):
    hits: int | None
    table: RateTable
    times: int
    """How often the player was killed first in this stage, as a red."""
    colours: tuple[tuple[int, str, bool], ...] = ()
    """As `GameRecord.colours` gives them, where the rulebook pays for colours."""
    paid: Paid | None = None
    """Where a formula gives the compensation."""


Given = Counter[tuple[str, str]]
"""How often each player has had each clause that grows over an event."""


class Score:
    """A seat's lines, and their sums. Seats with the same facts share one."""

    __slots__ = ("lines", "role", "sums")

    def __init__(self, role: str, lines: Iterable[Line], *, won: bool = False, killed: bool = False) -> None:
        self.role = role
        self.lines = tuple(lines)
        parts = dict.fromkeys(PARTS, ZERO)
        for line in self.lines:
            parts[line.part] += line.amount
        discipline = add(line.amount for line in self.lines if line.discipline)
        self.sums: tuple[Any, ...] = (*parts.values(), discipline, int(won), int(killed))


def seats_to_score(rules: Rules, game: GameRecord, given: Given) -> Sequence[SeatRecord]:
    """Each seat with what the rest of the record adds: its bonuses, and its count of penalties that grow.

    This game's penalties are added to `given`, so games must come in the order of play.
    """
    if not (rules.derives_bonuses or rules.has_growth):
        return game.seats
    return [
        seat._replace(
            bonuses=tuple(earned(rules.bonuses, game, at)),
            penalties=_counted(rules, player, seat.penalties, outcome(seat.role, game.result), given),
        )
        for at, (player, seat) in enumerate(zip(game.players, game.seats, strict=False), start=1)
    ]


def _counted(
    rules: Rules, player: str, penalties: Sequence[Penalty], ending: str, given: Given
) -> tuple[Penalty, ...]:
    """One that is waived or has lapsed does not make the next one dearer."""
    in_game, counted = Given(), []
    for penalty in penalties:
        offence = rules.offences[penalty.clause]
        tally = given if offence.grows == "event" else in_game
        counted.append(penalty._replace(earlier=tally[player, penalty.clause]))
        if offence.grows and penalty.amount != 0 and offence.counts(ending):
            tally[player, penalty.clause] += 1
    return tuple(counted)


def score_seat(rules: Rules, seat: SeatRecord, result: str, killed: FirstKill | None = None) -> Score:
    ending = outcome(seat.role, result)
    lines = [_base(rules, seat, ending, left=bool(seat.left or killed))]
    if rules.auto_extra and rules.has_extras(result):
        lines.append(_automatic(rules, seat))
    if seat.extra:
        note: Text = Joined(", ", Msg("Extra from the judge"), _approved(seat.extra_approved_by))
        clause = rules.cites.winner_extra if ending == WON else rules.cites.loser_extra
        lines.append(Line("extra", seat.extra, clause, "extra", note))
    if seat.bonuses:
        lines += _bonuses(rules, seat, ending)
    is_red = TEAM[seat.role] == "red"
    if killed and is_red:
        lines += _best_move(rules, seat, killed)
        lines.append(_compensation(rules, killed, ending))
    elif killed:
        note = Msg("Shot first as a black: no best move or compensation")
        lines.append(Line("best_move", ZERO, rules.cites.smallest_best_move, "black_first_killed", note))
    if seat.penalties or seat.minus or seat.discipline:
        lines += _penalties(rules, seat, ending)
    return Score(seat.role, lines, won=ending == WON, killed=bool(killed) and is_red)


def score_ruling(rules: Rules, ruling: Ruling, given: Given) -> Score:
    penalties = _counted(rules, ruling.player, ruling.penalties, LOST, given)
    seat = SeatRecord("", penalties=penalties, discipline=ruling.discipline)
    return Score("", _penalties(rules, seat, LOST))


def _approved(name: str) -> Text:
    return name and Msg("approved by {name}", name=name)


def _base(rules: Rules, seat: SeatRecord, ending: str, *, left: bool) -> Line:
    role = ROLE_NAMES[seat.role]
    if ending != DRAW:
        note = Msg("Won ({role})", role=role) if ending == WON else Msg("Lost ({role})", role=role)
        return Line("base", rules.base[seat.role, ending], rules.cites.base, ending, note)
    if not rules.derives_bonuses and rules.draw_left == rules.draw_at_table and seat.left is None:
        return Line("base", rules.draw_left, rules.cites.draw_base, DRAW, Msg("Draw ({role})", role=role))
    if left:
        note = Msg("Draw, had left ({role})", role=role)
        return Line("base", rules.draw_left, rules.cites.draw_base, "draw_left", note)
    note = Msg("Draw, still at the table ({role})", role=role)
    return Line("base", rules.draw_at_table, rules.cites.draw_base, "draw_at_table", note)


def _automatic(rules: Rules, seat: SeatRecord) -> Line:
    clause = rules.book.clause_of["auto_extra"]
    if seat.withheld:
        return Line("extra", ZERO, clause, "withheld", Msg("The automatic extra is withheld"))
    return Line("extra", rules.auto_extra, clause, "auto_extra", Msg("Automatic extra"))


def _bonuses(rules: Rules, seat: SeatRecord, ending: str) -> Iterator[Line]:
    for bonus in map(rules.bonuses.__getitem__, seat.bonuses):
        if bonus.counts(ending):
            yield Line("extra", bonus.amount(seat.role, ending), bonus.number, "bonus", bonus.wording)
        else:
            note = Joined("", bonus.wording, " (", bonus.why_lapsed(), ")")
            yield Line("extra", ZERO, bonus.number, "lapsed", note)


def _colour(rules: Rules, seat: int, colour: str, is_right: bool) -> Line:
    notes = {
        ("black", True): Msg("Named seat {seat} black: right", seat=seat),
        ("black", False): Msg("Named seat {seat} black: wrong", seat=seat),
        ("red", True): Msg("Named seat {seat} red: right", seat=seat),
        ("red", False): Msg("Named seat {seat} red: wrong", seat=seat),
    }
    amount, reason = rules.colours[colour, is_right], "right_colour" if is_right else "wrong_colour"
    return Line("best_move", amount, rules.cites.smallest_best_move, reason, notes[colour, is_right])


def _best_move(rules: Rules, seat: SeatRecord, killed: FirstKill) -> Iterator[Line]:
    lines = [_colour(rules, *each) for each in killed.colours]
    if (hits := killed.hits) is not None and not rules.names_colours:
        note = Msg("Best move, {count} black named", "Best move, {count} blacks named", count=hits)
        lines.append(
            Line("best_move", rules.best_move[hits], rules.best_move_clauses[hits], "best_move", note)
        )
    yield from lines
    cap = rules.approved_cap if seat.extra_approved_by else rules.best_move_cap
    excess = min(add(line.amount for line in lines) + seat.extra - cap, seat.extra)
    if excess > 0:
        note = Msg("Best move and extra are capped at {cap}", cap=cap)
        yield Line("extra", -excess, rules.cites.best_move_cap, "best_move_cap", note)


def _compensation(rules: Rules, killed: FirstKill, ending: str) -> Line:
    table = killed.table
    if killed.paid:
        note = Msg("Killed first: {working}", working=killed.paid.working)
        return Line("compensation", killed.paid.amount, table.clause, "compensation", note)
    if not table.rates:
        note = Msg("Killed first; this stage pays no compensation")
        return Line("compensation", ZERO, table.clause, "no_compensation", note)
    if ending != LOST:
        note = Msg("Killed first but not lost: counts towards the rate")
        return Line("compensation", ZERO, rules.cites.unpaid_first_kill, "counted", note)
    note = Msg(
        "Killed first and lost; {count} first kill in this stage",
        "Killed first and lost; {count} first kills in this stage",
        count=killed.times,
    )
    return Line("compensation", table.rate(killed.times), table.clause, "compensation", note)


def _penalties(rules: Rules, seat: SeatRecord, ending: str) -> list[Line]:
    lines = [_penalty(rules, penalty, seat.role, ending) for penalty in seat.penalties]
    if seat.minus:
        note = Msg("Unattributed penalty")
        lines.append(Line("penalty", -seat.minus, rules.cites.penalties_stack, "unattributed", note))
    if seat.discipline:
        note = Msg("Unattributed discipline")
        lines.append(
            Line("penalty", -seat.discipline, rules.cites.penalty_cap, "unattributed", note, discipline=True)
        )
    in_play = [line for line in lines if not line.discipline]
    excess = -add(line.amount for line in in_play) - rules.penalty_cap
    if excess > 0:
        note = Msg("Penalties are capped at −{cap} a game, apart from discipline", cap=rules.penalty_cap)
        in_play.append(Line("penalty", excess, rules.cites.penalty_cap, "penalty_cap", note))
    return in_play + [line for line in lines if line.discipline]


def _penalty(rules: Rules, penalty: Penalty, role: str, ending: str) -> Line:
    offence = rules.offences[penalty.clause]
    amount = offence.set_amount(role, ending) if penalty.amount is None else penalty.amount
    remark: Text = ""
    reason = "penalty"
    if penalty.amount == 0:
        reason = "waived"
        remark = (
            Msg("waived")
            if offence.optional or not rules.needs_approval(penalty)
            else Msg("waived under {clause}", clause=rules.cites.waiver)
        )
    elif not offence.counts(ending):
        amount, reason, remark = ZERO, "lapsed", offence.why_lapsed()
    elif amount and penalty.earlier:
        remark = Msg("no. {number}: {number} × {amount}", number=penalty.earlier + 1, amount=amount)
        amount *= penalty.earlier + 1
    remarks = Joined(", ", remark, _approved(penalty.approved_by))
    note: Text = offence.wording
    if remark or penalty.approved_by:
        note = Joined("", note, " (", remarks, ")")
    return Line("penalty", -(amount or ZERO), offence.number, reason, note, offence.discipline)
