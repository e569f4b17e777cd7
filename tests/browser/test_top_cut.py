"""A shop's day through the pages alone: 19 players, decks, four rounds, and a top 8.

The draw is fresh each time. The player who is later in the list always wins a Swiss match, each by a margin
of their own, and the expected bracket is worked out from the table that a spectator sees.
"""

from pathlib import Path

from playwright.sync_api import expect

PLAYERS = (
    *("Águila", "Bruma", "Cierzo", "Duna", "Espiga", "Faro", "Garza", "Hiedra", "Isla", "Jara", "Kiwi"),
    *("Lince", "Musgo", "Nube", "Ñandú", "Olmo", "Pino", "María de los Ángeles Quintanilla", "Roble"),
)
EXAMPLES = Path(__file__).parents[2] / "examples"
TIE_BREAKS = ("Opponents' points", "Victory points", "Casualties inflicted")


def open_pairs(person):
    person.tab("Desk")
    return person.pairs()


def type_in(organiser, totals):
    organiser.press("Type in results")
    organiser.fill(totals)
    organiser.press("Save")


def first_named_win(pairs):
    return {name: total for pair in pairs for name, total in zip(pair, (50, 20), strict=True)}


def gather(room):
    organiser = room.organiser
    details = {"Mode": "Facciones", "The top cut: how many play a knockout": 8}
    address = room.new_event("New Swiss event", "Autumn Cup", details)
    organiser.press("Add players")
    organiser.send({"Nicknames": "\n".join(PLAYERS), "They are here already": True}, "Add players")
    organiser.press("Yes, go on")
    organiser.page.goto(address + "do/set_plan/")
    organiser.send({"Rounds": 4, "If fewer than the field needs, why": "The shop closes at eight"}, "Save")
    organiser.page.goto(address + "do/change_settings/")
    organiser.fill({f"What breaks a tie, in order: {at}": name for at, name in enumerate(TIE_BREAKS, 1)})
    organiser.fill({"The top cut has a match for third": "Yes"})
    with organiser.page.expect_navigation():
        organiser.main.get_by_role("button").first.click()
    organiser.press("Yes, go on")
    return address


def check_the_decks(room):
    """Bruma's cards are all the Campeones', and she names another faction. Only a card list shows that."""
    organiser, player = room.organiser, room.player_phone("Bruma")
    player.press("Hand it in")
    player.send({"Card IDs": "7 Arquero\n07 Arquero\n8"}, "Save")
    player.sees("Repeated IDs: 7.")
    player.sees("The list has 3 cards, and a deck has 57.")
    typed = (EXAMPLES / "deck.txt").read_text("utf-8").replace("Faction: Campeones de la Luz", "")
    player.send({"Card IDs": typed, "Faction": "Mercenarios"}, "Save")
    player.sees("In order")

    organiser.tab("Players")
    organiser.sees("No list: 18")
    organiser.press("Card list")
    organiser.field("Or upload a file").set_input_files(EXAMPLES / "cards.csv")
    organiser.press("Save")
    organiser.sees("This list puts decks in doubt: Bruma.")
    organiser.press("Yes, go on")
    organiser.sees("In doubt: 1")
    player.page.reload()
    player.sees("Not allowed to Mercenarios: 45, 46, 47")
    expect(room.phone(player.page.url).main).not_to_contain_text("Mercenarios")

    player.press("Deck list")
    player.send({"Faction": "Campeones de la Luz"}, "Save")
    player.sees("In order")
    organiser.tab("Players")
    organiser.control("Deck: Bruma").click()
    expect(organiser.control("Deck: Bruma")).to_have_attribute("aria-pressed", "true")


def play_the_swiss(organiser):
    for number in range(1, 5):
        organiser.tab("Desk")
        organiser.press(f"Pair round {number}", "Publish the round")
        playing = [name for pair in open_pairs(organiser) for name in pair]
        type_in(organiser, {name: 2 ** PLAYERS.index(name) for name in playing})


def test_a_top_8_with_a_decliner_and_a_corrected_quarter_final(room):
    organiser, address = room.organiser, gather(room)
    check_the_decks(room)
    play_the_swiss(organiser)
    spectator = room.phone(address)
    swiss = spectator.standings()
    spectator.sees("Tie-breaks: Opponents' points → Victory points → Casualties inflicted · Top 8")
    table = list(swiss)
    decliner, seed = table[2], dict(enumerate(table[:2] + table[3:9], start=1))

    organiser.sees("The top 8 is next.")
    organiser.press("A player declines the top cut")
    organiser.send({"Player": decliner}, "Save")
    organiser.press("Pair: Quarter-finals")
    quarters = open_pairs(organiser)
    assert quarters == [(seed[a], seed[b]) for a, b in ((1, 8), (4, 5), (2, 7), (3, 6))]
    type_in(organiser, first_named_win(quarters))
    organiser.press("Pair: Semi-finals")
    assert open_pairs(organiser) == [(seed[1], seed[4]), (seed[2], seed[3])]

    organiser.tab("Tables")
    organiser.press("Top 8", "Table 1", "Correct the result")
    totals = {f"Casualties inflicted by {seed[1]}": 20, f"Casualties inflicted by {seed[8]}": 50}
    organiser.send({**totals, "Reason": "The slip was read the wrong way round"}, "Save the result")
    organiser.sees(f"Semi-finals, table 1 is now: {seed[8]} – {seed[4]}.")
    organiser.press("Yes, go on")
    semis = open_pairs(organiser)
    assert semis == [(seed[8], seed[4]), (seed[2], seed[3])]

    winner, loser = map(room.player_phone, semis[0])
    winner.press("Report the result")
    winner.send({f"Casualties inflicted by {name}": 30 for name in semis[0]}, "Report the result")
    winner.sees("A knockout match needs a winner.")
    winner.send({"Winner": seed[8]}, "Report the result")
    loser.press("That is right")
    loser.sees("Each opponent's points:")
    organiser.tab("Desk")
    type_in(organiser, first_named_win(semis[1:]))
    organiser.press("Pair: Final")
    type_in(organiser, first_named_win([(seed[8], seed[2]), (seed[4], seed[3])]))
    organiser.press("Close the event", "Close the event")

    final = spectator.standings()
    expect(spectator.main.locator("#bracket")).to_contain_text(f"Winner: {seed[8]}")
    assert list(final)[:9] == [*(seed[at] for at in (8, 2, 4, 3, 1, 5, 6, 7)), decliner]
    assert {name: row[1:] for name, row in final.items()} == {name: row[1:] for name, row in swiss.items()}
    assert list(final.items()) == list(room.scored_export("points", "opponents_points").items())

    organiser.page.goto(address + "print/diplomas/")
    organiser.sees(seed[8])
    assert room.troubles() == []
