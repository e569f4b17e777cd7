"""How far each player's games and waits are from their share, and what a change of one round would do."""

import numpy as np

from .arrays import Flags, Ints
from .lineup import Lineup
from .shares import Shares

# A wait that is too long counts 1.
_BEHIND_ON_THE_WAY = 2
_BEHIND_AT_THE_END = 12


class RotaCost:
    """`hard` counts games owed or over the allowance; `soft` weighs the wishes."""

    def __init__(self, lineup: Lineup, shares: Shares, playing: Flags) -> None:
        self._shares = shares
        wait = shares.longest_wait
        self._before = np.arange(wait, 0, -1)[:, None] > lineup.waited
        self._weight = np.full((lineup.rounds, 1), _BEHIND_ON_THE_WAY)
        self._weight[-1] = _BEHIND_AT_THE_END
        self.hard = np.zeros(lineup.size, np.int64)
        self.soft = np.zeros(lineup.size, np.int64)
        # [round, player]: the change if the player sat out instead of playing, or the reverse.
        self.hard_change = np.zeros(playing.shape, np.int64)
        self.soft_change = np.zeros(playing.shape, np.int64)
        self.helps = np.zeros(playing.shape, np.bool_)  # whether it would ease anything at all
        self.update(list(range(lineup.size)), playing)

    def update(self, players: list[int], playing: Flags) -> None:
        """`playing` is [round, each of `players`]."""
        shares = self._shares
        games = playing.cumsum(axis=0) + np.array([0, -1, 1])[:, None, None]
        now, fewer, more = _outside(games[:, -1], shares.owed[players], shares.allowed[players])
        self.hard[players] = now
        self.hard_change[:, players] = np.where(playing, fewer, more) - now

        off = self._weight * _outside(games, shares.fewest[:, players], shares.most[:, players])
        now, fewer, more = off[:, ::-1].cumsum(axis=1)[:, ::-1]
        # Every run of one round more than the longest wait should hold a game.
        run = shares.longest_wait + 1
        in_run = _run_sums(np.vstack([self._before[:, players], playing]), run)
        padding = np.zeros((run - 1, len(players)), np.bool_)
        emptied = _run_sums(np.vstack([in_run == 1, padding]), run)
        filled = _run_sums(np.vstack([in_run == 0, padding]), run)
        self.soft[players] = now[0] + (in_run == 0).sum(axis=0)
        self.soft_change[:, players] = np.where(playing, fewer + emptied, more - filled) - now
        eases = (self.hard_change[:, players] < 0) | (self.soft_change[:, players] < 0)
        self.helps[:, players] = eases | (filled > 0)


def _outside(count: Ints, fewest: Ints, most: Ints) -> Ints:
    distance: Ints = np.maximum(np.maximum(fewest - count, count - most), 0)
    return distance


def _run_sums(rows: Flags, run: int) -> Ints:
    total = rows.cumsum(axis=0)
    sums = total[run - 1 :].copy()
    sums[1:] -= total[:-run]
    return sums
