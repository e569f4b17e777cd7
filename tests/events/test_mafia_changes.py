"""A mafia tournament whose plans change: there is always a way on, and nothing is decided unasked."""

from decimal import Decimal as D  # noqa: N817

import pytest

from judgedesk._events.entrants import AddEntrants, EditEntrant, Leave, SignUp, Tick
from judgedesk._events.running import Announce, ChangeSettings, EditEvent, Finish, LodgeAppeal, Revert
from judgedesk._games.mafia.event.approvals import Decide, DropRequest, Reconsider
from judgedesk._games.mafia.event.final import DeclineFinal, EndStage, MakeCut, MakeSemifinal
from judgedesk._games.mafia.event.moves import KeepInReserve, Substitute
from judgedesk._games.mafia.event.seats import DrawSeating, KeepApart
from tests.support.events.formats import in_teams
from tests.support.events.mafia_day import only_pending, qualified, seated
from tests.support.events.table import Mafia, Swiss, advise


def asked(write):
    return " ".join(map(str, write.questions))


def named(desk):
    """Each player whom the Desk names, with the actions that it offers for them."""
    return {
        entrant: [step.action for step in each.steps]
        for each in advise(desk.view).unsettled
        for entrant in each.entrants
    }


@pytest.mark.parametrize("has_draft", [False, True])
def test_reseating_and_substitution_spare_the_round_in_play_unless_told_otherwise(has_draft):
    desk = seated(rounds=4)
    desk.do(desk.protocol(1))
    if has_draft:
        desk.do(desk.protocol(2, confirmed=False))
    reserve = desk.add("Reserve")
    assert Substitute.prefill(desk.view, {"entrant": 1}) == {"from_round": 3, "by": reserve}
    assert DrawSeating.prefill(desk.view, {})["keep"] == 2
    assert "Round 2, table 1" in asked(desk.do(Substitute(1, reserve, 2)))
    assert ("Round 2 is seated anew" in asked(desk.do(DrawSeating(4)))) != has_draft


def test_reseating_keeps_to_the_tables_that_the_room_has():
    desk = Mafia(20)
    desk.do(DrawSeating(2, tables=1))
    assert DrawSeating.prefill(desk.view, {})["tables"] == 1
    desk = seated(19)
    desk.add("Twentieth")
    assert "tables" not in DrawSeating.prefill(desk.view, {})


def test_a_seat_that_the_leaver_keeps_is_named():
    desk = seated(rounds=2)
    assert "P1 keeps their seat in: Round 1" in asked(desk.do(Substitute(1, desk.add("Reserve"), 2)))
    assert "substitute" in named(desk)[1]


def test_a_final_that_plays_three_of_its_four_games_can_be_closed():
    desk, _, _ = qualified()
    desk.do(MakeCut(4))
    for number in (2, 3, 4):
        desk.do(desk.protocol(number))
    assert "end_stage" in desk.next_steps()
    assert "1 game is dropped: Final 4." in asked(desk.do(EndStage()))
    desk.do(Finish())
    assert [row["games"] for row in desk.view.scored().standings] == [4] * 10 + [1] * 10


def test_semifinals_that_stop_in_the_middle_of_a_round_lead_to_the_final():
    desk = seated(30, 1)
    desk.play_on()
    desk.do(MakeSemifinal(2))
    desk.do(desk.protocol(2, 2))
    rude = desk.seats(2, 1)[0]
    desk.do(desk.protocol(2, 1, penalties={1: "6.4 4.7.2"}, confirmed=False))
    desk.do(LodgeAppeal(3, 1, "Wrong table"))
    before, earlier = desk.row(rude)["total"], desk.event
    questions = asked(desk.do(EndStage()))
    assert all(
        each in questions
        for each in (
            "3 games are dropped: Semifinal 1, table 1; Semifinal 2.",
            "draft",
            "appeal",
            "from 0 to 1",
        )
    )
    assert (desk.row(rude)["total"], advise(desk.view).notes) == (before - D("1.5"), [])
    assert desk.next_steps()[0] == "make_cut"
    desk.do(Revert(len(desk.log)))
    assert (desk.event.rounds, desk.event.results) == (earlier.rounds, earlier.results)


def test_a_final_with_no_game_played_makes_no_finalists():
    desk, _, _ = qualified()
    desk.do(MakeCut(4))
    desk.do(EndStage())
    assert not any(row["finalist"] for row in desk.view.scored().standings)
    assert desk.refused(EndStage()) == "stage_complete"


def test_qualifying_cut_from_ten_games_to_eight_pays_by_the_shorter_table():
    desk = seated(rounds=10)
    for number in range(1, 9):
        seat = desk.seats(number).index(1) + 1
        kills = sum(each.first_killed is not None for each in desk.event.results.values())
        desk.do(desk.protocol(number, result="black", first_killed=seat if seat <= 7 and kills < 2 else None))
    assert desk.row(1)["compensation"] == 2 * D("0.2")  # 2.1
    assert desk.do(EndStage()).previews
    assert desk.row(1)["compensation"] == 2 * D("0.3")  # 2.3


def test_a_round_added_after_one_was_dropped_has_a_name_of_its_own():
    desk = seated(rounds=3)
    for number in (1, 3):
        desk.do(desk.protocol(number))
    desk.do(EndStage())
    desk.do(DrawSeating(3))
    assert [each.label for each in desk.event.rounds.values()] == ["1", "3", "4"]


def test_a_finalist_who_leaves_is_replaced_and_never_by_reseating():
    desk, sure, tied = qualified()
    desk.do(MakeCut(3))
    desk.do(Leave(leaver := min(sure)))
    assert named(desk)[leaver] == ["decline_final", "substitute", "admit"]
    desk.do(desk.protocol(2))
    (gone,) = advise(desk.view).unsettled
    assert gone.steps[0].fields["by"] in tied
    desk.do(Substitute(**gone.steps[0].fields))
    assert named(desk)[leaver] == ["substitute", "admit"]  # the second game, which may be under way


def test_a_judge_who_is_kept_from_a_finalist_does_not_block_the_final():
    desk, sure, _ = qualified()
    desk.staff("Falcon", avoids=(min(sure),))
    assert "none is assigned" in asked(desk.do(MakeCut(1)))
    assert desk.event.rounds[2].tables[0].judge is None


def test_whoever_comes_after_the_draw_is_named_until_seated_or_made_a_reserve():
    desk = seated(rounds=3)
    desk.do(EditEvent("Cup", signup_open=True))
    desk.do(desk.protocol(1))
    late, signed = desk.add("Late"), desk.do(SignUp("Signed")).created
    assert named(desk) == {late: ["draw_seating", "keep_in_reserve"], signed: ["tick", "leave"]}
    desk.do(KeepInReserve(signed))
    desk.do(DrawSeating(3, **advise(desk.view).unsettled[0].steps[0].fields))
    assert (late in desk.seats(2), late in desk.seats(3), named(desk)) == (False, True, {})
    assert desk.refused(KeepInReserve(late)) == "has_games"


def test_one_who_comes_back_after_being_replaced_is_named():
    desk = seated(rounds=4)
    desk.do(desk.protocol(1))
    desk.do(Substitute(1, desk.add("Reserve"), 2))
    desk.do(Tick(1, "arrived", True))
    assert named(desk) == {1: ["draw_seating", "keep_in_reserve"]}


def test_no_step_is_offered_that_cannot_be_done():
    desk = seated(rounds=1)
    desk.play_on()
    desk.do(Leave(1))
    desk.do(AddEntrants("No games", arrived=True))
    assert "make_cut" not in desk.next_steps()
    desk = Mafia()
    desk.do(KeepApart((1, 2)))
    assert ("draw_seating" in desk.next_steps(), named(desk)[1]) == (False, ["keep_apart"])


def test_a_waiver_that_nobody_may_approve_has_a_way_on():
    desk = seated(rounds=1)
    desk.staff("Heron", "head_judge", "below_gold")
    desk.do(desk.protocol(1, result="black", penalties={1: "4.2.2=0"}))
    (waiver,) = advise(desk.view).unsettled
    assert "Gold" in str(waiver.text)
    assert [step.action for step in waiver.steps] == ["save_staff", "drop_request"]
    assert "The penalty stands" in asked(desk.do(DropRequest(only_pending(desk))))
    desk.do(Finish())
    assert desk.row(desk.seats(1)[0])["total"] == 1 - D("1.2")


def test_a_refusal_is_asked_about_is_said_again_on_saving_and_can_be_taken_back():
    desk = seated(rounds=1)
    head, member = desk.staff("Heron", "head_judge"), desk.staff("Crane", "department")
    desk.do(desk.protocol(1, extras={1: "2"}))
    item = only_pending(desk)
    assert desk.refused(Reconsider(item), head) == "not_pending"
    assert "You are refusing" in asked(desk.do(Decide(item), head))
    assert "Refused by Heron" in asked(desk.do(desk.protocol(1, extras={1: "2"}, reason="Again"), head))
    assert desk.row(desk.seats(1)[0])["extra"] == 0
    assert desk.refused(Reconsider(item), member) == "forbidden"
    desk.do(Reconsider(item), head)
    desk.do(Decide(item, True), head)
    assert desk.row(desk.seats(1)[0])["extra"] == 2


def test_the_cut_names_a_leader_who_is_marked_as_having_left():
    desk = seated(20, 1)
    desk.do(desk.protocol(1, extras={1: "1.6"}))
    desk.play_on()
    leader, last = desk.seats(1)[0], desk.seats(1)[8]
    for each in (leader, last):
        desk.do(EditEntrant(each, f"P{each}", status="left"))
    assert named(desk) == {leader: ["admit"]}
    questions = asked(desk.do(MakeCut(1)))
    assert f"P{leader} is in place 1" in questions
    assert (questions.count("having left"), "drawn by lot" in questions) == (1, True)


def test_calling_up_the_next_in_line_names_one_who_has_left():
    desk, sure, _ = qualified()
    desk.do(MakeCut(1))
    desk.do(Leave(eleventh := desk.event.cut.drawn_among[1]))
    assert f"P{eleventh} is in place 10" in asked(desk.do(DeclineFinal(min(sure))))


@pytest.mark.parametrize("closing", [Announce, Finish])
def test_closing_asks_about_a_shared_prize_and_only_then(closing):
    desk = seated(rounds=1)
    desk.do(desk.protocol(1, extras={1: "1", 2: "1", 3: "0.4"}))
    questions = asked(desk.do(closing()))
    assert (questions.count("is shared"), "Place 1 is shared" in questions) == (1, True)
    assert "MVP: a tie" in questions
    desk = seated(rounds=1)
    desk.do(desk.protocol(1, extras={1: "1", 2: "0.8", 3: "0.4"}))
    assert asked(desk.do(closing())) == ""


def test_closing_a_swiss_event_asks_about_shared_prizes_of_players_and_teams():
    desk = in_teams(Swiss(2), 1)
    desk.start_round()
    desk.play_on((9, 9))
    assert asked(desk.do(Finish())).count("Place 1 is shared") == 2


def test_an_unusual_figure_in_the_rules_is_asked_about_once():
    desk = Mafia()
    assert "unusual" in asked(desk.do(ChangeSettings({"win": "-1"})))
    assert asked(desk.do(ChangeSettings({"final_weight": "1.2"}))) == ""
