"""The cheapest round that leaves room for the planned ones."""

from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from ..cheapest import cheapest
from ..cost import cost_of
from ..facts import Outlook
from ..field import Field, Pair
from .blame import fewest, to_blame
from .budget import Budget, OutOfStepsError
from .degrees import outlook_by_degrees
from .graph import Graph, graph_of, meetings_left, pairs_of, without
from .schedule import Scheduler
from .supply import oversubscribed


class _Terms(NamedTuple):
    """The rounds that have all of some pairs and none of some others."""

    kept: list[Pair]
    barred: list[Pair]


class Lookahead:
    """The rounds planned after this one. All the questions put to one plan share one budget."""

    def __init__(self, field: Field, rounds_after: int) -> None:
        self._field = field
        self._rounds = rounds_after
        self._later = Field([*field.entrants, *field.returning]) if field.returning else field
        self._by_degrees = outlook_by_degrees(self._later, rounds_after)
        if field.returning and self._by_degrees is Outlook.IMPOSSIBLE:
            self._by_degrees = Outlook.UNKNOWN  # that count gave this round to those who sit it out too
        self._budget = Budget(field.size, is_limited=bool(field.returning))
        self._scheduler = Scheduler(self._budget)
        self._graphs: dict[Field, Graph] = {}

    def outlook_after(self, pairs: list[Pair]) -> Outlook:
        """For one legal round. A second bye breaks the plan just as much today as later."""
        if self._rounds > 0 and self._has_second_bye(pairs):
            return Outlook.IMPOSSIBLE
        if self._by_degrees is not Outlook.UNKNOWN:
            return self._by_degrees
        try:
            return Outlook.POSSIBLE if self._fits(pairs) else Outlook.IMPOSSIBLE
        except OutOfStepsError:
            return Outlook.UNKNOWN

    def is_settled(self) -> bool:
        """Whether it is known to make no difference how the players other than the bye are paired."""
        return self._by_degrees is not Outlook.UNKNOWN

    def choose(self, plain: list[Pair]) -> tuple[list[Pair], Outlook]:
        """`plain` is the cheapest round when the plan is ignored."""
        outlook = self.outlook_after(plain)
        if outlook is not Outlook.IMPOSSIBLE or self.is_settled():
            return plain, outlook
        best = plain
        try:
            if self._field.returning:  # the rounds are not alike, so no schedule of them all gives this one
                if self._has_second_bye(plain) or self._is_oversubscribed() or not self._fits([]):
                    return plain, Outlook.IMPOSSIBLE
                best = self._cheaper_than(None, plain) or plain
                return best, Outlook.IMPOSSIBLE if best is plain else Outlook.POSSIBLE
            whole = self._scheduler.schedule(self._meetings(self._field), self._rounds + 1)
            if whole is None:
                return plain, Outlook.IMPOSSIBLE
            # If the steps run out now, a round that keeps the plan still outranks a cheap one.
            best = min(whole, key=self._cost)
            best, outlook = self._cheaper_than(best, plain) or best, Outlook.POSSIBLE
        except OutOfStepsError:
            outlook = Outlook.UNKNOWN
        if len(self._field.yielded(best)) > len(self._field.yielded(plain)):  # never for the plan's sake
            return plain, Outlook.IMPOSSIBLE if outlook is Outlook.POSSIBLE else outlook
        return best, outlook

    def _cheaper_than(self, known: list[Pair] | None, plain: list[Pair]) -> list[Pair] | None:
        """Murty's listing by cost, branching only on the pairs that are to blame for a failure."""
        one_more_yields = [(len(self._field.yielded(plain)) + 1, 0)]
        limit = min(self._cost(known), one_more_yields) if known else one_more_yields
        clashes, ticket = [self._to_blame(plain)], count()
        # A set of terms waits under its parent's cost, and is solved only if its turn comes.
        heap = [(self._cost(plain), False, next(ticket), _Terms([], []), plain)]
        while heap and heap[0][0] < limit:
            cost, unsolved, _, terms, pairs = heappop(heap)
            if unsolved:
                if found := self._cheapest_on(terms):
                    heappush(heap, (self._cost(found), False, next(ticket), terms, found))
                continue
            clash = min(filter(set(pairs).issuperset, clashes), key=len, default=None)
            if clash is None:
                if self._fits(pairs):
                    return pairs
                clash = self._to_blame(pairs)
                clashes.append(clash)
            loose = [pair for pair in clash if pair not in terms.kept]
            for at, pair in enumerate(loose):
                narrower = _Terms(terms.kept + loose[:at], [*terms.barred, pair])
                heappush(heap, (cost, True, next(ticket), narrower, []))
        return None

    def _to_blame(self, pairs: list[Pair]) -> list[Pair]:
        if self._field.returning:
            return fewest([], sorted(pairs), lambda some: not self._fits(some))
        return to_blame(self._meetings(self._field), pairs, self._rounds, self._budget)

    def _cheapest_on(self, terms: _Terms) -> list[Pair] | None:
        field = self._field
        seated = {player for pair in terms.kept for player in pair}
        players = [player for player in range(field.size) if player not in seated]
        self._budget.spend(len(players) ** 3 // 2)
        graph = without(self._meetings(field), terms.barred)
        entrants = [
            field.entrants[player]._replace(
                met={field.names[other] for other in players if not graph[player] >> other & 1}
            )
            for player in players
        ]
        no_bye = {at for at, player in enumerate(players) if not graph[player] >> field.bye & 1}
        found = cheapest(Field(entrants), no_bye)
        if found is None:
            return None
        players.append(field.bye)
        return terms.kept + [(players[one], players[other]) for one, other in found]

    def _has_second_bye(self, pairs: list[Pair]) -> bool:
        return any(other == self._field.bye and self._field.entrants[one].byes for one, other in pairs)

    def _is_oversubscribed(self) -> bool:
        """Over this round and the later ones together, where those who return need one opponent fewer."""
        today, later, rounds = self._field, self._later, self._rounds
        rests = [(player, later.bye) for player, entrant in enumerate(later.entrants) if not entrant.byes]
        graph = graph_of(later.size + 1, [*pairs_of(self._meetings(later)), *rests])
        needs = [rounds + (player < today.size) for player in range(later.size)]
        return oversubscribed(graph, [*needs, today.size % 2 + later.size % 2 * rounds], self._budget)

    def _fits(self, pairs: list[Pair]) -> bool:
        """Those who return may move the bye's place, or leave the later rounds without one."""
        today, later = self._field, self._later
        used = [
            (one, later.bye if other == today.bye else other)
            for one, other in pairs
            if other != today.bye or later.size % 2
        ]
        return self._scheduler.schedule(without(self._meetings(later), used), self._rounds) is not None

    def _meetings(self, field: Field) -> Graph:
        if field not in self._graphs:
            self._budget.spend(field.size**2)
            self._graphs[field] = meetings_left(field)
        return self._graphs[field]

    def _cost(self, pairs: list[Pair]) -> list[tuple[int, int]]:
        return cost_of(self._field, pairs).key()
