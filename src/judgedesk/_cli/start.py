"""judgedesk start: what a double click runs."""

import socket
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING

import click

from judgedesk._cli.desk import data_option, host_option, open_data
from judgedesk._cli.failed_start import failures_in_the_browser
from judgedesk._cli.options import option, subcommand
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import refusal
from judgedesk._version import __version__

if TYPE_CHECKING:
    from judgedesk._desk.server.presence import Presence, Running


def build() -> click.Command:
    @subcommand(
        "start",
        Msg("Open the desk in the browser, as a double click does."),
        Msg(
            "Open the desk in the browser, and start it unless it is running. "
            "A busy port is passed over, and a failure is shown in the browser too."
        ),
    )
    @option("--reset-password", is_flag=True, says=Msg("Let the desk's owner choose a new password."))
    @host_option()
    @option(
        "--port",
        type=click.IntRange(0, 65535),
        metavar="P",
        says=Msg("The port to try first. By default the last one used, or 8000."),
    )
    @data_option()
    def command(reset_password: bool, host: str, port: int | None, data: Path | None) -> None:
        with failures_in_the_browser():
            from judgedesk._desk.server import ports, startup
            from judgedesk._desk.server.presence import Presence

            folder = startup.data_folder(data)
            with startup.storage_errors(folder):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                presence = Presence(folder)
                found = presence.take_or_find()
            if found:
                _open_again(found, folder, reset_password)
                return
            try:
                wanted = (ports.last_used(folder) or ports.USUAL) if port is None else port
                with ports.first_free(host, wanted) as listener:
                    _start(presence, listener, folder, reset_password)
            finally:
                presence.release()  # the next try must not wait while a failure is being shown

    return command


def _start(presence: "Presence", listener: socket.socket, folder: Path, reset_password: bool) -> None:
    from judgedesk._desk.server import ports, running, startup

    open_data(folder, create=True, listener=listener)
    startup.get_ready_to_serve(folder)
    from judgedesk._desk.server.attendant import attending

    port = listener.getsockname()[1]
    has_moved = ports.last_used(folder) not in (None, port)
    ports.remember(folder, port)
    address = ports.own_address(listener) + _first_page(reset_password, has_moved=has_moved)
    with attending(presence, listener, has_moved=has_moved):
        print(
            Msg("On this computer, open:"),
            address,
            Msg("Keep this window open. Ctrl+C stops the desk."),
            sep="\n",
            flush=True,
        )
        running.open_browser(address)
        running.run(listener)


def _open_again(found: "Running", folder: Path, reset_password: bool) -> None:
    if found.version != __version__:  # opening its database might upgrade it under the running desk
        raise refusal(
            "other_version",
            Msg("Another version of judgedesk, {version}, is running on this data.", version=found.version),
            Msg("Open {address}, stop it under “Manage the desk”, and start again.", address=found.address),
        )
    open_data(folder)
    address = found.address + _first_page(reset_password)
    print(Msg("On this computer, open:"), address, sep="\n", flush=True)
    webbrowser.open(address)


def _first_page(reset_password: bool, *, has_moved: bool = False) -> str:
    """A link made here proves access to the data folder. Coming from loopback would prove nothing."""
    from django.contrib.auth.models import User

    from judgedesk._desk.storage import access
    from judgedesk._desk.web.routes import url

    if link := access.first_run_link():
        # English is also what we speak when we know nothing, and then the browser's own wish is better.
        return link if language() == "en" else f"{link}?lang={language()}"
    if reset_password:
        return access.account_link("password", User.objects.filter(is_superuser=True).earliest("pk"))
    return url("manage" if has_moved else "home")
