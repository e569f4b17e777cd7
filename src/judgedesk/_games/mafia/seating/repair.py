"""Clears a plan of clashes: pick something that is wrong, and make the change that helps it most."""

import numpy as np

from judgedesk._core.dice import Dice

from .arrays import Ints, Jitter, where
from .plan import TablePlan
from .rota_cost import RotaCost
from .shares import Shares, fair_share

_NEVER = 1 << 40
_TIES = 64
_PATIENCE = 5000  # steps without a better plan
# What a broken constraint weighs against the wishes. Light spells let the search cross between valid
# plans, and heavy ones bring it back.
_STRICTNESS = (3, 8, 30, 1000)
_SPELL = 60
_UNEVEN_WORK = 2


def repair(plan: TablePlan, shares: Shares, dice: Dice) -> TablePlan | None:
    """The valid plan nearest to the wishes that turned up, if any did."""
    if not plan.lineup.constrained.any():
        return plan
    return _Repair(plan, shares, dice).run()


class _Repair:
    def __init__(self, plan: TablePlan, shares: Shares, dice: Dice) -> None:
        self.plan, self.dice = plan, dice
        self.lineup = lineup = plan.lineup
        self.everyone = np.arange(lineup.size)
        self.rota_cost = RotaCost(lineup, shares, plan.table != plan.bench)
        self.jitter = Jitter(dice, lineup.rounds * max(lineup.size, lineup.judges), _TIES)
        self.own_clashes = np.take_along_axis(plan.clashes, plan.table[:, None], axis=1)[:, 0]
        self.round_clashes = self.own_clashes.sum(axis=1)
        self.rests_until = np.zeros(plan.table.shape, np.int64)
        self.judges_stay_until = [0] * lineup.rounds
        self.work = np.bincount(plan.judge.ravel(), minlength=lineup.judges)
        self.fair_work = (self.work, self.work)
        if lineup.judges:
            self.fair_work = fair_share(lineup.past_work, lineup.rounds, lineup.tables)
        self.step = 0
        self.strictness = _STRICTNESS[0]

    def run(self) -> TablePlan | None:
        plan, rota_cost = self.plan, self.rota_cost
        best, found_at, kept = (_NEVER, 0), 0, None
        while self.step - found_at < _PATIENCE:
            uneven = self._uneven(self.work)
            hard = int(self.round_clashes.sum() + rota_cost.hard.sum())
            score = hard, int(rota_cost.soft.sum() + uneven.sum())
            if score < best:
                best, found_at = score, self.step
                kept = None if hard else (plan.table.copy(), plan.judge.copy())
            if score == (0, 0):
                break
            self.step += 1
            self.strictness = _STRICTNESS[self.step // _SPELL % len(_STRICTNESS)]
            self._mend(uneven)
        return TablePlan(self.lineup, *kept) if kept else None

    def _mend(self, uneven: Ints) -> None:
        clashing = where(self.round_clashes > 0)
        short = where(self.rota_cost.hard > 0)
        uneasy = where(self.rota_cost.soft > 0)
        # Broken constraints mostly go first, or chasing an unreachable wish would keep causing clashes.
        urgent = (clashing or short) and (self.strictness == _STRICTNESS[-1] or self.dice.below(4))
        faults = [clashing, short] if urgent else [clashing, short, uneasy, where(uneven > 0)]
        fault = self._any([kind for kind, found in enumerate(faults) if found])
        which = self._any(faults[fault])
        if fault == 0:
            self._mend_clash(which, self._any(where(self.own_clashes[which] > 0)))
        elif fault == 3:
            self._mend_work(which)
        else:
            self._mend_games(which)

    def _mend_clash(self, round_: int, player: int) -> None:
        costs = self._swap_costs(np.array([round_]), player)[0]
        other, table = int(costs.argmin()), int(self.plan.table[round_, player])
        avoided = self.lineup.judges and self.lineup.avoids[self.plan.judge[round_, table], player]
        # Sending the judge away clears many clashes at once but unbalances the work, so players move first.
        if avoided and costs[other] >= 0 and self.step >= self.judges_stay_until[round_]:
            reliefs = self._relief_costs(round_, table)
            if reliefs.min() < min(costs[other], _NEVER):
                self._appoint(round_, table, int(reliefs.argmin()))
                return
        if costs[other] < _NEVER:
            self._swap(round_, player, other)

    def _mend_games(self, player: int) -> None:
        helps = np.flatnonzero(self.rota_cost.helps[:, player])
        if helps.size:
            costs = self._swap_costs(helps, player)
            out = self.plan.table[helps] == self.plan.bench
            costs[out == out[:, player, None]] = _NEVER
            row, other = divmod(int(costs.argmin()), self.lineup.size)
            if costs[row, other] < _NEVER:
                self._swap(int(helps[row]), player, other)

    def _mend_work(self, judge: int) -> None:
        on_duty = self.plan.judge == judge
        if self.work[judge] > self.fair_work[1][judge]:
            round_, table = divmod(self._any(where(on_duty)), self.lineup.tables)
            self._appoint(round_, table, int(self._relief_costs(round_, table).argmin()))
        else:
            round_ = self._any(where(~on_duty.any(axis=1)))
            self._appoint(round_, int(self.work[self.plan.judge[round_]].argmax()), judge)

    def _swap_costs(self, rounds: Ints, player: int) -> Ints:
        """[each of `rounds`, the other player]."""
        plan, rota_cost = self.plan, self.rota_cost
        theirs, own = plan.table[rounds], self.own_clashes[rounds].astype(np.int64)
        mine = theirs[:, player]
        they_play, i_play = theirs != plan.bench, (mine != plan.bench)[:, None]
        apart = self.lineup.apart[player]
        hard = plan.clashes[rounds[:, None], theirs, player] - own - own[:, player, None]
        hard += plan.clashes[rounds, mine]
        hard -= apart & they_play
        hard -= apart & i_play
        costs: Ints = self.strictness * hard
        if self.lineup.benched:
            change = self.strictness * rota_cost.hard_change[rounds] + rota_cost.soft_change[rounds]
            costs += (they_play != i_play) * (change + change[:, player, None])
        costs = costs * _TIES + self.jitter.like(costs)
        costs[(theirs == mine[:, None]) | (self.rests_until[rounds] > self.step)] = _NEVER
        return costs

    def _relief_costs(self, round_: int, table: int) -> Ints:
        """For each judge off duty, the cost of taking over this table."""
        relieved = self.plan.judge[round_, table]
        clashes = self.lineup.avoids[:, self.plan.table[round_] == table].sum(axis=1)
        now = self._uneven(self.work)
        uneven = self._uneven(self.work + 1) - now + (self._uneven(self.work - 1) - now)[relieved]
        costs: Ints = (self.strictness * (clashes - clashes[relieved]) + uneven) * _TIES
        costs += self.jitter.like(costs)
        costs[self.plan.judge[round_]] = _NEVER
        return costs

    def _uneven(self, work: Ints) -> Ints:
        fewest, most = self.fair_work
        distance: Ints = np.maximum(np.maximum(fewest - work, work - most), 0)
        return _UNEVEN_WORK * distance**2

    def _swap(self, round_: int, one: int, other: int) -> None:
        plan, pair = self.plan, [one, other]
        plan.swap(round_, one, other)
        self.rests_until[round_, pair] = self.step + 2 + self.dice.below(8)
        if plan.bench in plan.table[round_, pair]:
            self.rota_cost.update(pair, plan.table[:, pair] != plan.bench)
        self._recount(round_)

    def _appoint(self, round_: int, table: int, judge: int) -> None:
        self.work[self.plan.judge[round_, table]] -= 1
        self.work[judge] += 1
        self.judges_stay_until[round_] = self.step + self.dice.below(_SPELL)
        self.plan.appoint(round_, table, judge)
        self._recount(round_)

    def _recount(self, round_: int) -> None:
        self.own_clashes[round_] = self.plan.clashes[round_, self.plan.table[round_], self.everyone]
        self.round_clashes[round_] = self.own_clashes[round_].sum()

    def _any(self, choices: list[int]) -> int:
        return choices[self.dice.below(len(choices))]
