"""The cheapest pairing of any run, by weighted matching in whole numbers."""

from itertools import combinations

from .field import Pair, ordered
from .run import BELOW, BYE, Run


def blossom(run: Run) -> list[Pair]:
    import networkx  # late: the import takes longer than pairing 2,000 players

    field, size, downs = run.field, len(run.players), run.downs()
    lowest = run.points[-1] if run.floor is None else run.floor
    mover = size * (run.points[0] - lowest) ** 2 + 1  # outweighs a group's squared gaps
    # From the last priority to the first, each unit outweighs all that comes after it.
    rank, unit = {}, sum(downs) + 1
    for points in sorted(set(run.points)):
        rank[points] = unit
        unit *= (size + 1) * mover
    claims = {at: (field.entrants[run.players[at]].byes, run.points[at]) for at in run.byes}
    resting = {claim: place * unit for place, claim in enumerate(sorted(set(claims.values())))}
    yielding = unit * (len(resting) + 1)
    unthinkable = yielding * (size + 1)

    def cost(higher: int, lower_points: int) -> int:
        gap = run.points[higher] - lower_points
        return gap and rank[run.points[higher]] * (mover + gap**2) + downs[higher]

    def table(one: int, other: int) -> int:
        is_yielded = field.keeps_apart and field.are_apart(run.players[one], run.players[other])
        return cost(one, run.points[other]) + yielding * is_yielded

    # A pair's weight is what it saves against leaving both to the group below.
    alone = [unthinkable if run.floor is None else cost(player, run.floor) for player in range(size)]
    savings = {
        (one, other): alone[one] + alone[other] - table(one, other)
        for one, other in combinations(range(size), 2)
        if run.may_meet(one, other)
    }
    savings.update({(at, size): alone[at] + unthinkable - resting[claim] for at, claim in claims.items()})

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
