"""Judging a round that somebody else paired."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .cost import ByeClass, Cost, GroupCost, cost_of
from .draw import best_round
from .facts import Entrant, Outlook, Round, Unpairable
from .field import drawn_field
from .plan.lookahead import Lookahead


class Shortfall(NamedTuple):
    """The highest point total at which a round is worse than the optimum."""

    points: int
    given: GroupCost
    best: GroupCost


class Verdict(NamedTuple):
    optimal: bool
    broken: (
        int | None
    )  # the first priority that the round breaks: keeping apart goes with 1, spreading with 5
    rematches: list[tuple[str, str]]
    bye: ByeClass | None
    best_bye: ByeClass | None
    shortfall: Shortfall | None  # when priority 4 is the one broken
    best: Round | None  # None when no round is legal
    certain: bool  # False when the look-ahead ran out of steps, so that priority 2 might say otherwise
    not_apart: tuple[tuple[str, str], ...] = ()  # the pairs that were to be kept apart, if fewer would do


def check_round(
    entrants: Sequence[Entrant], pairs: Iterable[tuple[str, str]], bye: str | None, *, rounds_after: int = 0
) -> Verdict:
    """Any round that costs as little as the optimum is optimal, since some seed may have drawn it."""
    field = drawn_field(entrants, seed=0)
    given = field.numbered(pairs, bye)
    cost = cost_of(field, given)
    rematches, _ = field.named(pair for pair in given if pair[1] != field.bye and not field.may_meet(*pair))
    try:
        best = best_round(field, rounds_after)
    except Unpairable:
        return Verdict(False, 1, rematches, cost.bye, None, None, None, certain=True)
    least = cost_of(field, field.numbered(best.pairs, best.bye))

    def verdict(broken: int | None, certain: bool = True) -> Verdict:
        shortfall = _shortfall(cost, least) if broken == 4 else None
        return Verdict(broken is None, broken, rematches, cost.bye, least.bye, shortfall, best, certain)

    if rematches:
        return verdict(1)
    if cost.yielded > least.yielded:
        return verdict(1)._replace(not_apart=tuple(field.named(field.yielded(given))[0]))
    certain = True
    if best.outlook is not Outlook.IMPOSSIBLE:
        outlook = Lookahead(field, rounds_after).outlook_after(given)
        # A round that was limited by the plan keeps it, even if the search for a cheaper one was cut short.
        if outlook is Outlook.IMPOSSIBLE and (best.outlook is Outlook.POSSIBLE or best.limited_by_plan):
            return verdict(2)
        certain = Outlook.UNKNOWN not in (outlook, best.outlook)
    if cost.key() <= least.key():
        return verdict(None, certain)
    return verdict(3 if cost.bye != least.bye else 4 if cost.groups != least.groups else 5, certain)


def _shortfall(cost: Cost, least: Cost) -> Shortfall:
    points = next(points for points, given in cost.groups.items() if given != least.groups[points])
    return Shortfall(points, cost.groups[points], least.groups[points])
