"""Answering on a socket until told to stop, in one process or in several."""

import asyncio
import multiprocessing
import signal
import socket
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from aiohttp import web

from judgedesk._desk.server import front, interrupts, windows
from judgedesk._desk.server.lanes import end_with_parent

BACKLOG = 2048
_SILENT_SECONDS = 75  # longer than a phone's pauses between polls
_LAST_SECONDS = 5
_LONGEST_LINE = 64 * 1024  # on localhost, a browser also sends the cookies of other programs
_STOPS = (signal.SIGINT, signal.SIGTERM)


@asynccontextmanager
async def answering(
    listener: socket.socket, *, accepts_itself: bool = sys.platform == "win32"
) -> AsyncIterator[None]:
    """At the end, the requests in hand are finished."""
    desk = front.Front()
    server = web.Server(
        desk.answer,
        handler_cancellation=True,
        keepalive_timeout=_SILENT_SECONDS,
        auto_decompress=False,
        access_log=None,
        max_line_size=_LONGEST_LINE,
        max_field_size=_LONGEST_LINE,
    )
    runner = web.ServerRunner(server, shutdown_timeout=_LAST_SECONDS)
    await runner.setup()
    try:
        if accepts_itself:
            async with windows.accepting(listener, server):
                yield
        else:
            await web.SockSite(runner, listener, backlog=BACKLOG).start()
            yield
    finally:
        await runner.cleanup()
        desk.close()


async def _until_stopped(listener: socket.socket) -> None:
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    for each in _STOPS:
        if sys.platform == "win32":
            signal.signal(each, lambda *_: loop.call_soon_threadsafe(stopped.set))
        else:
            loop.add_signal_handler(each, stopped.set)
    async with answering(listener):
        await stopped.wait()


def in_this_process(listener: socket.socket) -> None:
    front.get_ready()
    asyncio.run(_until_stopped(listener))


def _work(listener: socket.socket) -> None:
    end_with_parent()
    in_this_process(listener)


def in_workers(listener: socket.socket, count: int) -> None:
    """One that dies is replaced."""
    spawn, workers = multiprocessing.get_context("spawn"), list[BaseProcess]()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        while True:
            workers = [each for each in workers if each.is_alive()]
            while len(workers) < count:
                workers.append(spawn.Process(target=_work, args=(listener,)))
                with interrupts.held_back():
                    workers[-1].start()
            wait([each.sentinel for each in workers])
            time.sleep(1)  # or one that cannot start would take the machine
    for each in workers:
        each.terminate()
    for each in workers:
        each.join()
