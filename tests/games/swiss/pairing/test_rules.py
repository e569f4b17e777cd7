"""The rulebook's example, and the ways in which other programs have gone wrong."""

import random

import pytest

from judgedesk._games.swiss.pairing import Entrant, Unpairable, pair_round
from tests.support.pairing.oracle import assert_legal, cost
from tests.support.pairing.states import event, field, tables

SEEDS = range(20)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_rulebooks_example(seed):
    entrants = field([6, 6, 4, 4, 3, 3, 1, 0], "EF")
    points = {entrant.name: entrant.points for entrant in entrants}
    drawn = pair_round(entrants, seed=seed)
    assert sorted((points[one], points[other]) for one, other in drawn.pairs) == [
        (3, 0),
        (3, 1),
        (4, 4),
        (6, 6),
    ]


def test_no_avoidable_rematch_from_pairing_greedily():
    assert tables(pair_round(field([9, 6, 3, 0], "CD"), seed=1)) == ["AC", "BD"]


@pytest.mark.parametrize("history", ["AB", "BA"])
def test_a_meeting_that_only_one_side_records_binds_both(history):
    assert all("AB" not in tables(pair_round(field([3, 3, 0, 0], history), seed=seed)) for seed in SEEDS)


def test_nobody_gets_a_second_bye_before_everyone_has_had_one():
    byes = [drawn.bye for _, _, drawn in event(random.Random(1), 9, 9, planned=True)]
    assert len(set(byes)) == 9


@pytest.mark.parametrize("size", range(2, 12))
def test_a_round_has_one_bye_at_most_and_only_in_an_odd_field(size):
    drawn = pair_round(field(range(size)), seed=size)
    assert (len(drawn.pairs), drawn.bye is not None) == divmod(size, 2)


def test_the_bye_does_not_go_to_a_leader():
    assert pair_round(field([9, 6, 6, 3, 0], byes="E"), seed=1).bye == "D"


def test_the_bye_passes_over_a_player_whom_the_others_need():
    assert pair_round(field([9, 6, 6, 3, 0], "AB AC AD"), seed=1).bye == "D"


def test_a_second_bye_is_given_before_a_rematch():
    assert pair_round(field([3, 3, 0], "AB AC", byes="A"), seed=1).bye == "A"


def test_among_equal_claims_the_bye_goes_where_it_leaves_the_nearest_pairs():
    assert {pair_round(field([9, 6, 3, 0, 0], "CD"), seed=seed).bye for seed in SEEDS} == {"D"}


def test_a_dropped_player_is_not_paired():
    assert tables(pair_round(field([3, 0], "AY BZ"), seed=1)) == ["AB"]


def test_nobody_is_paired_with_themselves():
    assert tables(pair_round(field([3, 0], "AA"), seed=1, rounds_after=1)) == ["AB"]


def test_a_failed_pairing_gives_no_round_at_all():
    with pytest.raises(Unpairable):
        pair_round(field([3, 0], "AB"), seed=1)


def test_one_name_twice_is_refused():
    with pytest.raises(ValueError, match="twice"):
        pair_round([*field([3, 0, 0]), Entrant("A", 0, 0, set())], seed=1)


@pytest.mark.parametrize("size", [0, 1])
def test_too_few_to_pair_is_refused(size):
    with pytest.raises(ValueError, match="two players"):
        pair_round(field([0] * size), seed=1)


def test_a_late_entry_does_not_break_the_pairing():
    entrants = field([6, 3, 3, 0, 0], "AB CD AC BD")
    drawn = pair_round(entrants, seed=1)
    assert_legal(entrants, drawn)
    assert cost(entrants, drawn.pairs, drawn.bye) == ((0, 0), [(1, 36), (0, 0), (0, 0)])


def test_a_gap_of_one_counts_among_points_beyond_any_float():
    huge = 10**40
    drawn = pair_round(field([3 * huge, 2 * huge, huge + 1, huge], "AB"), seed=1)
    assert tables(drawn) == ["AC", "BD"]
