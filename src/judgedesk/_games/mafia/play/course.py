"""A game as the console recorded it: whatever it holds, it can be followed to where it stands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.log import moment, standing
from judgedesk._games.mafia.play.machine import IllegalStepError, apply
from judgedesk._games.mafia.play.state import Happening, Settings, State


class Move(NamedTuple):
    before: State
    step: steps.Step
    after: State
    fault: Text = ""
    """Why the rules refuse the step, which then changes nothing."""

    def told(self) -> tuple[Happening, ...]:
        return self.after.story[len(self.before.story) :]


class Course(NamedTuple):
    state: State = State()
    began: int = 0
    since: int = 0
    """When the timer would have started, had it never been paused. Times are in milliseconds."""
    paused: int = 0
    fault: Text = ""
    """Why the rules refused the first step that they did refuse."""


def moves(taken: Sequence[steps.Step], settings: Settings) -> Iterator[Move]:
    state = State()
    for number, step in standing(taken):
        try:
            move = Move(state, step, apply(state, step, settings))
        except IllegalStepError as error:
            where = Joined(
                ", ", moment(state.day, at_night=state.is_night()), Msg("step {number}", number=number)
            )
            move = Move(state, step, state, Joined(": ", where, error.reason))
        yield move
        state = move.after


def followed(taken: Sequence[steps.Step], settings: Settings) -> Course:
    state, began, since, paused, fault = Course()
    for before, step, state, refused in moves(taken, settings):
        began, fault = began or step.at, fault or refused
        asked = step.set if isinstance(step, steps.Clock) else ""
        if asked == "restart" or state.turn() != before.turn():
            since, paused = step.at, 0
        elif asked == "pause":
            paused = paused or step.at
        elif asked == "resume" and paused:
            since, paused = since + step.at - paused, 0
    return Course(state, began, since, paused, fault)
