"""The rules of play: `apply(state, step, settings)` gives the next state, or refuses the step."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from judgedesk._core.i18n import Msg, Text
from judgedesk._games.mafia.play import flow, steps
from judgedesk._games.mafia.play.flow import told
from judgedesk._games.mafia.play.reinstating import reinstated
from judgedesk._games.mafia.play.state import LAST_FOUL, Settings, State
from judgedesk._games.mafia.record import BEST_MOVE_SEATS, DEAL, OTHER_TEAM, SEATS

PHASES = {
    "deal": Msg("the deal"),
    "meeting": Msg("the blacks' meeting"),
    "free_seating": Msg("free seating"),
    "speech": Msg("a speech"),
    "vote": Msg("a vote"),
    "split": Msg("a split's speech"),
    "lift": Msg("the vote to lift"),
    "last_word": Msg("a last word"),
    "shot": Msg("the shot"),
    "don": Msg("the don's check"),
    "sheriff": Msg("the sheriff's check"),
    "best_move": Msg("the best move"),
    "over": Msg("the end of the game"),
}


class IllegalStepError(Exception):
    def __init__(self, reason: Text, setting: str = "") -> None:
        """With `setting`, the step would be legal if that were yes."""
        super().__init__()
        self.reason, self.setting = reason, setting


def _during(state: State, *phases: str) -> None:
    if state.phase not in phases:
        raise IllegalStepError(
            Msg("This cannot happen now: the game is at {phase}.", phase=PHASES[state.phase])
        )


def _alive(state: State, seats: Iterable[int]) -> None:
    listed = list(seats)
    if gone := [seat for seat in listed if seat in state.left]:
        raise IllegalStepError(Msg("Seat {seat} is out of the game.", seat=gone[0]))
    if len(set(listed)) < len(listed):
        raise IllegalStepError(Msg("A seat is named twice."))


def _full_deal(roles: Iterable[str]) -> None:
    if Counter(roles) != Counter(DEAL):
        raise IllegalStepError(Msg("A game needs 6 citizens, a sheriff, 2 mafia and a don."))


def apply(state: State, step: steps.Step, settings: Settings) -> State:
    """An undo needs earlier states, so it is left to `log.replayed`."""
    match step:
        case steps.Note():
            return told(state, "note", text=step.text)
        case steps.Deal():
            _during(state, "deal")
            _full_deal(step.roles)
            return replace(state, roles=step.roles, phase="meeting", left=(SEATS,) * step.nine)
        case steps.Clock():
            return state
        case steps.Next():
            return _next(state, settings)
        case steps.Nominate() | steps.Withdraw() | steps.Vote() | steps.Lift():
            return _by_day(state, step, settings)
        case steps.Shoot() | steps.Check() | steps.BestMove():
            return _by_night(state, step, settings)
        case steps.Override():
            return _override(state, step, settings)
    _during(state, *PHASES.keys() - {"deal", "over"})
    match step:
        case steps.Foul():
            return _foul(state, step, settings)
        case steps.Remove():
            return _remove(state, step.seat, step.critical)
        case steps.Forfeit():
            state = told(state, "forfeit", (step.seat,))
            gone = state.left if step.seat in state.left else (*state.left, step.seat)
            return flow.ended(replace(state, left=gone), OTHER_TEAM[state.team(step.seat)])
        case steps.Concede():
            return flow.ended(told(state, f"{step.team}_concedes"), OTHER_TEAM[step.team])
    raise IllegalStepError(Msg("There is nothing to undo."))


def _next(state: State, settings: Settings) -> State:
    _during(state, "meeting", "free_seating", "speech", "split", "last_word")
    if state.phase == "meeting" and settings.free_seating_seconds:
        return replace(state, phase="free_seating")
    if state.phase == "speech":
        return flow.end_speech(state)
    if state.phase == "split":
        return (
            replace(state, queue=state.queue[1:])
            if state.queue[1:]
            else replace(state, phase="vote", queue=state.tied)
        )
    return flow.end_last_word(state) if state.phase == "last_word" else flow.begin_day(state)


def _by_day(
    state: State, step: steps.Nominate | steps.Withdraw | steps.Vote | steps.Lift, settings: Settings
) -> State:
    if isinstance(step, steps.Vote):
        _during(state, "vote")
        _alive(state, (*step.seats, *(seat for hands in state.votes for seat in hands)))
        state = replace(
            told(state, "votes", state.queue[:1], step.seats),
            queue=state.queue[1:],
            votes=(*state.votes, step.seats),
        )
        return state if len(state.queue) > 1 else flow.count_votes(state, settings)
    if isinstance(step, steps.Lift):
        return _lift(state, step, settings)
    _during(state, "speech")
    if isinstance(step, steps.Withdraw):
        if not state.has_nominated:
            raise IllegalStepError(Msg("This speaker has nominated nobody."))
        if not settings.withdraw_nomination:
            raise IllegalStepError(Msg("A nomination cannot be withdrawn."), "withdraw_nomination")
        return replace(
            told(state, "withdrew", state.nominees[-1:], state.queue[:1]),
            nominees=state.nominees[:-1],
            has_nominated=False,
        )
    _alive(state, [step.seat])
    if state.has_nominated or step.seat in state.nominees:
        raise IllegalStepError(Msg("A speaker nominates one player, who is not yet nominated."))
    return replace(
        told(state, "nominated", (step.seat,), state.queue[:1]),
        nominees=(*state.nominees, step.seat),
        has_nominated=True,
    )


def _lift(state: State, step: steps.Lift, settings: Settings) -> State:
    _during(state, "lift")
    _alive(state, step.seats)
    if not (2 * len(step.seats) > len(state.living()) if step.carried is None else step.carried):
        return flow.begin_night(told(state, "stayed", state.tied, step.seats))
    if (state.day, len(state.tied), len(state.living())) == (1, 3, 9) and not settings.lift_three_of_nine:
        raise IllegalStepError(Msg("Three of nine cannot be lifted on day 1."), "lift_three_of_nine")
    return flow.vote_out(state, state.tied, "lifted", step.seats)


def _by_night(state: State, step: steps.Shoot | steps.Check | steps.BestMove, settings: Settings) -> State:
    if isinstance(step, steps.Shoot):
        _during(state, "shot")
        blacks, targets = state.blacks(), set(step.shots.values())
        if strangers := sorted(step.shots.keys() - set(blacks)):
            raise IllegalStepError(
                Msg("Seat {seat} is not a living black, and cannot shoot.", seat=strangers[0])
            )
        is_kill = len(step.shots) == len(blacks) and len(targets) == 1 and targets.isdisjoint(state.left)
        state = told(state, "killed" if is_kill else "miss", tuple(sorted(targets)))
        return flow.end_shot(state, min(targets) if is_kill else None, settings)
    if isinstance(step, steps.BestMove):
        _during(state, "best_move")
        if settings.first_killed_names == "colours":
            return flow.begin_morning(_colours(state, step, settings))
        if step.reds:
            raise IllegalStepError(Msg("Under these rules, the first killed names no reds."))
        if len(set(step.seats)) != len(step.seats) or len(step.seats) > BEST_MOVE_SEATS:
            raise IllegalStepError(Msg("Name up to three different seats, from 1 to 10."))
        return flow.begin_morning(
            replace(told(state, "best_move", step.seats, state.queue), best_move=step.seats)
        )
    # The don and the sheriff are called even when they are out, so that the table learns nothing.
    _during(state, "don", "sheriff")
    checker = state.roles.index(state.phase) + 1
    if step.seat:
        _alive(state, [] if state.can_check() else [checker])
        state = told(state, f"{state.phase}_check", (step.seat,), (checker,))
    return replace(state, phase="sheriff") if state.phase == "don" else flow.end_checks(state, settings)


def _colours(state: State, step: steps.BestMove, settings: Settings) -> State:
    named, most = (*step.seats, *step.reds), settings.colours_named
    if len(set(named) - set(state.queue)) < len(named) or len(named) > most:
        raise IllegalStepError(
            Msg("Name different seats, at most {most}, and not the first killed's own.", most=most)
        )
    state = told(told(state, "named_black", step.seats, state.queue), "named_red", step.reds, state.queue)
    return replace(state, best_move=step.seats, named_red=step.reds)


def _at_the_table(state: State, seat: int) -> None:
    _alive(state, [] if state.is_leaving(seat) else [seat])


def _foul(state: State, step: steps.Foul, settings: Settings) -> State:
    _at_the_table(state, step.seat)
    counts = list(state.technical_fouls if step.technical else state.fouls)
    counts[step.seat - 1] += 1
    count = counts[step.seat - 1]
    state = told(state, "technical_foul" if step.technical else "foul", (step.seat,), text=str(count))
    state = (
        replace(state, technical_fouls=tuple(counts))
        if step.technical
        else replace(state, fouls=tuple(counts))
    )
    if count >= (settings.technical_fouls if step.technical else LAST_FOUL):
        return _remove(state, step.seat, step.critical)
    if count == LAST_FOUL - 1 and not step.technical:
        is_speaking = state.phase == "speech" and state.queue[0] == step.seat
        return replace(
            state, silenced=(*state.silenced, step.seat), just_silenced=is_speaking or state.just_silenced
        )
    return state


def _remove(state: State, seat: int, critical: bool | None) -> State:
    _at_the_table(state, seat)
    rules = ["critical_removal" if (state.is_critical() if critical is None else critical) else "removal"]
    rules += ["best_move_removal"] * (state.phase == "best_move" and state.roles[seat - 1] != "citizen")
    if state.is_leaving(seat):  # they were going anyway, so no vote is cancelled
        return flow.without(told(state, "removed_leaving", (seat,), text=" ".join(rules)), seat)
    state = flow.put_out(told(state, "removed", (seat,), text=" ".join(rules)), (seat,))
    return flow.without(replace(state, vote_cancelled=True), seat)


def _override(state: State, step: steps.Override, settings: Settings) -> State:
    _during(state, *PHASES.keys() - {"deal"})
    state = _corrected(state, step)
    if step.reinstate:
        _during(state, "speech", "shot")
        if step.reinstate not in state.left:
            raise IllegalStepError(Msg("Seat {seat} is in the game.", seat=step.reinstate))
        state = reinstated(state, step.reinstate, settings)
    if step.back:
        _during(state, "speech", "shot")  # in the middle of a vote, the count would have no meaning
        state = replace(
            told(state, "brought_back", step.back),
            left=tuple(seat for seat in state.left if seat not in step.back),
        )
    if state.first_killed in step.back:
        state = replace(state, first_killed=None, best_move=(), named_red=())
    _alive(state, step.out)
    if step.vote_cancelled is not None:
        state = replace(state, vote_cancelled=step.vote_cancelled)
    if step.out:
        state = flow.put_out(told(state, "put_out", step.out), step.out)
    for seat in step.out:
        state = flow.without(state, seat)
    if step.night:
        _during(state, "speech", "vote", "split", "lift")
    if step.night or (step.vote_cancelled and state.phase in ("vote", "split", "lift")):
        state = flow.cancel_vote(state)
    return flow.ended(told(state, "declared", text=step.result), step.result) if step.result else state


def _corrected(state: State, step: steps.Override) -> State:
    """Mends the judge's mistakes that are noticed too late to undo."""
    if step.roles:
        _full_deal(step.roles)
        state = flow.with_roles(told(state, "roles_corrected"), step.roles)
    if step.pardon:
        _alive(state, [step.pardon])
        if not state.fouls[step.pardon - 1]:
            raise IllegalStepError(Msg("Seat {seat} has no foul.", seat=step.pardon))
        state = replace(
            told(state, "pardoned", (step.pardon,)),
            fouls=tuple(count - (seat == step.pardon) for seat, count in enumerate(state.fouls, start=1)),
            silenced=tuple(seat for seat in state.silenced if seat != step.pardon),
        )
    if step.nominees is not None:
        _during(state, "speech")
        _alive(state, step.nominees)
        state = replace(told(state, "nominees", step.nominees), nominees=step.nominees, has_nominated=False)
    if step.floor:
        _during(state, "speech")
        _alive(state, [step.floor])
        queue = (step.floor, *(seat for seat in state.queue if seat != step.floor))
        state = replace(
            told(state, "floor", (step.floor,)), queue=queue, has_nominated=False, just_silenced=False
        )
    return state
