"""The owner restores from a page, after a preview."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from judgedesk._events.entrants import AddEntrants
from tests.desk.laptops import BOSS
from tests.desk.test_identity import events, new_event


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

    laptop.store.write(stored, BOSS, AddEntrants("Owl"))
    page = preview(browser, data)
    assert "lacks 1 change that was" in page.text
    laptop.store.write(stored, BOSS, AddEntrants("Fox"))
    page = browser.post("/restore/", as_it_stands(page))
    assert (page.status_code, "lacks 2 changes" in page.text, names()) == (409, True, ["Owl", "Fox"])
    browser.post("/restore/", as_it_stands(page) | {"replace": []})
    assert names() == ["Owl", "Fox"]
    done = browser.post("/restore/", as_it_stands(page))
    assert names() == []
    browser.post("/restore/", as_it_stands(browser.post("/restore/", as_it_stands(done))))
    assert names() == ["Owl", "Fox"]


@pytest.mark.parametrize(
    ("sent", "status"),
    [({}, 422), ({"data": "e30="}, 422), ({"data": "="}, 422), ({"undo": "../secret-key"}, 404)],
)
def test_what_is_no_backup_is_refused(laptop, sent, status):
    assert desks_owner(laptop)[1].post("/restore/", sent).status_code == status
