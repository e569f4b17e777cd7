"""A club's archive, through the pages alone."""

import tomllib

from playwright.sync_api import expect

from tests.support.browser.pages import tile
from tests.support.clubs.archives import TEN
from tests.support.clubs.reviews import FOREIGN_LAYOUT, dealt, foreign
from tests.support.slips import sheet


def new_club(organiser, name):
    organiser.begin("New club")
    organiser.send({"The club's name": name, "Sport mafia": True}, "Create the club")
    organiser.press("Import the archive")


def upload(organiser, name, data):
    organiser.field("Files").set_input_files([{"name": name, "mimeType": "text/csv", "buffer": data}])
    organiser.press("Continue")


def point(organiser, cell, saying):
    organiser.main.get_by_role("radio", name=cell, exact=True).check()
    organiser.send({"The chosen cell": saying}, "Read the file again")


def test_a_layout_that_the_readers_refuse_is_taught_by_pointing(room):
    organiser = room.organiser
    new_club(organiser, "Owls")
    upload(organiser, "2026-09-12.csv", foreign())
    expect(tile(organiser, "New games")).to_have_text("0")

    organiser.press("See how it was read")
    point(organiser, "B1 Сова", "Its column holds: the player")
    point(organiser, "A2 Мирний", "Its column holds: the role")
    point(organiser, "A4 Бос", "Its word is a role: don")
    point(organiser, "E11 Місто", "In every game, this cell holds: the result")
    point(organiser, "C2 0,4", "Its column holds: the extra")
    organiser.sees("3 games read in this sheet")
    expect(organiser.card("What we made of it")).to_contain_text("Лисиця citizen +0.4")
    with organiser.page.expect_download() as download:
        organiser.control("Download the layout").click()
    assert tomllib.loads(download.value.path().read_text("utf-8")) == tomllib.loads(FOREIGN_LAYOUT)

    organiser.press("Back to the review", "Import", "Club evening, 12 September 2026")
    # A win pays 2 and a loss 1. Лисиця is a citizen, a citizen and the don: she wins once, with two extras.
    assert str(organiser.standings()["Лисиця"][1]) == "4.8"
    assert organiser.troubles == []


def test_a_faulty_game_is_mended_and_the_import_undone(room):
    organiser = room.organiser
    new_club(organiser, "Herons")
    upload(organiser, "2026-09-05.csv", sheet(dealt(TEN), dealt(TEN, turn=1, don={"role": "Дог"})))
    organiser.page.reload()
    organiser.press("Mend")
    organiser.send({"E14": "Дон"}, "Save and read again")
    organiser.press("Back to the review", "Import")
    expect(tile(organiser, "New games")).to_have_text("2")
    organiser.press("Undo the import", "Undo the import")
    organiser.sees("Undone")
    assert organiser.troubles == []
