import pytest

from judgedesk._games.mafia.seating import Seating, measure
from tests.support.seating import counting
from tests.support.seating.counting import drawn, names


@pytest.mark.parametrize(
    ("size", "rounds", "bound"),
    [
        (20, 10, 4500),
        (30, 10, 4590),
        (30, 12, 6372),
        (40, 12, 6384),
        (35, 14, 6216),
        (50, 15, 9525),
        (60, 12, 6408),
        (100, 15, 10350),
    ],
)
def test_known_bounds(size, rounds, bound):
    assert measure(drawn(size, rounds, effort=0)).bound == bound


def test_the_figures_equal_a_recount():
    first = drawn(33, 4, judges=list("ABCD"))
    active = [*names(27), "new"]
    seating = drawn(active, 5, played=first.rounds, played_judges=first.judges, judges=list("ABCD"))
    fairness, rounds = measure(seating, active), seating.rounds
    met, games = counting.meetings(rounds), counting.games_played(rounds, active)
    pairs = [met[frozenset((a, b))] for a in active for b in active if a != b]
    assert fairness.players == active
    assert fairness.meetings == [[met[frozenset((a, b))] for b in active] for a in active]
    assert fairness.bound <= fairness.squares == counting.squares(rounds)
    assert (fairness.fewest_meetings, fairness.most_meetings) == (min(pairs), max(pairs))
    assert (fairness.fewest_games, fairness.most_games) == (min(games), max(games))
    assert fairness.seat_spread == counting.seat_spread(rounds, active)
    assert fairness.judge_spread == counting.host_spread(rounds, seating.judges, active)
    assert fairness.longest_wait == counting.longest_wait(rounds, names(27))


def test_one_round_twice():
    games = [names(10), names(10, "q")]
    fairness = measure(Seating([games, games], []))
    # At best each table splits five and five: 4 * C(5, 2) pairs meet twice, and 100 once.
    assert (fairness.squares, fairness.bound) == (90 * 4, 40 * 4 + 100)
    assert (fairness.seat_spread, fairness.table_spread, fairness.judge_spread) == (2, 2, 0)
    assert fairness.players == sorted(games[0] + games[1])


def test_nothing_seated():
    assert measure(Seating([], []))[:4] == (0, 0, 0, 0)
