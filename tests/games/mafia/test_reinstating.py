"""Seats 1–6 are citizens, 7 the sheriff, 8 and 9 the mafia, and 10 the don."""

from judgedesk._games.mafia.play.steps import Foul, Next, Nominate, Override, Remove, Vote
from judgedesk._games.mafia.play.story import shown_penalties
from tests.support.mafia.game import CITES, Game


def test_a_fourth_foul_that_is_overridden_cancels_no_vote_and_shows_no_penalty():
    game = Game().do(Nominate(5), Next(), Nominate(6), Next(), *[Foul(5)] * 4, Next(), Override(reinstate=5))
    assert (game.fouls[4], game.left, game.nominees, shown_penalties(game.state, CITES)) == (
        3,
        (),
        (5, 6),
        [],
    )
    assert game.speeches().phase == "vote"


def test_another_removal_still_cancels_the_vote():
    game = Game().do(Remove(5), Remove(6), Override(reinstate=5))
    assert (game.vote_cancelled, [each.seats for each, _ in shown_penalties(game.state, CITES)]) == (
        True,
        [(6,)],
    )
    assert not game.do(Override(reinstate=6)).vote_cancelled


def test_a_vote_that_the_removal_broke_off_is_held_again_until_the_shot():
    game = Game().speeches(5, 6, 7).do(Vote((1, 2)), Remove(6), Override(reinstate=6))
    assert (game.phase, game.day, game.queue, game.state.votes) == ("vote", 0, (5, 6, 7), ())
    game = Game().speeches(5, 6).votes((1, 2, 3, 4, 5)).do(Remove(1), Override(reinstate=1))
    assert (game.phase, game.day, game.queue) == ("split", 0, (5, 6))
    game = Game().speeches(5, 6).do(Remove(6)).night(1).until("speech").do(Override(reinstate=6))
    assert (game.day, game.nominees, game.left) == (1, (), (1,))


def test_a_player_who_is_brought_back_speaks_once():
    def queue(before, after):
        game = Game().do(*[Next()] * before, Override(out=(4,)), *[Next()] * after)
        return game.do(Override(reinstate=4)).queue

    assert queue(0, 1) == (2, 3, 4, 5, 6, 7, 8, 9, 10)
    assert queue(0, 5) == (7, 4, 8, 9, 10)
    assert queue(5, 1) == (7, 8, 9, 10)


def test_one_who_is_reinstated_does_not_cost_the_best_move():
    game = Game().do(Remove(3), Remove(4), Override(reinstate=4)).quiet_day(1)
    assert game.until("best_move", "last_word").phase == "best_move"


def test_only_someone_who_is_out_is_reinstated():
    assert Game().refuses(Override(reinstate=4))


def test_the_older_way_back_replays_as_it_did():
    game = Game().do(*[Foul(5)] * 4, Override(back=(5,)))
    assert (game.vote_cancelled, game.fouls[4], 5 in game.queue) == (True, 4, False)
    assert [clause for _, clause in shown_penalties(game.state, CITES)] == ["6.1"]
