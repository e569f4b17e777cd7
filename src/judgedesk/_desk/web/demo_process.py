"""A demo that a laptop's desk starts for its owner. It is a process of its own, and so shares no data."""

import os
import re
import subprocess
import sys
import threading

from judgedesk._core.i18n import language
from judgedesk._desk.web import laptop

_FOLLOWS = "JUDGEDESK_DEMO_FOLLOWS_STDIN"
_ENTRY = re.compile(rb":(\d+/join/[\w-]+/)")


class DemoProcess:
    def __init__(self, host: str) -> None:
        self.entry = ""
        """The port and path of the organiser's link, once the demo has printed it."""
        options = "--host", host, "--port", "0", "--lang", language()
        self._process = subprocess.Popen(
            [sys.executable, "-m", "judgedesk", "demo", *options],
            env=os.environ | {_FOLLOWS: "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if sys.__stderr__ is None else None,
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for said in self._process.stdout or ():
            if found := _ENTRY.search(said):
                self.entry = found[1].decode()

    def is_alive(self) -> bool:
        return self._process.poll() is None


_latest: list[DemoProcess] = []
_starting = threading.Lock()


def running() -> DemoProcess | None:
    return next((each for each in _latest if each.is_alive()), None)


def start(host: str) -> None:
    """Unless it is running already."""
    with _starting:
        if not running():
            _latest[:] = [DemoProcess(host)]


def follow_the_desk() -> None:
    """A demo that a desk started stops when that desk's pipe closes, even if the desk was killed."""

    def wait(here: laptop.Laptop) -> None:
        os.read(sys.stdin.fileno(), 1)
        here.stopping.set()

    if os.environ.get(_FOLLOWS) and laptop.here:
        threading.Thread(target=wait, args=(laptop.here,), daemon=True).start()
