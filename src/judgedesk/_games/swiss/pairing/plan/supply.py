"""The commonest obstacle, and the quickest to test: too many players depend on too few opponents."""

from .budget import Budget
from .graph import Graph, members


def oversubscribed(graph: Graph, needs: list[int], budget: Budget) -> bool:
    """Whether players cannot each choose as many opponents as they need, and be chosen as often.

    A choice need not be returned, which makes this a flow. False therefore proves nothing.
    """
    size = len(graph)
    budget.spend(size + sum(needs))
    unchosen, chosen_by = list(graph), [0] * size
    free = sum(1 << player for player, need in enumerate(needs) if need)
    for chooser in sorted(range(size), key=lambda player: graph[player].bit_count()):
        for _ in range(needs[chooser]):
            path = _path(chooser, unchosen, chosen_by, free)
            if not path:
                return True
            for player, opponent in path:
                unchosen[player] ^= 1 << opponent
                chosen_by[opponent] ^= 1 << player
            _, last = path[0]
            if chosen_by[last].bit_count() == needs[last]:
                free ^= 1 << last
    return False


def _path(chooser: int, unchosen: Graph, chosen_by: Graph, free: int) -> list[tuple[int, int]]:
    """Choices to make or undo, so that the chooser gains one. The first is of an opponent with room."""
    queue: list[tuple[int, list[tuple[int, int]]]] = [(chooser, [])]
    players, opponents = 1 << chooser, 0
    for player, path in queue:
        if options := unchosen[player] & free:
            return [(player, options.bit_length() - 1), *path]
        for opponent in members(unchosen[player] & ~opponents):
            for rival in members(chosen_by[opponent] & ~players):
                queue.append((rival, [(rival, opponent), (player, opponent), *path]))
            players |= chosen_by[opponent]
        opponents |= unchosen[player]
    return []
