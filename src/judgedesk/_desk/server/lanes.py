"""Each kind of request waits in a queue of its own, so that no kind can starve another."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import lru_cache, partial

import django
from django.urls import Resolver404, resolve

from judgedesk._desk.server import interrupts
from judgedesk._desk.server.exchange import Answer, Request, answer_by_django
from judgedesk._desk.web import queues
from judgedesk._desk.web.queues import Queues, queues_of
from judgedesk._games.registry import GAMES

_LARGE_BODY = 256 * 1024
_IDLE_SECONDS = 300
_RUSH = 30
"""So many players' pages take about a tenth of a second to draw."""


class BusyError(Exception):
    """There is no room for this request now. Sending it again is safe."""


class Lane:
    """Its workers start when they are needed, and leave with their memory when they are not."""

    def __init__(self, start: Callable[[], Executor], room: int) -> None:
        self._start, self._room = start, room
        self._workers: Executor | None = None
        self._leaving: asyncio.TimerHandle | None = None
        self.inside = 0

    async def answer(self, request: Request) -> Answer:
        if self.inside >= self._room:
            raise BusyError
        loop = asyncio.get_running_loop()
        if self._leaving:
            self._leaving.cancel()
        workers = self._workers = self._workers or self._start()
        self.inside += 1
        try:
            with interrupts.held_back():  # this may start a worker
                answered = loop.run_in_executor(workers, answer_by_django, request)
            return await answered
        except BrokenExecutor:  # the system killed a process, most likely for its memory
            if workers is self._workers:
                self.dismiss()
            raise BusyError from None
        finally:
            self.inside -= 1
            if not self.inside and isinstance(self._workers, ProcessPoolExecutor):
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


@lru_cache(maxsize=4096)
def declared_by(path: str) -> Queues:
    try:
        view, _, arguments = resolve(path)
    except Resolver404:
        return Queues()
    commands = (game.events.commands.get(arguments.get("action", "")) for game in GAMES.values())
    return Queues(writes="slow") if any(each and each.is_slow for each in commands) else queues_of(view)


def is_archive(request: Request) -> bool:
    return declared_by(request.path).takes_archives and not request.is_anonymous()


def _holds_a_file(body: bytes) -> bool:
    return len(body) > _LARGE_BODY or body.count(b'; filename="') > body.count(b'; filename=""')


def lane_of(request: Request) -> queues.Lane:
    declared = declared_by(request.path)
    reads, writes = declared.reads, declared.writes
    if request.method == "POST":
        if request.is_anonymous() and writes != "passwords":
            return "public"
        return "slow" if writes in (None, "reports") and _holds_a_file(request.body) else writes or "writes"
    if not request.is_anonymous():
        return reads or (declared.polls if request.is_poll() else "pages")
    # Someone who is not signed in gets no place among the staff's requests.
    return "reports" if reads == "reports" else "polls" if request.is_for_few else "public"


class Lanes:
    def __init__(self) -> None:
        def threads(count: int, room: int) -> Lane:
            return Lane(partial(ThreadPoolExecutor, count), room)

        spawn = multiprocessing.get_context("spawn")
        # Python's threads share one core, so their number is also a lane's share of an overloaded desk.
        self._lanes: dict[queues.Lane, Lane] = {
            "writes": threads(4, room=500),
            "pages": threads(3, room=500),
            "polls": threads(1, room=2000),
            "players": threads(1, room=4000),
            "public": threads(2, room=2000),
            "reports": threads(2, room=500),
            "passwords": threads(1, room=30),
            # Processes, since a thread that parses a workbook stops all the others for whole seconds.
            "slow": Lane(partial(ProcessPoolExecutor, 2, spawn, _become_slow_worker), room=8),
        }

    async def answer(self, request: Request) -> Answer:
        name = lane_of(request)
        lane = self._lanes[name]
        return await lane.answer(request._replace(is_in_a_rush=name == "players" and lane.inside >= _RUSH))

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.dismiss(wait=True)
