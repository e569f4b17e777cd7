"""The entrants in the order of the draw. From here on, a player is a place in that order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, groupby, pairwise
from operator import attrgetter

from judgedesk._core.dice import Dice

from .facts import Entrant

Pair = tuple[int, int]  # the earlier place first; the bye is the place after the last player


class Field:
    def __init__(self, entrants: Sequence[Entrant], returning: Sequence[Entrant] = ()) -> None:
        """The entrants come with the most points first. Those `returning` play only the later rounds."""
        self.entrants, self.returning = entrants, returning
        self.names = [entrant.name for entrant in entrants]
        self.points = [entrant.points for entrant in entrants]
        self.met = [entrant.met for entrant in entrants]
        self.downs = [entrant.downs for entrant in entrants]
        self.keeps_apart = any(entrant.apart for entrant in entrants)
        self.size = self.bye = len(entrants)

    def may_meet(self, one: int, other: int) -> bool:
        return self.names[other] not in self.met[one] and self.names[one] not in self.met[other]

    def are_apart(self, one: int, other: int) -> bool:
        first, second = self.entrants[one], self.entrants[other]
        return second.name in first.apart or first.name in second.apart

    def yielded(self, pairs: Iterable[Pair]) -> list[Pair]:
        """Those of a round's pairs that were to be kept apart."""
        if not self.keeps_apart:
            return []
        return [pair for pair in pairs if pair[1] != self.bye and self.are_apart(*pair)]

    def strict(self, but: Iterable[Pair] = ()) -> "Field":
        """The same places, where those who are kept apart count as having met, but for the given pairs."""
        if not self.keeps_apart:
            return self
        let = {player: {self.names[other]} for pair in but for player, other in (pair, pair[::-1])}
        return Field(
            [
                each._replace(met=each.met | (each.apart - let.get(player, set())), apart=frozenset())
                for player, each in enumerate(self.entrants)
            ]
        )

    def groups(self) -> list[range]:
        return level_ranges(self.points)

    def bye_classes(self) -> list[list[int]]:
        """Players with equal byes and points, in the order in which priority 3 offers them the bye."""
        classes: dict[tuple[int, int], list[int]] = {}
        for player, entrant in enumerate(self.entrants):
            classes.setdefault((entrant.byes, entrant.points), []).append(player)
        return [classes[key] for key in sorted(classes)]

    def most_met(self, players: Sequence[int]) -> int:
        """None of these players has met more of the others. A history may be one-sided: count both ways."""
        histories = [self.met[player] for player in players]
        named = Counter(chain.from_iterable(histories))
        return max(map(len, histories), default=0) + max(named.values(), default=0)

    def numbered(self, pairs: Iterable[tuple[str, str]], bye: str | None) -> list[Pair]:
        place = {name: player for player, name in enumerate(self.names)}
        tables = list(pairs)
        seated = [*chain.from_iterable(tables), *([] if bye is None else [bye])]
        if len(seated) != self.size or place.keys() != set(seated):
            raise ValueError("a round must hold every entrant exactly once")
        found = [ordered(place[one], place[other]) for one, other in tables]
        return sorted(found if bye is None else [*found, (place[bye], self.bye)])

    def named(self, pairs: Iterable[Pair]) -> tuple[list[tuple[str, str]], str | None]:
        tables, bye = [], None
        for higher, lower in sorted(pairs):
            if lower == self.bye:
                bye = self.names[higher]
            else:
                tables.append((self.names[higher], self.names[lower]))
        return tables, bye


def drawn_field(entrants: Sequence[Entrant], seed: int) -> Field:
    """Priority 5. This shuffle is the only place where the seed acts and the last where names do."""
    order = sorted(entrants, key=attrgetter("name"))
    returning = [each for each in order if each.sits_out]
    order = [each for each in order if not each.sits_out]
    if len(order) < 2:
        raise ValueError("a round needs at least two players")
    for one, other in pairwise(order):
        if one.name == other.name:
            raise ValueError(f"{one.name!r} is entered twice")
    Dice(seed, "swiss pairing").shuffle(order)
    order.sort(key=attrgetter("points"), reverse=True)
    return Field(order, returning)


def level_ranges(points: Iterable[int]) -> list[range]:
    ranges, start = [], 0
    for _, equals in groupby(points):
        stop = start + len(list(equals))
        ranges.append(range(start, stop))
        start = stop
    return ranges


def ordered(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)
