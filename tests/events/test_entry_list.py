"""Places, the waiting list, and what is said of and to those without a table."""

import pytest

from judgedesk._events.commands import Actor
from judgedesk._events.entrants import AddEntrants, Admit, EditEntrant, Leave, MergeEntrants, SignUp, Tick
from judgedesk._events.running import EditEvent
from judgedesk._events.unseated import outlook
from judgedesk._events.waiting import waiting_list, with_a_place
from judgedesk._games.mafia.event.seats import DrawSeating
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss.event.matches import Rule
from judgedesk._games.swiss.event.rounds import DrawRound
from tests.support.events.table import Evening, Mafia, Swiss, advise


def full(desk, *waiting):
    desk.do(EditEvent("Open", signup_open=True, capacity=len(desk.event.entrants)))
    for name in waiting:
        desk.do(SignUp(name), Actor())
    return desk


def line(desk):
    return [desk.view.names[each] for each in waiting_list(desk.event)]


def told(desk, name):
    draws_again = GAMES[desk.event.game].events.draws_again(desk.view)
    return str(outlook(desk.view, desk.view.ids[name], draws_again=draws_again))


def test_the_waiting_list_moves_while_a_draft_exists():
    desk = full(Swiss(4), "Ana", "Beto")
    desk.do(DrawRound(1))
    desk.do(Leave(1))
    desk.do(SignUp("Carla"), Actor())
    assert line(desk) == ["Beto", "Carla"]


@pytest.mark.parametrize(
    ("status", "left"), [("left", ["Beto"]), ("reserve", ["Beto"]), ("waiting", ["Beto", "P1"])]
)
def test_the_waiting_list_moves_after_a_status_is_edited(status, left):
    desk = full(Swiss(4), "Ana", "Beto")
    desk.do(EditEntrant(1, "P1", status=status))
    assert line(desk) == left


def test_merging_two_entries_frees_a_place():
    desk = full(Swiss(4), "Ana")
    desk.do(MergeEntrants(2, 1))
    assert line(desk) == []


def test_during_play_a_free_place_is_not_given_to_a_newcomer_ahead_of_one_who_waits():
    desk = full(Swiss(4), "Ana")
    desk.play(1)
    desk.do(Leave(1))
    desk.do(SignUp("Beto"), Actor())
    assert line(desk) == ["Ana", "Beto"]
    assert told(desk, "Beto").startswith("You are number 2 on the waiting list. Play has begun")


def test_ticking_arrived_never_overfills_the_event():
    desk = full(Swiss(9), "Ana", "Beto")
    desk.do(Leave(1))
    assert "waiting list" in str(desk.do(Tick(1, "arrived", True)).questions[0])
    assert (len(with_a_place(desk.event)), line(desk)) == (9, ["Beto", "P1"])


@pytest.mark.parametrize("command", [Admit(5), EditEntrant(5, "Ana")])
def test_admitting_to_a_full_event_asks_and_adds_a_place(command):
    desk = full(Swiss(4), "Ana")
    assert "has 4 places" in str(desk.do(command).questions[0])
    assert (desk.event.info.capacity, line(desk)) == (5, [])


def test_fewer_places_than_players_asks_and_takes_nobodys_place():
    desk = full(Swiss(4))
    assert "4 players have a place already" in str(desk.do(EditEvent("Open", capacity=3)).questions[0])
    assert len(with_a_place(desk.event)) == 4
    assert desk.do(EditEvent("Renamed", capacity=3)).questions == []


def test_a_player_who_left_signs_up_again_at_the_back():
    desk = full(Swiss(4), "Ana", "Beto")
    desk.do(Leave(1))
    assert desk.do(SignUp("P1"), desk.player(1)).created == 1
    assert line(desk) == ["Beto", "P1"]


def test_typing_the_name_of_a_player_who_left_never_gives_their_link():
    desk = full(Swiss(4))
    desk.do(Tick(1, "paid", True))
    desk.do(Leave(1))
    again = desk.do(SignUp("p1"), Actor()).created
    assert (1 in desk.event.entrants, desk.event.entrants[again].paid) == (False, True)
    desk.play(1)
    desk.do(Leave(2))
    assert desk.refused(SignUp("P2"), Actor()) == "name_taken"


def test_an_expelled_player_holds_no_place_and_cannot_be_let_back_in():
    desk = Swiss(4)
    desk.start_round()
    expelled = desk.seats(1)[0]
    desk.do(Rule(1, 1, side=0, sanction="expulsion", incident="conduct"))
    assert expelled not in with_a_place(desk.event)
    assert {desk.refused(Admit(expelled)), desk.refused(Tick(expelled, "arrived", True))} == {"thrown_out"}


@pytest.mark.parametrize("absent", [1, 5])
@pytest.mark.parametrize("game", [Mafia, Swiss])
def test_the_desk_names_everyone_left_out_and_each_button_settles_someone(game, absent):
    def made():
        desk = game(10)
        desk.do(AddEntrants("\n".join(f"Late{at}" for at in range(absent))))
        full(desk, "Ana", "Beto")
        desk.do(Tick(desk.view.ids["Beto"], "arrived", True))
        return desk

    desk = made()
    unsettled = advise(desk.view).unsettled
    assert {entrant for each in unsettled for entrant in each.entrants} == set(range(11, 13 + absent))
    for step in (step for each in unsettled for step in each.steps if step.action):
        desk, was = made(), desk.event.entrants[step.fields["entrant"]]
        desk.do(GAMES[desk.event.game].events.commands[step.action](**step.fields))
        assert desk.event.entrants[step.fields["entrant"]] != was


def test_a_late_arrival_is_promised_a_table_only_where_one_will_come():
    mafia, swiss, evening = Mafia(10), Swiss(4), Evening(10)
    assert "will appear" in told(mafia, "P1")
    mafia.do(DrawSeating(rounds=2))
    swiss.start_round()
    evening.play()
    for desk in (mafia, swiss, evening):
        desk.add("Late")
    assert "drawn without you" in told(mafia, "Late")
    assert "next draw" in told(swiss, "Late")
    assert "next draw" in told(evening, "Late")
    swiss.do(AddEntrants("Later"))
    assert "Check in" in told(swiss, "Later")


def test_a_player_whom_a_draft_leaves_out_is_not_told_that_it_has_them():
    desk = Swiss(4)
    desk.do(DrawRound(1))
    desk.add("Late")
    assert ("will appear" in told(desk, "P1"), "next draw" in told(desk, "Late")) == (True, True)
