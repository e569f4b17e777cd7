"""As many pairs as possible, whatever they cost: Edmonds' search, on a graph that is never written out."""

from collections.abc import Callable, Iterable, Iterator, Sequence

NOBODY = -1

Neighbours = Callable[[int], Iterable[int]]
MayMeet = Callable[[int, int], bool]


def pair_up(players: Sequence[int], may_meet: MayMeet) -> list[int]:
    """For each position in `players`, the position of its partner or NOBODY."""
    mate = [NOBODY] * len(players)
    waiting: list[int] = []
    for position, player in enumerate(players):
        for other in waiting:
            if may_meet(players[other], player):
                mate[position], mate[other] = other, position
                waiting.remove(other)
                break
        else:
            waiting.append(position)
    if len(waiting) > 1:
        enlarge(mate, neighbours_among(players, may_meet))
    return mate


def left_over(players: Sequence[int], may_meet: MayMeet) -> int:
    return pair_up(players, may_meet).count(NOBODY)


def neighbours_among(players: Sequence[int], may_meet: MayMeet) -> Neighbours:
    def neighbours(position: int) -> Iterator[int]:
        player = players[position]
        return (at for at, other in enumerate(players) if at != position and may_meet(player, other))

    return neighbours


def enlarge(mate: list[int], neighbours: Neighbours) -> None:
    """Makes the matching a maximum one. Whoever had a partner still has one."""
    single = [vertex for vertex, partner in enumerate(mate) if partner == NOBODY]
    left = len(single)
    for root in single:
        if left > 1 and mate[root] == NOBODY:
            left -= 2 if _Tree(root, mate).grow(neighbours) else 1


def complete(mate: list[int], neighbours: Neighbours) -> bool:
    """Gives everyone a partner, or stops at the first who cannot have one."""
    return all(mate[root] != NOBODY or _Tree(root, mate).grow(neighbours) for root in range(len(mate)))


def spare(mate: list[int], neighbours: Neighbours) -> list[int]:
    """Given one maximum matching, the vertices that some maximum matching leaves out (Gallai-Edmonds)."""
    found: set[int] = set()
    for root, partner in enumerate(mate):
        if partner == NOBODY:
            tree = _Tree(root, mate)
            tree.grow(neighbours)
            found |= tree.outer
    return sorted(found)


class _Tree:
    """Alternating paths from one single vertex, with odd cycles shrunk into their bases."""

    def __init__(self, root: int, mate: list[int]) -> None:
        self.outer = {root}
        self._mate = mate
        self._queue = [root]
        self._parent: dict[int, int] = {}
        self._shrunk: dict[int, int] = {}

    def grow(self, neighbours: Neighbours) -> bool:
        """True if it reached another single vertex, and so added a pair."""
        for vertex in self._queue:
            for other in neighbours(vertex):
                if other in self.outer:
                    if self._base(vertex) != self._base(other):
                        base = self._fork(vertex, other)
                        self._shrink(vertex, other, base)
                        self._shrink(other, vertex, base)
                elif other not in self._parent:
                    self._parent[other] = vertex
                    if self._mate[other] == NOBODY:
                        self._flip(other)
                        return True
                    self._reach(self._mate[other])
        return False

    def _reach(self, vertex: int) -> None:
        if vertex not in self.outer:
            self.outer.add(vertex)
            self._queue.append(vertex)

    def _base(self, vertex: int) -> int:
        shrunk, base = self._shrunk, vertex
        while base in shrunk:
            base = shrunk[base]
        while vertex != base:
            shrunk[vertex], vertex = base, shrunk[vertex]
        return base

    def _fork(self, one: int, other: int) -> int:
        seen = set()
        while True:
            if one != NOBODY:
                one = self._base(one)
                if one in seen:
                    return one
                seen.add(one)
                one = self._parent.get(self._mate[one], NOBODY)
            one, other = other, one

    def _shrink(self, vertex: int, across: int, base: int) -> None:
        while self._base(vertex) != base:
            self._parent[vertex] = across
            across = self._mate[vertex]
            self._reach(across)
            self._shrunk.setdefault(vertex, base)
            self._shrunk.setdefault(across, base)
            vertex = self._parent[across]

    def _flip(self, vertex: int) -> None:
        while vertex != NOBODY:
            partner = self._parent[vertex]
            following = self._mate[partner]
            self._mate[vertex], self._mate[partner] = partner, vertex
            vertex = following
