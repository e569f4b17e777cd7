import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser.room import HOST, find_browser, opened_room

# Generous, for a busy machine: an expectation returns as soon as it holds.
expect.set_options(timeout=30_000)

_LEAN = ("--disable-gpu", "--disable-software-rasterizer")  # emulating a graphics card is slow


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
