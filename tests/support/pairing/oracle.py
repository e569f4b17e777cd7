"""The pairing rules, applied the slow and obvious way. Nothing here comes from the engine."""

from functools import cache
from itertools import combinations

import networkx
import rustworkx


def may_meet(one, other):
    return one.name not in other.met and other.name not in one.met


def cost(entrants, pairs, bye):
    """Priority 3, then priority 4 from the highest total down."""
    by_name = {entrant.name: entrant for entrant in entrants}
    gaps = {entrant.points: [] for entrant in entrants}
    for pair in pairs:
        low, high = sorted(by_name[name].points for name in pair)
        if low != high:
            gaps[high].append(high - low)
    rest = None if bye is None else (by_name[bye].byes, by_name[bye].points)
    return rest, [(len(gaps[total]), sum(gap**2 for gap in gaps[total])) for total in sorted(gaps)[::-1]]


def cost_with_options(entrants, pairs, bye):
    """Pairs that were to be kept apart, then priorities 3 and 4, then the movers' earlier pair-downs."""
    by_name = {entrant.name: entrant for entrant in entrants}
    tables = [sorted((by_name[name] for name in pair), key=lambda each: each.points) for pair in pairs]
    yielded = sum(low.name in high.apart or high.name in low.apart for low, high in tables)
    downs = sum(high.downs for low, high in tables if high.points > low.points)
    return yielded, cost(entrants, pairs, bye), downs


def best_rounds(entrants, rounds_after):
    """The legal rounds that the priorities leave to choose from, the best first."""
    rounds = sorted(legal_rounds(entrants), key=lambda each: cost_with_options(entrants, *each))
    fewest = [
        each
        for each in rounds
        if cost_with_options(entrants, *each)[0] == cost_with_options(entrants, *rounds[0])[0]
    ]
    keeping = rounds_keeping_the_plan(entrants, rounds_after)
    return [each for each in fewest if each in keeping] or fewest


def assert_legal(entrants, drawn):
    by_name = {entrant.name: entrant for entrant in entrants}
    seated = [name for pair in drawn.pairs for name in pair] + [drawn.bye] * (drawn.bye is not None)
    assert sorted(seated) == sorted(by_name)
    for one, other in drawn.pairs:
        assert may_meet(by_name[one], by_name[other])
        assert by_name[one].points >= by_name[other].points


def blossom_cost(entrants):
    """The least cost, by one weighted matching of the full graph. None if no round is legal."""
    size = len(entrants)
    totals = sorted({entrant.points for entrant in entrants})
    mover = size * (totals[-1] - totals[0]) ** 2 + 1
    unit, worth = 1, {}
    for total in totals:
        worth[total] = unit
        unit *= (sum(entrant.points == total for entrant in entrants) + 1) * mover
    edges = []
    for (i, one), (j, other) in combinations(enumerate(entrants), 2):
        if may_meet(one, other):
            gap = abs(one.points - other.points)
            edges.append((i, j, gap and worth[max(one.points, other.points)] * (mover + gap**2)))
    classes = sorted({(entrant.byes, entrant.points) for entrant in entrants})
    if size % 2:
        edges += [(i, size, unit * classes.index((one.byes, one.points))) for i, one in enumerate(entrants)]
    top = unit * (len(classes) + 1)
    matching = _heaviest(size + size % 2, [(i, j, top - price) for i, j, price in edges], top)
    if 2 * len(matching) < size:
        return None
    names = [entrant.name for entrant in entrants]
    bye = next((names[min(pair)] for pair in matching if size in pair), None)
    return cost(entrants, [(names[i], names[j]) for i, j in matching if size not in (i, j)], bye)


def _heaviest(size, edges, top):
    if top < 2**110:  # rustworkx works in 128 bits, and its dual variables need some of them
        graph = rustworkx.PyGraph()
        graph.add_nodes_from(range(size))
        graph.add_edges_from(edges)
        return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return networkx.max_weight_matching(graph, maxcardinality=True)


def legal_rounds(entrants):
    """Every (pairs, bye) without a rematch."""
    entrants = list(entrants)
    if len(entrants) % 2:
        for resting in entrants:
            for pairs, _ in legal_rounds(other for other in entrants if other is not resting):
                yield pairs, resting.name
    elif not entrants:
        yield [], None
    else:
        first, *others = entrants
        for partner in others:
            if may_meet(first, partner):
                for pairs, _ in legal_rounds(other for other in others if other is not partner):
                    yield [(first.name, partner.name), *pairs], None


def can_go_on(entrants, played, rounds):
    """Whether so many more rounds follow that one, with no rematch and no second bye."""
    pairs, bye = played
    if any(each.name == bye and each.byes for each in entrants):
        return False
    rival = dict(pairs)
    later = [
        each._replace(met={*each.met, rival.get(each.name)}, byes=each.byes + (each.name == bye))
        for each in entrants
    ]
    rested = {each.name for each in later if each.byes}
    return any(bye not in rested for _, bye in rounds_keeping_the_plan(later, rounds - 1))


def rounds_keeping_the_plan(entrants, rounds_after):
    rounds = list(legal_rounds(entrants))
    if not rounds_after:
        return rounds
    rested = {entrant.name for entrant in entrants if entrant.byes}
    rounds = [(pairs, bye) for pairs, bye in rounds if bye not in rested]
    bit = {}
    uses = [
        sum(bit.setdefault(frozenset(pair), 1 << len(bit)) for pair in pairs + [(bye,)] * (bye is not None))
        for pairs, bye in rounds
    ]

    @cache
    def fit(choices, wanted):
        return not wanted or any(
            fit(tuple(later for later in choices[at + 1 :] if not later & used), wanted - 1)
            for at, used in enumerate(choices)
        )

    return [
        one
        for one, used in zip(rounds, uses, strict=True)
        if fit(tuple(other for other in uses if not other & used), rounds_after)
    ]
