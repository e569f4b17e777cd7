"""Two things that any set of rounds has, so that their absence proves a plan impossible."""

from ..field import Pair
from ..matching import NOBODY, complete
from .budget import Budget
from .graph import Graph, graph_of, members, pairs_of, without


def usable(graph: Graph, rounds: int, kept: list[Pair]) -> Graph:
    """Drops meetings that cannot be played, which would otherwise hide a narrow cut.

    A player with no opponent to spare must meet them all, and one whose rounds are so filled meets no others.
    """
    graph, certain = list(graph), graph_of(len(graph), kept)
    changed = True
    while changed:
        changed = False
        for player in range(len(graph)):
            undecided = graph[player] & ~certain[player]
            if undecided and rounds in (graph[player].bit_count(), certain[player].bit_count()):
                changed = True
                rows = certain if graph[player].bit_count() == rounds else graph
                rows[player] ^= undecided
                for other in members(undecided):
                    rows[other] ^= 1 << player
    return graph


def fixture_list(graph: Graph, rounds: int, kept: list[Pair], budget: Budget) -> Graph | None:
    """Meetings, `kept` among them, that give everyone exactly `rounds` opponents.

    Tutte's reduction to a matching: the two ends of a meeting either take each other, and it is played, or
    each takes one of the refusals that its player can afford.
    """
    optional = pairs_of(without(graph, kept))
    links: list[list[int]] = [[end ^ 1] for end in range(2 * len(optional))]
    ends: list[list[int]] = [[] for _ in graph]
    for number, (one, other) in enumerate(optional):
        ends[one].append(2 * number)
        ends[other].append(2 * number + 1)
    refusals = []
    for row, own in zip(graph, ends, strict=True):
        surplus = row.bit_count() - rounds
        if not 0 <= surplus <= len(own):
            return None
        budget.spend(2 * (surplus + 1) * len(own))
        refusals.append(list(range(len(links), len(links) + surplus)))
        links += [own] * surplus
        for end in own:
            links[end] += refusals[-1]
    mate = [NOBODY] * len(links)
    for number, (one, other) in enumerate(optional):
        first, second = 2 * number, 2 * number + 1
        if refusals[one] and refusals[other]:
            taken = [(first, refusals[one].pop()), (second, refusals[other].pop())]
        else:
            taken = [(first, second)]
        for end, partner in taken:
            mate[end], mate[partner] = partner, end
    budget.spend(mate.count(NOBODY) * len(links))
    if not complete(mate, links.__getitem__):
        return None
    return without(graph, (pair for at, pair in enumerate(optional) if mate[2 * at] != 2 * at + 1))


def cut_off(graph: Graph, rounds: int, budget: Budget) -> int:
    """An odd set of players with fewer outside meetings than rounds, as bits, or 0. It needs one a round.

    Padberg and Rao: the least odd cut is in the Gomory-Hu tree, built here by Gusfield's method.
    """
    size = len(graph)
    parent, width = [0] * size, [0] * size
    for player in range(1, size):
        other = parent[player]
        width[player], side = _least_cut(graph, player, other)
        budget.spend(size * (width[player] + 1))
        for third in members(side & ~1):
            if third != player and parent[third] == other:
                parent[third] = player
        if other and side >> parent[other] & 1:
            parent[player], parent[other] = parent[other], player
            width[player], width[other] = width[other], width[player]
    branch = [0] * size
    for player in range(1, size):
        above = player
        while above:
            branch[above] |= 1 << player
            above = parent[above]
    return next((side for at, side in enumerate(branch) if side.bit_count() % 2 and width[at] < rounds), 0)


def _least_cut(graph: Graph, source: int, sink: int) -> tuple[int, int]:
    """The fewest meetings that separate two players, and the source's side."""
    unused, paths = list(graph), 0
    while True:
        reached, queue, came_from = 1 << source, [source], {}
        for player in queue:
            if unused[player] >> sink & 1:
                came_from[sink] = player
                break
            for other in members(unused[player] & ~reached):
                came_from[other] = player
                queue.append(other)
            reached |= unused[player]
        else:
            return paths, reached
        paths += 1
        player = sink
        while player != source:
            before = came_from[player]
            if unused[player] >> before & 1:
                unused[before] ^= 1 << player
            else:
                unused[player] |= 1 << before  # cancels a path that went the other way
            player = before
