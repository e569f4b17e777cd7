"""Whether so many rounds fit into the meetings that are left. The answer is exact, or the budget ends it."""

from collections.abc import Iterator

from judgedesk._core.dice import Dice

from ..field import Pair, ordered
from .budget import Budget
from .graph import Graph, members, pairs_of, without
from .obstacles import cut_off, fixture_list, usable
from .shuffle import draw_rounds
from .supply import oversubscribed

Schedule = list[list[Pair]]


class Scheduler:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._dice = Dice(0, "swiss planned rounds")  # the event's seed has already set the players' order

    def schedule(self, graph: Graph, rounds: int) -> Schedule | None:
        if oversubscribed(graph, [rounds] * len(graph), self._budget):
            return None
        if found := draw_rounds(graph, rounds, self._dice, self._budget):
            return found
        # Choose the meetings first and split them into rounds after. When a choice fails, any that works
        # has a meeting that this one lacks: try each such meeting in turn.
        choices: list[tuple[Graph, list[Pair]]] = [(graph, [])]
        while choices:
            graph, kept = choices.pop()
            graph = usable(graph, rounds, kept)
            fixtures = fixture_list(graph, rounds, kept, self._budget)
            if fixtures is None or cut_off(graph, rounds, self._budget):
                continue
            others = pairs_of(without(graph, pairs_of(fixtures)))
            if side := cut_off(fixtures, rounds, self._budget):
                others = [(one, other) for one, other in others if (side >> one ^ side >> other) & 1]
            elif found := self._split(fixtures, rounds):
                return found
            for at in reversed(range(len(others))):
                choices.append((without(graph, others[:at]), [*kept, others[at]]))
        return None

    def _split(self, fixtures: Graph, rounds: int) -> Schedule | None:
        """Every one of these meetings is played, so some round holds the first: try each that could."""
        if found := draw_rounds(fixtures, rounds, self._dice, self._budget):
            return found
        first = (0, next(members(fixtures[0])))
        for pairs in self._rounds(fixtures, (1 << len(fixtures)) - 2 - (1 << first[1]), [first]):
            rest = without(fixtures, pairs)
            if not cut_off(rest, rounds - 1, self._budget) and (found := self._split(rest, rounds - 1)):
                return [pairs, *found]
        return None

    def _rounds(self, graph: Graph, single: int, pairs: list[Pair]) -> Iterator[list[Pair]]:
        partial = [(single, pairs)]
        while partial:
            single, pairs = partial.pop()
            self._budget.spend(len(graph))
            if not single:
                yield pairs
                continue
            _, player = min(((graph[other] & single).bit_count(), other) for other in members(single))
            for partner in members(graph[player] & single):
                partial.append((single ^ (1 << player | 1 << partner), [*pairs, ordered(player, partner)]))
