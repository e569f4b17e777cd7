"""Mafia events with teams, and with a known order after qualifying."""

from decimal import Decimal

import pytest

from judgedesk._events.teams import SetTeams
from judgedesk._events.view import View
from judgedesk._games.mafia.event import seats
from judgedesk._games.mafia.event.facts import Ruling
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.mafia.seating import draw_seating
from tests.support.events.table import Mafia


@pytest.fixture(autouse=True)
def quick_draws(monkeypatch):
    monkeypatch.setattr(
        seats.seating, "draw_seating", lambda request, seed: draw_seating(request, seed=seed, effort=1)
    )
    yield
    seats._drawn.cache_clear()


def in_teams(desk, size):
    """T1 is P1 and those after it."""
    names = list(desk.view.names.values())
    lines = (f"T{at // size + 1}: {', '.join(names[at : at + size])}" for at in range(0, len(names), size))
    desk.do(SetTeams("\n".join(lines)))
    return desk


def play_in_order(desk):
    """Penalties that grow with a player's number outweigh the games."""
    desk.play_on()
    for each in sorted(desk.event.seated()):
        desk.event.rulings[desk.event.new_id()] = Ruling(each, discipline=Decimal(10 * each))
    desk.view = View(desk.event)


def qualified(players, team_size=0):
    """One round is played, and P1 leads P2, who leads P3, and so on."""
    desk = in_teams(Mafia(players), team_size) if team_size else Mafia(players)
    desk.do(DrawSeating(1))
    play_in_order(desk)
    return desk
