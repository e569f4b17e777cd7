"""A first plan: those with the fewest games and the longest wait play next, at tables drawn by lot."""

import numpy as np

from judgedesk._core.dice import Dice

from .arrays import Ints
from .lineup import Lineup
from .obstacles import odd_circles
from .plan import TablePlan


def first_plan(lineup: Lineup, teams: list[list[int]], dice: Dice) -> TablePlan:
    """The plan may still hold clashes, which `repair` clears."""
    large = [(team, lineup.tables) for team in teams if len(team) > lineup.tables] + [*odd_circles(lineup)]
    teams_of: list[list[int]] = [[] for _ in range(lineup.size)]
    for number, (team, _) in enumerate(large):
        for player in team:
            teams_of[player].append(number)
    # Among equals, members of a group that cannot all play at once go first, as they have fewer chances.
    urgency = np.array([len(numbers) for numbers in teams_of])

    table = np.full((lineup.rounds, lineup.size), lineup.tables)
    games, waited = lineup.past_games.copy(), lineup.waited.copy()
    for round_ in range(lineup.rounds):
        queue = np.lexsort((_lots(lineup.size, dice), -urgency, -waited, games)).tolist()
        playing = _called(queue, teams_of, [room for _, room in large])[: lineup.seated]
        dice.shuffle(playing)
        table[round_, playing] = np.arange(lineup.seated) % lineup.tables
        games[playing] += 1
        waited += 1
        waited[playing] = 0
    return TablePlan(lineup, table, _judges(lineup, dice))


def _called(queue: list[int], teams_of: list[list[int]], room: list[int]) -> list[int]:
    """The queue, with those whose team has no more room in this round sent to its end."""
    called, passed_over = [], []
    for player in queue:
        if all(room[team] for team in teams_of[player]):
            called.append(player)
            for team in teams_of[player]:
                room[team] -= 1
        else:
            passed_over.append(player)
    return called + passed_over


def _judges(lineup: Lineup, dice: Dice) -> Ints:
    judge = np.zeros((lineup.rounds, lineup.tables if lineup.judges else 0), np.int64)
    work = lineup.past_work.copy()
    # When the players go round the tables evenly, judges who stay put are met evenly at no further cost.
    settled = lineup.even_tables and lineup.judges == lineup.tables
    for round_ in range(lineup.rounds if lineup.judges else 0):
        on_duty = np.lexsort((_lots(lineup.judges, dice), work))[: lineup.tables]
        on_duty = on_duty[np.lexsort((on_duty, lineup.last_table[on_duty]))]
        judge[round_] = on_duty if settled else np.roll(on_duty, round_ + 1)
        work[on_duty] += 1
    return judge


def _lots(count: int, dice: Dice) -> Ints:
    lots = list(range(count))
    dice.shuffle(lots)
    return np.array(lots)
