"""Who is at which table in each new round, before seats are given out."""

import numpy as np

from .arrays import Ints
from .lineup import Lineup
from .request import SEATS


class TablePlan:
    """Those who sit out are at the bench, a table past the last one, where nobody meets or clashes."""

    def __init__(self, lineup: Lineup, table: Ints, judge: Ints) -> None:
        self.lineup = lineup
        self.bench = lineup.tables
        self.table = table  # [round, player]
        self.judge = judge  # [round, table]; no columns without judges
        # [round, table, player]: how many at that table, its judge too, the player is kept from.
        self.clashes = np.zeros((lineup.rounds, lineup.tables + 1, lineup.size), np.int8)
        if lineup.constrained.any():
            for round_, games in enumerate(games_of(table, lineup.tables)):
                self.clashes[round_, :-1] = lineup.apart[games].sum(axis=1, dtype=np.int8)
            if lineup.judges:
                self.clashes[:, :-1] += lineup.avoids[judge]

    def swap(self, round_: int, one: int, other: int) -> None:
        table, apart = self.table[round_], self.lineup.apart
        for leaves, comes in ((one, other), (other, one)):
            if table[leaves] != self.bench:
                row = self.clashes[round_, table[leaves]]
                row += apart[comes]
                row -= apart[leaves]
        table[one], table[other] = table[other], table[one]

    def appoint(self, round_: int, table: int, judge: int) -> None:
        row = self.clashes[round_, table]
        row += self.lineup.avoids[judge]
        row -= self.lineup.avoids[self.judge[round_, table]]
        self.judge[round_, table] = judge


def games_of(table: Ints, tables: int) -> Ints:
    """[round, table] -> its ten players."""
    return np.argsort(table, axis=1, kind="stable")[:, : SEATS * tables].reshape(-1, tables, SEATS)
