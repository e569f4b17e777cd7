"""Phones' steps reaching the database."""

import random
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from judgedesk._games.mafia.play.steps import Foul, Next
from tests.support.console.phone import Phone, kept
from tests.support.mafia.game import Game


def test_requests_that_come_twice_late_or_at_once_leave_every_step_once(desk):
    venue, steps = desk.Venue("mafia"), Game().quiet_day(1).speeches(2, 3).steps
    phone, chance = Phone(venue), random.Random(3)

    def send(end):
        try:
            return phone.post(steps[:end], end // 2 * (end % 2)).status_code
        finally:
            connection.close()

    ends = [*chance.choices(range(1, len(steps)), k=30), *[len(steps) - len(steps) % 2] * 2]
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(send, chance.sample(ends, len(ends)))) == {200}
    phone.send(steps, len(steps) - 2)
    assert [(log.steps, log.leftovers) for log in kept(venue)] == [(steps, ())]


def test_late_steps_are_announced_on_the_board_until_they_are_reviewed(desk):
    venue, steps = desk.Venue("mafia"), Game().steps
    Phone(venue).send([*steps, Next()])
    assert "arrived late" not in venue.get("head", "desk/").text
    assert Phone(venue, device="second").send([*steps, Foul(4)])["log"]["set_aside"]
    assert "arrived late" in venue.get("head", "desk/").text
    review = {"leftover": f"{kept(venue)[0].game}/0", "seen": "1"}
    assert venue.client("head").post(f"{venue.url}console/2/1/log/", review).status_code == 302
    assert "arrived late" not in venue.get("head", "desk/").text
    assert [(log.steps[-1], log.leftovers[0].steps) for log in kept(venue)] == [(Next(), [Foul(4)])]
