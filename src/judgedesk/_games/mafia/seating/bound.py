"""Lower bounds on S, the sum over pairs of players of (times met) squared."""

from collections.abc import Sequence
from math import comb


def even_squares(total: int, parts: int) -> int:
    """The least sum of squares of `parts` whole numbers that add up to `total`."""
    if not parts:
        return 0
    each, extra = divmod(total, parts)
    return parts * each**2 + extra * (2 * each + 1)


def lower_bound(games: Sequence[int], tables: Sequence[int], meetings: int) -> int:
    """`games` is by player, `tables` by round, and `meetings` the total over all pairs."""
    even_pairs = even_squares(meetings, comb(sum(count > 0 for count in games), 2))
    # Two games that share k players repeat C(k, 2) meetings, and the game counts fix the sum of the k.
    shared = sum(comb(count, 2) for count in games)
    pairs_of_games = comb(sum(tables), 2) - sum(comb(count, 2) for count in tables)
    even_overlaps = meetings + even_squares(shared, pairs_of_games) - shared
    return max(even_pairs, even_overlaps)
