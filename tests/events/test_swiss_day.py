"""What happens at a Swiss event, and the faults that other programs have had."""

import datetime

from judgedesk._core.json_file import dumps
from judgedesk._events.entrants import Leave, Tick
from judgedesk._events.running import Finish
from judgedesk._events.view import View
from judgedesk._games.event_file import decode_event
from judgedesk._games.swiss.event.decks import CheckDeck, SaveDeck
from judgedesk._games.swiss.event.matches import (
    EnterResult,
    LiftRuling,
    NoShow,
    ReportResult,
    Rule,
)
from judgedesk._games.swiss.event.rounds import (
    DrawRound,
    FixTable,
    PlayOff,
    PublishRound,
    SetPlan,
    StartClock,
    SwapPlayers,
    TakeBye,
)
from tests.support.events.table import Swiss, advise


def figures(desk, entrant):
    return [desk.row(entrant)[key] for key in ("points", "victory_points")]


def test_a_dropped_player_is_not_paired_even_after_a_reload_and_keeps_their_rank():
    desk = Swiss(9)
    desk.play(1)
    leader = desk.seats(1)[0]
    assert desk.refused(Leave(leader), desk.player(desk.seats(1)[1])) == "forbidden"
    desk.do(Leave(leader), desk.player(leader))
    desk.view = View(decode_event(dumps(desk.event)))
    desk.start_round()
    assert desk.playing(2) == sorted(set(range(1, 10)) - {leader})
    assert desk.row(leader)["rank"] == 1


def test_a_draft_with_someone_who_has_since_left_is_not_published():
    desk = Swiss()
    desk.do(DrawRound(1))
    desk.do(Leave(1))
    assert desk.refused(PublishRound(1)) == "dropped_player"
    desk.do(DrawRound(1, again=True))
    desk.do(PublishRound(1))


def test_the_bye_is_scored_once_published_and_never_repeats():
    desk = Swiss(9)
    desk.do(DrawRound(1))
    assert desk.view.scored().standings == []
    desk.do(PublishRound(1))
    assert figures(desk, desk.seats(1, 0)[0]) == [3, 0]
    desk.play_on()
    desk.play(3)
    assert len({desk.seats(number, 0) for number in (1, 2, 3, 4)}) == 4


def test_a_correction_replaces_the_result_even_after_the_next_round_whose_pairs_stand():
    desk = Swiss()
    desk.play(1)
    desk.start_round()
    pairs, (first, second) = desk.event.rounds[2], desk.seats(1)
    assert desk.refused(EnterResult(1, 1, 20, 25, seen=desk.event.seen(1, 1))) == "no_reason"
    desk.do(EnterResult(1, 1, 20, 25, seen=desk.event.seen(1, 1), reason="Swapped"))
    assert (figures(desk, first), figures(desk, second), desk.event.rounds[2]) == ([1, 0], [3, 5], pairs)
    assert desk.row(first)["losses"] + desk.row(first)["wins"] == 1


def test_a_round_is_not_created_twice():
    desk = Swiss()
    desk.do(DrawRound(1))
    assert desk.refused(DrawRound(1)) == "round_exists"
    assert desk.refused(DrawRound(2)) == "open_table"


def test_a_failed_pairing_leaves_no_empty_round():
    desk = Swiss(4)
    desk.play(1)
    for entrant in desk.seats(1, 2):
        desk.do(Leave(entrant))
    assert (desk.refused(DrawRound(2)), list(desk.event.rounds)) == ("no_legal_round", [1])


def test_neither_pairing_nor_closing_while_a_table_is_open_or_only_reported():
    desk = Swiss(2)
    desk.start_round()
    first, second = desk.seats(1)
    desk.do(ReportResult(1, 1, 50, 20), desk.player(first))
    assert figures(desk, first) == [0, 0]
    assert (desk.refused(DrawRound(2)), desk.refused(Finish())) == ("open_table", "unfinished")
    desk.do(ReportResult(1, 1, 50, 20), desk.player(first))
    assert figures(desk, first) == [0, 0], "reporting twice is no confirmation"
    desk.do(ReportResult(1, 1, 50, 20, "a"), desk.player(second))
    assert figures(desk, first) == [3, 30]
    assert desk.refused(ReportResult(1, 1, 0, 90), desk.player(second)) == "settled"


def test_a_disagreement_goes_to_the_referee():
    desk = Swiss()
    desk.start_round()
    first, second = desk.seats(1)
    assert desk.refused(ReportResult(1, 1, 9, 0), desk.player(desk.seats(1, 2)[0])) == "forbidden"
    desk.do(ReportResult(1, 1, 50, 20), desk.player(first))
    desk.do(ReportResult(1, 1, 20, 50), desk.player(second))
    assert "disagree" in str(advise(desk.view).blockers[0].text)
    desk.do(EnterResult(1, 1, 45, 40), desk.staff("Referee"))
    assert figures(desk, second) == [1, 0]


def test_a_winner_with_the_lower_total_is_asked_about_first():
    desk = Swiss()
    desk.start_round()
    assert "swapped" in str(desk.do(EnterResult(1, 1, 10, 40, "a")).questions[-1])


def test_one_who_walks_out_leaves_a_table_that_still_needs_its_result():
    desk = Swiss(2)
    desk.start_round()
    stays, goes = desk.seats(1)
    desk.do(Leave(goes), desk.player(goes))
    assert [(each.round, each.table) for each in advise(desk.view).blockers] == [(1, 1)]
    desk.do(NoShow(1, 1, 1))
    assert (figures(desk, stays), list(advise(desk.view).blockers)) == ([3, 15], [])


def test_a_no_show_is_forfeited_after_ten_minutes_and_dropped_until_they_check_in():
    desk = Swiss()
    desk.start_round()
    desk.do(StartClock(1))
    desk.now += datetime.timedelta(minutes=9)
    assert desk.do(NoShow(1, 1, 0)).questions
    desk.now += datetime.timedelta(minutes=1)
    on_time = desk.do(NoShow(1, 2, 0))
    assert (on_time.questions, on_time.previews) == ([], False)
    desk.play_on()
    desk.do(Tick(desk.seats(1, 2)[0], "arrived", True))
    desk.start_round()
    assert set(range(1, 9)) - set(desk.playing(2)) == {desk.seats(1, 1)[0]}


def test_a_late_entry_takes_on_the_bye_and_the_desk_offers_another_round():
    desk = Swiss(7)
    desk.start_round()
    (rested,) = desk.seats(1, 0)
    late = desk.add("Late")
    assert advise(desk.view).unsettled[0].steps[0].action == "take_bye"
    desk.do(TakeBye(late))
    assert (desk.seats(1, 4), figures(desk, rested), desk.event.rounds[1].edited) == (
        (rested, late),
        [0, 0],
        True,
    )
    desk.play_on()
    later = desk.add("Later")
    assert "set_plan" in desk.next_steps()
    desk.play(2)
    assert later in desk.playing(2)
    assert desk.refused(Finish()) == "too_few_rounds"
    assert desk.refused(SetPlan(rounds=3)) == "too_few_rounds"
    desk.do(SetPlan(rounds=3, override="The shop closes"))
    desk.do(Finish())


def test_pairs_are_swapped_by_hand_but_never_into_a_rematch():
    desk = Swiss()
    desk.play(1)
    desk.do(DrawRound(2))
    top, rival = desk.seats(2)
    beaten = next(each for each in desk.event.rounds[1].table_of(top).players if each != top)
    assert desk.refused(SwapPlayers(rival, beaten)) == "rematch"
    other = desk.seats(2, 2)[0]
    desk.do(SwapPlayers(rival, other))
    assert (desk.seats(2), desk.event.rounds[2].edited) == ((top, other), True)


def test_a_round_is_drawn_again_only_while_it_has_no_results():
    desk = Swiss()
    desk.start_round()
    before = desk.event.rounds[1].tables
    desk.do(DrawRound(1, again=True, seed=5))
    assert (desk.event.rounds[1].tables != before, desk.event.rounds[1].seed) == (True, 5)
    desk.do(PublishRound(1))
    desk.do(EnterResult(1, 1, 5, 0))
    assert desk.refused(DrawRound(1, again=True)) == "round_stands"


def test_a_player_is_fixed_to_an_accessible_table():
    desk = Swiss()
    desk.do(FixTable(3, 2))
    desk.play(3)
    assert all(3 in desk.seats(number, 2) for number in (1, 2, 3))
    assert [table.number for table in desk.event.rounds[3].tables] == [1, 2, 3, 4]


def test_rulings_after_later_rounds():
    desk = Swiss()
    desk.play(2)
    winner, loser = desk.seats(1)
    before = figures(desk, loser)
    desk.do(Rule(1, 1, 0, "miscount", "note"))
    assert figures(desk, loser) == before
    assert desk.refused(Rule(1, 1, 0, "miscount", "forfeit")) == "miscount"
    desk.do(Rule(1, 1, 0, "repeated_ids", "forfeit"))
    assert figures(desk, loser) == [before[0] + 3, before[1] + 15]
    desk.do(LiftRuling(1, 1, 0, "forfeit", "A misprint"))
    assert figures(desk, loser) == before
    desk.do(Rule(1, 1, 0, "conduct", "expulsion"))
    desk.start_round()
    assert (desk.row(winner)["rank"], winner in desk.playing(3)) == (None, False)


def test_a_repeated_id_is_flagged_and_a_changed_deck_loses_its_tick():
    desk = Swiss()
    assert "a7" in str(desk.do(SaveDeck(1, "A7, B2\na7"), desk.player(1)).questions[0])
    assert desk.refused(CheckDeck(1, True)) == "repeated_ids"
    desk.do(SaveDeck(1, "A7 B2"))
    desk.do(CheckDeck(1, True))
    desk.do(SaveDeck(1, "A7 B3"), desk.player(1))
    assert desk.event.decks[1].checked_by == ""
    assert desk.refused(SaveDeck(2, "X"), desk.player(1)) == "forbidden"
    desk.start_round()
    assert desk.refused(SaveDeck(1, "X"), desk.player(1)) == "deck_locked"


def test_a_playoff_is_offered_needs_a_winner_and_is_in_the_export():
    desk = Swiss(2)
    desk.start_round()
    assert desk.refused(PlayOff(1, 2)) == "unfinished"
    desk.play_on((30, 30))
    assert desk.next_steps()[0] == "play_off"
    desk.do(PlayOff(1, 2))
    assert (desk.refused(EnterResult(0, 1, 7, 7)), desk.refused(Finish())) == (
        "playoff_undecided",
        "unfinished",
    )
    desk.do(EnterResult(0, 1, 7, 7, "b"))
    exported = View(decode_event(dumps(desk.event))).scored().standings
    assert [(row["rank"], row["player"], row["points"]) for row in exported] == [(1, "P2", 1), (2, "P1", 1)]
