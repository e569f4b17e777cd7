"""Uses the installer under Wine as an organiser would: `uv run python -m tools.windows.trial SETUP.exe`.

It needs Debian's wine, wine64 and locales. It makes a throw-away Windows in Ukrainian, for a user Олена.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from decimal import Decimal
from pathlib import Path
from urllib.parse import urlsplit

from conda_package_streaming.extract import extract_stream
from conda_package_streaming.package_streaming import stream_conda_component

from tests.support.desk.clicks import Browser, soon
from tests.support.trials.visitor import PASSWORD, Visitor
from tools.windows.build import downloaded

USER = "Олена"
# Part of Windows 10. Wine 8's stand-in lacks functions that numpy calls.
C_RUNTIME = (
    "https://conda.anaconda.org/conda-forge/win-64/ucrt-10.0.26100.0-h57928b3_0.conda"
    "#3005729dce6f3d3f5ec91dfc49fc75a0095f9cd23bab49efb899657297ac91a5"
)
NAMES = ["Сова", "Їжак", "Ñandú", "Кобра", "Lynx", "Єнот", "Іскра", "Óscar", "Ясен", "Heron"]
ROLES = ["don", "mafia", "mafia", "sheriff", *["citizen"] * 6]


class Windows:
    def __init__(self, folder):
        self.browser = Browser(folder, "xdg-open")
        self._folder, prefix = folder, folder / "prefix"
        self._environment = {
            "PATH": f"{folder}:{os.environ['PATH']}",  # Wine opens addresses with xdg-open
            "HOME": str(folder),
            "USER": USER,
            # Wine's shortcuts hold only the letters of the system's code page.
            "LC_ALL": "uk_UA.UTF-8",
            "LOCPATH": str(folder),
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        }
        self.system, self.user = prefix / "drive_c/windows/system32", prefix / "drive_c/users" / USER
        self.program = self.user / "AppData/Local/Programs/judgedesk"
        self.data = self.user / "AppData/Local/judgedesk"
        self.menu = self.user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/judgedesk"

    def __enter__(self):
        self._call("localedef", "-i", "uk_UA", "-f", "UTF-8", self._folder / "uk_UA.UTF-8")
        self.run("winecfg", "-v", "win10")
        self._call("wineserver", "--wait")
        extract_stream(stream_conda_component(downloaded(C_RUNTIME)), self._folder / "ucrt")
        shutil.copy(self._folder / "ucrt" / "ucrtbase.dll", self.system)
        self._environment["WINEDLLOVERRIDES"] += ";ucrtbase=n,b"
        return self

    def __exit__(self, *_):
        with suppress(subprocess.CalledProcessError):  # it has ended by itself
            self._call("wineserver", "--kill")  # this prefix's alone

    def _call(self, *line):
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(line, env=self._environment, check=True, timeout=600, **nowhere)

    def run(self, *line):
        self._call("wine", *line)

    def click(self, entry):
        self.run("start", "/unix", self.menu / f"{entry}.lnk")

    def opened(self, entry="judgedesk"):
        """The desk's address, and the page at which the browser is opened."""
        self.click(entry)
        parts = urlsplit(address := self.browser.next_address())
        return f"http://{parts.netloc}", address.partition(parts.netloc)[2]

    def is_idle(self):
        return not (self.data / "running.json").exists()


class Organiser(Visitor):
    def fill(self, path, **fields):
        """Says yes to any question, and gives the page to which the form leads."""
        status, page = self.submit(path, agreed="1", **fields)
        assert status == 200, (path, status, re.sub(r"(<[^>]+>|\s)+", " ", page.decode())[-900:])
        return page.decode()

    def new_event(self, game, name, players):
        page = self.fill(f"/new/{game}/", name=name, public="on")
        event = re.search(r"/e/[^/]+/", page)[0]
        self.fill(f"{event}do/add_entrants/", names="\n".join(players), arrived="on")
        return event

    def standings(self, event):
        answer = self.get(f"/api/v1/events/{event.split('/')[2]}/standings")
        return json.loads(answer, parse_float=Decimal)["standings"]


def play_swiss(organiser):
    event = organiser.new_event("swiss", "Кубок Крайнії", NAMES[:6])
    organiser.fill(f"{event}do/draw_round/", round=1)
    organiser.fill(f"{event}do/publish_round/", round=1)
    for table in (1, 2, 3):
        path = f"{event}do/enter_result/?round=1&table={table}"
        organiser.fill(path, round=1, table=table, score_a=30, score_b=10)
    assert [row["wins"] for row in organiser.standings(event)] == [1, 1, 1, 0, 0, 0]
    return event


def play_mafia(organiser):
    event = organiser.new_event("mafia", "Кубок міста", NAMES)
    organiser.fill(f"{event}do/draw_seating/", rounds=2)
    roles = {f"role{seat}": role for seat, role in enumerate(ROLES, 1)}
    organiser.fill(f"{event}protocol/1/1/", result="red", **roles)
    assert [row["wins"] for row in organiser.standings(event)] == [1] * 7 + [0] * 3
    return event


def use_every_library(organiser, event):
    """Those with compiled parts, or data files that the installer thins out."""
    assert organiser.get(f"{event}desk/export/xlsx/").startswith(b"PK")
    page = organiser.get(f"{event}?lang=uk").decode()
    assert "Їжак" in page
    picture = urlsplit(re.search(r'property="og:image" content="([^"]+)"', page)[1]).path
    assert organiser.get(picture).startswith(b"\x89PNG")
    for path in set(re.findall(r'"(/static/[^"]+)"', page)):
        assert organiser.get(path)
    for lang in ("uk", "es", "en"):
        assert organiser.get(f"{event}desk/history/?lang={lang}")
    assert "No fault was found" in organiser.get("/manage/check/?lang=en").decode()


def first_page(windows, organiser):
    began = time.monotonic()
    organiser.url, path = windows.opened()
    organiser.get(path)
    return path, time.monotonic() - began


def trial(windows, installer):
    print(f"The download is {installer.stat().st_size / 1e6:.1f} MB.")
    began, organiser = time.monotonic(), Organiser("")
    windows.run(installer, "/S")
    print(f"Installed in {time.monotonic() - began:.1f} s.")

    with ExitStack() as busy:
        with suppress(OSError):  # then it is busy already
            busy.enter_context(socket.create_server(("127.0.0.1", 8000)))
        path, seconds = first_page(windows, organiser)
    url = organiser.url
    assert urlsplit(url).port != 8000
    assert path.endswith("?lang=uk")
    print(f"The first start passed over a busy port, and showed its page in {seconds:.1f} s.")
    assert windows.opened() == (url, path)
    print("A second start found the same desk.")

    organiser.fill(path, username=USER, password1=PASSWORD, password2=PASSWORD)
    results = {event: organiser.standings(event) for event in (play_swiss(organiser), play_mafia(organiser))}
    for event in results:
        use_every_library(organiser, event)
    soon(lambda: b"is being kept awake" in organiser.get("/manage/"))
    assert "has stopped" in organiser.fill("/manage/stop/")
    print("Played a round of each game, checked the data, and stopped the desk from its page.")

    for state in ("stopped", "running"):
        (stale := windows.program / "runtime" / "left_by_an_older_version.py").touch()
        windows.run(installer, "/S")
        assert windows.is_idle()
        assert not stale.exists()
        path, seconds = first_page(windows, organiser)
        assert (organiser.url, path) == (url, "/")
        assert {event: organiser.standings(event) for event in results} == results
        print(f"Installed again over a {state} desk, and found the data at the same address.")

    forgetful, path = Organiser(url), windows.opened("judgedesk - забутий пароль")[1]
    forgetful.fill(path, new_password1="another phrase", new_password2="another phrase")
    assert forgetful.get("/backup/")
    windows.click("judgedesk - зупинити")
    soon(windows.is_idle)
    print(f"Reset the password. A later start showed its page in {first_page(windows, forgetful)[1]:.1f} s.")

    windows.run(windows.program / "uninstall.exe", "/S")
    soon(lambda: not windows.program.exists() and not windows.menu.exists())
    assert not (windows.data / "desk.log").exists(), (windows.data / "desk.log").read_text("utf-8")
    check = [sys.executable, "-m", "judgedesk", "check", "--data", windows.data, "--lang", "en"]
    assert b"2 events open" in subprocess.run(check, check=True, stdout=subprocess.PIPE).stdout
    print("Uninstalled under a running desk. Its data is still there, and sound.")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as temporary, Windows(Path(temporary)) as fresh:
        trial(fresh, Path(sys.argv[1]).resolve())
