"""The console and the protocol in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from judgedesk._core.json_file import dumps
from judgedesk._games import event_file
from judgedesk._games.mafia.event.seats import DrawSeating
from tests.support.desks import new_desk
from tests.support.events.table import Mafia

PATIENCE = 60


def soon(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return found


@contextmanager
def webkit():
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("webkit2gtk-driver or xvfb is missing")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    line = [
        "xvfb-run",
        "--auto-servernum",
        "--server-args=-screen 0 800x1000x24",
        "WebKitWebDriver",
        f"--port={port}",
    ]
    environment = os.environ | {"LANGUAGE": "en", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with subprocess.Popen(line, env=environment, start_new_session=True) as server:
        try:
            assert soon(is_listening)
            config = ClientConfig(f"http://127.0.0.1:{port}", Proxy({"proxyType": ProxyType.DIRECT}))
            with webdriver.Remote(RemoteConnection(client_config=config), options=options) as driver:
                driver.set_window_size(400, 900)
                yield driver
        finally:
            os.killpg(server.pid, signal.SIGTERM)


class Judge:
    def __init__(self, driver):
        self.driver = driver

    def read(self, selector, fact="innerText"):
        return self.driver.execute_script(f"return document.querySelector(arguments[0])?.{fact}", selector)

    def sees(self, selector, text):
        assert soon(lambda: text in (self.read(selector) or "")), self.read("body")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def tap(self, *selectors):
        for selector in selectors:
            # So that a test's quick taps are not taken for a double tap.
            self.driver.execute_script("const now = performance.now() + 1000; performance.now = () => now")
            self.find(selector).click()

    def seats(self, *seats):
        self.tap(*(f"#seats li:nth-child({seat}) .pick" for seat in seats))

    def is_shown(self, selector):
        return self.read(selector, "getClientRects().length") > 0


def run_a_game(judge):
    """The blacks are 8, 9 and 10, and 7 is the sheriff. Seat 2 is voted out, 1 killed and 3 removed."""
    judge.sees("#main", "Deal at random")
    assert not judge.is_shown(".outdated")
    judge.seats(10, 8, 9, 7)
    judge.tap(*["#main"] * 3)
    name = "#seats li:nth-child(2) span"
    place = judge.read(name, "getBoundingClientRect().left")
    judge.seats(2)
    judge.sees("#seats li:nth-child(2) small", "nominated")
    assert judge.read(name, "getBoundingClientRect().left") == place
    judge.tap("#main")
    judge.seats(5)
    judge.tap(*["#main"] * 9, "#other")
    judge.driver.refresh()
    judge.sees("#main", "Against 2 · hands: 10")
    judge.tap("#main", "#main")
    judge.seats(1, 7, 8)
    judge.sees("#flash", "8 is black")
    judge.seats(8, 9, 4)
    judge.tap("#main", "#main", "#more", "#sound")
    judge.sees("#sound", "Sound: off")
    judge.tap("[data-job=remove]")
    judge.seats(3)
    judge.tap("#more", "[data-job=red_concedes]")
    judge.sees("#mark", "Received")
    judge.tap("#main")


def confirm_it(judge):
    judge.sees("main", "Filled in from the game's log")
    assert (judge.read("[name=result]:checked", "value"), judge.read("#best_move", "value")) == (
        "black",
        "8 9 4",
    )
    judge.tap("[data-seat='8'] .pick")
    assert not judge.is_shown("[name=comment8]")
    judge.tap("[data-seat='8'] .extras [value='0.4']")
    judge.find("[name=comment8]").send_keys("Kept calm")
    judge.tap(
        "[name=verdict3-6\\.3-1][value=charge]", "[data-seat='5'] .open-seat", "[data-seat='5'] [data-find]"
    )
    judge.find("#penalties input").send_keys("6.2")
    judge.tap("#penalties li:not([hidden]) button")
    assert judge.read("[name=penalties5]", "value").startswith("6.2")
    assert soon(
        lambda: judge.read("[data-seat='5'] output") not in ("", judge.read("[data-seat='4'] output"))
    )
    judge.driver.refresh()
    judge.sees("#restored", "filled in again")
    judge.tap("#protocol button.primary")
    judge.sees(".toasts", "Saved")


def a_judges_day(driver, folder):
    cup = Mafia(10)
    cup.do(DrawSeating(1))
    (folder / "cup.json").write_bytes(dumps(event_file.event_file(cup.event, cup.log)))
    judge = Judge(driver)
    with new_desk(folder) as desk, desk.serving() as served:
        driver.get(served.entry)
        for name, typed in (("username", "olena"), ("password1", "seven owls"), ("password2", "seven owls")):
            judge.find(f"[name={name}]").send_keys(typed)
        judge.tap("main button")
        assert soon(lambda: judge.read("[name=password1]", "name") is None)
        assert desk.run("import", folder / "cup.json", "--event", "cup").returncode == 0
        driver.get(f"{served.url}/e/cup/console/1/1/")
        run_a_game(judge)
        confirm_it(judge)
        driver.get(f"{served.url}/e/cup/rounds/1/1/")
        judge.tap(*(f"#seat-{seat} summary b" for seat in (3, 5, 8)))
        for told in ("Black won", "Kept calm", "Clause 6.3", "Clause 6.2", "Voted out: 2", "Removed: 3"):
            judge.sees("main", told)


def test_a_game_is_run_and_confirmed_in_webkit(tmp_path):
    with webkit() as driver:
        a_judges_day(driver, tmp_path)
