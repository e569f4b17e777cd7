"""A club's series of three tournaments, and its final, through the pages alone.

A win pays 2 and a loss 1, and nobody is killed first.
"""

import datetime

from playwright.sync_api import expect

from tests.support.browser.pages import Protocol, tile
from tests.support.slips import game, sheet

REGULARS = ("Owl", "Comet", "Maple", "Fjord", "Сова", "Їжак", "Pixel", "Búho", "Ember")


def played(result, players, **more):
    """The first six are citizens, then the sheriff, two mafia and the don."""
    return [row | {"player": name, **more} for row, name in zip(game(result), players, strict=True)]


def new_club(organiser, name, files, kind):
    organiser.begin("New club")
    organiser.send({"The club's name": name, "Sport mafia": True}, "Create the club")
    organiser.press("Import the archive")
    uploads = [{"name": each, "mimeType": "text/csv", "buffer": data} for each, data in files.items()]
    organiser.field("Files").set_input_files(uploads)
    organiser.send({kind: True}, "Continue")
    organiser.press("Import", "The club's events")


def club_tab(person, name):
    person.press(name, within=person.page.get_by_role("navigation", name="The club"))


def test_a_series_of_three_events_and_its_final(room):
    organiser = room.organiser
    stages = {
        "Spring 2026-03-07.csv": sheet(*[played("red", (*REGULARS, "Nova"))] * 2),
        "Summer 2026-06-06.csv": sheet(*[played("black", (*REGULARS, "Orbit"))] * 2),
        "Autumn 2026-09-05.csv": sheet(*[played("red", (*REGULARS, "Echo"))] * 3),
    }
    new_club(organiser, "Owls", stages, "Tournaments, one on each sheet")
    club_tab(organiser, "Seasons")
    organiser.press("New series")
    for stage in ("Spring", "Summer", "Autumn"):
        organiser.main.get_by_label(stage).check()
    organiser.send({"Name of the series": "Owl Series", "Best events counted": 2}, "Save")

    # Reds have 4, 2 and 6; the two mafia 2, 4 and 3; and the three dons 2, 4 and 3, in one event each.
    series = organiser.page.url
    fan = room.phone(series)
    table = fan.cells()
    assert {(row[0], row[2], *row[-3:]) for row in table[:7]} == {("1", "10", "4", "(2)", "6")}
    assert [row[:3] for row in table[7:]] == [
        ["8", "Búho", "7"],
        ["8", "Ember", "7"],
        ["10", "Orbit", "4"],
        ["CUT LINE"],
        ["11", "Echo", "3"],
        ["12", "Nova", "2"],
    ]
    expect(fan.control("Seed the final")).to_have_count(0)

    # On a phone the table is slim until asked, and a row opens into its working.
    league = fan.main.locator(".league")
    expect(league.get_by_role("columnheader")).to_have_text(["#", "Player", "Total", "Events"])
    fan.control("Ember", league).click()
    expect(league.locator(".terms")).to_have_text("= 9 Points in all events − 2 Not among the best")
    fan.control("This is me").click()
    fan.page.reload()
    expect(league.locator("tbody tr").first.locator("td, th")).to_contain_text(["8", "Ember", "7"])
    fan.control("Ember", league).click()
    fan.control("This is me").click()
    fan.field("Full table").check()
    expect(league.get_by_role("columnheader")).to_have_count(10)

    organiser.press("Seed the final")
    expect(organiser.main.get_by_role("checkbox", checked=True)).to_have_count(10)
    organiser.send({"10. Orbit · 4": False, "11. Echo · 3": True, "Date": "2026-10-03"}, "Create the event")
    fan.sees("Above the line on today's figures, but not in the final: Orbit.")  # with no reload

    organiser.press("Check players in", "Check everyone in")
    organiser.tab("Desk")
    organiser.press("Draw the seating")
    organiser.send({"Rounds, in all": 1}, "Draw the seating")
    organiser.press("Enter the protocol")
    protocol = Protocol(organiser)
    assert set(protocol.players) == {*REGULARS, "Echo"}
    protocol.deal("Red won")
    organiser.send({"Extra: Maple": "1", "Extra: Owl": "0.8", "Extra: Comet": "0.6"}, "Confirm the game")
    organiser.press("Close the event", "Close the event")

    expect(fan.card("Final").get_by_role("paragraph").nth(1)).to_have_text(
        "1. Maple (3) · 2. Owl (2.8) · 3. Comet (2.6)"
    )
    assert fan.cells() == table
    fan.sees("Champion Maple")
    fan.press("Maple", within=fan.card("Final"))
    for label, figure in {"Events": "4", "Games": "8", "Wins": "6", "Points": "15"}.items():
        expect(tile(fan, label)).to_have_text(figure)
    expect(fan.main.get_by_role("img", name="Points per game, over time")).to_be_visible()
    fan.press("Points, line by line", "All their games in Owls")
    expect(tile(fan, "Points")).to_have_text("15")
    assert room.troubles() == []


def test_a_large_clubs_rating_follows_the_rest_of_a_players_page(room):
    days = (datetime.date(2026, 1, 1) + datetime.timedelta(each) for each in range(101))
    games = (played("red", (*REGULARS, "Nova"), date=day) for day in days)
    new_club(room.organiser, "Foxes", {"games.csv": sheet(*games)}, "Club evenings, one for each date")
    club_tab(room.organiser, "Players")
    with room.organiser.page.expect_response("**/?rating=now*"):
        room.organiser.press("Nova")
    expect(tile(room.organiser, "Games behind it")).to_have_text("101")
    assert room.troubles() == []
