"""How play-offs order players who are equal on points and tie-breaks."""

from collections import Counter
from collections.abc import Collection, Sequence

Win = tuple[str, str]
"""The winner of a play-off, and its loser."""


def places(tied: Collection[str], wins: Sequence[Win]) -> list[list[str]]:
    """The tied players from the best down, in groups that share a rank. `wins` are in the order of play.

    Reading: the top place is shared by all whom nobody has beaten. Those who are out stand below whoever beat
    them, and otherwise as in any knockout, so that the beaten finalist is second.
    """
    below = _below(tied, wins)
    run = _runs(wins, below)
    groups: list[list[str]] = []
    left = set(tied)
    while left:
        best = left.difference(*(below[each] for each in left))
        if groups:
            longest = max(run[each] for each in best)
            best = {each for each in best if run[each] == longest}
        groups.append(sorted(best))
        left -= best
    return groups


def _below(tied: Collection[str], wins: Sequence[Win]) -> dict[str, set[str]]:
    """Whom each has beaten, directly or through someone they beat. A circle of wins cancels out."""
    counted = Counter(wins)
    beat: dict[str, set[str]] = {player: set() for player in tied}
    for (winner, loser), count in counted.items():
        if count > counted[loser, winner]:
            beat[winner].add(loser)
    reach = {player: _reach(player, beat) for player in tied}
    return {player: {each for each in reach[player] if player not in reach[each]} for player in tied}


def _reach(player: str, beat: dict[str, set[str]]) -> set[str]:
    found, waiting = {player}, [player]
    while waiting:
        further = beat[waiting.pop()] - found
        found |= further
        waiting += further
    return found


def _runs(wins: Sequence[Win], below: dict[str, set[str]]) -> Counter[str]:
    """How many rivals each knocked out before going out. A match for third place adds to nobody's run."""
    run: Counter[str] = Counter()
    out = set()
    for winner, loser in dict.fromkeys(wins):
        if loser in below[winner]:
            run[winner] += winner not in out
            out.add(loser)
    return run


def knockout_matches(players: int) -> int:
    """How many matches open a knockout, so that each later round halves the field with no bye."""
    return players - (1 << ((players - 1).bit_length() - 1))
