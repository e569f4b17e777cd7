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

from judgedesk._desk.server.exchange import Answer, Request, answer_by_django
from judgedesk._events.registry import KINDS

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
            return await loop.run_in_executor(workers, answer_by_django, request)
        except BrokenExecutor:  # the system killed a process, most likely for its memory
            if workers is self._workers:
                self._dismiss()
            raise BusyError from None
        finally:
            self._inside -= 1
            if not self._inside and isinstance(self._workers, ProcessPoolExecutor):
                self._leaving = loop.call_later(_IDLE_SECONDS, self._dismiss)

    def _dismiss(self) -> None:
        if self._workers:
            self._workers.shutdown(wait=False)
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


def _is_slow(request: Request) -> bool:
    """A seating search, or anything that reads a file."""
    parts = request.path.strip("/").split("/")
    body = request.body
    return (
        parts[-1] in _SLOW_ACTIONS
        or (parts[0] not in ("e", "api") and not {"upload", "import"}.isdisjoint(parts))
        or len(body) > _LARGE_BODY
        or body.count(b'; filename="') > body.count(b'; filename=""')
    )


class Lanes:
    def __init__(self) -> None:
        # Python's threads share one core, so a few are enough: they overlap only the waits for the database.
        self._writes = Lane(partial(ThreadPoolExecutor, 4), room=500)
        self._signed_in = Lane(partial(ThreadPoolExecutor, 3), room=2000)
        self._public = Lane(partial(ThreadPoolExecutor, 3), room=2000)
        self._passwords = Lane(partial(ThreadPoolExecutor, 1), room=30)
        # Processes, since a thread that parses a workbook stops all the others for whole seconds.
        spawn = multiprocessing.get_context("spawn")
        self._slow = Lane(partial(ProcessPoolExecutor, 2, spawn, _become_slow_worker), room=8)

    async def answer(self, request: Request) -> Answer:
        return await self._lane_of(request).answer(request)

    def _lane_of(self, request: Request) -> Lane:
        if request.method != "POST":
            return self._public if request.is_anonymous() else self._signed_in
        if request.path == "/sign-in/":
            return self._passwords
        if request.is_anonymous():
            return self._public
        return self._slow if _is_slow(request) else self._writes
