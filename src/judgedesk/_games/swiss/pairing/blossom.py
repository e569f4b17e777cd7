"""The cheapest pairing of any run, by weighted matching in whole numbers."""

from itertools import combinations

from .field import Pair, ordered
from .run import BELOW, BYE, Run


def blossom(run: Run) -> list[Pair]:
    import networkx  # late: the import takes longer than pairing 2,000 players

    size = len(run.players)
    lowest = run.points[-1] if run.floor is None else run.floor
    mover = size * (run.points[0] - lowest) ** 2 + 1  # outweighs a group's squared gaps
    rank, unit = {}, 1
    for points in sorted(set(run.points)):
        rank[points] = unit
        unit *= (size + 1) * mover
    unthinkable = unit

    def cost(higher: int, lower: int) -> int:
        return 0 if higher == lower else rank[higher] * (mover + (higher - lower) ** 2)

    # A pair's weight is what it saves against leaving both to the group below.
    alone = [unthinkable if run.floor is None else cost(points, run.floor) for points in run.points]
    savings = {
        (one, other): alone[one] + alone[other] - cost(run.points[one], run.points[other])
        for one, other in combinations(range(size), 2)
        if run.may_meet(one, other)
    }
    savings.update({(player, size): alone[player] + unthinkable for player in run.byes})

    # The low digits spell out each player's partner. That makes the optimum unique, so a seed's draw does
    # not depend on how a version of networkx breaks ties.
    digit = [(size + 1) ** power for power in range(size, -1, -1)]
    graph: networkx.Graph[int] = networkx.Graph()
    for (one, other), saving in savings.items():
        graph.add_edge(one, other, weight=saving * digit[0] + other * digit[one + 1])
    pairs = sorted(ordered(*pair) for pair in networkx.max_weight_matching(graph))
    seated = {player for pair in pairs for player in pair}
    return [(one, BYE if other == size else other) for one, other in pairs] + [
        (player, BELOW) for player in range(size) if player not in seated
    ]
