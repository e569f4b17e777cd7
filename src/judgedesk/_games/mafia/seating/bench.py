"""Chooses who sits out together, so that every pair is in the hall for about as many rounds.

A step takes two rounds, and lets a player who sits out the first trade turns with one who sits out the
second. With one table, this is the whole search.
"""

from collections.abc import Iterable

import numpy as np

from judgedesk._core.dice import Dice

from .arrays import Flags, Ints, Jitter
from .pace import WHOLE
from .plan import TablePlan
from .shares import Shares

_TIES = 16
_NEVER = 1 << 40
_HEAT = 14  # the most that a step may add to the sum of squares, at the start
_CANDIDATES = 48


def default_steps(players: int) -> int:
    """A step takes longer in a larger field."""
    return 6_000_000 // (150 + players)


def share_the_bench(
    plan: TablePlan, shares: Shares, steps: Iterable[int], dice: Dice, bound: int
) -> TablePlan:
    """Stops at `bound`, a sum of squared rounds together that cannot be beaten."""
    bench = _Bench(plan, shares, dice)
    squares = best = int(np.square(bench.together, dtype=np.int64).sum()) // 2
    kept = plan.table.copy()
    for stage in steps:
        if best <= bound:
            break
        squares += bench.trade(dice.below(2 + _HEAT * (WHOLE - stage) // WHOLE))
        if squares < best:
            best, kept = squares, plan.table.copy()
    return TablePlan(plan.lineup, kept, plan.judge)


class _Bench:
    def __init__(self, plan: TablePlan, shares: Shares, dice: Dice) -> None:
        self.plan, self.shares, self.dice = plan, shares, dice
        self.lineup = lineup = plan.lineup
        self.constrained = bool(lineup.constrained.any())
        self.jitter = Jitter(dice, _CANDIDATES**2, _TIES)
        # Extra rows before the first round and after the last let waits be counted with no edge cases.
        wait = shares.longest_wait
        self.out = np.zeros((lineup.rounds + 2 * wait, lineup.size), np.bool_)
        self.out[:wait] = np.arange(wait, 0, -1)[:, None] <= lineup.waited
        self.out[wait:-wait] = plan.table == plan.bench
        self.playing = np.zeros((lineup.rounds + 1, lineup.size), np.int32)
        self.playing[:-1] = plan.table != plan.bench
        games = self.playing[:-1].cumsum(axis=0)
        self.may_gain, self.may_lose = shares.most - games, games - shares.fewest
        # Two players meet in about one of every `tables` rounds that both play.
        self.together = (lineup.past_meetings * lineup.tables).astype(np.int32)
        for row in self.playing:
            self.together[row > 0] += row
        np.fill_diagonal(self.together, 0)
        # Everyone has a turn at the bench, or at a table, within about this many rounds.
        self.reach = -(-lineup.size // min(lineup.benched, lineup.seated))

    def trade(self, tolerance: int) -> int:
        """Makes the best trade between two rounds if it costs no more than `tolerance`; returns its cost."""
        rounds = self.lineup.rounds
        early = self.dice.below(rounds)
        # The round after the last, which nobody plays, passes an odd game from one player to another.
        late = early + 1 + self.dice.below(min(self.reach, rounds - early))
        shift = self.playing[early] - self.playing[late]
        coming = (self.playing[early] == 0) & (self.may_gain[early:late].min(axis=0) > 0)
        going = (shift > 0) & (self.may_lose[early:late].min(axis=0) > 0)
        if late < rounds:
            coming &= (shift < 0) & self._may_wait(late, early)
        come, go = self._some(coming), self._some(going & self._may_wait(early, late))
        if not (come.size and go.size):
            return 0

        theirs = self.together.take(come, axis=0)
        costs = (theirs @ shift)[:, None] - self.together.take(go, axis=0) @ shift
        costs -= theirs.take(go, axis=1) * (2 if late < rounds else 1)
        costs = 2 * (costs.astype(np.int64) + np.count_nonzero(shift) - (2 if late < rounds else 1))
        if self.constrained:
            costs[self._clashing(early, come, go)] = _NEVER
            if late < rounds:
                costs[self._clashing(late, go, come).T] = _NEVER
        row, column = divmod(int((costs * _TIES + self.jitter.like(costs)).argmin()), go.size)
        cost = int(costs[row, column])
        if cost > tolerance:
            return 0
        self._make(early, late, int(come[row]), int(go[column]), shift)
        return cost

    def _some(self, players: Flags) -> Ints:
        found = players.nonzero()[0]
        if found.size > _CANDIDATES:
            return np.roll(found, self.dice.below(found.size))[:_CANDIDATES]
        return found

    def _may_wait(self, round_: int, instead_of: int) -> Flags:
        """Who could sit out this round instead of that one without waiting too long."""
        wait = self.shares.longest_wait
        before = self.out[round_ : round_ + wait][::-1]
        after = self.out[round_ + wait + 1 : round_ + 2 * wait + 1]
        if instead_of < round_:
            before = before[: round_ - instead_of - 1]
        else:
            after = after[: instead_of - round_ - 1]
        run = np.logical_and.accumulate(before).sum(axis=0) + np.logical_and.accumulate(after).sum(axis=0)
        short: Flags = run < wait
        return short

    def _clashing(self, round_: int, come: Ints, go: Ints) -> Flags:
        clashes = self.plan.clashes[round_, self.plan.table[round_, go], come[:, None]]
        clashing: Flags = clashes > self.lineup.apart[come[:, None], go]
        return clashing

    def _make(self, early: int, late: int, comes: int, goes: int, shift: Ints) -> None:
        shift[comes] = shift[goes] = 0
        for player, sign in ((comes, 1), (goes, -1)):
            self.together[player] += sign * shift
            self.together[:, player] = self.together[player]
            self.may_gain[early:late, player] -= sign
            self.may_lose[early:late, player] += sign
        for round_ in (early, late):
            if round_ < self.lineup.rounds:
                self.plan.swap(round_, comes, goes)
                for player in (comes, goes):
                    self.playing[round_, player] ^= 1
                    self.out[round_ + self.shares.longest_wait, player] ^= True
