"""One step of the search: price swaps of two players within a round, and make the cheapest.

`work` models a step's cost, in about nanoseconds, so that the count of steps never depends on a clock.
"""

import numpy as np

from judgedesk._core.dice import Dice

from .arrays import Jitter
from .meetings import FORBIDDEN, UNIT, Meetings
from .pace import WHOLE
from .request import SEATS

_RESTS = range(1, 6)  # steps; longer ones find less, and shorter ones go round in circles
_CELLS = 40_000  # swaps priced in one step, unless a single round has more
_TIES = UNIT // 4

_LUCK = 1 << 10
_OFFER_LUCK = 2 * UNIT  # so that a table does not always offer the same player
_HOT, _COLD = 5 * UNIT, UNIT  # what a swap may cost at the start of the search, and at its end


class EverySwap:
    """Tabu search for a small field: every swap in as many rounds as keep a step cheap.

    A player who has just moved rests in that round for a few steps, so the search cannot slide straight back.
    """

    def __init__(self, meetings: Meetings, dice: Dice) -> None:
        self._meetings, self._dice = meetings, dice
        _, rounds, self._tables = meetings.members.shape
        size = meetings.size
        windows = -(-rounds // max(1, _CELLS // size**2))
        self._windows = [slice(rounds * w // windows, rounds * (w + 1) // windows) for w in range(windows)]
        width = -(-rounds // windows)
        self.work = 40_000 + 2 * width * size**2
        self._jitter = Jitter(dice, width * size, _TIES)
        self._rests_until = np.zeros((rounds, size), np.int64)
        self._step = 0
        # [meet or part, round, table, player]. The bench's row stays forbidden.
        self._sums = np.full((2, width, self._tables + 1, size), FORBIDDEN, np.int32)
        self._first_game = np.arange(width)[:, None] * (self._tables + 1)
        self._everyone = np.arange(size)

    def step(self, stage: int) -> None:
        meetings, size = self._meetings, self._meetings.size
        self._step += 1
        window = self._windows[self._step % len(self._windows)]
        width = window.stop - window.start
        sums = self._sums[:, :width]
        np.add.reduce(meetings.prices.take(meetings.members[:, window], axis=1), axis=1, out=sums[:, :, :-1])
        game = meetings.table[window] + self._first_game[:width]
        own = game * size + self._everyone
        saved = self._sums[1].take(own)
        saved -= self._jitter.like(saved)
        np.putmask(saved, self._rests_until[window] > self._step, -FORBIDDEN)
        moves = sums[0] - saved[:, None]
        moves.put(own, 4 * FORBIDDEN)
        moves[:, -1] = 4 * FORBIDDEN
        # [round, a, b]: b takes a's place. They do not meet, since a has left.
        halves = moves.reshape(-1, size).take(game, axis=0)
        halves -= meetings.prices[0, :size]
        costs = halves + halves.transpose(0, 2, 1)
        cheapest = int(costs.argmin())
        if costs.item(cheapest) < FORBIDDEN // 2:
            row, pair = divmod(cheapest, size * size)
            round_ = window.start + row
            one, other = divmod(pair, size)
            meetings.swap(round_, one, other)
            for player in (one, other):
                self._rests_until[round_, player] = self._step + 1 + _RESTS[self._dice.below(len(_RESTS))]


class SwapPerTable:
    """Annealing for a large field: in one round, each table offers its worst-placed player for any other.

    Swaps that share no table do not affect each other's price, so a step makes many at once.
    """

    def __init__(self, meetings: Meetings, dice: Dice) -> None:
        self._meetings = meetings
        _, self._rounds, self._tables = meetings.members.shape
        self.work = 70_000 + 2 * SEATS * self._tables * (meetings.size + 50)
        self._jitter = Jitter(dice, SEATS * self._tables, _LUCK)
        self._step = 0

    def step(self, stage: int) -> None:
        heat = (_HOT * (WHOLE - stage) + _COLD * stage) // WHOLE
        meetings, tables = self._meetings, np.arange(self._tables)
        self._step += 1
        round_ = self._step % self._rounds
        members = meetings.members[:, round_]
        players = members[:SEATS]
        meet = meetings.prices[0]
        joins = meet.take(members[0], axis=0)
        for row in members[1:]:
            joins += meet.take(row, axis=0)
        saved = (
            meetings.prices[1].take(members[:, None] * meetings.size + players).sum(axis=0, dtype=np.int32)
        )
        seat = (saved + self._jitter.like(saved) * _OFFER_LUCK // _LUCK).argmax(axis=0)
        offered = players[seat, tables]
        # [offering table, seat, other table]
        costs = (joins - 2 * meet.take(offered, axis=0)).take(players, axis=1)
        costs += (joins.take(offered, axis=1) - saved[seat, tables]).T[:, None]
        costs -= saved - self._jitter.like(saved) * heat // _LUCK
        costs[tables, :, tables] = FORBIDDEN
        costs = costs.reshape(self._tables, -1)
        partner = costs.argmin(axis=1)
        cheapest = costs[tables, partner]
        ones, others = offered.tolist(), players.ravel()[partner].tolist()
        other_tables = (partner % self._tables).tolist()
        busy: set[int] = set()
        for table in np.argsort(cheapest, kind="stable")[: np.count_nonzero(cheapest <= heat)].tolist():
            if table not in busy and other_tables[table] not in busy:
                busy.update((table, other_tables[table]))
                meetings.swap(round_, ones[table], others[table])
