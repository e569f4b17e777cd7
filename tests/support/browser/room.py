"""A real desk on a plain-HTTP host name, with the organiser's laptop and everyone's phones."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path

import pytest

from judgedesk._core.json_file import dumps
from tests.support.browser.person import LAPTOP, PHONE, Person
from tests.support.desks import new_desk

HOST = "desk.test"


class Room:
    def __init__(self, browser, desk, url):
        self._browser, self._desk, self._url = browser, desk, url
        self.people = []
        self.organiser = self._person(LAPTOP)

    def _person(self, screen, **options):
        self.people.append(Person(self._browser, self._url, screen, **options))
        return self.people[-1]

    def _phone(self):
        return self._person(PHONE, is_mobile=True, has_touch=True)

    def phone(self, address):
        person = self._phone()
        person.page.goto(address)
        return person

    def _signed_in(self, name, shown, person=None):
        person = person or self._phone()
        person.page.goto(shown.get_by_role("link", name="/join/").inner_text())
        person.press(f"Sign in as {name}")
        return person

    def staff_phone(self, name):
        self.organiser.tab("Staff")
        self.organiser.card(name).get_by_text("Link and QR code").click()
        return self._signed_in(name, self.organiser.card(name))

    def player_phone(self, name, borrowed=None):
        self.organiser.tab("Players")
        self.organiser.press(name)
        self.organiser.main.get_by_text("Personal link").click()
        return self._signed_in(name, self.organiser.main, borrowed)

    def new_event(self, kind, name, details=None):
        """Returns its public address."""
        self.organiser.begin(kind)
        self.organiser.send({"The event's name": name, **(details or {})}, "Create the event")
        return self.organiser.page.url.removesuffix("desk/")

    def imported(self, content, slug):
        """An event file, brought in from the command line. Returns the event's address."""
        path = self._desk.folder / f"{slug}.json"
        path.write_bytes(dumps(content))
        done = self._desk.run("import", path, "--event", slug)
        assert done.returncode == 0, done.stderr
        return f"/e/{slug}/"

    def scored_export(self, *keys):
        """What `judgedesk score` makes of the downloaded JSON, in the shape of `Person.standings`."""
        self.organiser.tab("Settings")
        with self.organiser.page.expect_download() as download:
            self.organiser.control("JSON").click()
        path = self._desk.folder / download.value.suggested_filename
        download.value.save_as(path)
        scored = self._desk.run("score", path, "--format", "json")
        assert scored.returncode == 0, scored.stderr
        rows = json.loads(scored.stdout, parse_float=Decimal)["standings"]
        return {row["player"]: (row["rank"], *(row[key] for key in keys)) for row in rows}

    def send_guests_home(self):
        """Their pages would go on polling."""
        for person in self.people[1:]:
            person.context.close()
        del self.people[1:]

    def troubles(self):
        return [trouble for person in self.people for trouble in person.troubles]


@contextmanager
def opened_room(browser, folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://{HOST}:{port}"
    with new_desk(folder) as desk, desk.serving("serve", "--port", port, "--public-url", url) as served:
        room = Room(browser, desk, url)
        room.organiser.page.goto(served.entry)
        password = "seven owls at dusk"
        account = {"Username": "olena", "Password": password, "Password confirmation": password}
        room.organiser.send(account, "Continue")
        yield room
        room.send_guests_home()
        room.organiser.context.close()


_ON_PATH = (
    "chromium-headless-shell",  # the same engine without its windows, and a quarter quicker
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "chrome",
    "msedge",
)
_ELSEWHERE = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_browser(playwright):
    """Chromium, Chrome or Edge, or JUDGEDESK_TEST_BROWSER. With none, Playwright's own is installed."""
    own = playwright.chromium.executable_path
    places = (os.environ.get("JUDGEDESK_TEST_BROWSER"), *map(shutil.which, _ON_PATH), *_ELSEWHERE, own)
    found = next((place for place in places if place and Path(place).is_file()), None)
    if (
        found is None
        and subprocess.run(
            [sys.executable, "-m", "playwright", "install", "chromium"], check=False
        ).returncode
    ):
        reason = "no Chromium, Chrome or Edge was found, and none could be installed"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found or own
