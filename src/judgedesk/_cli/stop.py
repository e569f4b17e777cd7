"""judgedesk stop"""

from pathlib import Path

import click

from judgedesk._cli.desk import data_option
from judgedesk._cli.options import subcommand
from judgedesk._cli.output import say
from judgedesk._core.i18n import Msg


def build() -> click.Command:
    @subcommand("stop", Msg("Stop the desk that is running on this laptop."))
    @data_option()
    def command(data: Path | None) -> None:
        from judgedesk._desk.server import startup
        from judgedesk._desk.server.presence import Presence

        folder = startup.data_folder(data)
        with startup.storage_errors(folder):
            was_running = folder.is_dir() and Presence(folder).stop_the_desk()
        say(Msg("The desk has stopped.") if was_running else Msg("No laptop's desk is running on this data."))

    return command
