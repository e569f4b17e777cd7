"""Seats 1–6 are citizens, 7 the sheriff, 8 and 9 the mafia, and 10 the don."""

from judgedesk._games.mafia.play.course import followed
from judgedesk._games.mafia.play.proposals import proposed
from judgedesk._games.mafia.play.steps import (
    Check,
    Concede,
    Forfeit,
    Foul,
    Lift,
    Override,
    Remove,
    Shoot,
    Undo,
)
from judgedesk._games.mafia.play.story import line
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.registry import GAMES, load_rulebook
from tests.support.mafia.game import Game

RULES = Rules(load_rulebook(GAMES["mafia"], None, {})[1])


def shown(game, section, *more):
    """Each proposal's seat, likeliest clause and moment, and whether the log speaks against it."""
    taken = [*game.steps, *more, *([] if game.result else [Concede("red")])]
    return [
        (each.seat, each.clauses[0], str(each.when), bool(each.spared))
        for each in proposed(taken, game.settings, followed(taken, game.settings).state, RULES)
        if each.clauses[0].startswith(section)
    ]


def test_nothing_is_proposed_before_the_end_nor_for_what_was_undone():
    game = Game().do(Remove(3))
    assert proposed(game.steps, game.settings, game.state, RULES) == []
    assert shown(game, "", Undo()) == []


def test_discipline_is_proposed_with_its_moment():
    assert shown(Game().do(*[Foul(3)] * 4), "6") == [(3, "6.1", "Day 0", False)]
    assert shown(Game().quiet_day(1).quiet_day(2).until("speech").do(Remove(3)), "6") == [
        (3, "6.3", "Day 2", False)
    ]
    assert shown(Game().do(Forfeit(9)), "6") == [(9, "6.5", "Day 0", False)]
    assert shown(Game().quiet_day(1).until("best_move").do(Remove(7)), "4.8") == [
        (7, "4.8.3", "Night 1", False)
    ]
    assert shown(Game().quiet_day(1).until("best_move").do(Remove(2)), "4.8") == []


def test_a_miss_falls_on_who_shot_apart_or_on_all_where_the_log_cannot_tell():
    assert shown(Game().speeches().do(Shoot({8: 1, 9: 2, 10: 1})), "5.1") == [
        (9, "5.1.1", "Night 1", False),
        (10, "5.1.4", "Night 1", True),
    ]
    assert [each[:2] for each in shown(Game().quiet_day(), "5.1")] == [
        (8, "5.1.1"),
        (9, "5.1.1"),
        (10, "5.1.1"),
    ]


def test_a_miss_after_the_don_has_left_and_one_that_would_have_won():
    game = Game().speeches(10, 1).votes(tuple(range(1, 10))).night()
    assert [each[:2] for each in shown(game, "5.1")] == [(8, "5.1.6"), (9, "5.1.6"), (10, "5.1.5")]
    game = Game().quiet_day(1).quiet_day(2).quiet_day(3).speeches().do(Shoot({8: 4, 9: 5, 10: 4}))
    assert shown(game, "5.1.3") == [(9, "5.1.3", "Night 4", False)]


def test_the_don_owes_a_check_until_the_sheriff_is_found_or_killed():
    assert shown(Game().quiet_day(1).do(Check(), Check(8)), "5.3") == [(10, "5.3.1", "Night 1", False)]
    assert shown(Game().quiet_day(7).do(Check(), Check(8)), "5.3") == [(10, "5.3.1", "Night 1", True)]
    found = Game().quiet_day(1).do(Check(7), Check(8)).quiet_day(2).do(Check(), Check(9))
    assert shown(found, "5.3") == [(10, "5.3.1", "Night 2", True)]
    assert shown(Game().do(Remove(10)).quiet_day(1).until("speech"), "5.3") == []


def test_the_sheriff_owes_checks_until_every_colour_is_known():
    assert shown(Game().quiet_day(1).until("speech"), "4.6") == [(7, "4.6.1", "Night 1", False)]
    twice = Game().quiet_day(1).quiet_day(2).until("speech")
    assert shown(twice, "4.6") == [(7, "4.6.2", "Night 1, Night 2", False)]
    game = Game()
    for victim, black in ((1, 8), (None, 9), (2, 10)):
        game.quiet_day(victim).do(Check(3), Check(black))
    assert shown(game.quiet_day(3).until("speech"), "4.6") == [(7, "4.6.1", "Night 4", True)]


def eight_left():
    return Game().quiet_day(1).quiet_day(2).speeches(3, 8)


def test_reds_whose_votes_led_to_three_against_three_are_proposed():
    game = eight_left().votes((4, 5, 8, 9, 10)).night(6)
    assert shown(game, "4.1") == [(4, "4.1.1", "Day 2", False), (5, "4.1.1", "Day 2", False)]
    assert shown(eight_left().votes((9, 10)).night(6), "4.1") == []
    assert shown(eight_left().votes((4, 5, 8, 9, 10)).night().quiet_day(6), "4.1") == []
    split = (3, 4, 5, 6)
    lifted = (
        Game().quiet_day(1).quiet_day(2).speeches(3, 4).votes(split).votes(split).do(Lift((5, 7, 8, 9, 10)))
    )
    assert [each[0] for each in shown(lifted, "4.1")] == [5, 7]


def test_no_red_owes_for_that_vote_once_the_sheriff_was_removed_on_the_first_day():
    game = Game().do(Remove(7)).quiet_day(2).speeches(3, 8).votes((4, 5, 8, 9, 10)).night(6)
    assert shown(game, "4.1") == [(4, "4.1.1", "Day 1", True), (5, "4.1.1", "Day 1", True)]


def test_a_lift_leads_to_three_against_three_from_a_day_that_is_not_critical():
    thirds = ((4, 5, 6), (7, 8, 9))
    game = Game().quiet_day(1).quiet_day().speeches(2, 3, 4).votes(*thirds).votes(*thirds)
    assert [each[0] for each in shown(game.do(Lift((5, 6, 8, 9, 10))), "4.1")] == [5, 6]
    assert str(line(game.story[-1])) == "Lifted: 2, 3, 4. For the lift: 5, 6, 8, 9, 10 (5)"


def test_a_miss_and_a_missed_check_follow_the_corrected_roles():
    def corrected(one, other):
        game = Game().speeches().do(Shoot({8: 1, 9: 2, 10: 1})).until("speech")
        roles = list(game.roles)
        roles[one - 1], roles[other - 1] = roles[other - 1], roles[one - 1]
        return [each[:2] for each in shown(game.do(Override(roles=tuple(roles))), "5")]

    assert corrected(9, 6) == [(6, "5.1.1"), (10, "5.1.4"), (10, "5.3.1")]
    assert corrected(10, 6) == [(6, "5.1.4"), (6, "5.3.1"), (9, "5.1.1")]
