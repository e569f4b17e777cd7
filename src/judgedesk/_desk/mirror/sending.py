"""Keeping the mirrors of this desk's events up to date. No write waits for it."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from filelock import FileLock, Timeout
from msgspec.structs import replace

from judgedesk._core.points import exactly
from judgedesk._core.problems import RefusedError
from judgedesk._desk.mirror import images, links, pushes
from judgedesk._desk.mirror.pushes import Envelope, Push, Receipt
from judgedesk._desk.models import StoredEvent, StoredLog
from judgedesk._desk.storage import live, mirror_files, queries, store
from judgedesk._desk.storage.mirror_files import ENDED, Pasted, Status, mark_of
from judgedesk._desk.web.looks import PLAIN, Look
from judgedesk._events.history import now
from judgedesk._events.publicity import Copier
from judgedesk._games.event_file import decode_log
from judgedesk._games.registry import GAMES
from judgedesk._version import __version__

# All in seconds.
_GLANCE = 1.0
_HEARTBEAT = 60
_LONGEST_PAUSE = 60
_LONGEST_PAUSE_OFFLINE = 5
_LONGEST_REST = 5
_REST = 30
"""After its work it rests this many times as long, since the judges' requests share its processor."""


class _Copy(NamedTuple):
    revision: str
    event: str | None = None
    """Its digest. None for an event that is private or deleted."""
    parts: tuple[tuple[str, bytes], ...] = ()
    """The event and then its logs, each with its digest."""
    is_running: bool = False
    look: Look = PLAIN


def _part(value: object) -> tuple[str, bytes]:
    encoded = msgspec.json.encode(value)
    return pushes.digest(encoded), encoded


class Sender:
    """Of one event, to one link."""

    def __init__(self, link: Pasted, post: Callable[[Pasted, Envelope, bytes], Receipt] = links.post) -> None:
        self._link, self._post = link, post
        self.status = mirror_files.status_of(link)
        self._copier: Copier | None = None
        self._copy = _Copy("")
        self._logs: dict[tuple[int, str], tuple[str, bytes]] = {}
        self._held: list[str] | None = None
        """The digests of what the host last took."""
        self._look = images.SentLook()
        self._follows, self._sent_at, self._failures = "", 0.0, 0

    def turn(self) -> float:
        """Sends what is new, if anything is. Gives the seconds until the next turn."""
        began, before = time.thread_time(), self.status
        try:
            with exactly():
                self._renew()
            self._failures = 0
        except links.NotSentError as error:
            self._failed(error.trouble)
        except pushes.TooLargeError:
            self._failed("too_large")
        except Exception:
            if before.trouble != "fault":
                logging.getLogger("judgedesk").exception("The mirror could not be renewed")
            connection.close_if_unusable_or_obsolete()
            self._failed("fault")
        if self.status != before:
            self._tell(before)
        longest = _LONGEST_PAUSE_OFFLINE if self.status.trouble == "offline" else _LONGEST_PAUSE
        rest = min((time.thread_time() - began) * _REST, _LONGEST_REST)
        return max(rest, min(_GLANCE * (1 << min(self._failures, 10)), longest))

    def _failed(self, trouble: mirror_files.Trouble) -> None:
        self._failures += 1
        self.status = replace(self.status, trouble=trouble)

    def _tell(self, before: Status) -> None:
        try:
            mirror_files.note(self._link, self.status)
            if (before.slug, before.trouble) != (self.status.slug, self.status.trouble):
                for stored in StoredEvent.objects.filter(uid=self._link.event):
                    store.redraw(stored)
        except (RefusedError, DatabaseError):  # the pages tell of a full disk, and the sending can go on
            connection.close_if_unusable_or_obsolete()

    def _renew(self) -> None:
        stored = queries.first(StoredEvent, "uid = %s", self._link.event)
        if stored is None:
            return
        if stored.revision != self._copy.revision:
            self._copy = self._copied(stored)
        is_quiet = not self._copy.is_running or time.monotonic() - self._sent_at < _HEARTBEAT
        # After a failure the host may have anything that was sent, since an answer can be lost.
        is_held = self._held == [mark for mark, _ in self._copy.parts] and self._look.is_all(self._copy.look)
        if self._failures or not is_quiet or not is_held:
            self._send(self._copy)

    def _copied(self, stored: StoredEvent) -> _Copy:
        publicity, view = GAMES[stored.game].events.publicity, live.snapshot(stored).view
        if stored.deleted or not view.event.info.public or publicity is None:
            return _Copy(stored.revision)
        copier = self._copier = self._copier or Copier(publicity)
        event = copier.event(view)
        told = set(copier.games_told(event))
        rows = sorted(stored.game_logs.values_list("game", "pk", "revision")) if told else []
        self._logs = {
            (number, revision): self._logs.get((number, revision))
            or _part(copier.log(decode_log(StoredLog.objects.get(pk=number).document)))
            for game, number, revision in rows
            if game in told
        }
        parts = (_part(event), *self._logs.values())
        return _Copy(
            stored.revision,
            parts[0][0],
            parts,
            event.progress.status != "final",
            images.look_of(stored, event),
        )

    def _send(self, copy: _Copy) -> None:
        marks = [mark for mark, _ in copy.parts]
        for _ in range(3):  # the host may first correct its revision, and then what it holds
            held = set(self._held or ())
            new = [msgspec.Raw(part) for mark, part in copy.parts if mark not in held]
            push = self._look.added(Push(copy.event, marks[1:], new), copy.look)
            receipt = self._post(self._link, self._envelope(), pushes.packed(push))
            self._follows = receipt.revision
            if receipt.outcome == "renewed":
                self._held, self._sent_at = marks, time.monotonic()
                self._look.taken(push)
                self.status = Status(self._link.nonce, receipt.slug, int(now().timestamp()))
                return
            self._look = images.SentLook()  # the host may have been set back
            if receipt.outcome == "incomplete":
                self._held = None
            elif receipt.outcome != "behind":
                self.status = replace(self.status, version=receipt.version)
                raise links.NotSentError(receipt.outcome)
        raise links.NotSentError("unavailable")

    def _envelope(self) -> Envelope:
        """A second version of an event has the first's uid up to a dot. A copied folder is another sender."""
        event, sender = (
            mark_of(self._link.event.partition(".")[0]),
            mark_of(self._link.nonce, str(settings.DATA.resolve())),
        )
        return Envelope(__version__, event, sender, self._follows, "" if self.status.renewed else "yes")


def _keep_sending(link: Pasted, stopping: threading.Event) -> None:
    sender, pause = Sender(link), 0.0
    while not stopping.wait(pause):
        pause = sender.turn()
        if sender.status.trouble in ENDED:
            break
    connection.close()


def _follow_the_links(stopping: threading.Event) -> None:
    """Each link has a thread, so that a silent host holds up no other."""
    lock = FileLock(mirror_files.folder() / "sender.lock", blocking=False)
    senders: dict[Pasted, threading.Event] = {}
    while not stopping.wait(_GLANCE):
        pasted = mirror_files.all_pasted()
        if pasted and not lock.is_locked:
            with suppress(Timeout, OSError):  # of several desks on one folder, one sends
                lock.acquire()
        for link in pasted - senders.keys() if lock.is_locked else ():
            senders[link] = threading.Event()
            threading.Thread(target=_keep_sending, args=(link, senders[link]), daemon=True).start()
        for link in senders.keys() - pasted:
            senders.pop(link).set()
    for each in senders.values():
        each.set()
    lock.release()


@contextmanager
def in_the_background() -> Iterator[None]:
    """A push under way is not waited for: the next start sends it again."""
    stopping = threading.Event()
    thread = threading.Thread(target=_follow_the_links, args=(stopping,), daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
