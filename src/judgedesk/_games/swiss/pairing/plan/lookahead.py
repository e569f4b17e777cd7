"""The cheapest round that leaves room for the planned ones."""

from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from ..cheapest import cheapest
from ..cost import cost_of
from ..facts import Outlook
from ..field import Field, Pair
from .blame import to_blame
from .budget import Budget, OutOfStepsError
from .degrees import outlook_by_degrees
from .graph import Graph, meetings_left, without
from .schedule import Scheduler


class _Terms(NamedTuple):
    """The rounds that have all of some pairs and none of some others."""

    kept: list[Pair]
    barred: list[Pair]


class Lookahead:
    """The rounds planned after this one. All the questions put to one plan share one budget."""

    def __init__(self, field: Field, rounds_after: int) -> None:
        self._field = field
        self._rounds = rounds_after
        self._by_degrees = outlook_by_degrees(field, rounds_after)
        self._budget = Budget(field.size)
        self._scheduler = Scheduler(self._budget)
        self._graph: Graph = []

    def outlook_after(self, pairs: list[Pair]) -> Outlook:
        """For one legal round. A second bye breaks the plan just as much today as later."""
        field = self._field
        if self._rounds > 0 and any(other == field.bye and field.entrants[one].byes for one, other in pairs):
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
            whole = self._scheduler.schedule(self._meetings(), self._rounds + 1)
            if whole is None:
                return plain, Outlook.IMPOSSIBLE
            # If the steps run out now, a round that keeps the plan still outranks a cheap one.
            best = min(whole, key=self._cost)
            best, outlook = self._cheaper_than(best, plain), Outlook.POSSIBLE
        except OutOfStepsError:
            outlook = Outlook.UNKNOWN
        if len(self._field.yielded(best)) > len(self._field.yielded(plain)):  # never for the plan's sake
            return plain, Outlook.IMPOSSIBLE if outlook is Outlook.POSSIBLE else outlook
        return best, outlook

    def _cheaper_than(self, known: list[Pair], plain: list[Pair]) -> list[Pair]:
        """Murty's listing by cost, branching only on the pairs that are to blame for a failure."""
        one_more_yields = [(len(self._field.yielded(plain)) + 1, 0)]
        limit, ticket = min(self._cost(known), one_more_yields), count()
        clashes = [to_blame(self._meetings(), plain, self._rounds, self._budget)]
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
                clash = to_blame(self._meetings(), pairs, self._rounds, self._budget)
                clashes.append(clash)
            loose = [pair for pair in clash if pair not in terms.kept]
            for at, pair in enumerate(loose):
                narrower = _Terms(terms.kept + loose[:at], [*terms.barred, pair])
                heappush(heap, (cost, True, next(ticket), narrower, []))
        return known

    def _cheapest_on(self, terms: _Terms) -> list[Pair] | None:
        field = self._field
        seated = {player for pair in terms.kept for player in pair}
        players = [player for player in range(field.size) if player not in seated]
        self._budget.spend(len(players) ** 3 // 2)
        graph = without(self._meetings(), terms.barred)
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

    def _fits(self, pairs: list[Pair]) -> bool:
        return self._scheduler.schedule(without(self._meetings(), pairs), self._rounds) is not None

    def _meetings(self) -> Graph:
        if not self._graph:
            self._budget.spend(self._field.size**2)
            self._graph = meetings_left(self._field)
        return self._graph

    def _cost(self, pairs: list[Pair]) -> list[tuple[int, int]]:
        return cost_of(self._field, pairs).key()
