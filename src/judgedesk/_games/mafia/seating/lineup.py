"""A request with its names turned into numbers, and its played rounds into counts."""

from collections.abc import Iterable

import numpy as np

from judgedesk._core.dice import Dice
from judgedesk._core.text import alphabetical

from .request import SEATS, Request


class Lineup:
    def __init__(self, request: Request, seed: int) -> None:
        self.names = _drawn(request.players, Dice(seed, "seating/players"))
        self.judge_names = _drawn(request.judges, Dice(seed, "seating/judges"))
        self.size = size = len(self.names)
        self.judges = len(self.judge_names)
        self.rounds = request.rounds
        self.tables = request.tables
        self.seated = SEATS * request.tables
        self.benched = size - self.seated
        self.even_tables = request.even_tables
        self.longer_waits = request.longer_waits
        self.resumed = bool(request.played)
        self._number = {name: number for number, name in enumerate(self.names)}

        self.teams = sorted(self._numbers(group) for group in request.apart)
        self.apart = np.zeros((size, size), np.bool_)
        for team in self.teams:
            self.apart[np.ix_(team, team)] = True
        np.fill_diagonal(self.apart, False)
        self.avoids = np.zeros((self.judges, size), np.bool_)
        for judge, name in enumerate(self.judge_names):
            self.avoids[judge, self._numbers(request.judge_avoids.get(name, ()))] = True
        self.constrained = self.apart.any(axis=0) | self.avoids.any(axis=0)

        self.past_games = np.zeros(size, np.int64)
        self.past_meetings = np.zeros((size, size), np.int64)
        self.past_seats = np.zeros((size, SEATS), np.int64)
        self.past_tables = np.zeros((size, self.tables), np.int64)
        self.past_judges = np.zeros((size, self.judges), np.int64)
        self.past_work = np.zeros(self.judges, np.int64)
        self.last_table = np.zeros(self.judges, np.int64)
        self.waited = np.zeros(size, np.int64)
        self._count_games(request)
        self._count_judging(request)

    def named(self, players: Iterable[int]) -> list[str]:
        return sorted((self.names[player] for player in players), key=alphabetical)

    def _numbers(self, names: Iterable[str]) -> list[int]:
        """The players' numbers. Those who have left the event are dropped."""
        return sorted({self._number[name] for name in names if name in self._number})

    def _count_games(self, request: Request) -> None:
        for tables in request.played:
            self.waited += 1
            for table, game in enumerate(tables):
                players = self._numbers(game)
                self.waited[players] = 0
                self.past_games[players] += 1
                self.past_meetings[np.ix_(players, players)] += 1
                if table < self.tables:
                    self.past_tables[players, table] += 1
                for seat, name in enumerate(game):
                    if name in self._number:
                        self.past_seats[self._number[name], seat] += 1
        np.fill_diagonal(self.past_meetings, 0)

    def _count_judging(self, request: Request) -> None:
        number = {name: judge for judge, name in enumerate(self.judge_names)}
        for tables, judges in zip(request.played, request.played_judges, strict=False):
            for table, (game, name) in enumerate(zip(tables, judges, strict=False)):
                if name in number:
                    self.last_table[number[name]] = table
                    self.past_work[number[name]] += 1
                    self.past_judges[self._numbers(game), number[name]] += 1


def _drawn(names: Iterable[str], dice: Dice) -> list[str]:
    """Sorted so that the input's order is forgotten, then shuffled so that no name is favoured."""
    drawn = sorted(names)
    dice.shuffle(drawn)
    return drawn
