"""A club player's page. Expected figures follow the rulebooks."""

from decimal import Decimal

import pytest

import judgedesk
from judgedesk._events.entrants import EditEntrant
from judgedesk._events.facts import Round, Table
from judgedesk._events.running import Freeze
from judgedesk._events.teams import SetTeams
from judgedesk._events.view import View
from judgedesk._games.mafia.careers import CAREERS
from judgedesk._games.mafia.event.evening import Arrive, SeatGame
from judgedesk._games.mafia.event.facts import Cut, Ruling
from judgedesk._games.swiss.event.matches import EnterResult, Rule
from tests.support.events.table import Evening, Swiss, as_file


def test_a_mafia_players_figures(clubs):
    club = clubs.Club()
    # A win, less 0.5 for swearing, and 0.5 for naming two blacks; then a loss.
    first = {"first_killed": 1, "best_move": (8, 9, 2), "penalties": {1: "6.2"}}
    club.hold(clubs.tournament("red", "black", **first), 1)
    # A win as the don with 0.4, less 0.5 for swearing.
    second = {"players": clubs.TEN[::-1], "extras": {10: "0.4"}, "penalties": {10: "6.2"}}
    club.hold(clubs.tournament("black", **second), 2)
    page = club.player("P1", query="?all=1")
    assert clubs.tiles(page).items() >= {
        ("Events", "2"),
        ("Games", "3"),
        ("Wins", "2"),
        ("Win rate", "67%"),
        ("Points", "4.9"),
        ("Per game", "1.63"),
        ("Killed first", "1"),
        ("Accuracy", "67%"),
    }
    assert clubs.rows(page, "Wins by role") == [
        ["citizen", "2", "1", "50%", "1.50"],
        ["sheriff", "0", "0", "–", "–"],
        ["mafia", "0", "0", "–", "–"],
        ["don", "1", "1", "100%", "1.90"],
    ]
    assert clubs.rows(page, "Blacks named") == [["Times", "0", "0", "1", "0"]]
    assert "6.2 Swearing aimed at no one. ×2 -1 " in clubs.text_of(page)
    partners, rivals = (
        {name: rest for name, *rest in clubs.rows(page, each)} for each in ("Partners", "Rivals")
    )
    assert (partners["P2"], partners["P7"], len(partners)) == (["3", "2", "67%"], ["2", "1", "50%"], 6)
    assert (rivals["P10"], rivals["P7"], len(rivals)) == (["3", "2", "67%"], ["1", "1", "100%"], 7)
    assert "Running average: 1.5 → 1.6333. Form at the time: 1.5 → 1.9" in page


def test_a_swiss_players_head_to_head_leaves_out_byes_and_forfeits(clubs):
    club = clubs.Club("swiss")
    for day, totals in enumerate(((50, 45), (20, 20), (10, 50), None), 1):
        running = Swiss(3)
        running.event.rounds[1] = Round((Table(1, (1, 2)), Table(2, (3,))))
        running.do(EnterResult(1, 1, *totals) if totals else Rule(1, 1, 1, "other", "forfeit"))
        club.hold(running, day)
    page = club.player("P1")
    assert clubs.rows(page, "Head to head") == [["P2", "1", "1", "1"]]
    assert clubs.tiles(page).items() >= {("Games", "4"), ("Wins", "2"), ("Points", "7")}
    assert "Round 1 P2 draw 1" in clubs.text_of(page)
    assert {row[1]: row[4] for row in clubs.rows(club.page("rating/"))} == {"P1": "3", "P2": "3"}
    idle = club.player("P3")
    assert "Round 1 bye 3" in clubs.text_of(idle)
    assert clubs.tiles(idle).items() >= {("Byes", "4"), ("Win rate", "–"), ("Per game", "3")}


def test_guests_unrated_games_and_unfinished_games_count_for_nobody(clubs):
    club, evening = clubs.Club(), Evening(9)
    evening.play()  # of nine
    evening.do(Arrive("Visitor", guest=True))
    evening.play(unrated=True)
    evening.play()
    evening.do(SeatGame())
    evening.do(evening.protocol(4, confirmed=False))
    club.hold(evening)
    table = club.table(club.season(), "games")
    assert table == {f"P{at}": (1,) for at in range(1, 10)}
    assert club.ratings().keys() == table.keys()
    page = club.player("P1", query="?all=1")
    assert (clubs.tiles(page)["Games"], page.count("Unrated")) == ("1", 2)
    assert [f"Game {at}" in page for at in (1, 2, 3, 4)] == [True, True, True, False]
    assert len(clubs.rows(page, "Partners") + clubs.rows(page, "Rivals")) == 8


def test_one_outside_the_ranking_keeps_their_games_but_not_the_season_and_teams_change_nothing(clubs):
    club, running = clubs.Club(), clubs.tournament("red")
    running.do(EditEntrant(1, "P1", unranked=True))
    running.do(SetTeams("Owls: P2\nFoxes: P10"))
    club.hold(running, 1)
    club.hold(clubs.tournament("black"), 2)
    table = club.table(club.season(), "total", "events")
    assert (table["P1"], table["P2"], len(table)) == ((1, 1), (3, 2), 10)
    assert clubs.tiles(club.player("P1"))["Points"] == "3"
    files = judgedesk.series([as_file(running), as_file(clubs.tournament("black"))])
    assert {row["player"]: (row["total"], row["events"]) for row in files.standings} == table


def test_each_stages_games_are_weighted_as_in_the_event(clubs):
    running = clubs.tournament("red", "black", "red", extras={1: "0.4"})
    event = running.event
    event.rounds[2], event.rounds[3] = (
        Round(event.rounds[1].tables, each) for each in ("semifinal", "final")
    )
    event.semi_cut = event.cut = Cut(tuple(range(1, 11)), 1)
    event.rulings[event.new_id()] = Ruling(1, discipline=Decimal(1))
    event.settings = {"final_weight": "1.2", "carry_over": "0.5"}
    results = CAREERS.results(View(event))
    assert [(str(game.name), play.points) for game, play in results.plays[1]] == [
        ("Round 1", Decimal("1.2")),
        ("Semifinal 2", Decimal("0.5")),
        ("Final 3", Decimal("2.4")),
    ]
    assert CAREERS.summary(View(event), results).placings[1][1:4] == (Decimal("3.6"), 3, 2)
    assert [each.amount for each in results.rulings[1]] == [-1]


@pytest.mark.parametrize("hidden", ["private", "frozen"])
def test_what_an_event_hides_cannot_be_read_from_the_club(clubs, hidden):
    club = clubs.Club()
    club.hold(clubs.tournament("red"), 1)
    season = club.season()
    before = club.everything(season)
    running = clubs.tournament("black", players=["Secret", *clubs.TEN[1:]])
    running.do(Freeze(hidden == "frozen"))
    club.hold(running, 2, public=hidden != "private")
    for path in before.keys() - {season}:
        assert club.page(path) == before[path]
    assert clubs.rows(club.page(season)) == clubs.rows(before[season])
    if hidden == "frozen":
        assert "Not counted while their standings are hidden: Cup 2." in club.page(season)
    else:
        assert "Cup 2" not in club.page(season)
        assert club.public.get(f"{club.url}players/{club.number('Secret')}/").status_code == 404
        assert club.table(season, "total", browser=club.host())["Secret"] == (1,)
        assert "Private events count here." in club.player("P2", club.organiser)


def test_a_long_career_is_paged_and_a_wrong_address_is_not_found(clubs):
    club, running = clubs.Club(), clubs.tournament("red")
    for day in range(1, 13):
        club.hold(running, day)
    assert [club.player("P1", query=f"?page={at}").count("<details") for at in (1, 2)] == [10, 2]
    assert clubs.tiles(club.player("P1"))["Place in the club"] == "1 / 10"
    for path in ("players/99/", "players/1/?page=3", "players/1/?page=x", "seasons/1/"):
        assert club.public.get(club.url + path).status_code == 404
