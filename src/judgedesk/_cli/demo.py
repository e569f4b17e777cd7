"""judgedesk demo"""

import os
import signal
import sys
import tempfile
from pathlib import Path

import click

from judgedesk._cli import options
from judgedesk._cli.desk import address_options
from judgedesk._cli.options import subcommand
from judgedesk._core.i18n import Msg

_SETTINGS = "judgedesk._desk.demo.settings"


def build() -> click.Command:
    @subcommand("demo", Msg("Try the desk on made-up events and a made-up club. Nothing is kept."))
    @address_options()
    @options.language()
    def command(host: str, port: int) -> None:
        from judgedesk._desk.server import interrupts, running, startup

        os.environ.pop("DATABASE_URL", None)
        interrupts.let_through()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # so that the folder is removed then too
        with (
            running.listen(host, port) as listener,
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        ):
            print(Msg("Setting up the demo…"), flush=True)
            startup.open_desk(Path(folder), on_lan=host in running.EVERYWHERE, settings=_SETTINGS)
            from judgedesk._desk.demo import contents
            from judgedesk._desk.server.attendant import attending
            from judgedesk._desk.server.presence import Presence
            from judgedesk._desk.storage import access
            from judgedesk._desk.web import demo_process

            entry = Msg("To be the organiser, open:"), access.account_link("demo", contents.begin())
            with attending(Presence(Path(folder)), listener):
                demo_process.follow_the_desk()
                running.serve(listener, workers=1, public_url="", entry=entry)

    return command
