"""Double clicks, and a browser that only notes what it is asked to open."""

import subprocess
import sys
import time
from contextlib import contextmanager


def soon(find, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.05)
    return found


class Browser:
    """`program` takes an address, as xdg-open does."""

    def __init__(self, folder, name="browser"):
        self.program, self._noted, self._seen = folder / name, folder / "opened", 0
        self.program.write_text('#!/bin/sh\necho "$1" >> "$(dirname "$0")/opened"\n', "utf-8")
        self.program.chmod(0o755)
        self._noted.touch()

    def next_address(self):
        address = soon(lambda: self._noted.read_text("utf-8").splitlines()[self._seen :])[0]
        self._seen += 1
        return address


@contextmanager
def clicked(desk, browser, *arguments):
    line = [sys.executable, "-m", "judgedesk", "start", "--host", "127.0.0.1", *map(str, arguments)]
    environment = desk.environment() | {"BROWSER": str(browser.program), "DISPLAY": "none"}
    with subprocess.Popen(line, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()
