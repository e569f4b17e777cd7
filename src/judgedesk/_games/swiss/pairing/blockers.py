"""Who blocks a round that cannot be paired."""

from collections import Counter

from judgedesk._core.text import alphabetical

from .facts import Unpairable
from .field import Field
from .matching import Neighbours, neighbours_among, pair_up, spare


def blockers(field: Field) -> Unpairable:
    """Tutte's witness, cut down until no group can be left out of it."""
    everyone = range(field.size)
    neighbours = neighbours_among(everyone, field.may_meet)
    groups = _odd_groups(spare(pair_up(everyone, field.may_meet), neighbours), neighbours)
    groups.sort(key=lambda group: -len(group[0]) - len(group[1]))
    wanted = Counter(opponent for _, opponents in groups for opponent in opponents)
    before = 0
    while before != len(groups):
        before = len(groups)
        for group in list(groups):
            rest = wanted - Counter(group[1])
            if len(groups) - 1 > len(rest) + field.size % 2:
                groups.remove(group)
                wanted = rest
    return Unpairable(
        sorted(
            sorted((field.names[player] for player in members), key=alphabetical) for members, _ in groups
        ),
        sorted((field.names[player] for player in wanted), key=alphabetical),
    )


def _odd_groups(stranded: list[int], neighbours: Neighbours) -> list[tuple[list[int], set[int]]]:
    """The connected parts of the stranded, each with the outsiders that it may meet."""
    inside, seen, groups = set(stranded), set(), []
    for first in stranded:
        if first in seen:
            continue
        seen.add(first)
        members, opponents = [first], set()
        for member in members:
            for other in neighbours(member):
                if other not in inside:
                    opponents.add(other)
                elif other not in seen:
                    seen.add(other)
                    members.append(other)
        groups.append((members, opponents))
    return groups
