"""The running count of who has met whom, and the price of meeting once more or once less.

Judges, and tables where they are to be used evenly, are *hosts*: extra members of a game who never move.
A player meets them like anyone else, so one sum prices a place for meetings, tables and judges alike.
"""

import numpy as np

from .arrays import Ints
from .plan import TablePlan, games_of
from .request import SEATS

UNIT = 256  # the price of 1 in the sum of squares; what is finer breaks ties and pulls in the extremes
FORBIDDEN = 1 << 25  # a game's worth of these, twice over, still fits 32 bits

_FOURTH_POWER = 6  # in the same scale as UNIT
_FARTHEST = 5  # meetings from the mean at which the fourth power stops growing steeper
_PLAYER, _HOST, _KEPT_APART, _SELF = range(4)


class Meetings:
    def __init__(self, plan: TablePlan) -> None:
        lineup = plan.lineup
        self.size = size = lineup.size
        self.table = plan.table.copy()
        members: list[Ints] = [games_of(plan.table, lineup.tables)]
        past: list[Ints] = [lineup.past_meetings]
        if lineup.judges:
            members.append(size + plan.judge[:, :, None])
            past.append(lineup.past_judges)
        if lineup.even_tables:
            hosts = size + lineup.judges + np.arange(lineup.tables)
            members.append(np.tile(hosts[:, None], (lineup.rounds, 1, 1)))
            past.append(lineup.past_tables)
        # [place, round, table]: the ten players, then the hosts. Summing over the first axis is fastest.
        self.members = np.concatenate(members, axis=2).transpose(2, 0, 1).copy()
        count = np.hstack(past)
        self.has_hosts = count.shape[1] > size
        self._at = np.zeros((lineup.rounds, lineup.tables, count.shape[1]), np.int8)
        np.put_along_axis(self._at, self.members.transpose(1, 2, 0), 1, axis=2)
        self._place = np.zeros_like(self.table)
        for round_, table in enumerate(self.table):
            players = self.members[:SEATS, round_]
            self._place[round_, players] = np.arange(SEATS)[:, None]
            count[players.ravel()] += self._at[round_, table[players.ravel()]]
        np.fill_diagonal(count, 0)

        self.squares = int((count[:, :size] ** 2).sum()) // 2
        self.host_squares = int((count[:, size:] ** 2).sum())
        self._mean_eighths = 8 * int(count[:, :size].sum()) // (size * (size - 1))
        self._span = int(lineup.past_games.max()) + lineup.rounds + 1
        kind = np.full(count.shape, _HOST)
        kind[:, :size] = np.where(lineup.apart, _KEPT_APART, _PLAYER)
        kind[:, size : size + lineup.judges][lineup.avoids.T] = _KEPT_APART
        np.fill_diagonal(kind, _SELF)
        # A count is stored as its place in the price list, which has a section for each kind of pair.
        self._entry = kind * self._span + count
        self.weigh_hosts(UNIT)

    def weigh_hosts(self, weight: int) -> None:
        times = np.arange(-1, self._span + 1, dtype=np.int64)
        eighths = np.abs(8 * times - self._mean_eighths)
        near = np.minimum(eighths, 8 * _FARTHEST)
        fourth = _FOURTH_POWER * (near**4 + 4 * near**3 * (eighths - near)) // 8**4
        rises = np.zeros((4, self._span + 1), np.int32)
        rises[_PLAYER] = np.diff(UNIT * times**2 + fourth)
        rises[_HOST] = np.diff(weight * times**2)
        rises[_KEPT_APART] = FORBIDDEN
        self._price_list = np.stack([rises[:, 1:].ravel(), rises[:, :-1].ravel()])
        # [0, member, player] is what one more meeting costs, [1, ...] what one fewer saves.
        self.prices = np.ascontiguousarray(self._price_list.take(self._entry.T, axis=1))

    def swap(self, round_: int, one: int, other: int) -> None:
        size, table, place, at = self.size, self.table[round_], self._place[round_], self._at[round_]
        first, second = table[one], table[other]
        at[first, one] = at[second, other] = 0
        change = (at[second] - at[first]).astype(np.int64)
        at[first, other] = at[second, one] = 1
        self.members[place[one], round_, first] = other
        self.members[place[other], round_, second] = one
        table[one], table[other] = second, first
        place[one], place[other] = place[other], place[one]

        # The price list's sections cancel out in `gap`, since both players may meet everyone at both tables.
        ones, others = self._entry[one], self._entry[other]
        gap = ones - others
        self.squares += 2 * int(gap[:size].dot(change[:size])) + 4 * (SEATS - 1)
        if self.has_hosts:
            self.host_squares += 2 * int((gap[size:] + change[size:]).dot(change[size:]))
        ones += change
        others -= change
        for player, entries in ((one, ones), (other, others)):
            self._entry[:, player] = entries[:size]
            prices = self._price_list.take(entries, axis=1)
            self.prices[:, player] = prices[:, :size]
            self.prices[:, :, player] = prices

    def extremes(self) -> int:
        """Of two seatings with the same S, the one with less of this has fewer pairs far from the mean."""
        eighths = 8 * (self._entry[:, : self.size] % self._span) - self._mean_eighths
        eighths *= eighths
        return int((eighths * eighths).sum())
