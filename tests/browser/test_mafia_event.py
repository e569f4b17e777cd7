"""A 20-player mafia event, through the pages alone.

The draw is fresh each time. The players whose totals are worked out here are citizens in every game.
"""

from decimal import Decimal

from playwright.sync_api import expect

from tests.support.browser.pages import Protocol
from tests.support.browser.person import LAPTOP, PHONE

PASTED = "Comet Maple Fjord Сова Їжак Гроза Pixel Лелека Búho Ember"
PASTED += " Тиша Orbit Калина Nova Вітер Echo Рись Amber Зоря"


def next_protocol(judge):
    judge.tab("Desk")
    judge.press("Enter the protocol", within=judge.card("Your next table"))
    return Protocol(judge)


def gather(room):
    organiser = room.organiser
    signing_up = {"Players can sign up on the event's page": True, "Places": 21}
    address = room.new_event("New mafia event", "Owl Cup", signing_up)
    owl = room.phone(address)
    assert owl.page.evaluate("isSecureContext") is False
    owl.press("Sign up")
    owl.send({"Nickname": "Owl"}, "Sign up")
    owl.sees("You are on the list.")

    organiser.press("Add players")
    organiser.send({"Nicknames": "\n".join(PASTED.split())}, "Add players")
    organiser.press("Yes, go on")
    organiser.sees("0 of 20 are here")
    organiser.press("Check players in")
    organiser.field("Find a player").fill("buho")
    expect(organiser.main.get_by_role("listitem")).to_have_count(1)
    organiser.control("Arrived: Búho").click()
    organiser.sees("1 of 20 is here")
    expect(organiser.control("Arrived: Búho")).to_be_focused()
    expect(organiser.main.get_by_role("listitem")).to_have_count(1)
    organiser.press("Check everyone in")

    organiser.tab("Desk")
    head = {"Role": "Head judge", "A head judge's category": "Gold or higher"}
    for person in ({"Name": "Falcon"}, {"Name": "Raven"}, {"Name": "Heron", **head}):
        organiser.press("Add a judge")
        organiser.send(person, "Save")
    organiser.press("Draw the seating")
    organiser.send({"Rounds, in all": 2}, "Draw the seating")
    organiser.press("How fair is the seating?")
    expect(organiser.row("Games per player", "row").get_by_role("cell")).to_have_text("2")
    owl.sees(", seat ")
    return owl


def by_keyboard(protocol):
    """Round 1: red wins, Owl is given 1.8, and Comet is killed first and names two blacks."""
    page, keys = protocol.judge.page, protocol.judge.page.keyboard
    expect(protocol.judge.field(f"Role: {protocol.players[0]}")).to_be_focused()
    for name in protocol.players:
        # The role, the extra and the penalty; then an extra's comment.
        for typed in (
            protocol.roles.get(name, "")[:1],
            *(("1.8", "", "Calm") if name == "Owl" else ("", "")),
        ):
            keys.type(typed)
            keys.press("Tab")
    keys.press("Space")
    keys.press("Tab")
    is_here = "Comet" in protocol.players
    keys.type(f"{protocol.seat('Comet')} C" if is_here else "")
    keys.press("Tab")
    keys.type(" ".join((*protocol.blacks[:2], protocol.seat(protocol.sheriff))) if is_here else "")
    if is_here:
        expect(protocol.points("Comet")).to_have_text("2.5")
    if "Owl" in protocol.players:
        protocol.judge.sees("Needs approval, and counts as 0 until then.")
    with page.expect_navigation():
        keys.press("Enter")


def penalise_maple(protocol):
    judge = protocol.judge
    dialog = judge.page.get_by_role("dialog")
    search = dialog.get_by_role("searchbox")
    protocol.open("Maple")
    judge.control("Find a penalty: Maple").click()
    expect(dialog).to_contain_text("Maple · citizen")
    search.fill("removed best move")  # 4.8.3, which no citizen can be given
    expect(dialog.get_by_text("No penalty for this role has those words.")).to_be_visible()
    search.fill("swearing no one")
    dialog.get_by_role("listitem").filter(has_text="6.2").get_by_role("button", name="Add").click()
    expect(protocol.points("Maple")).to_have_text("1.5")

    judge.control("Withdraw the penalty: 6.2").click()
    expect(protocol.points("Maple")).to_have_text("2")

    judge.page.set_viewport_size(LAPTOP)
    judge.field("Penalty: Maple").fill("6.2; 4.1.3")
    expect(protocol.points("Maple")).to_have_text("0.5")
    judge.field(f"Penalty: {protocol.sheriff}").press("+")
    search.fill("removed best move")
    search.press("Enter")
    expect(judge.field(f"Penalty: {protocol.sheriff}")).to_have_value("4.8.3")
    judge.control("Withdraw the penalty").click()  # 4.8.4 now spares Maple the 4.1.3
    expect(judge.field("Penalty: Maple")).to_have_value("6.2")
    expect(protocol.points("Maple")).to_have_text("1.5")


def substitute(organiser):
    organiser.tab("Players")
    organiser.press("Add players")
    organiser.send({"Nicknames": "Latecomer"}, "Add players")
    organiser.press("Fjord")
    organiser.choose("Change", "Substitute a player")
    chosen = {"Who takes their seats": "Latecomer", "From": "Round 2 · may be under way"}
    organiser.send(chosen, "Substitute a player")
    organiser.sees("Go on only if Fjord is not playing in it.")
    organiser.press("Yes, go on")


def correct(organiser):
    organiser.tab("Standings")
    organiser.look_up("Comet")
    with organiser.page.expect_navigation():
        organiser.main.get_by_role("link", name="Round 1, table").click()
    organiser.press("Correct the protocol")
    organiser.send({"Extra: Comet": "0.6"}, "Confirm the game")
    expect(organiser.field("The reason for the correction")).to_be_focused()
    organiser.send({"The reason for the correction": "Missed on the paper"}, "Confirm the game")
    assert organiser.cells() == [["Comet", "2 (4.5)", "2 (5.1)"]]
    organiser.press("Yes, go on")


def agree_to_ties(organiser):
    """Whether there are any depends on the draw."""
    if organiser.control("Yes, go on").count():
        organiser.press("Yes, go on")


def play_the_final(organiser):
    organiser.tab("Desk")
    organiser.press("Make the cut and seat the final")
    final = {"Games in the final": 2, "What a final game's points are multiplied by": "1.2"}
    organiser.send(final, "Make the cut and seat the final")
    agree_to_ties(organiser)
    for result in ("Black won", "Red won"):
        organiser.press("Enter the protocol")
        protocol = Protocol(organiser)
        protocol.deal(result)
        if result == "Black won":
            killed = f"{protocol.seat('Comet')} Comet"
            organiser.fill({"Killed first": killed, "Best move": " ".join(protocol.blacks)})
        organiser.press("Confirm the game")
    organiser.press("Close the event", "Close the event")
    agree_to_ties(organiser)


def test_a_mafia_event_from_sign_up_to_diplomas(room):
    organiser, owl = room.organiser, gather(room)
    *judges, head = (room.staff_phone(name) for name in ("Falcon", "Raven", "Heron"))

    for judge in judges:
        judge.page.set_viewport_size(LAPTOP)
        by_keyboard(next_protocol(judge))
        judge.page.set_viewport_size(PHONE)
    assert owl.standings()["Owl"][1] == 2
    organiser.tab("Desk")
    organiser.sees("Awaiting approval: Owl, Extra of 1.8")
    expect(organiser.control("Approve")).to_have_count(0)
    head.sees("Owl: Extra of 1.8")
    head.press("Refuse", "Yes, go on")
    head.main.get_by_text("Refused · 1").click()
    head.sees("Refused by Heron: Owl, Extra of 1.8. It counts as 0.")
    head.press("Decide again", "Approve")
    assert owl.standings()["Owl"][:2] == (1, Decimal("3.8"))

    substitute(organiser)
    for judge in judges:
        protocol = next_protocol(judge)
        assert "Fjord" not in protocol.players
        protocol.deal("Red won")
        if "Maple" in protocol.players:
            penalise_maple(protocol)
        judge.press("Confirm the game")
    correct(organiser)
    assert owl.standings()["Maple"][1] == Decimal("3.5")  # two wins, less 0.5 for swearing

    play_the_final(organiser)
    organiser.press("Print the diplomas")
    diplomas = organiser.card("Diploma")
    expect(diplomas.filter(has_text="Place 1")).to_contain_text("Comet")
    expect(diplomas.filter(has_text="Place 2")).to_contain_text("Owl")
    expect(diplomas.filter(has_text="MVP")).to_contain_text("Comet")  # Σ is 0.5 + 0.6 + 0.8, against 1.8
    organiser.press("Back", within=organiser.page)

    shown = owl.standings()
    owl.sees("Finished")
    owl.sees("MVP")
    assert len(shown) == 21
    assert list(shown.items()) == list(room.scored_export("total", "sigma").items())
    # Two wins, a best move and an extra; then 1.2 × (a loss, 0.8 and 0.3 for being killed first, and a win).
    assert shown["Comet"][:2] == (1, Decimal("10.02"))
    # Two wins and 1.8; then 1.2 × (a loss and a win).
    assert shown["Owl"][:2] == (2, Decimal("9.4"))
    assert shown["Fjord"][1] == shown["Latecomer"][1] == 2
    assert room.troubles() == []
