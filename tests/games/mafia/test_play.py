"""How a game runs. Seats 1–6 are citizens, 7 the sheriff, 8 and 9 the mafia, and 10 the don."""

import json
import random
from decimal import Decimal

import msgspec
import pytest

import judgedesk
from judgedesk._api.events import imported
from judgedesk._games.mafia.play.course import followed
from judgedesk._games.mafia.play.machine import IllegalStepError
from judgedesk._games.mafia.play.steps import (
    BestMove,
    Check,
    Clock,
    Concede,
    Deal,
    Forfeit,
    Foul,
    Lift,
    Next,
    Nominate,
    Override,
    Remove,
    Shoot,
    Undo,
    Vote,
    Withdraw,
)
from judgedesk._games.mafia.play.story import cited
from tests.support.mafia.game import CITES, Game
from tests.support.samples import sample
from tests.support.slips import EXAMPLES, ROLES, codes, fault, figures, points


def test_the_opener_moves_on_to_the_next_living_seat_and_the_dead_never_speak():
    game = Game()
    assert game.queue == tuple(range(1, 11))
    assert game.quiet_day(2).until("speech").queue == (3, 4, 5, 6, 7, 8, 9, 10, 1)
    assert game.do(Remove(4), Next()).queue[0] == 5


def test_a_speaker_nominates_one_living_player_who_is_not_yet_nominated():
    game = Game().quiet_day(2).until("speech")
    assert game.refuses(Nominate(2))
    assert game.do(Nominate(5)).refuses(Nominate(6))
    assert game.do(Withdraw(), Nominate(6), Next()).refuses(Nominate(6))
    assert (game.nominees, game.refuses(Withdraw())) == ((6,), True)
    assert Game(withdraw_nomination="no").do(Nominate(5)).refuses(Withdraw()) == "withdraw_nomination"


def test_one_nominee_is_no_vote_on_day_0_and_leaves_on_any_other():
    game = Game().speeches(5)
    assert (game.phase, game.left) == ("shot", ())
    assert game.night().speeches(5).left == (5,)


def test_who_has_not_voted_counts_for_the_last_nominee_and_nobody_votes_twice():
    game = Game().speeches(8, 3, 5).votes((1, 2, 4))
    assert game.refuses(Vote((1,)))
    assert (game.do(Vote((6, 7, 8))).left, game.phase) == ((5,), "last_word")


def test_a_revote_keeps_the_order_of_nomination_and_a_smaller_tie_repeats_it():
    game = Game().speeches(9, 2, 6, 4).votes((1, 2, 3), (4,), (5, 6, 7))
    assert (game.phase, game.queue, game.seconds(game.settings)) == ("split", (9, 6, 4), 30)
    assert game.until("vote").queue == (9, 6, 4)
    assert (game.votes((1, 2, 3, 4), (5, 6)).phase, game.queue) == ("split", (9, 4))
    assert (game.votes((1, 2, 3, 4, 5)).phase, game.queue) == ("lift", (9, 4))


def tied(game=None):
    return (game or Game()).speeches(1, 2).votes((1, 2, 3, 4, 5)).votes((1, 2, 3, 4, 5))


def test_a_lift_needs_more_than_half_of_the_table():
    assert tied().do(Lift((1, 2, 3, 4, 5))).left == ()
    assert tied().do(Lift((1, 2, 3, 4, 5, 6))).queue == (1, 2)


def test_the_whole_table_cannot_be_lifted_nor_three_of_nine_on_day_1():
    everyone = [(seat,) for seat in range(1, 10)]
    assert Game().speeches(*range(1, 11)).votes(*everyone).votes(*everyone).phase == "shot"
    for allowed in ("no", "yes"):
        game = (
            Game(lift_three_of_nine=allowed)
            .quiet_day(1)
            .speeches(2, 3, 8)
            .votes((2, 3, 4), (5, 6, 7))
            .votes((2, 3, 4), (5, 6, 7))
        )
        lift = Lift((2, 3, 4, 5, 6))
        assert (
            game.refuses(lift) == "lift_three_of_nine"
            if allowed == "no"
            else game.do(lift).left == (1, 2, 3, 8)
        )


def test_a_kill_needs_every_living_black_on_one_seat():
    for shots in ({8: 1, 9: 1}, {8: 1, 9: 1, 10: 2}):
        assert Game().speeches().do(Shoot(shots)).left == ()
    assert Game().speeches().refuses(Shoot({7: 1}))


def test_both_checks_are_called_and_tonights_victim_still_checks():
    game = Game().quiet_day(7)
    assert (game.do(Check(7), Check(10)).phase, game.queue) == ("best_move", (7,))
    assert game.quiet_day().do(Check()).phase == "sheriff"
    assert game.refuses(Check(9))


def test_who_is_first_killed_after_a_miss_or_a_double_lift():
    assert Game().quiet_day().quiet_day(3).first_killed is None
    assert Game(first_killed_after_miss="yes").quiet_day().quiet_day(3).quiet_day(4).first_killed == 3
    game = Game().speeches(1, 8).votes((1, 2, 3, 4, 5)).votes((1, 2, 3, 4, 5)).do(Lift(carried=True)).night(3)
    assert (game.first_killed, game.do(Check(), Check()).phase) == (3, "last_word")


def test_black_wins_on_equal_numbers_and_red_when_the_last_black_shoots_themselves():
    game = Game()
    assert [game.quiet_day(victim).result for victim in (1, 2, 3, 4)] == ["", "", "", "black"]
    game = Game().quiet_day(8).quiet_day(9).quiet_day(10)
    assert (game.result, game.phase, game.do(Next()).phase) == ("red", "last_word", "over")


def test_three_quiet_nights_are_a_draw_unless_someone_left_between_them():
    assert Game().quiet_day().quiet_day().quiet_day().result == "draw"
    game = Game().quiet_day().quiet_day().speeches(1).night().quiet_day()
    assert (game.result, game.quiet_day().result) == ("", "draw")


def test_the_third_foul_costs_the_next_speech_but_not_the_nomination():
    game = Game().do(*[Foul(1)] * 3, *[Foul(2)] * 3)
    assert (game.seconds(game.settings), game.do(Next()).seconds(game.settings)) == (60, 0)
    game.do(Nominate(5)).quiet_day().until("speech")
    assert game.seconds(game.settings) == 60
    assert game.do(*[Next()] * 9).seconds(game.settings) == 0
    small = Game().do(Override(out=(2, 3, 4, 5, 8, 9)), *[Foul(6)] * 3, Next())
    assert small.seconds(small.settings) == 30


def removal(game):
    return next(cited(each, CITES).text for each in game.story if each.kind.startswith("removed"))


def test_the_fourth_foul_or_a_second_technical_one_cancels_the_vote_under_way():
    for fouls in ([Foul(3)] * 4, [Foul(3, technical=True)] * 2):
        game = Game().speeches(1, 2).do(*fouls)
        assert (game.phase, game.left, removal(game)) == ("shot", (3,), "6.1")
        assert game.night().speeches(1).left == (3, 1)
    assert Game().do(Foul(3), Foul(3), Foul(3), Foul(3, technical=True)).left == ()


def test_a_removal_is_critical_by_who_was_living_unless_the_judge_says_otherwise():
    assert removal(Game().quiet_day(1).until("speech").do(Remove(3))) == "6.1"
    assert removal(Game().quiet_day(1).quiet_day(2).do(Remove(3))) == "6.3"
    assert removal(Game().do(Remove(3, critical=True))) == "6.3"
    assert removal(Game().quiet_day(1).until("best_move").do(Remove(7))) == "6.1 4.8.3"


def test_a_removal_after_the_days_result_cancels_the_next_vote_unless_they_were_leaving():
    def voted():
        return Game().speeches(1, 8).votes(())

    assert voted().do(Remove(3)).night().speeches(2).left == (8, 3)
    assert voted().do(Remove(8)).night().speeches(2).left == (8, 2)


def test_a_removal_that_ends_the_game_leaves_the_voted_out_out():
    game = Game().quiet_day(1).quiet_day(2).speeches(3).do(Remove(4)).until()
    assert (game.result, game.left) == ("black", (1, 2, 3, 4))
    during = Game().quiet_day(1).speeches(2).night(3).speeches(4, 8).do(Remove(5))
    assert (during.result, during.phase, during.left) == ("black", "over", (1, 2, 3, 5))


def test_a_foul_during_the_games_last_word_counts_and_changes_no_result():
    game = Game().quiet_day(8).quiet_day(9).speeches(10).do(*[Foul(1)] * 4, Foul(10), Next())
    assert (game.result, game.fouls[0], game.fouls[9], game.phase) == ("red", 4, 1, "over")
    assert game.refuses(Foul(2))


def test_an_offence_during_a_vote_or_a_concession_ends_the_game():
    game = Game().speeches(1, 2, 3).votes((4, 5, 6, 7, 8, 9)).do(Forfeit(9))
    assert (game.result, game.phase, game.left) == ("red", "over", (9,))
    assert Game().do(Concede("red")).result == "black"


def test_any_steps_are_taken_or_refused_and_every_game_ends():
    chance, results = random.Random(1), set()
    for _ in range(300):
        game = Game()
        while game.phase != "over":
            seat, seats = chance.randint(1, 10), tuple(chance.sample(range(1, 11), chance.randrange(7)))
            usual = [
                Next(),
                Next(),
                Next(),
                Nominate(seat),
                Vote(seats),
                Lift(seats),
                Check(),
                BestMove(seats[:3]),
                Withdraw(),
            ]
            rare = [
                Remove(seat),
                Foul(seat, True),
                Override(out=(seat,)),
                Override(back=(seat,)),
                Override(vote_cancelled=True),
                *[Foul(seat)] * 9,
            ]
            try:
                game.do(
                    chance.choice(
                        [*usual, Shoot(dict.fromkeys(game.blacks(), seat))]
                        if chance.random() < 0.97
                        else rare
                    )
                )
            except IllegalStepError:
                continue
            assert len(set(game.left)) == len(game.left)
            assert game.phase not in ("speech", "vote", "split") or set(game.queue) <= set(game.living())
        results.add(game.result)
    assert results == {"red", "black", "draw"}


def replayed(cli, content, *options):
    with open("log.json", "wb") as file:  # noqa: PTH123
        file.write(content if isinstance(content, bytes) else json.dumps(content).encode())
    return cli("replay", "log.json", "--format", "json", *options)


def ours(*steps):
    return {
        "format": "judgedesk-game",
        "version": 1,
        "players": list("ABCDEFGHIJ"),
        "steps": [json.loads(msgspec.json.encode(each)) for each in steps],
    }


def test_our_log_keeps_its_undone_steps_and_a_bad_step_is_named(cli):
    steps = Game().steps
    assert (
        replayed(cli, ours(*steps, Concede("red"), {"do": "undo"}, Concede("black"))).json["result"] == "red"
    )
    assert replayed(cli, ours(*steps)).json["result"] is None
    ran = replayed(cli, ours(*steps, Remove(4), Nominate(4)))
    assert (ran.status, "Day 0, step 5: Seat 4 is out" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("value", "named"), [(None, "null"), ([], "[…]"), ({}, "{…}"), (1.5, "an amount"), (True, "true/false")]
)
def test_a_step_of_no_kind_is_described_in_the_words_of_json(value, named):
    log = json.loads((EXAMPLES / "game.json").read_bytes())
    log["steps"][1]["do"] = value
    assert f"{named} stands where a text in quotes" in fault(json.dumps(log).encode()).message


def test_the_example_log_is_told_scored_and_imported(cli):
    told = cli("replay", EXAMPLES / "game.json").out
    assert ("Lifted: 3, 6" in told, max(map(len, told.splitlines())) <= 80) == (True, True)
    result = judgedesk.score(EXAMPLES / "game.json")
    assert figures(result, "Сова", "total", "best_move", "killed_first") == points("2.5", "0.5", "1")
    assert (codes(result), sum(each["penalty"] for each in result.standings)) == (["penalty_not_charged"], 0)
    event = imported((EXAMPLES / "game.json").read_bytes(), "game.json", "Organiser").content
    assert judgedesk.score(msgspec.json.encode(event)).standings == result.standings
    kept = json.loads(msgspec.json.encode(event.logs[0].steps))
    assert kept == json.loads((EXAMPLES / "game.json").read_bytes())["steps"]


def test_the_judge_can_put_right_what_is_noticed_too_late_to_undo():
    game = Game().do(*[Foul(2)] * 3, Override(pardon=2), Next())
    assert (game.fouls[1], game.seconds(game.settings), game.refuses(Override(pardon=5))) == (2, 60, True)
    assert game.do(Override(floor=1)).queue[:3] == (1, 2, 3)
    assert game.do(Override(nominees=(9, 4))).until("vote").queue == (9, 4)
    assert (game.do(Override(night=True)).phase, game.left) == ("shot", ())
    game = Game().quiet_day(1).quiet_day(2).quiet_day(3).until("speech")
    assert game.do(Override(roles=ROLES[::-1])).result == "red"
    assert (game.do(Override(roles=ROLES)).result, game.phase, game.day) == ("", "speech", 3)
    game = Game().quiet_day(3).until("speech")
    assert game.do(Override(back=(3,)), Override(out=(4,))).first_killed is None
    assert Game().do(Concede("red"), Override(roles=ROLES[::-1])).result == "black"


def test_a_game_of_nine_is_not_scored():
    logs = [ours(Deal(ROLES, nine=nine), Concede("red")) for nine in (True, False)]
    result = judgedesk.score(json.dumps(logs).encode())
    assert (codes(result), {each["games"] for each in result.standings}) == (["games_skipped"], {1})


def test_the_timer_follows_pauses_and_an_undone_speech_gets_its_own_time_back():
    taken, settings = [Deal(ROLES, at=1000), Next(at=5000), Foul(1, at=6000)], Game().settings
    assert followed(taken, settings)[1:4] == (1000, 5000, 0)
    assert followed([*taken, Clock("pause", at=7000)], settings)[2:4] == (5000, 7000)
    taken += [Clock("pause", at=7000), Clock("resume", at=17000)]
    assert followed(taken, settings)[2:4] == (15000, 0)
    assert followed([*taken, Next(at=20000), Undo(at=21000)], settings).since == 15000
    assert followed([*taken, Clock("restart", at=30000)], settings).since == 30000


def real(number):
    return json.loads(sample(f"mafiaratings/game-{number}.json").read_bytes())


@pytest.mark.parametrize("number", range(1, 7))
def test_real_logs_replay_to_their_recorded_ends(cli, number):
    log = real(number)
    ended = replayed(cli, log).json
    deaths = {seat: each["death"] for seat, each in enumerate(log["players"], 1) if "death" in each}
    order = [(deaths[seat]["round"], deaths[seat]["type"] != "night") for seat in ended["left"]]
    assert (set(ended["left"]), order) == (deaths.keys(), sorted(order))
    assert ended["result"] == {"civ": "red", "maf": "black"}[log["winner"]]
    assert deaths[ended["first_killed"]] == {"round": 1, "type": "night"}
    assert ended["fouls"] == [len(each.get("warnings", ())) for each in log["players"]]
    assert [each["code"] for each in ended["warnings"]] == ["forbidden_by_setting"] * (number == 5)
    assert replayed(cli, log, "--set", "lift_three_of_nine=yes").json["warnings"] == []


def test_real_logs_are_scored_as_games():
    result = judgedesk.score(json.dumps([real(1)], indent=1).encode())
    assert figures(result, "Туман", "total") + figures(result, "Ґрунт", "total") == [
        Decimal("2.5"),
        Decimal("2.2"),
    ]
    assert (
        sum(
            each["games"]
            for each in judgedesk.score(json.dumps(list(map(real, range(1, 7)))).encode()).standings
        )
        == 60
    )


@pytest.mark.parametrize(
    ("seat", "change", "said"),
    [
        (10, {"voting": [[2, 2], 4]}, "Day 1: Seat 10 is out"),
        (1, {"voting": [[2, 2], 7]}, "Day 1: Seat 1 cannot vote against seat 7"),
        (1, {"nominating": [None, 10]}, "Day 1, seat 1: Seat 10 is out"),
        (1, {"shooting": [10]}, "Night 1, the shot: Seat 1 is not a living black"),
        (8, {"shooting": [9, 9, 7]}, "Night 1"),
        (1, {"death": {"round": 3, "type": "day"}}, "Day 3: The record of seat 1"),
        (1, {"role": "don"}, "6 citizens"),
        (1, {"role": "doctor"}, "doctor"),
    ],
)
def test_a_log_that_contradicts_itself_is_refused_naming_the_step(cli, seat, change, said):
    log = real(1)
    log["players"][seat - 1] |= change
    ran = replayed(cli, log)
    assert (ran.status, ran.out) == (2, "")
    assert said in ran.err
    assert "winner" in fault(json.dumps(real(1) | {"winner": "maf"}).encode()).message


def test_where_nobody_leaves_on_day_0_the_vote_is_held_and_day_1_is_as_usual():
    played = Game(leave_on_day_0="no").speeches(3, 8).votes((1, 2, 4, 5, 6, 7))
    assert (played.phase, played.left, played.story[-1][2:4]) == ("shot", (), ("spared", (3,)))
    assert played.night(1).speeches(3, 8).votes((2, 4, 5, 6, 7)).left == (1, 3)


def test_where_nobody_leaves_on_day_0_a_repeated_split_has_no_lift():
    half = (1, 2, 3, 4, 5)
    played = Game(leave_on_day_0="no").speeches(3, 8).votes(half).votes(half)
    assert (played.phase, played.left) == ("shot", ())


def test_the_first_killed_names_what_the_rulebook_asks_for():
    played = Game(first_killed_names="colours").quiet_day(1).until("best_move")
    for wrong in (BestMove((8,), (8,)), BestMove((8, 9), (2, 3)), BestMove((), (1,))):
        assert played.refuses(wrong)
    played.do(BestMove((8,), (2, 3)))
    assert (played.phase, played.best_move, played.named_red) == ("last_word", (8,), (2, 3))
    assert Game().quiet_day(1).until("best_move").refuses(BestMove((8,), (2,)))
    assert (
        Game(first_killed_names="nothing").quiet_day(1).until("best_move", "last_word").phase == "last_word"
    )
