"""Made-up archives."""

import datetime

from judgedesk._api.archive import ImportPlan
from judgedesk._events.view import files_of
from judgedesk._games.registry import GAMES
from tests.support.slips import game, sheet

TEN = ("Сова", "Лисиця", "Комета", "Їжак", "Гроза", "Pixel", "Búho", "Тиша", "Orbit", "Калина")
"""In the order of their seats: six citizens, the sheriff, two of the mafia and the don."""


def played(result="red", players=TEN, *, turn=0, date="", host="", **slips):
    """`turn` moves everyone on by so many seats, which makes another game."""
    seated = (*players[turn:], *players[:turn])
    more = {key: value for key, value in (("date", date), ("judge", host)) if value}
    return [
        {**slip, "player": name, **more} for slip, name in zip(game(result, **slips), seated, strict=True)
    ]


def instead(old, new, players=TEN):
    return tuple(new if each == old else each for each in players)


def evening(date, *results, players=TEN):
    """A file for one evening, named after its day."""
    return f"{date}.csv", sheet(*(played(each, players, turn=at) for at, each in enumerate(results)))


def day(number, month=9):
    return datetime.date(2026, month, number)


def planned(*files, game="mafia", evenings=True):
    plan = ImportPlan(game, files_of(GAMES[game], ""), {}, evenings=evenings)
    plan.add(plan.read(files))
    return plan


def codes(problems):
    return [each.code for each in problems]
