"""Mixes the tables of a valid plan, keeping it valid, and returns the best arrangement seen."""

import numpy as np

from judgedesk._core.dice import Dice

from .arrays import Ints
from .bound import even_squares
from .meetings import UNIT, Meetings
from .pace import WHOLE, Pace
from .plan import TablePlan
from .swaps import EverySwap, SwapPerTable

_SMALL_FIELD = 75
_HOST_WEIGHTS = (2, 3, 4, 5, 6, 8, 10, 14)  # light at first, or the tables would set before they have mixed
_HOST_WORTH = 32  # what evenly met judges weigh against S, in choosing the best
_AFTER_THE_BOUND = 60  # thousandths spent on pulling in the extremes once S cannot fall
_WORK = 2_500_000_000
_WORK_A_SEAT = 170_000  # a large event gets longer
_MOST_STEPS_A_SEAT = 200  # and a tiny one is soon exhausted


def mix_tables(plan: TablePlan, bound: int, pace: Pace, dice: Dice) -> Ints:
    """Returns [round, player] -> table. `bound` is the least S that there could be."""
    meetings = Meetings(plan)
    small = meetings.size <= _SMALL_FIELD
    swaps = EverySwap(meetings, dice) if small else SwapPerTable(meetings, dice)
    ideal = bound + _HOST_WORTH * _least_host_squares(plan)
    best, kept = (meetings.squares + _HOST_WORTH * meetings.host_squares, meetings.extremes()), plan.table
    weight, last_stage = 0, WHOLE
    seats = plan.lineup.seated * plan.lineup.rounds
    steps = min((_WORK + _WORK_A_SEAT * seats) // swaps.work, _MOST_STEPS_A_SEAT * seats)
    for stage in pace.steps(steps, WHOLE):
        if best[0] <= ideal:
            last_stage = min(last_stage, stage + _AFTER_THE_BOUND if small else 0)
        if stage >= last_stage:
            break
        if meetings.has_hosts and weight != _HOST_WEIGHTS[stage * len(_HOST_WEIGHTS) // WHOLE]:
            weight = _HOST_WEIGHTS[stage * len(_HOST_WEIGHTS) // WHOLE]
            meetings.weigh_hosts(weight * UNIT)
        swaps.step(stage)
        cost = meetings.squares + _HOST_WORTH * meetings.host_squares
        if cost <= best[0] and (score := (cost, meetings.extremes() if small else 0)) < best:
            best, kept = score, meetings.table.copy()
    return kept


def _least_host_squares(plan: TablePlan) -> int:
    lineup = plan.lineup
    least = 0
    for player, games in enumerate(np.count_nonzero(plan.table != plan.bench, axis=0).tolist()):
        if lineup.judges:
            least += even_squares(games + int(lineup.past_judges[player].sum()), lineup.judges)
        if lineup.even_tables:
            least += even_squares(games + int(lineup.past_tables[player].sum()), lineup.tables)
    return least
