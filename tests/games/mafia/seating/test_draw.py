import random
from collections import Counter
from itertools import count

import pytest

from judgedesk._games.mafia.seating import Request, draw_seating, pace
from tests.support.seating import counting
from tests.support.seating.counting import drawn, names, spread


@pytest.mark.parametrize("seed", range(60))
def test_any_shape_shares_out_games_seats_and_waits(seed):
    chance = random.Random(seed)
    size, rounds = chance.randint(10, chance.choice([30, 70, 130])), chance.randint(1, 22)
    tables = chance.choice([size // 10, chance.randint(1, size // 10)])
    players = names(size)
    seating = drawn(players, rounds, tables, seed=seed, effort=1)
    for done in range(1, rounds + 1):
        assert spread(counting.games_played(seating.rounds[:done], players)) <= 1
    assert counting.seat_spread(seating.rounds, players) <= 1
    assert counting.longest_wait(seating.rounds, players) <= -(-size // (10 * tables)) - 1
    assert seating.judges == []


@pytest.mark.parametrize(
    ("size", "rounds", "target"), [(20, 10, 4500), (30, 10, 4592), (35, 14, 6430), (100, 15, 11100)]
)
def test_the_default_effort_meets_the_target(size, rounds, target):
    assert counting.squares(drawn(size, rounds, effort=100).rounds) <= target


def test_one_table_is_evened_by_who_sits_out():
    met = counting.meetings(drawn(13, 13, effort=20).rounds)
    assert spread(met.values()) <= 2


def test_longer_waits_let_two_halves_mix():
    assert len(counting.meetings(drawn(20, 10, 1).rounds)) == 2 * 45
    mixed = drawn(20, 10, 1, longer_waits=True).rounds
    assert len(counting.meetings(mixed)) > 180
    assert counting.longest_wait(mixed, names(20)) == 2


@pytest.mark.parametrize(("size", "rounds", "widest"), [(30, 12, 0), (35, 14, 0), (40, 10, 1)])
def test_even_tables(size, rounds, widest):
    seating = drawn(size, rounds, even_tables=True, effort=20)
    assert counting.table_spread(seating.rounds, names(size)) == widest


@pytest.mark.parametrize(("judges", "even_tables"), [("ABC", False), ("ABC", True), ("ABCD", False)])
def test_judges_work_and_are_met_evenly(judges, even_tables):
    seating = drawn(30, 12, judges=list(judges), even_tables=even_tables, effort=20)
    assert Counter(judge for row in seating.judges for judge in row) == dict.fromkeys(
        judges, 36 // len(judges)
    )
    assert counting.host_spread(seating.rounds, seating.judges, names(30)) == 0


def test_no_name_is_favoured_for_the_odd_game():
    out = Counter()
    for seed in range(220):
        out.update(set(names(11)) - counting.playing(drawn(11, 1, seed=seed, effort=0).rounds[0]))
    assert len(out) == 11
    assert max(out.values()) < 40


def test_progress_rises_to_its_total():
    calls = []
    draw_seating(Request(names(35), 7, 3), seed=1, effort=2, progress=lambda *call: calls.append(call))
    done, totals = zip(*calls, strict=True)
    assert len(done) > 10
    assert list(done) == sorted(set(done))
    assert set(totals) == {done[-1]}


def test_seconds_go_by_the_clock(monkeypatch):
    ticks = count()
    monkeypatch.setattr(pace, "monotonic", lambda: next(ticks) / 100)
    request = Request(names(45), 9, 4)
    counting.check(request, draw_seating(request, seed=1, seconds=5))
    assert 480 <= next(ticks) <= 505
