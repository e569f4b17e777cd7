"""Each reason is worked out again from the list of all legal rounds."""

import random
from contextlib import suppress

from judgedesk._games.swiss.pairing import Unpairable, pair_round
from judgedesk._games.swiss.pairing.explain import explain_round
from judgedesk._games.swiss.pairing.reasons import WhyDown, WhyOpponent, WhyPassed
from tests.support.pairing.oracle import cost, legal_rounds, may_meet, rounds_keeping_the_plan
from tests.support.pairing.states import field, random_field, tight_plans


def states():
    yield from tight_plans(range(1000))
    for seed in range(1000):
        rng = random.Random(seed)
        entrants = random_field(rng, rng.randint(3, 9))
        with suppress(Unpairable):
            yield entrants, 0, pair_round(entrants, seed=seed)


def partners(pairs):
    return {one: other for pair in pairs for one, other in (pair, pair[::-1])}


class Truth:
    def __init__(self, entrants, after, drawn):
        self.entrants, self.drawn = entrants, drawn
        self.by_name = {entrant.name: entrant for entrant in entrants}
        self.points = {entrant.name: entrant.points for entrant in entrants}
        self.mate = partners(drawn.pairs)
        self.legal = list(legal_rounds(entrants))
        self.keeping = rounds_keeping_the_plan(entrants, after) or self.legal

    def same_for(self, rounds, names):
        """The rounds with the drawn bye, in which these players keep their opponents."""
        mates = (partners(pairs) for pairs, bye in rounds if bye == self.drawn.bye)
        return [mate for mate in mates if all(mate[name] == self.mate[name] for name in names)]

    def may_meet(self, one, other):
        return one != other and may_meet(self.by_name[one], self.by_name[other])

    def why_down(self, move):
        points, total = self.points, move.points
        left = [name for name, other in self.mate.items() if points[name] == total >= points[other]]
        higher = [name for name in self.mate if points[name] > total]

        def movers(mate):
            return sum(points[mate[name]] < total for name in left)

        assert (move.left, move.movers) == (len(left), movers(self.mate))
        assert move.group_size == list(points.values()).count(total)
        assert min(map(movers, self.same_for(self.keeping, higher))) == move.movers
        if len(left) == 1:
            return WhyDown.ALONE
        if not any(self.may_meet(move.player, other) for other in left):
            return WhyDown.MET_ALL
        if len(left) % 2 and move.movers == 1:
            return WhyDown.ODD_GROUP
        if not self.holds_pairs(left, (len(left) - move.movers) // 2 + 1):
            return WhyDown.REMATCH_INSIDE
        if min(map(movers, self.same_for(self.legal, higher))) == move.movers:
            return WhyDown.REST_UNPAIRABLE
        return WhyDown.PLANNED_ROUNDS

    def holds_pairs(self, names, wanted):
        return not wanted or any(
            self.holds_pairs([name for name in names[at + 1 :] if name != other], wanted - 1)
            for at, one in enumerate(names)
            for other in names[at + 1 :]
            if self.may_meet(one, other)
        )

    def why_opponent(self, move):
        points = self.points
        nearer = [name for name in self.mate if move.opponent_points < points[name] < move.points]
        free = [name for name in nearer if points[self.mate[name]] < move.points]
        fixed = [name for name in self.mate if points[name] >= move.points]
        fixed.remove(move.player)
        assert not any(mate[move.player] in nearer for mate in self.same_for(self.keeping, fixed))
        if not free:
            return WhyOpponent.NEARER_TAKEN if nearer else WhyOpponent.NEAREST
        if not any(self.may_meet(move.player, other) for other in free):
            return WhyOpponent.NEARER_MET
        if any(mate[move.player] in nearer for mate in self.same_for(self.legal, fixed)):
            return WhyOpponent.PLANNED_ROUNDS
        return WhyOpponent.REST_UNPAIRABLE

    def could_go_instead(self, move):
        least = cost(self.entrants, self.drawn.pairs, self.drawn.bye)
        mates = [partners(pairs) for pairs, bye in self.keeping if cost(self.entrants, pairs, bye) == least]
        return {
            mate.get(move.opponent) for mate in mates if self.points.get(mate.get(move.player)) == move.points
        }

    def bye(self):
        claim = {entrant.name: (entrant.byes, entrant.points) for entrant in self.entrants}
        own, passed = claim[self.drawn.bye], []
        for better in sorted({other for other in claim.values() if other < own}):
            names = sorted(name for name in claim if claim[name] == better)
            assert not any(bye in names for _, bye in self.keeping)
            today = any(bye in names for _, bye in self.legal)
            passed.append((*better, names, WhyPassed.PLANNED_ROUNDS if today else WhyPassed.REST_UNPAIRABLE))
        return self.drawn.bye, *own, own[0] == min(claim.values())[0], list(claim.values()).count(own), passed


def test_every_reason_is_true_and_every_kind_occurs():
    seen = set()
    for entrants, after, drawn in states():
        truth = Truth(entrants, after, drawn)
        moves, bye = explain_round(entrants, drawn, rounds_after=after)
        unequal = [pair for pair in drawn.pairs if truth.points[pair[0]] != truth.points[pair[1]]]
        assert sorted((move.player, move.opponent) for move in moves) == sorted(unequal)
        for move in moves:
            assert (move.why, move.why_opponent) == (truth.why_down(move), truth.why_opponent(move))
            assert move.alternative is None or move.alternative in truth.could_go_instead(move)
            seen |= {move.why, move.why_opponent}
        assert bye == (drawn.bye and truth.bye())
        seen |= {passed.why for passed in bye.passed_over} if bye else set()
    assert seen == {*WhyDown, *WhyOpponent, *WhyPassed}


def test_the_seed_is_credited_when_another_member_could_have_gone():
    entrants = field([3, 3, 3, 0])
    (move,) = explain_round(entrants, pair_round(entrants, seed=1)).moves
    assert move.why is WhyDown.ODD_GROUP
    assert move.alternative in {"A", "B", "C"} - {move.player}
