"""How a running desk and a later start of the program find each other: through the data folder alone.

Whoever can write there owns the data anyway, so nothing on the network has to be trusted.
"""

import time
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from judgedesk._core.files import write_file
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, RefusedError, refusal
from judgedesk._version import __version__

_PATIENCE_SECONDS = 120  # a first start on a slow laptop, or the upgrade of a large database
_PAUSE_SECONDS = 0.1


class Running(msgspec.Struct):
    address: str
    """As this computer's own browser opens it."""
    version: str


class Presence:
    """The system frees the lock when its holder dies, so what a crash leaves behind misleads nobody."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = FileLock(folder / "desk.lock", blocking=False)
        self._running = folder / "running.json"
        self._stop = folder / "stop"

    def take(self) -> bool:
        """Tells whether this process is now the folder's desk."""
        if not self._lock.is_locked:
            try:
                self._lock.acquire()
            except Timeout:
                return False
            self.withdraw()
        return True

    def take_or_find(self) -> Running | None:
        """None if this process is now the folder's desk. One that is starting or stopping is waited for."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self.take():
            with suppress(OSError, msgspec.DecodeError):
                return msgspec.json.decode(self._running.read_bytes(), type=Running)
            self._wait(deadline)
        return None

    def announce(self, address: str) -> None:
        write_file(self._running, msgspec.json.encode(Running(address, __version__)))

    def withdraw(self) -> None:
        for path in (self._running, self._stop):
            with suppress(OSError):  # the folder may have been unplugged
                path.unlink()

    def release(self) -> None:
        self._lock.release()

    def is_asked_to_stop(self) -> bool:
        with suppress(OSError):
            return self._stop.exists()
        return False

    def stop_the_desk(self) -> bool:
        """Returns once it has stopped, and tells whether one was running."""
        deadline, was_running = time.monotonic() + _PATIENCE_SECONDS, False
        while not self.take():
            was_running = True
            with suppress(PermissionError):  # on Windows, while the desk is removing it
                self._stop.touch()
            self._wait(deadline)
        self.release()
        return was_running

    def _wait(self, deadline: float) -> None:
        if time.monotonic() > deadline:
            raise self._stuck()
        time.sleep(_PAUSE_SECONDS)

    def _stuck(self) -> RefusedError:
        cause = Msg("A desk is running on this data, but does not answer.")
        fix = Msg("Restart the computer. Everything saved so far is safe.")
        return refusal("desk_stuck", cause, fix, place=Place(str(self._folder)))
