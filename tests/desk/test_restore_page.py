"""The owner restores from a page, after a preview."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from judgedesk._events.entrants import AddEntrants
from tests.support.desk.laptops import BOSS, events, new_event, tournament, who_played


@pytest.fixture
def club(laptop):
    from tests.support.clubs.club import OwnClub

    return OwnClub()


def desks_owner(laptop):
    user, browser = laptop.organiser()
    user.is_superuser = True
    user.save()
    return user, browser


def preview(browser, data):
    return browser.post("/restore/", {"file": SimpleUploadedFile("laptop.json", data)})


def as_it_stands(page):
    """What a browser would send of the preview's form."""
    found = re.findall(r'name="(\w+)" value="([^"]*)"( checked|>)', page.text)
    fields = {name: html.unescape(value) for name, value, _ in found}
    return fields | {"owner": re.findall(r'value="(\d+)" selected', page.text)}


def test_a_laptops_event_is_named_first_and_then_goes_to_the_chosen_account(laptop):
    data = laptop.backups.contents([laptop.store.find(new_event(laptop.organiser()[1], "<i>Кубок"))])
    laptop.switch("server")
    (_, browser), (organiser, not_the_owner) = desks_owner(laptop), laptop.organiser()
    assert preview(not_the_owner, data).status_code == 403
    before, page = laptop.rows(), preview(browser, data)
    assert ("&lt;i&gt;Кубок" in page.text, laptop.rows()) == (True, before)
    sent = as_it_stands(page) | {"owner": organiser.pk}
    assert [browser.post("/restore/", sent).status_code for _twice in range(2)] == [200, 409]
    assert (events(), type(organiser).objects.count()) == ({"<i>Кубок": organiser.username}, 2)


def test_going_back_is_asked_again_after_a_change_and_can_be_undone(laptop):
    _, browser = desks_owner(laptop)
    stored = laptop.store.find(new_event(browser, "Cup"))
    data = browser.get("/backup/").content

    def names():
        return list(laptop.store.view_of(laptop.store.find("cup")).ids)

    laptop.writing.submit(stored, BOSS, AddEntrants("Owl"))
    page = preview(browser, data)
    assert "lacks 1 change that was" in page.text
    laptop.writing.submit(stored, BOSS, AddEntrants("Fox"))
    page = browser.post("/restore/", as_it_stands(page))
    assert (page.status_code, "lacks 2 changes" in page.text, names()) == (409, True, ["Owl", "Fox"])
    browser.post("/restore/", as_it_stands(page) | {"replace": []})
    assert names() == ["Owl", "Fox"]
    done = browser.post("/restore/", as_it_stands(page))
    assert names() == []
    browser.post("/restore/", as_it_stands(browser.post("/restore/", as_it_stands(done))))
    assert names() == ["Owl", "Fox"]


def test_a_backup_above_8_mb_waits_on_the_desk_and_old_ones_make_room(laptop, tmp_path):
    data = laptop.backups.contents([laptop.store.find(new_event(laptop.organiser()[1], "Cup"))])
    laptop.switch("server")
    _, browser = desks_owner(laptop)
    first, *_ = [preview(browser, data) for _again in range(3)]
    page = preview(browser, data + b" " * 9_000_000)
    assert len(page.content) < 100_000
    assert "Choose the backup again" in browser.post("/restore/", as_it_stands(first)).text
    assert (browser.post("/restore/", as_it_stands(page)).status_code, list(events())) == (200, ["Cup"])
    assert len(list((tmp_path / "server/uploads/backups").iterdir())) == 3


def test_the_preview_names_the_players_that_a_tick_would_add(laptop, club):
    stored = tournament(club, "Cup", "Owl")
    laptop.switch("second", copy=True)
    laptop.writing.submit(stored, BOSS, AddEntrants("Crane"))
    data = laptop.backups.contents([stored])
    laptop.switch("first")
    laptop.writing.submit(stored, BOSS, AddEntrants("Lynx"))
    page = preview(desks_owner(laptop)[1], data)
    assert "only with a ticked version Players Crane" in club.words(page)
    assert who_played(club) == {"Cup": ["Lynx", "Owl"]}


def test_one_tick_takes_all_of_another_desks_versions(laptop):
    _, browser = desks_owner(laptop)
    found = [laptop.store.find(new_event(browser, name)) for name in "ABCD"]
    data = laptop.backups.contents()
    laptop.switch("second", copy=True)
    for stored in found:
        laptop.writing.submit(stored, BOSS, AddEntrants("Owl"))
    sent = as_it_stands(preview(browser, data))
    browser.post("/restore/", sent | {"replace": [], "replace_all": sent["replace_all"]})
    assert [list(laptop.store.view_of(laptop.store.find(slug)).ids) for slug in "abcd"] == [[]] * 4


def test_an_account_whose_events_were_handed_over_is_not_asked_about_again(laptop):
    new_event(laptop.organiser()[1], "Cup")
    data = laptop.backups.contents()
    laptop.switch("server")
    _, browser = desks_owner(laptop)
    browser.post("/restore/", as_it_stands(preview(browser, data)))
    again = preview(browser, data).text
    assert ("has all that the backup holds" in again, "Who gets" in again) == (True, False)


def test_a_clubs_events_are_hidden_and_come_back_with_it(laptop, club):
    from judgedesk._desk.restore.incoming import Choices

    key = club.row.uid
    tournament(club, "Cup", "Owl")
    laptop.switch("second", copy=True)
    tournament(club, "Open", "Crane")
    data = laptop.backups.contents()
    laptop.switch("first")
    club.post("manage/delete/")
    notes = {each.name: str(each.note) for each in laptop.restore(data).items}
    assert (events(), "It is hidden until" in notes["Open"]) == ({}, True)
    laptop.restore(data, Choices({key}))
    assert who_played(club) == {"Cup": ["Owl"], "Open": ["Crane"]}


def test_going_back_says_how_many_results_it_would_take(laptop, club):
    from judgedesk._desk.imports import archive_import
    from tests.support.clubs.archives import TEN
    from tests.support.clubs.reviews import dealt
    from tests.support.slips import sheet

    games = [dealt(TEN, turn=turn) for turn in range(3)]
    archive_import.move_in(club.row, [("2026-09-05.csv", sheet(*games[:1]))], "Olena")
    data = laptop.backups.contents()
    archive_import.move_in(club.row, [("2026-09-05.csv", sheet(*games))], "Olena")
    page = preview(desks_owner(laptop)[1], data)
    assert "2 results from this desk are missing or different in it." in page.text


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        ({}, 422),
        ({"upload": "0" * 24}, 422),
        ({"upload": "../../secret-key"}, 422),
        ({"undo": "../secret-key"}, 404),
    ],
)
def test_what_is_no_backup_is_refused(laptop, sent, status):
    assert desks_owner(laptop)[1].post("/restore/", sent).status_code == status


def test_a_picture_is_not_taken_for_a_damaged_backup(laptop):
    assert "This file is not a backup." in preview(desks_owner(laptop)[1], b"\x89PNG\r\n\x1a\n\0\xff").text
