"""The draw from end to end: a valid plan, who sits out, who shares a table, and the seats."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations
from math import comb

import numpy as np

from judgedesk._core.dice import Dice

from .arrays import Ints
from .bench import default_steps, share_the_bench
from .bound import lower_bound
from .feasible import valid_plan
from .lineup import Lineup
from .pace import WHOLE, Pace
from .plan import TablePlan, games_of
from .request import SEATS, Request, Seating
from .search import mix_tables
from .seats import give_seats
from .shares import Shares

_SECONDS_A_SEAT = 1.5e-5  # for giving out the seats, after the clock has stopped the search


def draw_seating(
    request: Request,
    *,
    seed: int,
    seconds: float | None = None,
    effort: int = 100,
    progress: Callable[[int, int], None] | None = None,
) -> Seating:
    """Raises Impossible when the hard constraints cannot be met.

    `effort` is a percentage of the default number of steps; `seconds` searches by the clock instead.
    """
    pace = Pace(seconds, effort, progress)
    rounds = [[list(game) for game in games] for games in request.played]
    judges = _past_judges(request)
    if request.rounds:
        lineup = Lineup(request, seed)
        pace.reserve(_SECONDS_A_SEAT * lineup.seated * lineup.rounds)
        plan, table = _search(request, lineup, pace, Dice(seed, "seating/tables"))
        games = games_of(table, lineup.tables).reshape(-1, SEATS).tolist()
        give_seats(games, lineup.past_seats, Dice(seed, "seating/seats"))
        named = [[lineup.names[player] for player in game] for game in games]
        rounds += [named[first : first + lineup.tables] for first in range(0, len(named), lineup.tables)]
        for on_duty in plan.judge.tolist():
            judges.append([lineup.judge_names[judge] for judge in on_duty] or [""] * lineup.tables)
    pace.report(WHOLE)
    return Seating(rounds, judges if request.judges or any(map(any, judges)) else [])


def _search(request: Request, lineup: Lineup, pace: Pace, dice: Dice) -> tuple[TablePlan, Ints]:
    shares = Shares(lineup)
    plan = valid_plan(lineup, shares, dice)
    if lineup.benched:
        # The bench gets less of the search when there are several tables, or few players sit out.
        part = WHOLE if lineup.tables == 1 else WHOLE * lineup.benched // (2 * lineup.size)
        bound = _bound(request, plan) if lineup.tables == 1 else 0
        steps = default_steps(lineup.size) * part // WHOLE
        plan = share_the_bench(plan, shares, pace.steps(steps, part), dice, bound)
    if lineup.tables == 1:
        return plan, plan.table
    return plan, mix_tables(plan, _bound(request, plan), pace, dice)


def _bound(request: Request, plan: TablePlan) -> int:
    """The bound on S without the leavers' pairs, which the searches do not count."""
    lineup = plan.lineup
    played = [game for games in request.played for game in games]
    games = Counter(name for game in played for name in game)
    games.update(dict(zip(lineup.names, (plan.table != plan.bench).sum(axis=0).tolist(), strict=True)))
    tables = [len(games) for games in request.played] + [lineup.tables] * lineup.rounds
    met = Counter(pair for game in played for pair in combinations(sorted(game), 2))
    leavers = sum(times**2 for times in met.values()) - int(np.square(lineup.past_meetings).sum()) // 2
    return lower_bound(list(games.values()), tables, comb(SEATS, 2) * sum(tables)) - leavers


def _past_judges(request: Request) -> list[list[str]]:
    judges = [[""] * len(games) for games in request.played]
    for names, known in zip(judges, request.played_judges, strict=False):
        names[: len(known)] = known[: len(names)]
    return judges
