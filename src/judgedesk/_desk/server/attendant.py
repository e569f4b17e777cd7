"""What looks after a laptop's desk: it stops the desk when asked, and keeps the laptop awake for an event."""

import datetime
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.db import Error as DatabaseError
from django.db import connection

from judgedesk._core.problems import RefusedError
from judgedesk._desk.models import LogEntry
from judgedesk._desk.server.ports import own_address
from judgedesk._desk.server.presence import Presence
from judgedesk._desk.storage import store
from judgedesk._desk.web import laptop
from judgedesk._desk.web.laptop import Laptop
from judgedesk._events.history import now

_GLANCE_SECONDS = 0.3
_LOOK_SECONDS = 20
_AGAIN_SECONDS = 10
_LATEST_CHANGES = 200


def is_an_event_running() -> bool:
    """One that is not final, and has changed lately. Its date is optional, and evenings run late."""
    since = now() - datetime.timedelta(hours=laptop.QUIET_HOURS)
    seen = set()
    for row in LogEntry.objects.filter(event__deleted=None).order_by("-pk")[:_LATEST_CHANGES]:
        if row.event_id not in seen:
            seen.add(row.event_id)
            if store.entry_of(row).at > since and store.view_of(row.event).event.progress.status != "final":
                return True
    return False


class Wakefulness(ExitStack):
    def __init__(self, here: Laptop) -> None:
        super().__init__()
        self._here = here

    def renew(self) -> None:
        if not is_an_event_running():
            self.close()
            self._here.is_kept_awake = None
        elif self._here.is_kept_awake is None:
            from wakepy import keep

            # The screen too: it may feed the projector, and many laptops sleep as soon as it goes dark.
            self._here.is_kept_awake = bool(self.enter_context(keep.presenting(on_fail="pass")).active)


def _stay_awake(here: Laptop) -> None:
    with Wakefulness(here) as wakefulness:
        while not here.stopping.wait(_LOOK_SECONDS):
            with suppress(DatabaseError, RefusedError):  # the pages say what is wrong with the data
                wakefulness.renew()
    connection.close()


def _await_stop(here: Laptop, presence: Presence, has_ended: threading.Event) -> None:
    while not here.stopping.wait(_GLANCE_SECONDS):
        if presence.is_asked_to_stop():
            break
    presence.withdraw()
    # While the desk is still starting, Python drops an interrupt that lands in a finaliser.
    while not has_ended.is_set():
        signal.raise_signal(signal.SIGINT)
        has_ended.wait(_AGAIN_SECONDS)


@contextmanager
def attending(presence: Presence, listener: socket.socket, *, has_moved: bool = False) -> Iterator[None]:
    """Of several desks that serve one folder, only the first is the laptop's."""
    if not presence.take():
        yield
        return
    here = laptop.here = Laptop(has_moved)
    has_ended = threading.Event()
    threads = [
        threading.Thread(target=_stay_awake, args=(here,)),
        threading.Thread(target=_await_stop, args=(here, presence, has_ended)),
    ]
    presence.announce(own_address(listener))
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        has_ended.set()
        here.stopping.set()
        for thread in threads:
            thread.join()
        presence.release()
