"""An exact search over the tables of a few players, with everyone else counted as free to sit anywhere."""

from collections.abc import Iterator

import numpy as np

from .arrays import Ints, where
from .lineup import Lineup
from .request import SEATS

UNDECIDED = -1


class OutOfStepsError(Exception):
    pass


class Backtrack:
    """Sets of players and of judges are bit masks. `owed` and `allowed` are games over `rounds`."""

    def __init__(self, lineup: Lineup, players: list[int], rounds: int, owed: Ints, allowed: Ints) -> None:
        self.lineup, self.players, self.rounds = lineup, players, rounds
        self.bench = lineup.tables
        self.kept_from = {player: _mask(where(lineup.apart[player])) for player in players}
        # Without judges, every table has a stand-in who avoids nobody.
        anyone = (1 << (lineup.judges or lineup.tables)) - 1
        self.judged_by = {player: anyone ^ _mask(where(lineup.avoids[:, player])) for player in players}
        self.games_left = {player: int(allowed[player]) for player in players}
        self.waits_left = {player: rounds - int(owed[player]) for player in players}
        others = np.ones(lineup.size, np.bool_)
        others[players] = False
        # The other players' shares limit how many games, and waits, are left for the searched ones.
        self.all_games_left = lineup.seated * rounds - int(owed[others].sum())
        self.all_waits_left = lineup.benched * rounds - int((rounds - allowed[others]).sum())
        self.table = [dict.fromkeys(players, UNDECIDED) for _ in range(rounds)]
        self.members = [[0] * (lineup.tables + 1) for _ in range(rounds)]
        self.judges = [[anyone] * lineup.tables for _ in range(rounds)]
        self.steps = 0

    def solve(self, steps: int) -> bool:
        """After True, `table` and `judges` hold the answer."""
        stack = [self._tries(0)]
        while stack:
            if self.steps > steps:
                raise OutOfStepsError
            if not next(stack[-1], False):
                stack.pop()
            elif len(stack) == self.rounds * len(self.players):
                return True
            else:
                stack.append(self._tries(len(stack) // len(self.players)))
        return False

    def _tries(self, round_: int) -> Iterator[bool]:
        """Puts the player with the fewest places left at each of them in turn."""
        table, members, judges = self.table[round_], self.members[round_], self.judges[round_]
        places = {player: self._places(round_, player) for player in table if table[player] == UNDECIDED}
        self.steps += (len(places) + 2) * (self.bench + 2)
        player = min(places, key=lambda player: (len(places[player]), -self.kept_from[player].bit_count()))
        for place in places[player]:
            table[player] = place
            members[place] ^= 1 << player
            self._spend(player, place, 1)
            if place == self.bench:
                yield True
            else:
                before = judges[place]
                judges[place] &= self.judged_by[player]
                if judges[place] == before or self.appointments(round_) is not None:
                    yield True
                judges[place] = before
            self._spend(player, place, -1)
            members[place] ^= 1 << player
        table[player] = UNDECIDED

    def _places(self, round_: int, player: int) -> list[int]:
        members, judges = self.members[round_], self.judges[round_]
        places = []
        for table in range(self.bench if self.games_left[player] and self.all_games_left else 0):
            free = members[table].bit_count() < SEATS and not members[table] & self.kept_from[player]
            if free and judges[table] & self.judged_by[player]:
                places.append(table)
            if not members[table]:
                break  # empty tables are all alike
        room = members[self.bench].bit_count() < self.lineup.benched
        if room and self.waits_left[player] and self.all_waits_left:
            places.append(self.bench)
        return places

    def _spend(self, player: int, place: int, count: int) -> None:
        if place == self.bench:
            self.waits_left[player] -= count
            self.all_waits_left -= count
        else:
            self.games_left[player] -= count
            self.all_games_left -= count

    def appointments(self, round_: int) -> list[int] | None:
        """A different judge for each table, by augmenting paths."""
        table_of: dict[int, int] = {}

        def find(table: int, asked: set[int]) -> bool:
            choices = self.judges[round_][table]
            self.steps += choices.bit_length() // 4
            judges = [judge for judge in range(choices.bit_length()) if choices >> judge & 1]
            for judge in sorted(judges, key=table_of.__contains__):
                if judge not in asked:
                    asked.add(judge)
                    if judge not in table_of or find(table_of[judge], asked):
                        table_of[judge] = table
                        return True
            return False

        if all(find(table, set()) for table in range(self.bench)):
            return sorted(table_of, key=table_of.__getitem__)
        return None


def _mask(numbers: list[int]) -> int:
    return sum(1 << number for number in numbers)
