"""Accepting connections on Windows.

There asyncio stops listening for good when a phone hangs up while it is being accepted (CPython's gh-93821).
"""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

_NETWORK_NAME_DELETED = 64

_Factory = Callable[[], asyncio.Protocol]


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Phones come and go, and that is no reason for a traceback in the organiser's window."""
    error = context.get("exception")
    if not isinstance(error, ConnectionError) and getattr(error, "winerror", 0) != _NETWORK_NAME_DELETED:
        loop.default_exception_handler(context)


@asynccontextmanager
async def accepting(listener: socket.socket, connection: _Factory) -> AsyncIterator[None]:
    asyncio.get_running_loop().set_exception_handler(_report)
    task = asyncio.create_task(_accept(listener, connection))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


async def _accept(listener: socket.socket, connection: _Factory) -> None:
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    async with asyncio.TaskGroup() as arriving:
        while True:
            try:
                arrived, _ = await loop.sock_accept(listener)
            except OSError:
                await asyncio.sleep(0.01)
            else:
                arriving.create_task(_welcome(arrived, connection))


async def _welcome(arrived: socket.socket, connection: _Factory) -> None:
    with suppress(OSError):
        await asyncio.get_running_loop().connect_accepted_socket(connection, arrived)
