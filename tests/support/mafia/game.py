"""A game to play in a test. Seats 1–6 are citizens, 7 the sheriff, 8 and 9 the mafia, and 10 the don."""

import pytest

from judgedesk._games.mafia.play.machine import IllegalStepError, apply
from judgedesk._games.mafia.play.state import Settings, State
from judgedesk._games.mafia.play.steps import BestMove, Check, Deal, Next, Nominate, Shoot, Vote
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.registry import GAMES, load_rulebook
from tests.support.slips import ROLES

CITES = Rules(load_rulebook(GAMES["mafia"], None, {})[1]).cites


class Game:
    def __init__(self, **settings):
        self.settings = Settings.of(load_rulebook(GAMES["mafia"], None, settings)[1].settings)
        self.state, self.steps = State(), []
        self.do(Deal(ROLES)).until("speech")

    def __getattr__(self, name):
        return getattr(self.state, name)

    def do(self, *steps):
        for step in steps:
            self.state = apply(self.state, step, self.settings)
            self.steps.append(step)
        return self

    def refuses(self, step):
        with pytest.raises(IllegalStepError) as error:
            apply(self.state, step, self.settings)
        return error.value.setting or True

    def until(self, *phases):
        while self.phase not in (*phases, "over"):
            self.do({"don": Check(), "sheriff": Check(), "best_move": BestMove()}.get(self.phase, Next()))
        return self

    def speeches(self, *nominees):
        self.until("speech")
        for nominee in nominees:
            self.do(Nominate(nominee), Next())
        while self.phase == "speech":
            self.do(Next())
        return self

    def votes(self, *hands):
        return self.until("vote").do(*map(Vote, hands))

    def night(self, victim=None):
        return self.until("shot").do(Shoot(dict.fromkeys(self.blacks(), victim) if victim else {}))

    def quiet_day(self, victim=None):
        return self.speeches().night(victim)
