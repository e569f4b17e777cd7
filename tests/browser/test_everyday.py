"""The small things that go wrong at any event."""

import pytest
from playwright.sync_api import expect

SHEET = """round,player_a,player_b,score_a,score_b
1,Águila,Bruma,50,35
1,Cierzo,Duna,42,38
2,águila,Cierzo,30,20
2,Bruma,Duna,many,12
"""


@pytest.fixture
def address(room, request):
    """Of a Swiss event of two, with the organiser at its desk and the first round published."""
    organiser = room.organiser
    public = room.new_event("New Swiss event", request.node.name[:40])
    organiser.press("Add players")
    organiser.send({"Nicknames": "Ana\nBea", "They are here already": True}, "Add players")
    organiser.press("Yes, go on")
    organiser.press("Pair round 1", "Yes, go on", "Publish the round")
    yield public
    troubles = room.troubles()
    room.send_guests_home()
    assert troubles == []


def totals(ana, bea):
    return {"Casualties inflicted by Ana": ana, "Casualties inflicted by Bea": bea}


def history(organiser, action):
    organiser.tab("History")
    return organiser.main.get_by_role("group").filter(has_text=action)


def test_a_public_page_updates_by_itself_and_keeps_its_search(room, address):
    spectator = room.phone(address + "players/")
    spectator.field("Find your nickname").fill("an")
    room.organiser.tab("Players")
    room.organiser.press("Add players")
    room.organiser.send({"Nicknames": "Andrés\nCarlos"}, "Add players")
    room.organiser.press("Yes, go on")
    expect(spectator.main.get_by_role("link")).to_have_text(["Ana", "Andrés"])
    expect(spectator.field("Find your nickname")).to_be_focused()


def test_a_page_says_when_the_desk_is_out_of_reach(room, address):
    spectator = room.phone(address)
    spectator.page.clock.install()
    spectator.page.reload()
    warning = spectator.page.get_by_text("No connection to the desk.")
    spectator.context.set_offline(True)
    spectator.page.clock.run_for(3000)
    expect(warning).to_be_visible()
    spectator.context.set_offline(False)
    spectator.page.clock.run_for(3000)
    expect(warning).to_be_hidden()
    spectator.troubles[:] = [each for each in spectator.troubles if "DISCONNECTED" not in each]


def test_a_form_with_a_mistake_keeps_what_was_typed_and_points_at_the_field(room, address):
    organiser = room.organiser
    organiser.press("Result")
    organiser.send(totals(47, -3) | {"Reason": "<b>From paper</b>"}, "Save the result")
    wrong = organiser.field("Casualties inflicted by Bea")
    expect(wrong).to_be_focused()
    expect(wrong).to_have_value("-3")
    expect(wrong).to_have_accessible_description("Enter 0 or more.")
    expect(organiser.field("Casualties inflicted by Ana")).to_have_value("47")
    expect(organiser.field("Reason")).to_have_value("<b>From paper</b>")


def test_a_double_click_writes_once(room, address):
    organiser = room.organiser
    organiser.press("Table 1", "Appeal")
    organiser.fill({"What is wrong": "The clock was early"})
    organiser.control("Send the appeal").dblclick()
    expect(organiser.card("Appeal · olena")).to_have_count(1)
    expect(history(organiser, "Appeal")).to_have_count(1)


def test_a_slow_double_click_does_not_take_its_own_tick_back(room, address):
    organiser = room.organiser
    organiser.tab("Players")
    paid = organiser.control("Paid: Ana")
    paid.click()
    expect(paid).to_have_attribute("aria-pressed", "true")
    organiser.page.mouse.down(click_count=2)
    organiser.page.mouse.up(click_count=2)
    organiser.control("Paid: Bea").click()
    expect(organiser.control("Paid: Bea")).to_have_attribute("aria-pressed", "true")
    expect(history(organiser, "paid")).to_have_count(2)


@pytest.mark.parametrize(("choice", "winner"), [("Use mine", "Bea"), ("Keep theirs", "Ana")])
def test_the_second_to_edit_a_result_sees_both_versions_and_chooses(room, address, choice, winner):
    organiser = room.organiser
    organiser.tab("Staff")
    organiser.press("Add a judge")
    organiser.send({"Name": "Halcón"}, "Save")
    referee = room.staff_phone("Halcón")
    organiser.tab("Desk")
    for person in (organiser, referee):
        person.press("Result")
    organiser.send(totals(50, 20), "Save the result")
    referee.send(totals(21, 51), "Save the result")
    referee.sees("Someone else has changed this result")
    [(_, theirs, mine)] = referee.cells()
    assert (set(theirs.split("–")), set(mine.split("–"))) == ({"50", "20"}, {"21", "51"})
    referee.press(choice)
    assert organiser.standings()[winner] == (1, 3, 30)
    expect(history(organiser, "a second version")).to_contain_text("51")


def test_a_change_is_undone_from_the_history(room, address):
    organiser = room.organiser
    organiser.press("Result")
    organiser.send(totals(50, 20), "Save the result")
    assert organiser.standings()["Ana"] == (1, 3, 30)
    entry = history(organiser, "confirmed table 1")
    entry.locator("summary").click()
    organiser.press("Undo", within=entry)
    organiser.sees("confirmed Round 1, table 1")
    organiser.press("Undo")
    assert ["Ana", "1 (3)", "1 (0)"] in organiser.cells()
    organiser.press("Yes, go on")
    organiser.tab("Desk")
    organiser.sees("Results: 0 of 1")


def test_an_upload_shows_its_faults_and_merged_names_before_it_is_saved(room):
    organiser = room.organiser
    organiser.begin("Import from a file")
    sheet = {"name": "winter.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    organiser.field("A sheet of results, or an event's JSON").set_input_files(sheet)
    organiser.press("Continue")
    organiser.sees("row 5, column “score_a”, value “many”")
    organiser.sees("Read as one player, Águila: Águila, águila.")
    organiser.send({"The event's name": "Winter"}, "Create the event without the faulty games")
    shown = organiser.standings()
    assert (len(shown), shown["Águila"]) == (4, (1, 6, 25))
