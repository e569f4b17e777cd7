"""Running the server, and telling the organiser where it is."""

import contextlib
import errno
import gc
import os
import socket
import sys
import threading
import webbrowser

import segno
from django.db import connections

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import refusal
from judgedesk._desk.server import serving
from judgedesk._desk.web.addresses import lan_addresses

EVERYWHERE = ("0.0.0.0", "::")
_OPEN_FILES = 10240  # the most that macOS grants


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=serving.BACKLOG
        )
    except OSError as error:
        reason = Msg("another program is using it") if error.errno == errno.EADDRINUSE else error.strerror
        cause = Msg("The desk cannot listen on {host}:{port}: {reason}.", host=host, port=port, reason=reason)
        raise refusal("cannot_listen", cause, Msg("Choose another with --port or --host.")) from None
    return listener


def serve(listener: socket.socket, *, workers: int, public_url: str, entry: tuple[Text, str]) -> None:
    """`entry` is what to say of the organiser's way in, and its path."""
    host, port = listener.getsockname()[:2]
    here = (
        public_url
        or f"http://{'localhost' if host in EVERYWHERE else f'[{host}]' if ':' in host else host}:{port}"
    )
    phones = (
        [public_url]
        if public_url
        else [f"http://{each}:{port}" for each in lan_addresses()]
        if host in EVERYWHERE
        else [here]
    )
    if phones:
        segno.make_qr(phones[0]).terminal(compact=True, border=2)
        print(Msg("Phones on the same network open: {addresses}", addresses=phones))
        if len(phones) > 1:
            print(Msg("QR codes use the first. To choose another, open {page}", page=f"{here}/address/"))
    else:
        print(Msg("This computer is on no network, so phones cannot reach it yet."))
    print(
        f"\n{entry[0]}\n  {here}{entry[1]}\n\n{Msg('Keep this window open. Ctrl+C stops the desk.')}",
        flush=True,
    )
    if sys.stdout.isatty() and not public_url:
        open_browser(here + entry[1])
    run(listener, workers=workers)


def run(listener: socket.socket, *, workers: int = 1) -> None:
    """Until SIGINT, after which the requests in hand are finished."""
    from judgedesk._desk.mirror import sending  # it needs Django set up

    gc.enable()  # a command pauses it, as most are short
    allow_many_connections()
    connections.close_all()
    with contextlib.suppress(KeyboardInterrupt), sending.in_the_background():  # here, and in no worker
        if workers > 1 and sys.platform != "win32":
            serving.in_workers(listener, workers)
        else:
            serving.in_this_process(listener)


def open_browser(address: str) -> None:
    """A text browser would take over this window, so only a desktop's is tried."""
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
