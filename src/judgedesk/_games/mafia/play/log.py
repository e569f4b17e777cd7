"""Playing a whole log through the rules."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem, refusal
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.machine import IllegalStepError, apply
from judgedesk._games.mafia.play.state import Settings, State
from judgedesk._games.mafia.schema import SCHEMA


class Played(NamedTuple):
    players: Sequence[str]
    state: State
    warnings: list[Problem]
    steps: list[steps.Step]
    settings: Settings
    """The settings under which every step is legal."""
    bonuses: Sequence[object] = ()
    """By seat, as another program recorded them."""

    def is_of_nine(self) -> bool:
        return any(isinstance(step, steps.Deal) and step.nine for _, step in standing(self.steps))


def moment(day: int, *, at_night: bool) -> Text:
    return Msg("Night {day}", day=day) if at_night else Msg("Day {day}", day=day)


def standing(taken: Iterable[steps.Step]) -> list[tuple[int, steps.Step]]:
    """The steps that no undo has taken back, each with its number in the log."""
    kept: list[tuple[int, steps.Step]] = []
    for number, step in enumerate(taken, start=1):
        if isinstance(step, steps.Undo):
            del kept[-1:]
        else:
            kept.append((number, step))
    return kept


def shared_start(ours: Sequence[object], theirs: Sequence[object]) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(ours), len(theirs)))


class Replay:
    """A step that only a setting forbids is a warning: the game was played under other rules."""

    def __init__(self, settings: Settings, rulebook: Settings) -> None:
        self._settings = self._lenient = replace(
            settings,
            withdraw_nomination=rulebook.withdraw_nomination,
            lift_three_of_nine=rulebook.lift_three_of_nine,
        )
        # The states to undo to keep only their story's length: copies of it would take quadratic memory.
        self._earlier: list[tuple[State, int]] = []
        self._taken: list[steps.Step] = []
        self.state = State()
        self.warnings: list[Problem] = []

    def played(self, players: Sequence[str], bonuses: Sequence[object] = ()) -> Played:
        return Played(players, self.state, self.warnings, self._taken, self._lenient, bonuses)

    def where(self) -> Text:
        return moment(self.state.day, at_night=self.state.is_night())

    def take(self, step: steps.Step, name: Text = "") -> None:
        self._taken.append(step)
        if isinstance(step, steps.Undo) and self._earlier:
            earlier, told = self._earlier.pop()
            self.state = replace(earlier, story=self.state.story[:told])
            return
        self._earlier.append((replace(self.state, story=()), len(self.state.story)))
        try:
            self.state = apply(self.state, step, self._settings)
        except IllegalStepError as error:
            cause = Joined(
                ": ",
                Joined(", ", self.where(), name or Msg("step {number}", number=len(self._taken))),
                error.reason,
            )
            if not error.setting:
                raise refusal(
                    "illegal_step", cause, Msg("The log contradicts itself; correct it there.")
                ) from None
            self.warnings.append(
                Problem(
                    "forbidden_by_setting",
                    cause,
                    Msg("The setting {setting} allows it.", setting=SCHEMA.name_of(error.setting)),
                    "play",
                )
            )
            self._lenient = replace(self._lenient, **{error.setting: True})
            self.state = apply(self.state, step, self._lenient)


def replayed(log: steps.Log, settings: Settings, rulebook: Settings) -> Played:
    replay = Replay(settings, rulebook)
    for step in log.steps:
        replay.take(step)
    return replay.played(log.players)
