import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser.room import HOST, opened_room

# Generous, for a busy machine: an expectation returns as soon as it holds.
expect.set_options(timeout=30_000)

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
_LEAN = ("--disable-gpu", "--disable-software-rasterizer")  # emulating a graphics card is slow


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


@pytest.fixture(scope="module")
def browser():
    # Per module, since Playwright keeps an event loop running, and Django refuses its database beside one.
    with sync_playwright() as playwright:
        # 127.0.0.1 is a secure context, and would hide what browsers withhold from a phone on a LAN.
        venue = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=find_browser(playwright), args=[*venue, *_LEAN])


@pytest.fixture(scope="module")
def room(browser, tmp_path_factory):
    """An empty desk, as `serve` starts it, with its owner signed in on the laptop."""
    with opened_room(browser, tmp_path_factory.mktemp("desk")) as opened:
        yield opened
