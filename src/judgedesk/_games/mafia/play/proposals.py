"""The penalties that a log shows. They are only proposed: nothing is charged without the judge."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._games.mafia.citations import Citations
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.course import Move, moves
from judgedesk._games.mafia.play.log import moment
from judgedesk._games.mafia.play.state import Happening, Settings, State
from judgedesk._games.mafia.play.story import broken_rules
from judgedesk._games.mafia.record import DEAL, SEATS, outcome
from judgedesk._games.mafia.rules import Rules

_BLACKS = DEAL["mafia"] + DEAL["don"]


class Proposal(NamedTuple):
    seat: int
    clauses: tuple[str, ...]
    """The likeliest, then those that a judge may prefer: a log does not show what was said at the table."""
    when: Text
    why: Text
    spared: Text = ""
    """What in the log speaks against charging it."""


def proposed(taken: Sequence[steps.Step], settings: Settings, end: State, rules: Rules) -> list[Proposal]:
    """In the order of seats. A clause that the rulebook lacks, or has not for this role, is left out."""
    if not end.result:
        return []
    # The roles are certain only at the `end` to which these steps lead, so each move is given those.
    played = (_with_roles(each, end.roles) for each in moves(taken, settings) if not each.fault)
    kept = []
    for each in (*_discipline(end, rules.cites), *_in_play(played, rules.cites)):
        role = end.roles[each.seat - 1]
        offences = [
            offence
            for clause in dict.fromkeys(each.clauses)  # one clause may hold several rules
            if (offence := rules.offences.get(clause)) and role in offence.roles
        ]
        counting = [offence for offence in offences if offence.counts(outcome(role, end.result))]
        lapsed = "" if counting else Msg("It does not count, given the result.")
        if clauses := tuple(offence.number for offence in counting or offences):
            kept.append(each._replace(clauses=clauses, spared=each.spared or lapsed))
    return sorted(kept, key=lambda each: each.seat)


def _with_roles(move: Move, roles: tuple[str, ...]) -> Move:
    """A move from before the roles were corrected, as it really was."""
    if move.before.roles in ((), roles):
        return move
    step, before = move.step, replace(move.before, roles=roles)
    if isinstance(step, steps.Shoot):
        shots = {seat: target for seat, target in step.shots.items() if seat in before.blacks()}
        mistaken, true = set(move.before.blacks()), set(before.blacks())
        # With one black mistaken, their shot was the true black's. With two, whose was which is unknown.
        if len(mistaken - true) == len(true - mistaken) == 1 and min(mistaken - true) in step.shots:
            shots[min(true - mistaken)] = step.shots[min(mistaken - true)]
        step = replace(step, shots=shots)
    elif isinstance(step, steps.Check) and not move.before.can_check():
        step = steps.Next()  # the console took the checker to be out, and so could record no check
    return Move(before, step, replace(move.after, roles=roles))


def _when(at: Happening | State) -> Text:
    return moment(at.day, at_night=at.at_night if isinstance(at, Happening) else at.is_night())


def _discipline(end: State, cites: Citations) -> Iterator[Proposal]:
    known: dict[str, tuple[tuple[str, ...], Text]] = {
        "removal": ((cites.removal, cites.critical_removal), Msg("Removed on a day that was not critical.")),
        "critical_removal": ((cites.critical_removal, cites.removal), Msg("Removed on a critical day.")),
        "best_move_removal": ((cites.best_move_removal,), Msg("Removed during the best move.")),
        "forfeit": ((cites.forfeit,), Msg("Their offence gave the game to the other team.")),
    }
    for each, rule in broken_rules(end):
        clauses, why = known[rule]
        yield Proposal(each.seats[0], clauses, _when(each), why)


def _in_play(played: Iterable[Move], cites: Citations) -> Iterator[Proposal]:
    """The moves are not kept, since their states would take memory as the square of the game's length."""
    misses: list[Proposal] = []
    don_slept: list[Proposal] = []
    sheriff_slept: list[tuple[Text, bool]] = []
    vote, final = None, State()
    for move in played:
        before, step, after, _ = move
        if isinstance(step, steps.Shoot) and after.story[-1].kind == "miss":
            misses += _miss(before, step, cites)
        elif isinstance(step, steps.Check) and before.can_check() and not step.seat:
            if before.phase == "don":
                don_slept.append(_don_slept(before, cites))
            else:
                sheriff_slept.append((_when(before), _knows_every_colour(before)))
        if not (before.result and after.result):  # corrected roles may reopen a game
            vote, final = move if isinstance(step, steps.Vote | steps.Lift) else vote, after
    yield from (*misses, *don_slept)
    if sheriff_slept:
        yield _sheriff_slept(final.roles.index("sheriff") + 1, sheriff_slept, cites)
    if vote:
        yield from _three_v_three(vote, final, cites)


def _miss(before: State, step: steps.Shoot, cites: Citations) -> Iterator[Proposal]:
    blacks, don = before.blacks(), before.roles.index("don") + 1
    # Where two agree on a living seat, the third missed. Otherwise the log cannot tell who did.
    targets = Counter(seat for seat in step.shots.values() if seat not in before.left)
    agreed = next((seat for seat, count in targets.items() if 2 * count > len(blacks)), 0)
    missed = [seat for seat in blacks if step.shots.get(seat) != agreed]
    is_decisive = len(before.living()) - 1 == 2 * len(blacks)
    clauses = (cites.decisive_miss,) * is_decisive + (cites.miss_without_signals,) * (don in before.left)
    clauses += (cites.signalled_miss, cites.prearranged_miss, cites.deliberate_miss, cites.unclear_signals)
    for seat in missed:
        why = (
            Msg("The others shot seat {seat}, and this player did not.", seat=agreed)
            if agreed
            else Msg("The blacks missed.")
        )
        yield Proposal(seat, clauses, _when(before), why)
    if don in before.left:
        why = Msg("The blacks missed after the don had left.")
        yield Proposal(don, (cites.no_signals_left,), _when(before), why)
    elif don not in missed:
        spared = Msg("The don pays instead only if the signals were unclear.")
        yield Proposal(don, (cites.unclear_signals,), _when(before), Msg("A teammate missed."), spared)


def _checked(state: State, role: str) -> set[int]:
    return {each.seats[0] for each in state.story if each.kind == f"{role}_check"}


def _don_slept(state: State, cites: Citations) -> Proposal:
    don, sheriff = state.roles.index("don") + 1, state.roles.index("sheriff") + 1
    is_killed = any(each.kind == "killed" and sheriff in each.seats for each in state.story)
    is_found = sheriff in _checked(state, "don")
    spared = Msg("The sheriff was already found or killed.") if is_killed or is_found else ""
    return Proposal(don, (cites.don_slept,), _when(state), Msg("Made no check."), spared)


def _knows_every_colour(state: State) -> bool:
    unknown = set(range(1, SEATS + 1)) - _checked(state, "sheriff") - {state.roles.index("sheriff") + 1}
    return len({state.team(seat) for seat in unknown}) < 2 or unknown <= set(state.left)


def _sheriff_slept(sheriff: int, nights: Sequence[tuple[Text, bool]], cites: Citations) -> Proposal:
    """`nights` says when, and whether the sheriff knew every colour by then."""
    owed = [night for night, knew in nights if not knew]
    shown = owed or [night for night, _ in nights]
    clauses = (cites.sheriff_slept_twice,) * (len(shown) > 1) + (cites.sheriff_slept,)
    spared = "" if owed else Msg("The sheriff already knew every colour.")
    return Proposal(sheriff, clauses, Joined(", ", *shown), Msg("Made no check."), spared)


def _three_v_three(vote: Move, final: State, cites: Citations) -> Iterator[Proposal]:
    """The last vote leads to 3 v 3 at once, or with the shot that follows it."""
    if (len(final.blacks()), len(final.living())) != (_BLACKS, 2 * _BLACKS):
        return
    before, _, after, _ = vote
    out, shot = after.story[-1], final.left[len(after.left) :]
    if (
        out.kind not in ("voted_out", "lifted")
        or shot not in ((), (final.victim,))
        or final.day > before.day + 1
    ):
        return
    against = {each.seats: each.by for each in after.story if each.kind == "votes"}
    hands = out.by if out.kind == "lifted" else against[out.seats]
    sheriff = final.roles.index("sheriff") + 1
    is_spared = any(
        each.seats == (sheriff,) and (rule == "best_move_removal" or (each.day == 0 and rule != "forfeit"))
        for each, rule in broken_rules(before)
    )
    exemption = cites.sheriff_removed_early
    spared = Msg("The sheriff was removed on day 0 or during the best move ({clause}).", clause=exemption)
    for seat in hands:
        if final.team(seat) == "red":
            yield Proposal(
                seat,
                (cites.three_v_three, cites.three_v_three_past_balance, cites.three_v_three_past_will),
                _when(before),
                Msg("Voted against {seats}, which led to 3 v 3.", seats=out.seats),
                spared if is_spared and exemption else "",
            )
