from collections import Counter

from tests.support.seating import counting
from tests.support.seating.counting import drawn, games_played, names, spread, teams


def test_the_same_players_finish_with_even_seats_and_meetings():
    played = drawn(30, 10, effort=10).rounds[:4]
    seating = drawn(30, 6, played=played, effort=10)
    blind = played + drawn(30, 6, seed=2, effort=10).rounds
    assert counting.squares(seating.rounds) < 4640 < counting.squares(blind)
    assert counting.seat_spread(seating.rounds, names(30)) == 0


def test_a_leaver_costs_a_table():
    stayers = names(29)
    seating = drawn(stayers, 7, played=drawn(30, 10).rounds[:4], apart=[["p0", "p1", "p29"]])
    assert spread(games_played(seating.rounds, stayers)) <= 1
    assert counting.longest_wait(seating.rounds, stayers) == 1
    assert counting.seat_spread(seating.rounds, stayers) == 1


def test_a_newcomer_plays_until_level():
    played = drawn(34, 3).rounds
    players = [*names(34), "new"]
    assert games_played(drawn(players, 5, played=played).rounds, ["new"]) == [5]
    assert spread(games_played(drawn(players, 20, played=played).rounds, players)) <= 1


def test_a_reserve_replaces_a_leaver():
    seating = drawn([*names(19), "reserve"], 5, played=drawn(20, 5).rounds)
    assert games_played(seating.rounds, ["p0", "p19", "reserve"]) == [10, 5, 5]


def test_newcomers_kept_apart_take_turns_rather_than_stop_the_event():
    seating = drawn([*names(18), "a", "b"], 6, 1, played=drawn(18, 8).rounds, apart=[["a", "b"]])
    assert sum(games_played(seating.rounds, ["a", "b"])) == 6
    assert min(games_played(seating.rounds, ["a", "b"])) >= 2


def test_players_who_have_met_can_be_kept_apart_from_now_on():
    assert len(drawn(30, 5, played=drawn(30, 5).rounds, apart=teams(10, 3)).rounds) == 10


def test_tables_and_judges_count_the_past():
    options = {"judges": list("ABC"), "even_tables": True, "effort": 20}
    first = drawn(30, 12, **options)
    seating = drawn(30, 8, played=first.rounds[:4], played_judges=first.judges[:4], seed=2, **options)
    assert seating.judges[:4] == first.judges[:4]
    assert counting.table_spread(seating.rounds, names(30)) == 0
    assert counting.host_spread(seating.rounds, seating.judges, names(30)) == 0


def test_a_judge_who_has_worked_less_catches_up():
    seating = drawn(20, 4, judges=list("ABC"), played=drawn(20, 2).rounds, played_judges=[["A", "B"]] * 2)
    assert Counter(judge for row in seating.judges for judge in row) == dict.fromkeys("ABC", 4)


def test_unknown_judges_are_blank():
    assert drawn(20, 2, judges=list("AB"), played=drawn(20, 1).rounds).judges[0] == ["", ""]
