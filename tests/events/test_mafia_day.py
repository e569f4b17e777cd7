"""What happens at a mafia event."""

from collections import Counter
from decimal import Decimal as D  # noqa: N817

import pytest

from judgedesk._events.entrants import EditEntrant, Leave
from judgedesk._events.running import Finish, Revert
from judgedesk._games.mafia.event.final import DeclineFinal, MakeCut
from judgedesk._games.mafia.event.games import Decide, Disqualify, GiveRuling, VoidGame, WithdrawRuling
from judgedesk._games.mafia.event.moves import AssignJudge, Substitute, SwapSeat
from judgedesk._games.mafia.event.seats import DrawSeating, KeepApart
from tests.support.events.mafia_day import only_pending, qualified, seated
from tests.support.events.table import BOSS, Mafia, advise


def test_a_draft_counts_for_nothing_and_need_not_be_sound():
    desk = seated()
    desk.do(desk.protocol(1, result="", extras={1: "0.3"}, confirmed=False))
    assert desk.view.scored().standings == []
    assert desk.refused(desk.protocol(1, extras={1: "0.3"})) == "bad_extra"


def test_the_seating_sets_the_distance_from_the_first_game_on():
    desk = seated(rounds=10)
    desk.do(desk.protocol(1, result="black", first_killed=1))
    assert desk.row(desk.seats(1)[0])["compensation"] == D("0.2")


def test_a_correction_needs_a_reason_and_an_edited_extra_reaches_the_standings():
    desk = seated()
    desk.do(desk.protocol(1, extras={1: "0.4"}))
    assert desk.refused(desk.protocol(1, extras={1: "0.8"})) == "no_reason"
    assert desk.do(desk.protocol(1, extras={1: "0.8"}, reason="Misheard")).previews
    assert [desk.row(desk.seats(1)[0])[key] for key in ("total", "games")] == [D("2.8"), 1]


def test_a_result_corrected_to_a_draw_loses_its_extras():
    desk = seated()
    desk.do(desk.protocol(1, extras={1: "0.4"}))
    assert desk.do(desk.protocol(1, result="draw", extras={1: "0.4"}, reason="Appeal")).questions
    assert desk.row(desk.seats(1)[0])["total"] == D("0.5")


def test_a_wrong_role_flags_the_penalty_that_no_longer_fits():
    desk = seated()
    assert desk.refused(desk.protocol(1, penalties={1: "5.1.1"})) == "wrong_role"


def test_a_table_judge_enters_only_their_own_table():
    desk = seated()
    falcon, raven = desk.staff("Falcon"), desk.staff("Raven")
    desk.do(AssignJudge(1, 1, falcon.staff))
    assert desk.refused(desk.protocol(1), raven) == "forbidden"
    desk.do(desk.protocol(1), falcon)


APPROVERS = {
    "head": ("head_judge", "below_gold"),
    "gold": ("head_judge", "gold"),
    "department": ("department", ""),
}


@pytest.mark.parametrize(
    ("asked", "who", "pending", "granted", "refused"),
    [
        ({"extras": {1: "1.8"}}, "head gold", "1", "2.8", "1"),
        (
            {"extras": {1: "1.2"}, "first_killed": 1, "best_move": (8, 9, 10), "lift_cap": True},
            "head gold department",
            "2.6",
            "3",
            "2.6",
        ),
        ({"penalties": {1: "3.5=0.7"}}, "gold department", "1", "0.3", "1"),
        ({"penalties": {1: "4.2.2=0"}}, "gold department", "1", "1", "-0.2"),
        ({"penalties": {1: "4.5.2=0"}}, "gold department", "1", "1", "0.4"),
        ({"penalties": {1: "6.7=1"}}, "head gold", "1", "0", "1"),
        ({"penalties": {1: "6.8"}}, "head gold", "1", "-3", "1"),
        ({"penalties": {1: "6.9"}}, "gold department", "1", "-3", "1"),
    ],
    ids=["1.5", "1.10", "3.5", "3.6", "3.6 with no amount", "6.7", "6.8", "6.9"],
)
def test_an_approval_counts_as_0_until_the_right_person_gives_it(asked, who, pending, granted, refused):
    for name, (role, category) in APPROVERS.items():
        desk = seated(rounds=1)
        approver, player = desk.staff(name, role, category), desk.seats(1)[0]
        desk.do(desk.protocol(1, result="black", **asked))
        item = only_pending(desk)
        assert desk.row(player)["total"] == D(pending)
        assert desk.refused(Finish()) == desk.refused(MakeCut(1)) == "unfinished"
        assert desk.refused(Decide(item, True, "note"), BOSS) == "forbidden"
        if name not in who.split():
            assert desk.refused(Decide(item, True, "note"), approver) == "forbidden"
            continue
        desk.do(Decide(item, False), approver)
        assert desk.row(player)["total"] == D(refused)
        desk.do(Revert(len(desk.log)))
        desk.do(Decide(item, True, "note"), approver)
        assert (desk.row(player)["total"], desk.event.pending(desk.view.rules)) == (D(granted), [])


@pytest.mark.parametrize("clause", ["6.8", "6.9"])
def test_a_recommendation_or_a_referral_is_recorded(clause):
    desk = seated()
    head = desk.staff("Heron", "head_judge", "gold")
    desk.do(desk.protocol(1, penalties={1: clause}), head)
    assert desk.refused(Decide(only_pending(desk), True), head) == "no_note"


def test_an_approval_stays_only_with_what_was_approved():
    desk = seated()
    head = desk.staff("Heron", "head_judge")
    desk.do(desk.protocol(1, extras={1: "1.8"}), head)
    desk.do(desk.protocol(1, extras={1: "1.8", 2: "0.2"}, reason="Forgot"))
    assert desk.row(desk.seats(1)[0])["extra"] == D("1.8")
    desk.do(desk.protocol(1, extras={1: "2"}, reason="More"))
    stale = only_pending(desk)
    desk.do(desk.protocol(1, extras={1: "1.8"}, reason="Less"))
    assert desk.refused(Decide(stale, True), head) == "not_pending"


def test_an_approved_extra_does_not_pass_to_another_player_with_the_seat():
    desk = seated()
    desk.do(desk.protocol(1, extras={1: "2"}), desk.staff("Heron", "head_judge"))
    first, second = desk.seats(1)[:2]
    desk.do(SwapSeat(1, 1, 1, second, "They sat the other way round"))
    assert desk.seats(1)[:2] == (second, first)
    assert (desk.row(second)["extra"], len(desk.event.pending(desk.view.rules))) == (0, 1)


def test_a_ruling_away_from_the_table_needs_no_game():
    desk = seated()
    head = desk.staff("Heron", "head_judge")
    assert desk.refused(GiveRuling(1, "6.7", D("2.5"))) == "bad_amount"
    assert desk.refused(GiveRuling(1, "6.7", D("NaN"))) == "bad_amount"
    ruling = desk.do(GiveRuling(1, "6.7", D("-1.5"))).created
    desk.do(Decide(only_pending(desk), True), head)
    assert desk.row(1)["total"] == D("-1.5")
    desk.do(WithdrawRuling(ruling, "Mistaken identity"))
    assert desk.view.scored().standings == []


def test_a_voided_game_is_replayed_and_only_its_discipline_counts():
    desk = seated(rounds=8)
    desk.do(desk.protocol(1, extras={1: "1"}, penalties={1: "6.4 4.7.2"}))
    desk.do(VoidGame(1, 1, "The roles were seen"))
    desk.do(desk.protocol(1, result="black", first_killed=1))
    assert [desk.row(desk.seats(1)[0])[key] for key in ("total", "games")] == [1 + D("0.2") - D("1.5"), 1]


def test_a_substitute_takes_the_seats_but_not_the_points_and_the_leaver_misses_the_final():
    desk = seated(rounds=3)
    desk.do(desk.protocol(1, extras={1: "1.6"}))
    leaver, reserve = desk.seats(1)[0], desk.add("Reserve")
    places = [desk.seats(number).index(leaver) for number in (2, 3)]
    assert desk.refused(Substitute(leaver, desk.seats(1)[1], 1)) == "busy"
    desk.do(Substitute(leaver, reserve, 1))
    assert [desk.seats(number).index(reserve) for number in (2, 3)] == places
    desk.play_on()
    assert (desk.row(leaver)["total"], desk.row(reserve)["games"]) == (D("3.6"), 2)
    desk.do(MakeCut(1))
    assert leaver not in desk.event.cut.finalists


def test_a_substitute_who_would_meet_someone_they_are_kept_from_is_asked_about():
    desk = seated(rounds=1)
    reserve = desk.add("Reserve")
    desk.do(KeepApart((reserve, 2)))
    assert "Reserve is kept from P2" in str(desk.do(Substitute(1, reserve, 1)).questions[0])


def test_after_someone_leaves_the_remaining_rounds_are_seated_again():
    desk = seated(11, 3)
    desk.do(desk.protocol(1))
    first, leaver = desk.event.rounds[1], desk.seats(2)[0]
    desk.do(Leave(leaver))
    (gone,) = advise(desk.view).unsettled
    assert (gone.entrants, "draw_seating" in [step.action for step in gone.steps]) == ([leaver], True)
    desk.do(DrawSeating(3))
    assert desk.event.rounds[1] == first
    assert all(leaver not in desk.seats(number) for number in (2, 3))


def test_judges_rotate_and_teams_pairs_and_judges_are_kept_apart():
    desk = Mafia(20)
    falcon = desk.staff("Falcon", avoids=(5,))
    desk.staff("Raven")
    desk.do(KeepApart((1, 2)))
    for entrant in (3, 4):
        desk.do(EditEntrant(entrant, f"P{entrant}", team="Owls"))
    desk.do(DrawSeating(4))
    tables = [table for _, _, table in desk.event.tables()]
    assert not any({1, 2} <= set(each.players) or {3, 4} <= set(each.players) for each in tables)
    with_falcon = Counter(player for each in tables if each.judge == falcon.staff for player in each.players)
    assert 5 not in with_falcon
    assert set(with_falcon.values()) <= {1, 2, 3}
    barred = desk.event.rounds[1].table_of(5)
    assert desk.refused(AssignJudge(1, barred.number, falcon.staff)) == "judge_avoids"


def test_a_full_tie_at_tenth_goes_to_a_recorded_seeded_draw():
    lucky = set()
    for seed in range(8):
        desk, sure, tied = qualified()
        desk.do(MakeCut(4, "1.2", seed))
        cut = desk.event.cut
        assert (cut.seed, set(cut.drawn_among), set(cut.finalists)) == (
            seed,
            tied,
            sure | {cut.drawn_among[0]},
        )
        lucky.add(cut.drawn_among[0])
    assert len(lucky) > 2
    assert [set(desk.seats(number)) for number in (2, 3, 4, 5)] == [set(cut.finalists)] * 4
    assert len({desk.seats(number).index(cut.finalists[0]) for number in (2, 3, 4, 5)}) == 4
    assert desk.view.book.changed == {"final_weight": D("1.2")}


def test_the_eleventh_replaces_one_who_declines_but_a_stand_in_is_no_finalist():
    desk, sure, _ = qualified()
    desk.do(MakeCut(2))
    declining, eleventh, stand_in = min(sure), *desk.event.cut.drawn_among[1:3]
    desk.do(DeclineFinal(declining))
    assert eleventh in desk.seats(2)
    desk.do(desk.protocol(2))
    leaver = desk.seats(2)[0]
    desk.do(Substitute(leaver, stand_in, 3))
    desk.play_on()
    assert [desk.row(each)["finalist"] for each in (declining, eleventh, leaver, stand_in)] == [
        False,
        True,
        True,
        False,
    ]
    assert advise(desk.view).notes == []


def test_a_later_correction_that_would_have_changed_the_cut_says_so():
    desk, _, _ = qualified()
    desk.do(MakeCut(1))
    finalists = desk.event.cut.finalists
    asked = desk.do(
        desk.protocol(1, 2, "black", extras={8: "1", 9: "1", 10: "1"}, reason="Wrong winner")
    ).questions
    assert desk.view.names[desk.seats(1, 2)[9]] in str(asked[0])
    assert (str(advise(desk.view).notes[0]), desk.event.cut.finalists) == (str(asked[0]), finalists)


def test_the_disqualified_are_unranked_and_unawarded_and_the_others_points_stand():
    desk = seated(rounds=1)
    desk.do(desk.protocol(1, extras={1: "1.6"}))
    cheat, other = desk.seats(1)[:2]
    desk.do(Disqualify(cheat, "Peeked"))
    scored = desk.view.scored()
    assert (scored.standings[-1]["player"], scored.standings[-1]["rank"]) == (desk.view.names[cheat], None)
    assert desk.view.names[cheat] not in {
        each["player"] for award in scored.more["awards"].values() for each in award
    }
    assert desk.row(other)["total"] == 2


def test_the_next_step_leads_from_the_list_to_the_prizes():
    desk = Mafia(0)
    desk.staff("Falcon")
    seen = [desk.next_steps()[0]]
    for step in (
        lambda: desk.add("\n".join("ABCDEFGHIJK")),
        lambda: (desk.do(DrawSeating(2)), desk.play_on()),
        lambda: (desk.do(MakeCut(1)), desk.play_on()),
        lambda: desk.do(Finish()),
    ):
        step()
        seen.append(next(filter(None, desk.next_steps())))
    assert seen == ["add_entrants", "draw_seating", "make_cut", "finish", "reopen"]


@pytest.mark.parametrize("asked", [{"extras": {1: "2"}}, {"penalties": {1: "4.2.2=0"}}])
def test_a_head_judge_who_corrects_only_a_note_approves_nothing(asked):
    desk = seated()
    desk.do(desk.protocol(1, **asked))
    item = only_pending(desk)
    desk.do(
        desk.protocol(1, note="Late", reason="A note", **asked), desk.staff("Heron", "head_judge", "gold")
    )
    assert [each.item for each in desk.event.pending(desk.view.rules)] == [item]


def test_a_drafts_penalty_does_not_pass_to_the_substitute():
    desk = seated(rounds=1)
    leaver, reserve = desk.seats(1)[0], desk.add("Reserve")
    desk.do(desk.protocol(1, extras={1: "0.4"}, penalties={1: "6.4 4.7.2", 2: "6.2"}, confirmed=False))
    questions = desk.do(Substitute(leaver, reserve, 1)).questions
    first, second, *_ = desk.event.results["1-1"].seats
    assert (first.charges, first.extra, len(second.charges)) == ((), 0, 1)
    assert (desk.row(leaver)["total"], "draft" in str(questions[0])) == (D("-1.5"), True)
