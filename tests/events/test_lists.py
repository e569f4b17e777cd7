"""Lists of players at the desk and in the draws, read alike."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import judgedesk
from judgedesk._events.entrants import AddEntrants, Leave
from judgedesk._events.teams import SetTeams
from judgedesk._games.mafia.event.evening import Arrive
from tests.support.desk.opened import Opened
from tests.support.events.table import Evening, Swiss

TEAMS = "player,team\nAna,Norte\nBeto,Norte\nCarla,Sur\nDario,Sur\n"


@pytest.mark.parametrize(
    "text",
    [
        "1\tСова\n2\tЛис\n3\tЇжак",
        "№\tНік\n1\tСова\n2\tЛис\n3\tЇжак",
        "Нік\nСова\nЛис\nЇжак",
        "Сова, Лис, Їжак",
        "1. Сова\n2. Лис\n3. Їжак\n4.\n5.\nСудді:\nКіт",
        "Позначка часу,Ім'я,Ігровий нік\n9:00,Олена,Сова\n9:05,Тарас,Лис\n9:10,Іван,Їжак",
    ],
)
def test_a_pasted_list_gives_its_names_and_is_shown_first(text):
    desk = Swiss(0)
    asked = desk.do(AddEntrants(text)).questions
    assert list(desk.view.names.values()) == ["Сова", "Лис", "Їжак"]
    assert str(asked[-1]) == "3 players: 1.\u00a0Сова · 2.\u00a0Лис · 3.\u00a0Їжак"


@pytest.mark.parametrize(
    "text", ["Nick", "Judge", "Nick\nOwl", "García, Ana", '"Owl\nFox', "O'Hara\nA;B\nFox"]
)
def test_what_a_program_could_add_a_name_a_line_it_still_can(text):
    desk = Swiss(0)
    desk.do(AddEntrants(text))
    assert list(desk.view.names.values()) == text.splitlines()


def test_a_second_pasted_column_is_still_a_club():
    desk = Swiss(0)
    desk.do(AddEntrants("Owl\tLviv\nOwl\tKyiv"))
    assert list(desk.view.names.values()) == ["Owl (Lviv)", "Owl (Kyiv)"]


def test_reserves_wait_and_one_comes_in_for_each_who_leaves():
    desk = Swiss(0)
    desk.do(AddEntrants("Ana\nBeto\nReservas:\nCarla\nDario"))
    desk.do(Leave(1))
    assert [each.status for each in desk.event.entrants.values()] == ["left", "entered", "entered", "waiting"]


def test_the_door_of_an_evening_takes_a_chats_list_and_plain_names_without_a_question():
    desk = Evening(0)
    assert desk.do(Arrive("Nick, Ana\nOwl (Lviv, west)")).questions == []
    desk.do(Arrive("1. Bo\n2. Cy\n3.\nВедучий: Di"))
    assert list(desk.view.names.values()) == ["Nick", "Ana", "Owl", "Bo", "Cy"]


@pytest.mark.parametrize("command", [AddEntrants, SetTeams])
def test_a_column_of_teams_is_kept_at_the_desk(command):
    desk = Swiss(0)
    desk.do(command(TEAMS))
    assert desk.event.teams() == {"Norte": [1, 2], "Sur": [3, 4]}


def test_pair_keeps_teammates_apart():
    for seed in range(12):
        pairs = judgedesk.pair(players=TEAMS.encode(), seed=seed).pairs
        assert not [pair for pair in pairs if set(pair) in ({"Ana", "Beto"}, {"Carla", "Dario"})]
    results = b"round,player_a,player_b,score_a,score_b\n1,ana,Carla,50,0\n1,Beto,Dario,50,0\n"
    pairs = judgedesk.pair(results, players=TEAMS.encode(), rounds=2, seed=1).pairs
    assert sorted(map(sorted, pairs)) == [["Beto", "Carla"], ["Dario", "ana"]]


def test_the_page_shows_even_a_plain_list_before_saving_it(desk):
    venue = desk.Venue("swiss")
    before = len(venue.event.entrants)
    page = Opened(venue.client("head"), f"{venue.url}do/add_entrants/").send(names="Owl\nFox")
    assert ("2 players" in page.text, len(venue.event.entrants)) == (True, before)
    assert venue.call("head", "add_entrants", {"names": "Owl\nFox"}).json()["warnings"] == []


def test_an_uploaded_list_keeps_its_teams_and_reserves(desk):
    venue = desk.Venue("swiss")
    file = SimpleUploadedFile("list.csv", f"{TEAMS}Reservas,\nEva,Sur\n".encode())
    venue.post("head", "add_entrants", names="Typed", names_file=file, agreed="1")
    added = [(each.name, each.team, each.status) for each in venue.event.entrants.values()][-6:]
    assert (added[0], added[1], added[-1]) == (
        ("Typed", "", "entered"),
        ("Ana", "Norte", "entered"),
        ("Eva", "Sur", "waiting"),
    )


def test_a_form_for_one_player_is_not_applied_to_whoever_took_their_place(desk):
    venue = desk.Venue("swiss")
    entrant = venue.call("head", "add_entrants", {"names": "Owl"}).json()["created"]
    form = Opened(venue.client("head"), f"{venue.url}do/remove_entrant/?entrant={entrant}")
    venue.call("head", "edit_entrant", {"entrant": entrant, "name": "Fox"})
    assert (form.send(entrant=entrant).status, entrant in venue.event.entrants) == (409, True)


def test_an_uploaded_seating_is_brought_in(desk):
    venue = desk.Venue("mafia")
    names = [f"New {at}" for at in range(20)]
    file = SimpleUploadedFile(
        "grid.csv", "\n".join(f"{names[at]};{names[at + 10]}" for at in range(10)).encode()
    )
    number = venue.event.last_round() + 1
    venue.post("head", "bring_round", grid_file=file, first_round=number, agreed="1")
    event = venue.event
    assert [
        event.entrants[each].name for table in event.rounds[number].tables for each in table.players
    ] == names
