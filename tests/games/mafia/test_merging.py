"""Seats 1–6 are citizens, 7 the sheriff, 8 and 9 the mafia, and 10 the don."""

import random

from msgspec.structs import replace

from judgedesk._games.mafia.play.course import followed, moves
from judgedesk._games.mafia.play.merging import merged
from judgedesk._games.mafia.play.steps import (
    BestMove,
    Check,
    Clock,
    Deal,
    Foul,
    Next,
    Nominate,
    Note,
    Shoot,
    Undo,
    Vote,
)
from tests.support.mafia.game import Game
from tests.support.slips import ROLES

SETTINGS, BEGUN = Game().settings, Game().steps


def merge(ours, theirs, **more):
    return merged(ours, theirs, SETTINGS, **more)


def test_what_both_phones_recorded_counts_once():
    ours = Game().do(Foul(2), Nominate(5)).quiet_day(1).steps
    merger = merge(
        ours, [replace(step, at=9) for step in (*BEGUN, Nominate(5), Clock("pause"), Foul(2), Next())]
    )
    assert (merger.steps, merger.added, merger.is_whole()) == (ours, [], True)


def test_checks_a_best_move_and_the_targets_of_a_miss_fill_the_blanks_of_a_phone_that_caught_up():
    def played(*night):
        return Game().quiet_day(1).do(*night[:3]).speeches().do(night[3]).steps

    seen = played(Check(7), Check(8), BestMove((8, 9, 2)), Shoot({8: 2, 9: 3, 10: 2}))
    blank = [*played(Check(), Check(), BestMove(), Shoot({})), Check(3)]
    assert merge(blank, seen).steps == merge(seen, blank).steps == [*seen, Check(3)]


def test_a_step_that_would_change_what_followed_is_left_out():
    voted = Game().speeches(5, 6).votes((1, 2, 3)).steps
    nominated = Game().do(Nominate(5), Next(), Nominate(6), Next(), Nominate(7)).steps
    merger = merge(voted, nominated)
    assert (merger.steps, [each.step for each in merger.left_out]) == (voted, [Nominate(7)])
    killed = Game().quiet_day(1).steps
    assert merge(killed, Game().quiet_day(2).steps).steps == killed
    three = Game().do(Next(), *[Foul(3)] * 3).speeches().steps
    assert merge(three, [*BEGUN, Foul(3)]).steps == three


def test_a_re_vote_is_not_taken_for_the_first_vote():
    split = Game().speeches(5, 6).votes((1, 2, 3, 4, 5))
    ours = list(split.steps)
    theirs = split.votes((1, 2, 3, 4, 5)).steps
    assert merge([*BEGUN, Note("here"), *ours[len(BEGUN) :]], theirs).steps.count(Vote((1, 2, 3, 4, 5))) == 2


def test_a_foul_that_may_have_been_entered_again_or_was_undone_is_in_doubt():
    late = [*BEGUN, Next(), Foul(4)]
    assert [each.may_repeat for each in merge([*BEGUN, Foul(4), Next()], late).added] == [True]
    assert [each.was_undone for each in merge([*late, Undo()], late, known=len(late)).added] == [True]
    assert [each.step for each in merge(late, [*late, Undo()], known=len(late)).taken_back] == [Foul(4)]


def test_a_foul_is_kept_without_the_speeches_that_led_to_it():
    late = [*BEGUN, Next(), Next(), Foul(4)]
    assert merge(BEGUN, late, wanted={len(late)}).steps == [*BEGUN, Foul(4)]


def test_nothing_joins_from_another_deal():
    assert merge(BEGUN, [Deal(ROLES[::-1]), *BEGUN[1:], Foul(4)]).steps == BEGUN


def test_a_game_that_was_shared_out_between_two_phones_comes_together_again():
    chance = random.Random(3)
    whole = (
        Game()
        .speeches(5, 6)
        .votes((1, 2, 3))
        .night(1)
        .do(Check(7), Check(8), BestMove((8, 9, 2)))
        .speeches(8)
    )
    for _ in range(40):
        game = list(whole.steps)
        for seat in chance.sample((2, 3, 4, 7, 9, 10), 5):
            game.insert(chance.randrange(1, len(game)), Foul(seat))
        game = [replace(step, at=at) for at, step in enumerate(game, start=1)]
        sides = [chance.randrange(2) if isinstance(step, Foul) else None for step in game]
        ours, theirs = (
            [step for step, side in zip(game, sides, strict=True) if side != own] for own in (0, 1)
        )
        if chance.random() < 0.5:
            theirs = [replace(step, at=step.at + 500) for step in theirs]
        merger = merge(ours, theirs)
        end, true = followed(merger.steps, SETTINGS).state, followed(game, SETTINGS).state
        assert (merger.is_whole(), sorted(end.story), end.turn()) == (True, sorted(true.story), true.turn())
        assert not any(each.fault for each in moves(merger.steps, SETTINGS))
