"""The penalties that a log shows. They are only proposed: nothing is charged without the judge."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._games.mafia.citations import Citations
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.course import Move, followed, moves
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


def proposed(taken: Sequence[steps.Step], settings: Settings, rules: Rules) -> list[Proposal]:
    """In the order of seats. A clause that the rulebook lacks, or has not for this role, is left out."""
    if not (end := followed(taken, settings).state).result:
        return []
    found, kept = list(_discipline(end, rules.cites)), []
    # Each plays the game again: keeping every state would take memory as the square of its length.
    for finder in (_misses, _don, _sheriff, _three_v_three):
        played = (_with_roles(each, end.roles) for each in moves(taken, settings) if not each.fault)
        found += finder(played, rules.cites)
    for each in found:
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
        # A shot under the one wrong seat was the true black's. Of two, the log cannot tell whose was which.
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


def _misses(played: Iterable[Move], cites: Citations) -> Iterator[Proposal]:
    for before, step, after, _ in played:
        if not isinstance(step, steps.Shoot) or after.story[-1].kind != "miss":
            continue
        blacks, don = before.blacks(), before.roles.index("don") + 1
        # Where two agree on a living seat, the third missed. Otherwise the log cannot tell who did.
        targets = Counter(seat for seat in step.shots.values() if seat not in before.left)
        agreed = next((seat for seat, count in targets.items() if 2 * count > len(blacks)), 0)
        missed = [seat for seat in blacks if step.shots.get(seat) != agreed]
        is_decisive = len(before.living()) - 1 == 2 * len(blacks)
        clauses = (cites.decisive_miss,) * is_decisive + (cites.miss_without_signals,) * (don in before.left)
        clauses += (cites.signalled_miss, cites.prearranged_miss, cites.deliberate_miss)
        for seat in missed:
            why = (
                Msg("The others shot seat {seat}, and this player did not.", seat=agreed)
                if agreed
                else Msg("The blacks missed.")
            )
            yield Proposal(seat, (*clauses, cites.unclear_signals), _when(before), why)
        if don in before.left:
            why = Msg("The blacks missed after the don had left.")
            yield Proposal(don, (cites.no_signals_left,), _when(before), why)
        elif don not in missed:
            spared = Msg("The don pays instead only if the signals were unclear.")
            yield Proposal(don, (cites.unclear_signals,), _when(before), Msg("A teammate missed."), spared)


def _slept(played: Iterable[Move], role: str) -> Iterator[tuple[State, set[int]]]:
    """Each check that was due and not made, with the seats checked before it."""
    for before, step, _, _ in played:
        if isinstance(step, steps.Check) and before.phase == role and before.can_check() and not step.seat:
            yield before, {each.seats[0] for each in before.story if each.kind == f"{role}_check"}


def _don(played: Iterable[Move], cites: Citations) -> Iterator[Proposal]:
    for state, checked in _slept(played, "don"):
        sheriff = state.roles.index("sheriff") + 1
        is_killed = any(each.kind == "killed" and sheriff in each.seats for each in state.story)
        spared = Msg("The sheriff was already found or killed.") if is_killed or sheriff in checked else ""
        don = state.roles.index("don") + 1
        yield Proposal(don, (cites.don_slept,), _when(state), Msg("Made no check."), spared)


def _knows_every_colour(state: State, checked: set[int]) -> bool:
    unknown = set(range(1, SEATS + 1)) - checked - {state.roles.index("sheriff") + 1}
    return len({state.team(seat) for seat in unknown}) < 2 or unknown <= set(state.left)


def _sheriff(played: Iterable[Move], cites: Citations) -> Iterator[Proposal]:
    nights, owed, sheriff = [], [], 0
    for state, checked in _slept(played, "sheriff"):
        sheriff = state.roles.index("sheriff") + 1
        nights.append(_when(state))
        owed += [] if _knows_every_colour(state, checked) else nights[-1:]
    if shown := owed or nights:
        yield Proposal(
            sheriff,
            (cites.sheriff_slept_twice, cites.sheriff_slept) if len(shown) > 1 else (cites.sheriff_slept,),
            Joined(", ", *shown),
            Msg("Made no check."),
            "" if owed else Msg("The sheriff already knew every colour."),
        )


def _three_v_three(played: Iterable[Move], cites: Citations) -> Iterator[Proposal]:
    """A vote leads to 3 v 3 at once, or with the shot that follows it."""
    vote, final = None, State()
    for each in played:
        if not (each.before.result and each.after.result):  # corrected roles may reopen a game
            vote, final = each if isinstance(each.step, steps.Vote | steps.Lift) else vote, each.after
    if not vote or (len(final.blacks()), len(final.living())) != (_BLACKS, 2 * _BLACKS):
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
