"""A 9-player Swiss event, through the pages alone.

The draw is fresh each time. Two players beat everyone else by 20 and all other matches are drawn, so those
two must meet, and end level.
"""

from playwright.sync_api import expect

PLAYERS = ("Águila", "Bruma", "Cierzo", "Duna", "Espiga", "Faro", "Garza", "Hiedra", "Ñandú")
STRONG = {"Águila", "Bruma"}


def casualties(pair):
    return {name: 50 if name in STRONG else 30 for name in pair}


def labelled(totals):
    return {f"Casualties inflicted by {name}": total for name, total in totals.items()}


def type_in(referee, open_pairs):
    referee.tab("Desk")
    referee.press("Type in results")
    for pair in open_pairs:
        referee.fill(casualties(pair))
    referee.press("Save")


def gather(room):
    organiser = room.organiser
    address = room.new_event("New Swiss event", "Monolith Open", {"Mode": "Libre, with monoliths"})
    organiser.press("Add players")
    organiser.send({"Nicknames": "\n".join(PLAYERS), "They are here already": True}, "Add players")
    organiser.press("Yes, go on")
    organiser.tab("Staff")
    organiser.press("Add a judge")
    organiser.send({"Name": "Halcón"}, "Save")
    return room.phone(address), room.staff_phone("Halcón"), room.player_phone("Duna")


def check_a_deck(player, referee):
    player.press("Deck list")
    player.send({"Card IDs": "A1 B2 a1"}, "Save")
    player.sees("Repeated IDs: a1.")
    player.press("Yes, go on")
    referee.tab("Players")
    referee.press("Repeated IDs: a1.")
    referee.send({"Card IDs": ", ".join(map(str, range(1, 58)))}, "Save")
    referee.control("Deck: Duna").click()
    expect(referee.control("Deck: Duna")).to_have_attribute("aria-pressed", "true")


def begin(organiser, spectator):
    organiser.tab("Desk")
    organiser.sees("9 players are checked in for 4 rounds, with 8 decks not checked.")
    organiser.press("Pair round 1")
    organiser.sees("Round 1 is a draft.")
    spectator.tab("Tables")
    spectator.sees("The draw has not been made yet.")
    organiser.press("Publish the round", "Start the clock")
    spectator.sees("Bye")
    expect(spectator.main.get_by_role("time")).to_contain_text(":")

    organiser.tab("Players")
    organiser.press("Add players")
    organiser.send({"Nicknames": "Tardío", "They are here already": True}, "Add players")
    organiser.tab("Desk")
    organiser.sees("Checked in, with no table this round: Tardío.")
    organiser.main.get_by_role("button", name="who has the bye").click()
    organiser.sees("Edited by hand")
    drawn = organiser.pairs()
    assert sorted(name for pair in drawn for name in pair) == sorted((*PLAYERS, "Tardío"))
    return drawn


def report_and_confirm(room, pair):
    first, second = map(room.player_phone, pair)
    first.press("Report the result")
    first.send(labelled(casualties(pair)), "Report the result")
    first.sees("Waiting for your opponent to confirm.")
    second.sees("Your opponent reports:")
    second.press("That is right")
    second.sees("Points, line by line")
    return first, second


def dispute(room, referee, pair, phones):
    first, second = map(room.player_phone, pair, phones)
    first.press("Report the result")
    first.send(labelled({pair[0]: 61, pair[1]: 12}), "Report the result")
    second.tab("My page")
    second.press("Report other totals")
    second.send(labelled({pair[0]: 12, pair[1]: 61}), "Report the result")
    second.sees("You disagree. Call the referee.")
    # “That is right” under two results would let a player give up the match while insisting on it.
    assert second.main.get_by_role("button").all_inner_texts().count("That is right") == 0
    assert second.control("Accept my opponent's result").is_visible()
    referee.tab("Desk")
    referee.press("Round 1, table 2: the players disagree")
    referee.sees(f"{pair[0]} 61–12 {pair[1]}")
    referee.sees(f"{pair[0]} 12–61 {pair[1]}")
    referee.press("Enter the result")
    referee.send(labelled(casualties(pair)), "Save the result")


def forfeit_afterwards(referee, drawn):
    table, (offender, rival) = next(each for each in enumerate(drawn, 1) if STRONG.isdisjoint(each[1]))
    before = referee.standings()
    referee.tab("Tables")
    referee.press("1", within=referee.page.get_by_role("navigation", name="Rounds"))
    referee.press(f"Table {table}", "Make a ruling")
    referee.send({offender: True, "What happened": "Repeated card IDs", "Forfeit": True}, "Make a ruling")
    assert {offender, rival} <= {name for name, *_ in referee.cells()}
    referee.press("Yes, go on")
    after = referee.standings()
    # A draw, at 1 each, becomes 3–0 with 15 victory points.
    assert after[offender][1:] == (before[offender][1] - 1, 0)
    assert after[rival][1:] == (before[rival][1] + 2, 15)


def test_a_swiss_event_from_decks_to_a_play_off(room):
    organiser, (spectator, referee, duna) = room.organiser, gather(room)
    check_a_deck(duna, referee)
    rounds = [begin(organiser, spectator)]
    phones = report_and_confirm(room, rounds[0][0])
    dispute(room, referee, rounds[0][1], phones)
    type_in(referee, rounds[0][2:])

    for number in (2, 3, 4):
        if number == 3:
            duna.press("Leave the event", "Leave the event")
        organiser.tab("Desk")
        organiser.press(f"Pair round {number}", "Publish the round")
        rounds.append(organiser.pairs())
        type_in(referee, rounds[-1])
    assert [any("Duna" in pair for pair in drawn) for drawn in rounds] == [True, True, False, False]
    assert len({frozenset(pair) for drawn in rounds for pair in drawn}) == 5 + 5 + 4 + 4
    forfeit_afterwards(referee, rounds[0])

    organiser.tab("Desk")
    organiser.sees("are tied for rank 1.")
    organiser.press("Play off a tie", "Play off a tie", "Result")
    organiser.send(labelled({"Águila": 33, "Bruma": 40}), "Save the result")
    organiser.press("Close the event", "Close the event")

    shown = spectator.standings()
    spectator.sees("Finished")
    assert list(shown.items()) == list(room.scored_export("points", "victory_points").items())
    # Three wins by 20 and a draw each. The play-off orders them, and adds nothing.
    assert (shown["Bruma"], shown["Águila"]) == ((1, 10, 60), (2, 10, 60))
    spectator.look_up("Bruma")
    expect(spectator.row("Play-off").last).to_contain_text("Águila")
    assert room.troubles() == []
