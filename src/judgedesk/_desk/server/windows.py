"""Accepting connections on Windows.

There asyncio stops listening for good when a phone hangs up while it is being accepted (CPython's gh-93821).
"""

import asyncio
import socket
from contextlib import suppress
from typing import Any

import uvicorn

from judgedesk._desk.server.asgi import Connection

_NETWORK_NAME_DELETED = 64


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Phones come and go, and that is no reason for a traceback in the organiser's window."""
    error = context.get("exception")
    if not isinstance(error, ConnectionError) and getattr(error, "winerror", 0) != _NETWORK_NAME_DELETED:
        loop.default_exception_handler(context)


class PatientServer(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        asyncio.get_running_loop().set_exception_handler(_report)
        self._accepting = [asyncio.create_task(self._accept(each)) for each in sockets or ()]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._accepting:
            task.cancel()
        await asyncio.wait(self._accepting)
        await super().shutdown(sockets)

    async def _accept(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        async with asyncio.TaskGroup() as arriving:
            while True:
                try:
                    arrived, _ = await loop.sock_accept(listener)
                except OSError:
                    await asyncio.sleep(0.01)
                else:
                    arriving.create_task(self._welcome(arrived))

    async def _welcome(self, arrived: socket.socket) -> None:
        with suppress(OSError):
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: Connection(self.config, self.server_state, self.lifespan.state), arrived
            )
