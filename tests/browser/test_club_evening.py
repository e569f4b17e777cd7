"""A club evening on which 13 people come and go over five games, through the pages alone.

Each table is worked out here from the queue's rule: the longest wait, then the fewest games, then the list.
"""

import re
from collections import Counter
from decimal import Decimal

from playwright.sync_api import expect

from tests.support.browser.console import Console
from tests.support.browser.pages import Protocol
from tests.support.clubs.nickname_cases import FOUND, NICKNAMES

REGULARS = ("Amber", "Comet", "Delta", "Echo", "Falcon", "Heron", "Iris", "Jade", "Kite", "Lynx", "Сова")
EVERYONE = {*REGULARS, "Nova", "Visitor"}
BLACK = ("mafia", "don")


def found_club(room, name, players):
    organiser = room.organiser
    organiser.begin("New club")
    organiser.send({"The club's name": name}, "Create the club")
    club_tab(organiser, "Players")
    organiser.press("Add players")
    organiser.send({"Nicknames": "\n".join(players)}, "Add players")


def club_tab(person, name):
    person.press(name, within=person.page.get_by_role("navigation", name="The club"))


def host_phone(room, name):
    organiser = room.organiser
    club_tab(organiser, "Manage")
    organiser.send({"Nickname": name}, "Add a host")
    organiser.card(name).get_by_text("Link and QR code").click()
    phone = room.phone(organiser.card(name).get_by_role("link", name="/join/").inner_text())
    phone.press(f"Sign in as {name}")
    return phone


class Evening:
    def __init__(self):
        self.points, self.games = Counter(), Counter()

    def seated(self, phone, host, without):
        game = phone.main.locator("section", has=phone.page.locator(".seats"))
        assert set(game.get_by_role("listitem").all_inner_texts()) == EVERYONE - {host, *without.split()}
        expect(game).to_contain_text(host)

    def enter(self, phone, result):
        phone.press("Enter the protocol")
        Protocol(phone, citizens=()).deal(result)
        self.confirm(phone, result)

    def confirm(self, phone, result):
        """A win is 2 and a loss 1. A game of nine gives nothing."""
        roles = {name: role for name, role in Protocol(phone).dealt().items() if name in EVERYONE}
        for name, role in roles.items() if len(roles) == 10 else ():
            self.points[name] += 2 if (role in BLACK) == (result == "Black won") else 1
            self.games[name] += 1
        phone.press("Confirm the game")
        phone.tab("Desk")


def to_the_first_roles(phone):
    """From the desk's home page: five taps and one for each person, with no keyboard."""
    phone.page.goto("/")
    controls = [phone.control("Start the evening"), *map(phone.field, REGULARS)]
    controls += map(phone.control, ("They have come", "Seat these ten", "Run the game", "Deal at random"))
    for control in controls:
        control.tap()
    phone.sees("Hold a seat to show that player their role.")


def leaves(phone, name):
    phone.control(f"Leaves: {name}").tap()
    expect(phone.control(f"Arrived: {name}")).to_be_visible()
    phone.page.wait_for_timeout(500)  # or the next, who has moved up under the finger, gets a double tap


def test_thirteen_people_come_and_go_over_five_games(room):
    organiser, evening = room.organiser, Evening()
    found_club(room, "Night Owls", (*REGULARS, "Absent"))
    falcon, heron = host_phone(room, "Falcon"), host_phone(room, "Heron")

    to_the_first_roles(heron)
    console = Console(heron.page, None)
    console.shows("main", "Begin the game")
    console.tap("#main")
    falcon.page.reload()
    falcon.press("Open tonight's evening")
    evening.seated(falcon, "Heron", without="Nova Visitor")
    falcon.send({"Nicknames": "Nova"}, "Add to the queue")
    falcon.send({"Nicknames": "Visitor"}, "As guests")
    console.job("red")
    heron.press("To the protocol")
    assert Counter(Protocol(heron).dealt().values()) == {"citizen": 6, "sheriff": 1, "mafia": 2, "don": 1}
    evening.confirm(heron, "Red won")

    # Heron has waited, and the two who came late have no games.
    falcon.tab("Desk")
    falcon.press("Seat these ten")
    evening.seated(falcon, "Falcon", without="Lynx Сова")
    evening.enter(falcon, "Black won")
    leaves(falcon, "Amber")

    falcon.press("Seat these ten")
    evening.seated(falcon, "Heron", without="Amber Kite")
    heron.tab("Desk")
    evening.enter(heron, "Red won")
    leaves(heron, "Visitor")
    leaves(heron, "Comet")

    heron.press("Seat these nine, unrated")
    evening.seated(heron, "Falcon", without="Amber Comet Visitor")
    falcon.tab("Desk")
    evening.enter(falcon, "Red won")
    falcon.control("Arrived: Amber").tap()

    falcon.press("Seat these ten")
    evening.seated(falcon, "Heron", without="Comet Visitor")
    heron.tab("Desk")
    evening.enter(heron, "Black won")
    heron.press("End the evening", "End the evening")
    assert {name: points for name, (_, points, _) in heron.standings().items()} == evening.points

    club_tab(organiser, "Seasons")
    organiser.press("New season")
    organiser.send({"Name of the season": "Autumn"}, "Save")
    headings = organiser.main.get_by_role("columnheader").all_inner_texts()
    rows = [dict(zip(headings, row, strict=False)) for row in organiser.cells()]
    table = {
        re.sub(r"\s\d+ games? to go$", "", row["Player"]): (Decimal(row["Total"]), int(row["Games"]))
        for row in rows
        if "Games" in row
    }
    assert table == {name: (evening.points[name], evening.games[name]) for name in EVERYONE - {"Visitor"}}
    assert room.troubles() == []
    room.send_guests_home()


def test_the_search_in_a_browser_finds_what_the_desks_own_does(room):
    found_club(room, "Searchers", NICKNAMES)
    organiser = room.organiser
    for query, found in FOUND.items():
        organiser.field("Find a player").fill(query)
        assert set(organiser.main.get_by_role("listitem").get_by_role("link").all_inner_texts()) == found, (
            query
        )
