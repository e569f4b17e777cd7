"""Playing a whole log through the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem, refusal
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.machine import IllegalStepError, apply
from judgedesk._games.mafia.play.state import Settings, State


class Played(NamedTuple):
    players: Sequence[str]
    state: State
    warnings: list[Problem]
    bonuses: Sequence[object] = ()
    """By seat, as another program recorded them."""


def moment(day: int, *, at_night: bool) -> Text:
    return Msg("Night {day}", day=day) if at_night else Msg("Day {day}", day=day)


class Replay:
    """A step that only a setting forbids is a warning: the game was played under other rules."""

    def __init__(self, settings: Settings, rulebook: Settings) -> None:
        self._settings = settings._replace(
            withdraw_nomination=rulebook.withdraw_nomination, lift_three_of_nine=rulebook.lift_three_of_nine
        )
        self._states = [State()]
        self.count = 0
        self.warnings: list[Problem] = []

    @property
    def state(self) -> State:
        return self._states[-1]

    def where(self) -> Text:
        return moment(self.state.day, at_night=self.state.is_night())

    def take(self, step: steps.Step, name: Text = "") -> None:
        self.count += 1
        if isinstance(step, steps.Undo) and len(self._states) > 1:
            self._states.pop()
            return
        try:
            self._states.append(apply(self.state, step, self._settings))
        except IllegalStepError as error:
            cause = Joined(
                ": ",
                Joined(", ", self.where(), name or Msg("step {number}", number=self.count)),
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
                    Msg("The setting {setting} allows it.", setting=error.setting),
                    "play",
                )
            )
            self._states.append(apply(self.state, step, self._settings._replace(**{error.setting: True})))


def replayed(log: steps.Log, settings: Settings, rulebook: Settings) -> Played:
    replay = Replay(settings, rulebook)
    for step in log.steps:
        replay.take(step)
    return Played(log.players, replay.state, replay.warnings)
