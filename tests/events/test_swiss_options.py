"""Keeping apart, stated byes and fixed tables, through a day at the desk."""

import random
from decimal import Decimal

import pytest
from msgspec.structs import replace

from judgedesk._events.entrants import AddEntrants, Leave, RemoveEntrant
from judgedesk._events.running import ChangeSettings, Revert
from judgedesk._events.view import View
from judgedesk._games.swiss.event import audit
from judgedesk._games.swiss.event.apart import PairApart
from judgedesk._games.swiss.event.byes import AskForBye, CancelBye, GiveBye
from judgedesk._games.swiss.event.imported import fill
from judgedesk._games.swiss.event.matches import EnterResult, Rule
from judgedesk._games.swiss.event.rounds import DrawRound, FixTable, PublishRound, SetPlan
from judgedesk._games.swiss.event.tables import AddTable, SwapPlayers, TakeBye
from tests.support.events.table import Swiss, advise


def rival(desk, number, player):
    return next((each for each in desk.event.rounds[number].table_of(player).players if each != player), None)


def table_of(desk, number, player):
    return desk.event.rounds[number].table_of(player).number


def said(texts):
    return " ".join(map(str, texts))


def verdicts(desk):
    return [each.verdict for each in (audit.recount(desk.view), *audit.rounds(desk.event, desk.log))]


def test_a_bye_given_in_advance_counts_when_its_round_is_published():
    desk = Swiss(8)
    desk.do(GiveBye(1, 2, "0,5"))
    desk.play(1)
    before = desk.row(1)["points"]
    desk.do(DrawRound(2))
    assert desk.row(1)["points"] == before
    desk.do(PublishRound(2))
    assert (desk.row(1)["points"], desk.row(1)["byes"]) == (before + Decimal("0.5"), 1)
    assert sorted(len(table.players) for table in desk.event.rounds[2].tables) == [1, 1, 2, 2, 2]
    assert set(verdicts(desk)) == {"ok"}


def test_an_earned_bye_needs_no_check_in():
    desk = Swiss(8)
    champion = desk.do(AddEntrants("Champion")).created
    desk.do(GiveBye(champion, 1, "3"))
    assert "Champion" not in said(desk.do(DrawRound(1)).questions)
    desk.do(PublishRound(1))
    assert (desk.row(champion)["points"], set(verdicts(desk))) == (3, {"ok"})


def test_a_bye_given_after_the_draft_holds_it_until_it_is_paired_again():
    desk = Swiss(8)
    desk.do(DrawRound(1))
    desk.do(GiveBye(1, 1, "1"))
    assert (desk.refused(PublishRound(1)), desk.next_steps()) == ("has_a_bye", ["draw_round"])
    desk.do(DrawRound(1, again=True))
    desk.do(PublishRound(1))
    assert (rival(desk, 1, 1), desk.row(1)["points"]) == (None, 1)
    playing = desk.seats(1)[0]
    assert desk.refused(GiveBye(playing, 1, "1")) == "round_stands"
    assert desk.refused(SwapPlayers(1, playing)) == "cannot_swap"


def test_a_bye_withdrawn_from_a_draft_leaves_its_player_to_be_seated():
    desk = Swiss(8)
    desk.do(GiveBye(1, 1, "1"))
    desk.do(DrawRound(1))
    desk.do(CancelBye(*desk.event.byes), desk.player(1))
    assert advise(desk.view).unsettled[0].entrants == [1]
    desk.do(TakeBye(1))
    assert all(len(table.players) == 2 for table in desk.event.rounds[1].tables)


def test_a_player_asks_and_only_the_staff_state_the_points():
    desk = Swiss(8)
    own = desk.player(1)
    assert desk.refused(AskForBye(1, 1), own) == "no_requests"
    desk.do(ChangeSettings({"bye_requests": "yes"}))
    assert desk.refused(AskForBye(2, 1), own) == desk.refused(GiveBye(1, 1, "3"), own) == "forbidden"
    desk.do(AskForBye(1, 1), own)
    desk.do(AskForBye(1, 1), own)
    (request,) = advise(desk.view).unsettled
    assert "no answer yet: P1" in said(desk.do(DrawRound(1)).questions)
    assert rival(desk, 1, 1)
    desk.do(GiveBye(**request.steps[0].fields, points="1"))
    desk.do(DrawRound(1, again=True))
    desk.do(PublishRound(1))
    (key,) = desk.event.byes
    assert desk.refused(CancelBye(key), desk.player(2)) == "forbidden"
    assert desk.refused(CancelBye(key), own) == desk.refused(AskForBye(1, 1), own) == "round_stands"
    assert desk.refused(AskForBye(1, 9), own) == "no_such_round"


def test_a_late_entry_gets_points_for_a_missed_round_and_an_undo_takes_them_back():
    desk = Swiss(6)
    desk.play(1)
    desk.start_round()
    late = desk.add("Late")
    assert desk.do(GiveBye(late, 1, "1")).previews
    desk.do(GiveBye(late, 1, "2"))
    given = len(desk.log)
    assert desk.row(late)["points"] == 2
    assert desk.refused(Revert(given - 1)) == "changed_since"
    desk.do(Revert(given))
    assert desk.row(late)["points"] == 1
    desk.do(Revert(given - 1))
    assert (desk.event.byes, late in desk.event.seated()) == ({}, False)


def test_a_bye_that_a_draw_used_is_not_undone_from_under_it():
    desk = Swiss(8)
    desk.do(GiveBye(1, 1, "1"))
    given = len(desk.log)
    desk.start_round()
    assert desk.refused(Revert(given)) == "dangling"


def test_whoever_leaves_or_is_removed_takes_their_wishes_along():
    desk = Swiss(10)
    desk.do(GiveBye(1, 1, "3"))
    desk.do(GiveBye(2, 1, "3"))
    desk.do(PairApart((2, 3)))
    desk.do(Leave(1))
    desk.do(RemoveEntrant(2))
    desk.start_round()
    assert (desk.playing(1), desk.event.apart) == (list(range(3, 11)), {})


def test_the_desk_remarks_on_a_bye_whose_player_has_left():
    desk = Swiss(5)
    desk.start_round()
    (resting,) = desk.seats(1, 0)
    desk.do(Leave(resting))
    assert f"P{resting} has left, and keeps the points" in said(advise(desk.view).notes)
    desk.do(Rule(1, 0, side=0, incident="no_show", sanction="forfeit"))
    assert (desk.row(resting)["points"], "has left" in said(advise(desk.view).notes)) == (0, False)


def test_a_pair_named_after_the_draft_is_pointed_out_and_a_swap_asks():
    desk = Swiss(8)
    desk.do(DrawRound(1))
    first, second = desk.seats(1)
    desk.do(PairApart((first, second), 1))
    assert desk.next_steps()[0] == "draw_round"
    desk.do(DrawRound(1, again=True))
    assert desk.next_steps()[0] == "publish_round"
    assert "kept apart" in said(desk.do(SwapPlayers(rival(desk, 1, first), second)).questions)
    assert "kept apart" in said(desk.do(PublishRound(1)).questions)


def test_a_pair_that_had_to_meet_is_said_once_and_passes_the_audit():
    desk = Swiss(4)
    desk.do(PairApart((1, 2, 3)))
    assert "No round keeps everyone apart" in said(desk.do(DrawRound(1)).questions)
    assert not desk.do(PublishRound(1)).questions
    assert set(verdicts(desk)) == {"ok"}


def test_the_audit_faults_a_draw_that_ignored_an_option(monkeypatch):
    desk = Swiss(4)
    desk.play(1)
    desk.do(PairApart(tuple(table.players[0] for table in desk.event.rounds[1].tables)))
    monkeypatch.setattr("judgedesk._games.swiss.rounds.kept_apart", lambda *_: {})
    desk.start_round()
    assert [each.code for each in audit.rounds(desk.event, desk.log)] == ["optimal", "not_apart"]


@pytest.mark.parametrize("seed", range(8))
def test_a_day_with_every_option_passes_the_audit_and_comes_back_from_its_record(seed):
    rng, desk = random.Random(seed), Swiss(0)
    listed = "".join(f"P{at}\t{rng.choice('NNSW')}\n" for at in range(rng.randint(11, 19)))
    desk.do(AddEntrants(f"player\tclub\n{listed}", arrived=True))
    desk.do(ChangeSettings({"clubs_apart": rng.choice(["2", "all"]), "spread_pair_downs": "yes"}))
    desk.do(SetPlan(rounds=6))
    desk.do(PairApart((1, 2, 3), 4))
    for number in range(1, 6):
        desk.do(GiveBye(rng.randint(1, 11), number + 1, rng.choice(["0", "0.5", "3"])))
        desk.do(DrawRound(number, seed=seed))
        desk.do(PublishRound(number))
        for _, table in desk.event.open_tables():
            desk.do(EnterResult(number, table.number, rng.randrange(0, 50, 5), rng.randrange(0, 50, 5)))
    assert set(verdicts(desk)) == {"ok"}
    record, copy = desk.event.record(desk.view.rules)[0], Swiss(0).event.draft()
    fill(copy, record)
    again = View(replace(copy, settings=desk.event.settings))
    again.check()
    assert again.scored().standings == desk.view.scored().standings
    assert copy.record(again.rules)[0].wishes == record.wishes
    assert {each.verdict for each in audit.rounds(again.event, [])} == {"ok"}


def test_with_no_draw_on_record_a_pair_who_were_to_be_apart_is_only_a_note():
    desk = Swiss(8)
    desk.play(1)
    desk.do(PairApart(desk.seats(1)))
    assert [(each.code, each.verdict) for each in audit.rounds(desk.event, [])] == [("not_apart", "note")]


def test_a_fixed_table_stays_free_while_its_player_is_elsewhere():
    desk = Swiss(10)
    desk.do(FixTable(1, 1))
    desk.do(FixTable(2, 2))
    desk.do(FixTable(3, 3))
    desk.do(GiveBye(3, 1, "1"))
    desk.do(GiveBye(4, 1, "1"))
    desk.do(DrawRound(1))
    if rival(desk, 1, 1) != 2:
        desk.do(SwapPlayers(rival(desk, 1, 1), 2))
    numbers = [table.number for table in desk.event.drawn_tables(1)]
    assert (table_of(desk, 1, 2), len(numbers), {2, 3} & set(numbers)) == (1, 4, set())
    desk.do(SwapPlayers(2, 5))
    assert (table_of(desk, 1, 1), table_of(desk, 1, 2)) == (1, 2)


def test_two_fixed_players_who_are_drawn_together_leave_one_table_empty():
    desk = Swiss(4)
    desk.do(FixTable(1, 1))
    desk.do(FixTable(2, 2))
    desk.do(PairApart((1, 3, 4)))
    desk.do(PairApart((2, 3, 4)))
    desk.do(DrawRound(1))
    assert (table_of(desk, 1, 2), table_of(desk, 1, 3)) == (1, 3)


def test_late_entries_keep_off_a_fixed_table_and_get_their_own():
    desk = Swiss(4)
    desk.start_round()
    first, second, third, fourth = map(desk.add, "WXYZ")
    desk.do(FixTable(third, 3))
    desk.do(AddTable(first, second))
    desk.do(AddTable(third, fourth))
    assert (table_of(desk, 1, first), table_of(desk, 1, third)) == (4, 3)
