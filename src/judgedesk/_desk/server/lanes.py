"""Each kind of request waits in a queue of its own, so that no kind can starve another."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import django

from judgedesk._desk.server import interrupts
from judgedesk._desk.server.exchange import Answer, Request, answer_by_django
from judgedesk._games.kinds import KINDS

_LARGE_BODY = 256 * 1024
_IDLE_SECONDS = 300
_SLOW_ACTIONS = {action for kind in KINDS.values() for action, each in kind.commands.items() if each.is_slow}


class BusyError(Exception):
    """There is no room for this request now. Sending it again is safe."""


class Lane:
    """Its workers start when they are needed, and leave with their memory when they are not."""

    def __init__(self, start: Callable[[], Executor], room: int) -> None:
        self._start, self._room = start, room
        self._workers: Executor | None = None
        self._leaving: asyncio.TimerHandle | None = None
        self._inside = 0

    async def answer(self, request: Request) -> Answer:
        if self._inside >= self._room:
            raise BusyError
        loop = asyncio.get_running_loop()
        if self._leaving:
            self._leaving.cancel()
        workers = self._workers = self._workers or self._start()
        self._inside += 1
        try:
            with interrupts.held_back():  # this may start a worker
                answered = loop.run_in_executor(workers, answer_by_django, request)
            return await answered
        except BrokenExecutor:  # the system killed a process, most likely for its memory
            if workers is self._workers:
                self.dismiss()
            raise BusyError from None
        finally:
            self._inside -= 1
            if not self._inside and isinstance(self._workers, ProcessPoolExecutor):
                self._leaving = loop.call_later(_IDLE_SECONDS, self.dismiss)

    def dismiss(self, *, wait: bool = False) -> None:
        if self._workers:
            self._workers.shutdown(wait, cancel_futures=True)
        self._workers = None


def end_with_parent() -> None:
    """A worker that outlived a killed desk would keep its port and its database."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _become_slow_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the desk
    end_with_parent()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or a seating search would take every core
    if sys.platform != "win32":
        os.nice(5)
    django.setup()


def _is_slow(request: Request, parts: list[str]) -> bool:
    """A seating search, or anything that reads a file."""
    body = request.body
    return (
        parts[-1] in _SLOW_ACTIONS
        or (parts[0] not in ("e", "api") and not {"upload", "import", "restore"}.isdisjoint(parts))
        or len(body) > _LARGE_BODY
        or body.count(b'; filename="') > body.count(b'; filename=""')
    )


def is_archive(request: Request) -> bool:
    """A club's archive or a backup: its upload, or a page that reads it."""
    parts = request.path.strip("/").split("/")
    is_reading = request.method == "POST" or parts[3:4] == ["review"]
    is_import = parts[0] == "c" and parts[2:3] == ["import"]
    return (is_import or parts == ["restore"]) and is_reading and not request.is_anonymous()


def _is_report(parts: list[str]) -> bool:
    """It may draw a picture, write a workbook, or read all of a club's events."""
    return parts[0] == "c" or "." in parts[-1] or not {"export", "print"}.isdisjoint(parts[2:])


def lane_of(request: Request) -> str:
    parts = request.path.strip("/").split("/")
    is_console = parts[0] == "e" and parts[2:3] == ["console"]
    if request.method == "POST":
        if request.path == "/sign-in/":
            return "passwords"
        if request.is_anonymous():
            return "public"
        if is_console and parts[-1] == "steps":  # however many a phone has saved up
            return "writes"
        return "slow" if _is_slow(request, parts) else "reports" if parts[0] == "c" else "writes"
    if parts[0] in ("static", "console", "overlay"):
        return "public"
    if is_archive(request):
        return "slow"
    if _is_report(parts):
        return "reports"
    if request.is_anonymous():
        return "polls" if request.is_for_few else "public"
    return "polls" if request.is_poll() and not is_console else "pages"


class Lanes:
    def __init__(self) -> None:
        def threads(count: int, room: int) -> Lane:
            return Lane(partial(ThreadPoolExecutor, count), room)

        spawn = multiprocessing.get_context("spawn")
        # Python's threads share one core, so their number is also a lane's share of an overloaded desk.
        self._lanes = {
            "writes": threads(4, room=500),
            "pages": threads(3, room=500),
            "polls": threads(1, room=2000),
            "public": threads(2, room=2000),
            "reports": threads(2, room=500),
            "passwords": threads(1, room=30),
            # Processes, since a thread that parses a workbook stops all the others for whole seconds.
            "slow": Lane(partial(ProcessPoolExecutor, 2, spawn, _become_slow_worker), room=8),
        }

    async def answer(self, request: Request) -> Answer:
        return await self._lanes[lane_of(request)].answer(request)

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.dismiss(wait=True)
