"""judgedesk restore"""

from pathlib import Path

import click

from judgedesk._api.sources import read_source
from judgedesk._cli.desk import data_option, open_data
from judgedesk._cli.options import source_of
from judgedesk._cli.output import say
from judgedesk._core.i18n import Msg


def build() -> click.Command:
    says = str(Msg("Bring a backup's events into this desk, on any computer or database."))

    @click.command("restore", short_help=says, help=says)
    @click.argument("file")
    @data_option()
    def command(file: str, data: Path | None) -> None:
        from judgedesk._desk.backup_file import read_backup

        backup = read_backup(*read_source(source_of(file)))
        open_data(data, create=True)
        from judgedesk._desk import backups

        if kept := backups.restore(backup):
            say(Msg("The events that were replaced are saved in {file}", file=kept))
        say(Msg("Restored: {events}.", events=[each.slug for each in backup.events]))

    return command
