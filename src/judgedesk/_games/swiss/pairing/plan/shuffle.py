"""The quick way to prove that rounds fit: draw them at random, and mend those that come out short."""

from judgedesk._core.dice import Dice

from ..field import Pair
from ..matching import NOBODY, enlarge
from .budget import Budget
from .graph import Graph, members


def draw_rounds(graph: Graph, rounds: int, dice: Dice, budget: Budget) -> list[list[Pair]] | None:
    """Full rounds with no pair in common, or None, which does not prove that there are none."""
    free = list(graph)
    drawn = [[NOBODY] * len(graph) for _ in range(rounds)]
    for mate in drawn:
        _fill(mate, free, dice, budget)
    for _ in range(20 + 6 * rounds):
        short = [mate for mate in drawn if NOBODY in mate]
        if not short:
            return [[(one, other) for one, other in enumerate(mate) if one < other] for mate in drawn]
        if rounds == 1:
            break
        # A short round gets first choice of its own pairs and another round's.
        mate = short[dice.below(len(short))]
        lender = [other for other in drawn if other is not mate][dice.below(rounds - 1)]
        _release(mate, free)
        _release(lender, free)
        _fill(mate, free, dice, budget)
        _fill(lender, free, dice, budget)
    return None


def _release(mate: list[int], free: Graph) -> None:
    for player, partner in enumerate(mate):
        if partner != NOBODY:
            free[player] |= 1 << partner
            mate[player] = NOBODY


def _fill(mate: list[int], free: Graph, dice: Dice, budget: Budget) -> None:
    size = len(free)
    budget.spend(10 * size)
    order = list(range(size))
    dice.shuffle(order)
    single = (1 << size) - 1
    for player in order:
        if mate[player] == NOBODY and (options := free[player] & single):
            start = dice.below(size)
            partner = next(members(options >> start << start or options))
            mate[player], mate[partner] = partner, player
            single ^= 1 << player | 1 << partner
    enlarge(mate, lambda player: members(free[player]))
    for player, partner in enumerate(mate):
        if partner != NOBODY:
            free[player] ^= 1 << partner
