"""judgedesk backup"""

from pathlib import Path

import click

from judgedesk._cli import options
from judgedesk._cli.desk import data_option, open_data
from judgedesk._cli.options import subcommand
from judgedesk._cli.output import Destination, say
from judgedesk._core.i18n import Msg


def build() -> click.Command:
    @subcommand("backup", Msg("Save every event, account and link in one file, even while the desk runs."))
    @options.output_file(Msg("By default, a file in this folder, named after the time."))
    @data_option()
    def command(output: Path | None, data: Path | None) -> None:
        folder = open_data(data)
        from judgedesk._desk.backup import backups
        from judgedesk._desk.server.startup import storage_errors
        from judgedesk._desk.storage import old_folder

        path = output or Path(f"judgedesk-{backups.stamp()}.json")
        own = [str(folder / name) for name in (old_folder.DATABASE, old_folder.SECRET)]
        destination = Destination("json", path, inputs=own)
        with storage_errors(folder):
            contents = backups.contents()
        destination.write(contents, private=True)
        say(Msg("Saved {file}. Keep it private: it holds the accounts and unconfirmed games.", file=path))

    return command
