"""Copying the text on a phone, and the table inside another site's page."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect


def test_the_text_is_copied_and_the_framed_table_follows_the_event(room, browser, tmp_path):
    organiser, address = room.organiser, room.new_event("New Swiss event", "Open")
    organiser.press("Add players")
    organiser.send({"Nicknames": "<b>Ana\nBea", "They are here already": True}, "Add players")
    organiser.press("Yes, go on")
    organiser.press("Pair round 1", "Yes, go on", "Publish the round")

    phone = room.phone(address)
    phone.press("Share")
    phone.control("Copy", phone.card("Text for a chat")).click()
    phone.sees("Copied")
    code = phone.field("The table on your own site").input_value()
    phone.page.goto(address + "players/")
    phone.field("Find your nickname").press("ControlOrMeta+V")
    assert phone.field("Find your nickname").input_value().split() == ["🏆", "Open", address + "?lang=en"]

    (tmp_path / "index.html").write_text(code, encoding="utf-8")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as club_site:
        threading.Thread(target=club_site.serve_forever, daemon=True).start()
        with browser.new_context() as reader:
            page = reader.new_page()
            page.goto(f"http://127.0.0.1:{club_site.server_port}/")
            frame = page.frame_locator("iframe")
            expect(frame.get_by_text("No results yet.")).to_be_visible()
            organiser.tab("Tables")
            organiser.press("Result")
            organiser.fill({"Casualties inflicted by <b>Ana": 50, "Casualties inflicted by Bea": 20})
            organiser.field("Casualties inflicted by Bea").press("Enter")
            expect(frame.get_by_role("rowheader")).to_have_text(["<b>Ana", "Bea"])
        club_site.shutdown()
    assert room.troubles() == []
