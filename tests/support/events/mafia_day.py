"""A mafia tournament at points of its day."""

from judgedesk._games.mafia.event.seats import DrawSeating
from tests.support.events.table import Mafia


def seated(players=10, rounds=2):
    desk = Mafia(players)
    desk.do(DrawSeating(rounds))
    return desk


def only_pending(desk):
    (pending,) = desk.event.pending(desk.view.rules)
    return pending.item


def qualified():
    """Fourteen red winners. Nine have extras, and the other five are equal in everything."""
    desk = seated(20, 1)
    desk.do(desk.protocol(1, 1, extras=dict.fromkeys(range(1, 8), "0.4")))
    desk.do(desk.protocol(1, 2, extras={1: "0.2", 7: "0.2"}))
    return desk, {*desk.seats(1, 1)[:7], desk.seats(1, 2)[0], desk.seats(1, 2)[6]}, set(desk.seats(1, 2)[1:6])
