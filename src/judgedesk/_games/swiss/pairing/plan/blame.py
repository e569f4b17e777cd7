"""Which pairs of a round are the ones that spoil the plan."""

from collections.abc import Callable

from ..field import Pair
from .budget import Budget
from .graph import Graph, graph_of, without
from .obstacles import cut_off, fixture_list, usable
from .supply import oversubscribed


def to_blame(graph: Graph, pairs: list[Pair], rounds_after: int, budget: Budget) -> list[Pair]:
    """Some pairs of a failed round, such that every round that has them all fails too."""

    def overdraws(some: list[Pair]) -> bool:
        needs = [rounds_after + 1 - row.bit_count() for row in graph_of(len(graph), some)]
        return oversubscribed(without(graph, some), needs, budget)

    def no_fixtures(some: list[Pair]) -> bool:
        return fixture_list(graph, rounds_after + 1, some, budget) is None

    def cuts_off(some: list[Pair]) -> bool:
        return bool(cut_off(without(usable(graph, rounds_after + 1, some), some), rounds_after, budget))

    pairs = sorted(pairs)
    if overdraws(pairs):
        return fewest([], pairs, overdraws)
    return min(
        (fewest([], pairs, fails) for fails in (no_fixtures, cuts_off) if fails(pairs)),
        key=len,
        default=pairs,
    )


def fewest(given: list[Pair], suspects: list[Pair], fails: Callable[[list[Pair]], bool]) -> list[Pair]:
    """Few suspects that fail together with `given`, as all of them do. Most are innocent, so halve."""
    if len(suspects) == 1:
        return suspects
    first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
    for half in (first, second):
        if fails(given + half):
            return fewest(given, half, fails)
    second = fewest(given + first, second, fails)
    return fewest(given + second, first, fails) + second
