"""Whether a round obeys the rulebook's priorities, worked out anew. Nothing here comes from `pairing`.

Priorities 3 and 4, keeping apart and spreading pair-downs become one price for each table, and networkx finds
the cheapest round. Priority 2 is a plain search.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby
from typing import Literal, NamedTuple, TypeVar

Node = TypeVar("Node")
Pair = frozenset[int]
Kind = Literal[
    "optimal", "steered", "undecided", "rematch", "spoils_plan", "byes", "not_apart", "not_optimal"
]

LARGEST_MATCHING = 300
_POOL = 12
_STEPS = 300_000
_BYE = -1


class Standing(NamedTuple):
    points: int
    byes: int
    met: frozenset[int]
    apart: frozenset[int] = frozenset()
    downs: int = 0


class Opinion(NamedTuple):
    kind: Kind
    """`steered` is the best round that leaves the planned ones possible, though not the best of all."""
    tables: Sequence[tuple[int, ...]] = ()
    """The rematches, or those of a better round's tables that differ."""


class _TiredError(Exception):
    pass


def judge(everyone: Mapping[int, Standing], tables: Sequence[Sequence[int]], rounds_after: int) -> Opinion:
    """Players are numbers from 0 up. A table of one is a bye, and one with no table is back next round."""
    field = {player: everyone[player] for table in tables for player in table}
    given = [frozenset((*table, _BYE)[:2]) for table in tables]
    if sum(_BYE in pair for pair in given) > 1:
        return Opinion("byes")
    prices = _Prices(field)
    if rematches := [pair for pair in given if not prices.is_legal(pair)]:
        return Opinion("rematch", _shown(rematches))
    price = prices.of_round(given)
    if price == prices.lower_bound():
        cheapest = given
    elif len(field) <= LARGEST_MATCHING:
        cheapest = prices.cheapest()
    else:
        return Opinion("undecided")
    is_cheapest = price == prices.of_round(cheapest)
    too_dear = (prices.of_round(cheapest) // prices.yielding + 1) * prices.yielding  # one more pair yields
    if price >= too_dear:
        return Opinion("not_apart", _shown(set(cheapest) - set(given)))
    plan = _RoundsAhead(prices, everyone, rounds_after)
    try:
        if not plan.binds():
            better = None
        elif plan.survives(given):
            if is_cheapest:
                return Opinion("optimal")
            better = cheapest if plan.survives(cheapest) else next(plan.keepers(below=price), None)
            return Opinion("not_optimal", _shown(set(better) - set(given))) if better else Opinion("steered")
        else:
            better = next(plan.keepers(below=too_dear), None)
    except (_TiredError, RecursionError):
        return Opinion("undecided")
    if better:
        return Opinion("spoils_plan", _shown(set(better) - set(given)))
    return Opinion("optimal") if is_cheapest else Opinion("not_optimal", _shown(set(cheapest) - set(given)))


def _shown(pairs: Iterable[Pair]) -> list[tuple[int, ...]]:
    return sorted(tuple(sorted(pair - {_BYE})) for pair in pairs)


class _Prices:
    """Whole numbers, scaled so that no saving on a later priority can pay for a loss on an earlier one."""

    def __init__(self, field: Mapping[int, Standing]) -> None:
        self.field = field
        self.nodes = [*sorted(field, key=lambda each: -field[each].points), *[_BYE] * (len(field) % 2)]
        totals = sorted({each.points for each in field.values()})
        self._moving = len(field) * (totals[-1] - totals[0]) ** 2 + 1
        base = (len(field) + 1) * self._moving
        unit = 1 + sum(each.downs for each in field.values())
        self._worth: dict[int, int] = {total: unit * base**at for at, total in enumerate(totals)}
        classes = sorted({(each.byes, each.points) for each in field.values()})
        self._resting: dict[tuple[int, int], int] = {
            each: at * unit * base ** len(totals) for at, each in enumerate(classes)
        }
        self.yielding: int = len(classes) * unit * base ** len(totals)

    def is_legal(self, pair: Pair) -> bool:
        one, other = pair
        return _BYE in pair or (other not in self.field[one].met and one not in self.field[other].met)

    def _of(self, one: int, other: int) -> int:
        if _BYE in (one, other):
            return self._of_table([self.field[max(one, other)]])
        first, second = self.field[one], self.field[other]
        return self._of_table([first, second]) + self.yielding * (other in first.apart or one in second.apart)

    def _of_table(self, seated: Sequence[Standing]) -> int:
        if len(seated) == 1:
            return self._resting[seated[0].byes, seated[0].points]
        low, high = sorted(seated, key=lambda each: each.points)
        gap = high.points - low.points
        return gap and self._worth[high.points] * (self._moving + gap**2) + high.downs

    def of_round(self, pairs: Iterable[Pair]) -> int:
        return sum(self._of(*pair) for pair in pairs)

    def cheapest(self) -> list[Pair]:
        legal = (pair for pair in combinations(self.nodes, 2) if self.is_legal(frozenset(pair)))
        return [frozenset(pair) for pair in _matching({pair: self._of(*pair) for pair in legal})]

    def lower_bound(self) -> int | None:
        """The cheapest round of an easier field, in which each large group is a pool that has met nobody.

        No pair then jumps over a pool, since two pairs that end in it cost less. So a pool needs only enough
        members for the small groups beside it, the next pools and the bye, and the graph stays small.
        """
        field = self.field
        groups = [
            list(same) for _, same in groupby(self.nodes[: len(field)], lambda each: field[each].points)
        ]
        runs: list[list[int]] = [[]]
        pools = []
        for group in groups:
            if len(group) < _POOL:
                runs[-1] += group
            else:
                pools.append(group)
                runs.append([])
        if not pools or max(map(len, runs)) > LARGEST_MATCHING:
            return None
        # A node is a player and 0, or a pool's likeliest player for the bye and the number of the copy.
        stretches = [[(player, 0) for player in run] for run in runs]
        ideal = {}
        for at, pool in enumerate(pools):
            needed = len(runs[at]) + len(runs[at + 1]) + 3
            first = min(pool, key=lambda each: field[each].byes)
            ideal[first] = field[first]._replace(downs=min(field[each].downs for each in pool))
            copies = [(first, 1 + copy) for copy in range(needed + (len(pool) - needed) % 2)]
            stretches[at] += copies
            stretches[at + 1] += copies

        def price(one: tuple[int, int], other: tuple[int, int]) -> int:
            if not (one[1] or other[1]):
                return self._of(one[0], other[0])
            return self._of_table(
                [ideal.get(each) or field[each] for each, _ in (one, other) if each != _BYE]
            )

        edges = {
            (one, other): price(one, other)
            for stretch in stretches
            for one, other in combinations([*stretch, *[(_BYE, 0)] * (len(field) % 2)], 2)
            if one[1] or other[1] or self.is_legal(frozenset((one[0], other[0])))
        }
        return sum(price(one, other) for one, other in _matching(edges))


def _matching(prices: Mapping[tuple[Node, Node], int]) -> set[tuple[Node, Node]]:
    import networkx

    ceiling = max(prices.values()) + 1
    graph: networkx.Graph[Node] = networkx.Graph()
    graph.add_weighted_edges_from((one, other, ceiling - price) for (one, other), price in prices.items())
    found: set[tuple[Node, Node]] = networkx.max_weight_matching(graph, maxcardinality=True)
    return found


class _RoundsAhead:
    """Whether the rounds still planned can be played with no rematch and no second bye."""

    def __init__(self, prices: _Prices, everyone: Mapping[int, Standing], rounds_after: int) -> None:
        self._prices, self._everyone, self._after, self._steps = prices, everyone, rounds_after, _STEPS
        self._today: dict[int, set[int]] = {}
        self._later: dict[int, set[int]] = {}

    def binds(self) -> bool:
        """The plan cannot bind while all have half the field to meet (Dirac), and each bye has a taker."""
        field = self._everyone
        if not self._after:
            return False
        met = {player: set(each.met & field.keys()) for player, each in field.items()}
        for player, each in field.items():
            for other in each.met & field.keys():
                met[other].add(player)
        fresh = {player for player, each in field.items() if not each.byes}
        fewest = len(field) - 1 - max(map(len, met.values())) - self._after
        if 2 * fewest >= len(field) and (len(field) % 2 == 0 or len(fresh) > self._after):
            return False
        if len(field) > LARGEST_MATCHING:
            raise _TiredError

        def still_open(players: set[int]) -> dict[int, set[int]]:
            rivals = {player: players - met[player] - {player} for player in players}
            if len(players) % 2:
                rivals[_BYE] = fresh & players
                for player in rivals[_BYE]:
                    rivals[player].add(_BYE)
            return rivals

        self._today, self._later = still_open(set(self._prices.field)), still_open(set(field))
        return True

    def survives(self, pairs: Sequence[Pair]) -> bool:
        return all(one in self._today[other] for one, other in pairs) and self._fit(
            _without(self._later, filter(frozenset(self._later).issuperset, pairs)), self._after
        )

    def keepers(self, below: int) -> Iterator[list[Pair]]:
        if min(map(len, self._later.values())) < self._after + (self._later == self._today):
            return iter(())
        return filter(self.survives, self._rounds(self._today, frozenset(self._today), below))

    def _fit(self, rivals: dict[int, set[int]], rounds: int) -> bool:
        if not rounds:
            return True
        tightest = min(rivals, key=lambda each: len(rivals[each]))
        if len(rivals[tightest]) < rounds:
            return False
        # The order of the rounds is free: either the next one holds this pair, or none does.
        pair = frozenset((tightest, min(rivals[tightest])))
        return any(
            self._fit(_without(rivals, [pair, *rest]), rounds - 1)
            for rest in self._rounds(rivals, frozenset(rivals) - pair, None)
        ) or self._fit(_without(rivals, [pair]), rounds)

    def _rounds(
        self, rivals: dict[int, set[int]], left: frozenset[int], below: int | None
    ) -> Iterator[list[Pair]]:
        self._steps -= 1 + len(left) // 8
        if self._steps < 0:
            raise _TiredError
        if not left:
            yield []
            return
        first = min(left, key=lambda each: len(rivals[each] & left))
        for other in rivals[first] & left:
            pair = frozenset((first, other))
            spare = None if below is None else below - self._prices.of_round([pair])
            if spare is None or spare > 0:
                yield from ([pair, *rest] for rest in self._rounds(rivals, left - pair, spare))


def _without(rivals: dict[int, set[int]], pairs: Iterable[Pair]) -> dict[int, set[int]]:
    rest = {player: set(others) for player, others in rivals.items()}
    for one, other in pairs:
        rest[one].discard(other)
        rest[other].discard(one)
    return rest
