"""The skill rating."""

import math
import random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.rating import HABITS, agreement
from judgedesk._clubs.rating import Contest, Ratings

RED, BLACK = tuple(range(7)), (7, 8, 9)


def rated(*events, has_sides=True):
    ratings = Ratings(has_sides=has_sides)
    ratings.catch_up(events)
    return ratings


@pytest.mark.parametrize("habits", HABITS.values(), ids=HABITS)
def test_the_rating_finds_the_true_order_better_than_the_win_rate(habits):
    ours, plain = map(fmean, zip(*(agreement(seed, habits) for seed in range(8)), strict=True))
    assert ours > plain > 0.4


def test_a_first_game_follows_weng_and_lins_formula():
    """Everyone has an even chance, so each moves by half of their variance over the whole spread."""
    variance, red = 100**2 + 1, 100**2 * 3 / 7 + 1
    spread = math.sqrt(7 * red + 3 * variance + (200**2 + 1) + 2 * 180**2)
    now = rated([Contest(RED, BLACK, 1)]).now()
    assert now[9].mean == pytest.approx(variance / spread / 2)
    assert now[0].mean == pytest.approx(-red / spread / 2 / math.sqrt(3 / 7))
    assert now[9].doubt < now[0].doubt < 100


def test_a_win_is_worth_more_on_the_side_that_seldom_wins():
    chance = random.Random(1)
    tables = (tuple(chance.sample(range(10, 40), 10)) for _ in range(300))
    past = [Contest(table[:7], table[7:], int(chance.random() < 0.75)) for table in tables]
    assert rated(past).first_side_advantage < -200
    as_red, as_black = (rated(past, [Contest(RED, BLACK, won)]).now() for won in (0, 1))
    assert as_red[0].mean > as_black[9].mean > 0
    assert as_red[9].mean < -2 * as_black[9].mean  # and a loss as the favourite costs more than a win pays


def test_a_draw_moves_only_those_who_differ():
    draw, win = Contest(("a",), ("b",), None), Contest(("a",), ("b",), 0)
    assert {each.rating for each in rated([draw], has_sides=False).now().values()} == {1500}
    after_win, after_both = (rated(games, has_sides=False).now()["a"] for games in ([win], [win, draw]))
    assert 1500 < after_both.rating < after_win.rating


TABLES = st.builds(
    lambda order, winner: Contest(tuple(order[:7]), tuple(order[7:10]), winner),
    st.permutations(range(12)),
    st.sampled_from([0, 1, None]),
)
EVENTS = st.lists(st.lists(TABLES, max_size=6), max_size=3)


@given(EVENTS, EVENTS, EVENTS)
def test_catching_up_after_any_change_equals_starting_again(same, before, after):
    kept, fresh = rated(*same, *before), rated(*same, *after)
    kept.catch_up([*same, *after])
    assert (kept.history, kept.settled, kept.first_side_advantage) == (
        fresh.history,
        fresh.settled,
        fresh.first_side_advantage,
    )
