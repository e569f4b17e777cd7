"""The cheapest pairing of a run of small groups, one group at a time.

Priority 4 never trades a higher group's cost for a lower one's. So after each group only its cheapest
outcomes matter, and they differ only in which lower players they took. Time is linear in the run's length.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from .field import Pair, level_ranges
from .matching import left_over
from .run import BELOW, BYE, Run

# Steps for one group. The fewest take less time than importing the general solver; the most bound memory.
_FEWEST_STEPS = 12_000
_MOST_STEPS = 1_000_000


class _Trail(NamedTuple):
    pair: Pair
    earlier: "_Trail | None"
    downs: int = 0  # over the whole trail: the last priority, which decides only between ways to one outcome


_Outcomes = dict[frozenset[int], _Trail | None]  # by the players further down who are taken


def sweep(run: Run) -> list[Pair] | None:
    """None if some group has too many equally good outcomes to list."""
    outcomes: _Outcomes = {frozenset([player]): _Trail((player, BYE), None) for player in run.byes}
    outcomes = outcomes or {frozenset(): None}
    search = _Search(run)
    for group in level_ranges(run.points):
        outcomes = search.through(group, outcomes)
        if not outcomes:
            return None
    pairs, trail = [], outcomes[frozenset()]
    while trail:
        pairs.append(trail.pair)
        trail = trail.earlier
    return pairs


class _Search:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._size = len(run.players)
        self._downs = run.downs()
        self._steps = min(max(_FEWEST_STEPS, self._size**3 // 8), _MOST_STEPS)  # the general solver is cubic
        # Dirac: this many players can be paired whoever they are.
        self._plenty = 0
        if run.floor is None:
            self._plenty = 2 * run.field.most_met([player for player in run.players if player >= 0]) + 2

    def through(self, group: range, before: _Outcomes) -> _Outcomes:
        """Searches by (movers, squared gaps) for all the cheapest outcomes that can be finished."""
        # What a player is bound to cost is charged at the start, so that hopeless branches wait (A*).
        least_gap = {player: self._least_gap(player, group) for player in group}
        heap: list[tuple[int, int, int, int, int, frozenset[int], _Trail | None]] = []
        for steps, (taken, trail) in enumerate(before.items()):
            gaps = [gap for player, gap in least_gap.items() if gap and player not in taken]
            downs = trail.downs if trail else 0
            heappush(heap, (len(gaps), sum(gap**2 for gap in gaps), downs, -group.start, steps, taken, trail))
        seen: set[tuple[int, frozenset[int]]] = set()
        after: _Outcomes = {}
        best = None
        while heap and (best is None or heap[0][:2] == best):
            movers, squares, downs, depth, _, taken, trail = heappop(heap)
            player = -depth
            while player < group.stop and player in taken:
                taken, player = taken - {player}, player + 1
            if (player, taken) in seen:
                continue
            seen.add((player, taken))
            if player == group.stop:
                if self._can_finish(player, taken):
                    best, after[taken] = (movers, squares), trail
                    if player == self._size:
                        break
                continue
            paid = least_gap[player]
            for partner, gap in self._partners(player, group, taken):
                cost = (movers + (gap > 0) - (paid > 0), squares + gap**2 - paid**2)
                if best is not None and cost > best:
                    break
                steps += 1
                now = taken if partner == BELOW else taken | {partner}
                longer = _Trail((player, partner), trail, downs + (self._downs[player] if gap else 0))
                heappush(heap, (*cost, longer.downs, -player - 1, steps, now, longer))
            if steps > self._steps:
                return {}
        return after

    def _least_gap(self, player: int, group: range) -> int:
        if any(self._run.may_meet(other, player) for other in range(group.start, player)):
            return 0
        return next((gap for _, gap in self._partners(player, group, frozenset())), 0)

    def _partners(self, player: int, group: range, taken: frozenset[int]) -> Iterator[tuple[int, int]]:
        """Partners and gaps, the nearest first."""
        run, points = self._run, self._run.points[player]
        # While any choice can be finished, nobody looks past more free players than the group could take.
        wanted = group.stop - player
        if not self._surely_pairable(self._size - group.stop - len(taken) - wanted):
            wanted = self._size
        gap = 0
        for other in range(player + 1, self._size):
            if wanted <= 0 and points - run.points[other] > gap:
                return
            if other not in taken and run.may_meet(player, other):
                gap = points - run.points[other]
                wanted -= gap > 0
                yield other, gap
        if run.floor is not None and wanted > 0:
            yield BELOW, points - run.floor

    def _surely_pairable(self, players: int) -> bool:
        return self._run.floor is not None or players >= self._plenty

    def _can_finish(self, start: int, taken: frozenset[int]) -> bool:
        if self._surely_pairable(self._size - start - len(taken)):
            return True
        rest = [player for player in range(start, self._size) if player not in taken]
        return not left_over(rest, self._run.may_meet)
