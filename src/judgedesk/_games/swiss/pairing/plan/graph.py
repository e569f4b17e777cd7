"""The meetings that can still happen: for each player, a bit for each possible opponent."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from ..field import Field, Pair

Graph = list[int]


def meetings_left(field: Field) -> Graph:
    pairs = [pair for pair in combinations(range(field.size), 2) if field.may_meet(*pair)]
    if field.size % 2:
        pairs += [(player, field.bye) for player, entrant in enumerate(field.entrants) if not entrant.byes]
    return graph_of(field.size + field.size % 2, pairs)


def graph_of(size: int, pairs: Iterable[Pair]) -> Graph:
    graph = [0] * size
    for one, other in pairs:
        graph[one] |= 1 << other
        graph[other] |= 1 << one
    return graph


def without(graph: Graph, pairs: Iterable[Pair]) -> Graph:
    return [row & ~gone for row, gone in zip(graph, graph_of(len(graph), pairs), strict=True)]


def pairs_of(graph: Graph) -> list[Pair]:
    return [(one, other) for one, row in enumerate(graph) for other in members(row >> one << one)]


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
