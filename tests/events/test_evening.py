"""A club evening."""

import io
import random
from collections import Counter

import openpyxl
import pytest

import judgedesk
from judgedesk._events.entrants import EditEntrant, Leave, MergeEntrants, RemoveEntrant, Tick
from judgedesk._events.running import Finish, Revert, UseRulebook
from judgedesk._games.mafia.event.evening import Arrive, CancelGame, Pick, PickHost, RateGame, SeatGame
from judgedesk._games.mafia.event.final import MakeCut
from judgedesk._games.mafia.event.games import VoidGame
from judgedesk._games.mafia.event.moves import SwapSeat
from judgedesk._games.mafia.event.queue import queue
from judgedesk._games.mafia.event.seats import DrawSeating
from tests.support.events.table import Evening, Mafia, as_file


def sitting_out(desk, **options):
    return set(desk.event.present()) - desk.play(**options)


def test_the_longest_wait_plays_first_and_then_the_fewest_games():
    desk = Evening(13)
    assert [sitting_out(desk) for _ in range(3)] == [{11, 12, 13}, {8, 9, 10}, {5, 6, 7}]
    late = desk.do(Arrive("Owl")).created
    assert [turn.entrant for turn in queue(desk.event).turns[:4]] == [5, 6, 7, late]


def test_a_wait_begins_again_on_coming_back():
    desk = Evening(12)
    desk.play()
    desk.do(Leave(11))
    desk.play()
    desk.do(Tick(11, "arrived", True))
    assert queue(desk.event).turns[:2] == [(10, 1, 1), (11, 0, 0)]


def test_arriving_takes_a_list_with_commas_guests_and_those_who_come_back():
    desk = Evening(0)
    desk.do(Arrive("Owl (Lviv, UA), Owl (Kyiv)\nFox,"))
    desk.do(Leave(3))
    desk.do(Arrive("FOX, Comet", guest=True))
    assert [(each.name, each.guest) for each in map(desk.event.entrants.get, desk.event.present())] == [
        ("Owl", False),
        ("Owl", False),
        ("Fox", True),
        ("Comet", True),
    ]
    assert desk.refused(Arrive("Owl")) == "name_taken"


def test_the_host_changes_the_ten_for_one_game_only():
    desk = Evening(13)
    seen = queue(desk.event).seen()
    desk.do(Pick(1, plays=False))
    desk.do(Pick(13, plays=True))
    assert desk.refused(SeatGame(seen=seen)) == "queue_changed"
    assert sitting_out(desk, game=1) == {1, 11, 12}
    assert desk.refused(SeatGame(game=1)) == "game_seated"
    assert desk.play() >= {1, 11, 12}


def test_hosts_take_turns_and_are_never_seated():
    desk = Evening(12)
    heron = desk.staff("Heron")
    desk.do(Arrive("heron"))
    for host in (2, 1):
        desk.do(PickHost(host, hosts=True))
    for _ in range(6):
        desk.play()
    hosts = [desk.event.staff[table.judge].name for _, _, table in desk.event.tables()]
    assert (hosts[0], set(hosts), hosts[3:]) == ("P1", {"P1", "P2", "Heron"}, hosts[:3])
    assert desk.refused(SwapSeat(1, 1, 1, 1, "Wrong player")) == "host_seated"
    desk.do(EditEntrant(1, "Owl"))
    assert [each.name for each in desk.event.staff.values()] == ["Heron", "Owl", "P2"]
    assert desk.event.staff[heron.staff].entrant


def test_a_host_with_a_judges_link_cannot_open_a_game_that_they_sit_in():
    desk = Evening()
    judge = desk.staff("Heron")
    desk.do(SeatGame())
    assert desk.refused(desk.protocol(1), judge._replace(entrant=1)) == "forbidden"
    desk.do(desk.protocol(1), judge)


def test_an_unrated_game_is_kept_and_counts_for_the_queue_but_gives_no_points():
    desk = Evening(11)
    desk.play(unrated=True)
    assert (desk.view.scored().standings, queue(desk.event).turns[0].entrant) == ([], 11)
    assert desk.refused(RateGame(1, 1, rated=True), desk.staff("Heron")) == "forbidden"
    assert desk.do(RateGame(1, 1, rated=True)).previews
    assert Counter(row["total"] for row in desk.view.scored().standings) == {2: 7, 1: 3}


def test_a_game_of_nine_is_kept_and_cannot_be_rated():
    desk = Evening()
    desk.do(PickHost(10, hosts=True))
    assert desk.play() == set(range(1, 10))
    assert desk.refused(RateGame(1, 1, rated=True)) == "game_of_nine"
    assert desk.refused(SwapSeat(1, 1, 10, 1, "Wrong seat")) == "empty_seat"
    desk.do(SwapSeat(1, 1, 1, desk.seats(1)[1], "Wrong seat"))
    desk.do(Finish())
    assert (judgedesk.score(as_file(desk)).standings, desk.event.results["1-1"].result) == ([], "red")
    assert Evening(8).refused(SeatGame()) == "too_few_players"


@pytest.mark.parametrize("first", ["imafia-3.0.1", "club-rating", "fiim"])
@pytest.mark.parametrize(("then", "paid"), [("fiim", "0.1667"), ("imafia-club", "0")])
def test_an_evening_pays_by_a_formula_whichever_rules_it_began_under(first, then, paid):
    """Of eight games, fiim's B is 3, and one first kill pays 0.5 / 3."""
    desk = Evening()
    desk.do(UseRulebook(f'extends = "{first}"'))
    for number in range(1, 9):
        desk.do(SeatGame())
        desk.do(desk.protocol(number, result="black", first_killed=1 if number == 1 else None))
    desk.do(UseRulebook(f'extends = "{then}"'))
    assert str(max(row["compensation"] for row in desk.view.scored().standings)) == paid


def test_an_evening_pays_no_compensation_however_long_it_is():
    desk = Evening()
    for number in range(1, 12):
        desk.do(SeatGame())
        desk.do(desk.protocol(number, result="black", first_killed=1))
    assert {row["compensation"] for row in desk.view.scored().standings} == {0}
    assert desk.view.scored().warnings == []


def test_twenty_people_fill_two_tables_and_fewer_are_asked_about():
    desk = Evening(21)
    assert not desk.do(SeatGame()).questions
    assert not desk.do(SeatGame()).questions
    assert set(desk.seats(1, 1)) | set(desk.seats(2, 2)) == set(range(1, 21))
    assert "no result" in str(desk.do(SeatGame()).questions[0])


def test_playing_at_another_table_is_not_waiting():
    desk = Evening(20)
    for _ in range(2):
        desk.do(SeatGame())
    late = desk.do(Arrive("Owl")).created
    desk.do(desk.protocol(1))
    assert {turn.waited for turn in queue(desk.event).turns} == {0}
    assert queue(desk.event).players == [late, *range(1, 10)]


def test_unrated_games_are_in_an_exported_sheet_which_scores_the_same():
    desk = Evening(9)
    desk.play()
    desk.add("Owl")
    desk.play(unrated=True)
    desk.play()
    from_file = judgedesk.score(as_file(desk))
    workbook = from_file.render("xlsx")
    headings, *rows = openpyxl.load_workbook(io.BytesIO(workbook))["Games"].values
    games = Counter((row[headings.index("game")], row[headings.index("result")]) for row in rows)
    assert games == {("1", "unrated"): 9, ("2", "unrated"): 10, ("3", "red"): 10}
    assert judgedesk.score(workbook).standings == from_file.standings


def test_cancelling_a_game_gives_everyone_their_place_back():
    desk = Evening(13)
    desk.play()
    before = queue(desk.event)
    desk.do(SeatGame())
    desk.do(desk.protocol(2, confirmed=False))
    assert desk.refused(CancelGame(2)) == "has_protocol"
    desk.do(VoidGame(2, 1, "Misdealt"))
    desk.do(CancelGame(2))
    assert queue(desk.event) == before


def test_an_evening_and_a_tournament_refuse_each_others_commands():
    assert {Evening().refused(each) for each in (DrawSeating(1), MakeCut(1))} == {"an_evening"}
    assert {Mafia().refused(each) for each in (SeatGame(), Arrive("Owl"))} == {"not_an_evening"}


def test_a_players_choices_follow_a_merge_and_go_with_a_removal():
    desk = Evening(13)
    desk.do(Pick(13, plays=True))
    desk.do(PickHost(11, hosts=True))
    desk.do(MergeEntrants(13, 12))
    desk.do(RemoveEntrant(11))
    assert (queue(desk.event).players[0], queue(desk.event).host) == (12, None)


@pytest.mark.parametrize("seed", range(8))
def test_on_any_evening_nobody_is_passed_over_and_all_of_it_can_be_undone(seed):
    """The waits are counted a second way: as the door and the table would."""
    chance, desk = random.Random(seed), Evening(0)
    waited, games, states = {}, Counter(), [desk.event]
    for _ in range(70):
        name = f"P{chance.randrange(17)}"
        if chance.random() < 0.3 and len(waited) >= 10:
            number = desk.do(SeatGame(unrated=chance.random() < 0.2)).created
            seated = {desk.view.names[each] for each in desk.seats(number)}
            claims = {each: (waited[each], -games[each]) for each in waited}
            assert all(claims[out] <= min(map(claims.get, seated)) for out in waited.keys() - seated)
            waited = {each: 0 if each in seated else wait + 1 for each, wait in waited.items()}
            games.update(seated)
            states.append(desk.event)
            desk.play_on()
        elif name in waited and chance.random() < 0.3:
            desk.do(Leave(desk.view.ids[name]))
            del waited[name]
        else:
            desk.do(Arrive(name))
            waited.setdefault(name, 0)
        states.append(desk.event)
    assert len(desk.event.rounds) > 3
    assert judgedesk.score(as_file(desk)).standings == desk.view.scored().standings
    for entry in range(len(desk.log), 0, -1):
        if desk.log[entry - 1].changes:
            desk.do(Revert(entry))
        states[entry - 1].last_id = desk.event.last_id
        assert desk.event == states[entry - 1]


def test_cancelling_a_seating_keeps_who_sat_out_who_was_put_in_and_who_hosts():
    desk = Evening(14)
    for command in (PickHost(13, True), PickHost(3, True), Pick(1, False), Pick(14, True)):
        desk.do(command)
    desk.do(PickHost(2, True))
    before = queue(desk.event)
    desk.do(CancelGame(desk.do(SeatGame()).created))
    assert (queue(desk.event), desk.event.evening.resting) == (before, (1,))


def test_leaving_in_the_middle_of_a_game_is_asked_about():
    desk = Evening(11)
    desk.do(SeatGame())
    assert desk.do(Leave(11)).questions == []
    assert "no result yet" in str(desk.do(Leave(1)).questions[0])
