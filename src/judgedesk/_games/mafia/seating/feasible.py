"""A plan that breaks no hard constraint, or the reason why there is none."""

from contextlib import suppress

import numpy as np

from judgedesk._core.dice import Dice

from .arrays import where
from .backtrack import Backtrack, OutOfStepsError
from .lineup import Lineup
from .obstacles import find_teams, obstacles
from .plan import TablePlan
from .repair import repair
from .request import SEATS, Impossible, Reason
from .rota import first_plan
from .shares import Shares

_EXACT_STEPS = 3_000_000


def valid_plan(lineup: Lineup, shares: Shares, dice: Dice) -> TablePlan:
    teams = find_teams(lineup)
    for obstacle in obstacles(lineup, shares, teams):
        raise obstacle
    plan = repair(first_plan(lineup, teams, dice), shares, dice)
    if plan is None:
        with suppress(OutOfStepsError):
            plan = repair(_exact_plan(lineup, shares), shares, dice)
    if plan is None:
        raise Impossible(Reason.NO_ARRANGEMENT, lineup.named(where(lineup.constrained)), proved=False)
    return plan


def _exact_plan(lineup: Lineup, shares: Shares) -> TablePlan:
    # Smaller questions come first: their "no" is quicker, and names fewer players.
    knots = _knots(lineup)
    for players in knots:
        with suppress(OutOfStepsError):
            _solved(lineup, shares, players, 1, _EXACT_STEPS // (4 * len(knots)))
        with suppress(OutOfStepsError):
            if lineup.benched:
                _solved(lineup, shares, players, lineup.rounds, _EXACT_STEPS // (4 * len(knots)))
    everyone = where(lineup.constrained)
    search = _solved(lineup, shares, everyone, 1, _EXACT_STEPS)
    if lineup.benched:  # otherwise one valid round can be repeated
        search = _solved(lineup, shares, everyone, lineup.rounds, _EXACT_STEPS)
    return _filled(lineup, search)


def _solved(lineup: Lineup, shares: Shares, players: list[int], rounds: int, steps: int) -> Backtrack:
    owed = np.maximum(shares.owed - (lineup.rounds - rounds), 0)
    search = Backtrack(lineup, players, rounds, owed, np.minimum(shares.allowed, rounds))
    if not search.solve(steps):
        raise Impossible(Reason.NO_ARRANGEMENT, lineup.named(players))
    return search


def _knots(lineup: Lineup) -> list[list[int]]:
    """The groups that chains of players kept apart tie together."""
    knots, seen = [], np.zeros(lineup.size, np.bool_)
    for first in where(lineup.apart.any(axis=0)):
        if not seen[first]:
            seen[first] = True
            knot = [first]
            for player in knot:
                knot += where(lineup.apart[player] & ~seen)
                seen |= lineup.apart[player]
            knots.append(knot)
    return knots


def _filled(lineup: Lineup, search: Backtrack) -> TablePlan:
    """The empty seats go to the unconstrained players who have had fewest games."""
    table = np.full((lineup.rounds, lineup.size), lineup.tables)
    judge = np.zeros((lineup.rounds, lineup.tables if lineup.judges else 0), np.int64)
    others, games = np.flatnonzero(~lineup.constrained), lineup.past_games.copy()
    for round_ in range(lineup.rounds):
        solved = round_ % search.rounds
        table[round_, search.players] = list(search.table[solved].values())
        taken = np.bincount(table[round_], minlength=lineup.tables)[: lineup.tables]
        empty = np.repeat(np.arange(lineup.tables), SEATS - taken)
        called = others[np.argsort(games[others], kind="stable")[: empty.size]]
        table[round_, called] = empty
        games[called] += 1
        if lineup.judges and (appointed := search.appointments(solved)):
            judge[round_] = appointed
    return TablePlan(lineup, table, judge)
