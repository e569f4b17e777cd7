"""The button's zip, unpacked and read from a disk with no scripts."""

from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support.browser.person import PHONE

_SIGN_OF_OPENING = "cell => getComputedStyle(cell, '::after').content"


def test_the_zip_opens_from_a_disk_with_its_fonts_and_promises_nothing_that_needs_a_script(
    room, browser, tmp_path
):
    organiser, address = room.organiser, room.new_event("New Swiss event", "Open")
    organiser.press("Add players")
    organiser.send({"Nicknames": "Їжак\nBúho", "They are here already": True}, "Add players")
    organiser.press("Yes, go on")
    organiser.press("Pair round 1", "Yes, go on", "Publish the round")
    organiser.tab("Tables")
    organiser.press("Result")
    organiser.fill({"Casualties inflicted by Їжак": 50, "Casualties inflicted by Búho": 20})
    with organiser.page.expect_navigation():
        organiser.field("Casualties inflicted by Búho").press("Enter")
    organiser.page.goto(address + "desk/settings/")
    with organiser.page.expect_download() as download:
        organiser.main.get_by_role("link", name="Publish as files").click()
    with ZipFile(download.value.path()) as archive:
        archive.extractall(tmp_path / "Мій сайт")

    with browser.new_context(java_script_enabled=False, viewport=PHONE) as reader:
        page, failed = reader.new_page(), []
        page.on("requestfailed", lambda request: failed.append(request.url))
        page.goto((tmp_path / "Мій сайт" / "index.html").as_uri(), wait_until="networkidle")
        assert page.evaluate("[...document.fonts].map(each => each.status)") == ["loaded", "loaded"]
        pages = room.phone(address).page, page
        cells = (each.locator(".league tr[id] > :last-child").first for each in pages)
        assert [each.evaluate(_SIGN_OF_OPENING) for each in cells] == ['""', "none"]
        page.get_by_role("link", name="Їжак").click()
        expect(page.get_by_text("Beat Búho, 50–20")).to_be_visible()
    assert failed == room.troubles() == []
