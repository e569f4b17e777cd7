"""Someone on the staff who also plays is one person, and decides nothing about their own game."""

from decimal import Decimal

import pytest

from judgedesk._events.entrants import EditEntrant, MergeEntrants
from judgedesk._events.running import DecideAppeal, LodgeAppeal, SaveStaff
from judgedesk._games.mafia.event.final import DeclineFinal, EndStage, MakeCut
from judgedesk._games.mafia.event.games import Decide, GiveRuling, VoidGame, WithdrawRuling
from judgedesk._games.mafia.event.moves import AssignJudge, Substitute, SwapSeat
from judgedesk._games.mafia.event.seats import DrawSeating
from tests.support.events.mafia_day import only_pending, qualified, seated
from tests.support.events.table import Mafia, advise


def judges(desk):
    return [table.judge for _, _, table in desk.event.tables()]


def test_the_rotation_leaves_out_a_judge_who_plays_even_after_a_rename():
    desk = Mafia()
    playing, free = desk.staff("p1"), desk.staff("Falcon")
    assert "Both staff and players" in str(desk.do(DrawSeating(2)).questions[0])
    desk.do(EditEntrant(1, "Owl"))
    desk.do(DrawSeating(4))
    assert judges(desk) == [free.staff] * 4
    assert desk.refused(AssignJudge(1, 1, playing.staff)) == "host_seated"


def test_a_judge_who_plays_cannot_enter_their_own_game_where_it_has_no_judge():
    desk = Mafia(20)
    judge = desk.staff("P1")
    desk.do(DrawSeating(1))
    own = desk.event.rounds[1].table_of(1).number
    assert desk.refused(desk.protocol(1, own, extras={1: "1"}), judge) == "forbidden"
    desk.do(desk.protocol(1, 3 - own), judge)


def test_a_judge_who_plays_under_another_name_is_linked_by_hand_and_a_namesake_is_set_free():
    desk = Mafia()
    judge = desk.do(SaveStaff("Olena", plays_as=1)).created
    desk.do(SaveStaff("Olena K", judge))
    desk.do(DrawSeating(1))
    assert judges(desk) == [None]
    desk.do(SaveStaff("Olena K", judge, plays_as=0))
    desk.do(AssignJudge(1, 1, judge))


@pytest.mark.parametrize("move", [lambda by: Substitute(1, by, 2), lambda by: SwapSeat(2, 1, 1, by)])
def test_a_judge_who_takes_a_seat_leaves_that_table(move):
    desk = Mafia()
    judge = desk.staff("Falcon")
    desk.do(DrawSeating(2))
    desk.do(desk.protocol(1))
    player = desk.add("Falcon")
    assert desk.refused(SwapSeat(1, 1, 1, player, "Wrong player")) == "host_seated"
    assert any("Falcon now plays" in str(each) for each in desk.do(move(player)).questions)
    assert judges(desk) == [judge.staff, None]
    assert desk.refused(desk.protocol(2), judge) == "forbidden"


def test_a_judge_who_is_called_up_to_the_final_no_longer_judges_it():
    desk, sure, _ = qualified()
    desk.do(MakeCut(1))
    judge = desk.staff(desk.view.names[desk.event.cut.drawn_among[1]])
    desk.do(AssignJudge(2, 1, judge.staff))
    desk.do(DeclineFinal(min(sure)))
    assert judges(desk)[-1] is None


def test_a_merge_or_a_rename_does_not_seat_a_judge_at_their_own_table():
    desk = Mafia()
    judge = desk.staff("Falcon")
    desk.do(DrawSeating(1))
    twin = desk.add("Falcon")
    assert desk.refused(MergeEntrants(twin, 1)) == desk.refused(MergeEntrants(1, twin)) == "host_seated"
    desk.do(EditEntrant(twin, "Twin", status="left"))
    desk.do(EditEntrant(1, "Falcon"))
    assert desk.refused(desk.protocol(1), judge) == "forbidden"
    assert [each.steps[0].action for each in advise(desk.view).unsettled] == ["assign_judge"]


def test_a_head_judge_who_plays_has_no_say_over_their_own_game():
    desk = seated(rounds=2)
    head = desk.staff("P1", "head_judge", "gold")
    desk.do(EditEntrant(1, "Owl"))
    desk.do(desk.protocol(1, extras={desk.seats(1).index(2) + 1: "2"}))
    item, appeal = only_pending(desk), desk.do(LodgeAppeal(1, 1, "Too much")).created
    ruling = desk.do(GiveRuling(1, "6.7", Decimal(1)), head).created
    assert len(desk.event.pending(desk.view.rules)) == 2
    for command in (desk.protocol(1, reason="Mine"), Decide(item, True), Decide(item)):
        assert desk.refused(command, head) == "forbidden"
    for command in (
        VoidGame(1, 1, "I lost"),
        SwapSeat(1, 1, 1, 2, "Mine"),
        AssignJudge(1, 1),
        EndStage(),
        DecideAppeal(appeal, "Upheld"),
        WithdrawRuling(ruling, "Unfair"),
    ):
        assert desk.refused(command, head) == "own_game"
    assert "the staff has none" in str(advise(desk.view).unsettled[0].text)
