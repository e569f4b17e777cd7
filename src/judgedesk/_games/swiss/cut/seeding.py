"""Who makes the cut, and who meets whom in its first round."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from judgedesk._core.dice import Dice
from judgedesk._core.i18n import Msg
from judgedesk._core.ranking import Merit
from judgedesk._games.swiss.cut.stages import PLAYERS, ROUND_OF
from judgedesk._games.swiss.record import Match


class Seeding(NamedTuple):
    seeds: list[str]
    """The best first."""
    on_the_line: list[str]
    """Those who are tied for the last places, if there is no room for them all."""
    by_lot: bool
    """Whether the lot decided anything."""

    def tie_on_the_line(self) -> Msg:
        return Msg(
            "{players} are tied for the last {count} place in the top cut.",
            "{players} are tied for the last {count} places in the top cut.",
            players=self.on_the_line,
            count=len(set(self.on_the_line).intersection(self.seeds)),
        )

    def matches(self) -> list[Match]:
        """In the bracket's order. Where the field is short, the best seeds have no opponent."""
        size = 1 << (len(self.seeds) - 1).bit_length()
        return [
            Match(ROUND_OF[size], self.seeds[seed], "".join(self.seeds[size - 1 - seed : size - seed]))
            for seed in _top_seeds(size)
        ]


def _top_seeds(size: int) -> list[int]:
    """The better seed of each match, from 0, in the order that keeps the best apart the longest."""
    if size == 2:
        return [0]
    return [seed for better in _top_seeds(size // 2) for seed in (better, size // 2 - 1 - better)]


def seeding(merits: Mapping[str, Merit], willing: Collection[str], size: int, seed: int) -> Seeding:
    """The lot orders everyone, so that one player's declining leaves the order of the others as it was."""
    order = sorted(merits)
    Dice(seed, "swiss top cut").shuffle(order)
    order = sorted((each for each in order if each in willing), key=merits.__getitem__, reverse=True)
    is_split = len(order) > size and merits[order[size - 1]] == merits[order[size]]
    return Seeding(
        order[:size],
        sorted(each for each in order if is_split and merits[each] == merits[order[size]]),
        any(merits[one] == merits[other] for one, other in pairwise(order[: size + 1])),
    )


def is_seeded(matches: Sequence[Match], merits: Mapping[str, Merit]) -> bool:
    """Whether a first round, in this order, is one that the table could have given its players."""
    size = PLAYERS[matches[0].round]
    if 2 * len(matches) != size:
        return False
    by_seed: list[Merit] = [()] * size
    for seed, match in zip(_top_seeds(size), matches, strict=True):
        sides = (merits[match.player_a], merits.get(match.player_b, ()))
        by_seed[seed], by_seed[size - 1 - seed] = max(sides), min(sides)
    return by_seed == sorted(by_seed, reverse=True)


def in_bracket_order(matches: Sequence[Match], merits: Mapping[str, Merit]) -> Sequence[Match]:
    """A sheet may list a seeded first round in any order. One that is not seeded keeps the sheet's."""
    size = PLAYERS[matches[0].round]
    if is_seeded(matches, merits) or 2 * len(matches) != size:
        return matches

    def sides(match: Match) -> list[Merit]:
        return sorted((merits[match.player_a], merits.get(match.player_b, ())))

    by_weaker = sorted(matches, key=lambda match: sides(match)[0])
    by_better = sorted(by_weaker, key=lambda match: sides(match)[1], reverse=True)
    arranged = [by_better[seed] for seed in _top_seeds(size)]
    return arranged if is_seeded(arranged, merits) else matches
