"""A made-up game of mafia, step by step as a judge would tap it."""

import random
from collections.abc import Iterator

from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.machine import apply
from judgedesk._games.mafia.play.state import Settings, State


def played(
    roles: steps.Roles, settings: Settings, chance: random.Random
) -> Iterator[tuple[steps.Step, State]]:
    """Each step, with the state that it leads to."""
    state = State()
    while state.phase != "over":
        step = _next_step(state, chance) if state.roles else steps.Deal(roles)
        state = apply(state, step, settings)
        yield step, state


def _next_step(state: State, chance: random.Random) -> steps.Step:
    living, blacks = state.living(), state.blacks()
    match state.phase:
        case "speech":
            return _in_a_speech(state, chance)
        case "vote":
            undecided = [seat for seat in living if not any(seat in hands for hands in state.votes)]
            share = 0.8 if state.queue[0] in blacks else 0.4
            return steps.Vote(
                tuple(seat for seat in undecided if seat != state.queue[0] and chance.random() < share)
            )
        case "lift":
            return steps.Lift(living[:2])
        case "shot":
            return steps.Shoot(
                dict.fromkeys(blacks, chance.choice([at for at in living if at not in blacks]))
            )
        case "don" | "sheriff":
            others = [seat for seat in living if state.roles[seat - 1] != state.phase]
            return steps.Check(chance.choice(others) if state.can_check() else None)
        case "best_move":
            return steps.BestMove(
                tuple(sorted(chance.sample([at for at in living if at != state.victim], 3)))
            )
    return steps.Next()


def _in_a_speech(state: State, chance: random.Random) -> steps.Step:
    """Nobody leaves on the first day, which has one nominee at most, and nobody is removed for fouls."""
    rude = chance.choice(state.living())
    if chance.random() < 0.08 and state.fouls[rude - 1] < 2:
        return steps.Foul(rude)
    free = [seat for seat in state.living() if seat not in (state.queue[0], *state.nominees)]
    suspects = free + [seat for seat in free if seat in state.blacks()]
    if not state.has_nominated and len(state.nominees) < (3 if state.day else 1) and chance.random() < 0.5:
        return steps.Nominate(chance.choice(suspects)) if suspects else steps.Next()
    return steps.Next()
