"""Choosing a port for someone who has never heard of one."""

import socket
from contextlib import suppress
from pathlib import Path

from judgedesk._core.files import write_file
from judgedesk._core.problems import RefusedError
from judgedesk._desk.server.running import EVERYWHERE, listen

USUAL = 8000
_TRIED = 20


def own_address(listener: socket.socket) -> str:
    """Not localhost, where Windows tries IPv6 first, and may find another program."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def last_used(folder: Path) -> int | None:
    """Printed cards, and the games that phones hold unsent, belong to the port as well as the address."""
    with suppress(OSError, ValueError):
        if 0 < (port := int((folder / "port").read_bytes())) < 2**16:
            return port
    return None


def remember(folder: Path, port: int) -> None:
    write_file(folder / "port", str(port).encode())


def first_free(host: str, wanted: int) -> socket.socket:
    for port in range(wanted, min(wanted + _TRIED, 2**16)):
        with suppress(RefusedError):
            if host in EVERYWHERE:
                # Windows and macOS would share the port with a program on loopback, which gets the browser.
                listen("127.0.0.1", port).close()
            return listen(host, port)
    return listen(host, 0)  # Windows reserves ports by the hundred for its virtual machines
