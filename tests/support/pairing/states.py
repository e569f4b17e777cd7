"""Made-up fields."""

import random
from contextlib import suppress
from itertools import combinations

from judgedesk._games.swiss.pairing import Entrant, Unpairable, pair_round


def field(points, met="", byes=""):
    """`field([3, 3, 0], "AB", byes="C")`: players are A, B, C…, and only the first of a pair remembers it."""
    return [
        Entrant(name, total, byes.count(name), {pair[1] for pair in met.split() if pair[0] == name})
        for name, total in zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", points, strict=False)
    ]


def tables(drawn):
    return sorted("".join(sorted(pair)) for pair in drawn.pairs)


def random_field(rng, size):
    """Any history at all: one-sided, naming players who left, and often densest among near neighbours."""
    totals = rng.sample(range(20), rng.choice([1, 2, 3, 4, 6, 9, 14]))
    points = sorted(rng.choice(totals) for _ in range(size))
    far = rng.choice([0, 0.1, 0.3, 0.5, 0.7, 0.85])
    near = rng.choice([far, far, 0.6, 0.9])
    reach = rng.randint(1, 7)
    names = [f"p{number}" for number in rng.sample(range(1000), size)]
    met = [{"gone"} if rng.random() < 0.2 else set() for _ in names]
    for one, other in combinations(range(size), 2):
        if rng.random() < (near if other - one <= reach else far):
            for who, whom in rng.sample([(one, other), (other, one)], rng.randint(1, 2)):
                met[who].add(names[whom])
    byes = rng.choice([[0], [0, 0, 0, 1], [0, 1, 1, 2]])
    return [Entrant(name, points[at], rng.choice(byes), met[at]) for at, name in enumerate(names)]


def with_options(rng, entrants):
    """Clubs of any size, one-sided named pairs and earlier pair-downs, each on or off."""
    clubs, named, downs = rng.choice([0, 0, 2, 3, 5]), rng.choice([0, 0.1, 0.4]), rng.choice([1, 3, 5, 9])
    club_of = {each.name: rng.randrange(clubs) for each in entrants if clubs and rng.random() < 0.9}
    return [
        each._replace(
            apart={
                other.name
                for other in entrants
                if club_of.get(each.name, -1) == club_of.get(other.name) or rng.random() < named
            },
            downs=rng.randrange(downs),
        )
        for each in entrants
    ]


def event(rng, size, rounds, *, drops=0.0, late=0.0, planned=False):
    """Plays an event with 3/1/0 points, and yields (entrants, rounds after, drawn) for each round."""
    players = {f"p{number}": Entrant(f"p{number}", 0, 0, frozenset()) for number in range(size)}
    for number in range(rounds):
        entrants, after = list(players.values()), rounds - number - 1 if planned else 0
        try:
            drawn = pair_round(entrants, seed=rng.randrange(10**6), rounds_after=after)
        except Unpairable:
            return
        yield entrants, after, drawn
        for pair in drawn.pairs:
            scores = rng.choice([(3, 0), (0, 3)] * 3 + [(3, 1), (1, 3), (1, 1)])
            for name, other, score in zip(pair, pair[::-1], scores, strict=True):
                _, points, byes, met, *_ = players[name]
                players[name] = Entrant(name, points + score, byes, met | {other})
        if drawn.bye is not None:
            name, points, byes, met, *_ = players[drawn.bye]
            players[name] = Entrant(name, points + 3, byes + 1, met)
        for name in list(players):
            if rng.random() < drops and len(players) > 2:
                del players[name]
        if rng.random() < late:
            players[f"late{number}"] = Entrant(f"late{number}", 0, 0, frozenset())


def ladder(size, group_size, reach):
    """Small groups, in which everyone has met the players at these distances further down."""
    return [
        Entrant(f"p{at}", (size - at) // group_size, 0, {f"p{at + step}" for step in reach(at)})
        for at in range(size)
    ]


def tight_plans(seeds):
    """Small fields with about as many rounds planned as fit: (entrants, rounds after, drawn)."""
    for seed in seeds:
        rng = random.Random(seed)
        size = rng.randint(5, 10)
        met = [set() for _ in range(size)]
        for _ in range(rng.randint(max(1, size - 6), size - 3)):
            order = rng.sample(range(size), size)
            while len(order) > 1:
                one = order.pop()
                if (other := next((other for other in order if other not in met[one]), None)) is not None:
                    order.remove(other)
                    met[one].add(other)
                    met[other].add(one)
        totals = rng.choice([3, 5, 12])
        entrants = [
            Entrant(
                f"p{at}", rng.randrange(totals), int(rng.random() < 0.3), {f"p{other}" for other in met[at]}
            )
            for at in range(size)
        ]
        after = max(1, size - 2 - max(map(len, met)) + rng.choice([-1, 0, 0, 0, size % 2]))
        with suppress(Unpairable):
            yield entrants, after, pair_round(entrants, seed=seed, rounds_after=after)
