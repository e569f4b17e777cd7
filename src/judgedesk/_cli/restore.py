"""judgedesk restore"""

from pathlib import Path

import click

from judgedesk._api.sources import read_source
from judgedesk._cli.desk import data_option, open_data
from judgedesk._cli.options import source_of
from judgedesk._cli.output import say
from judgedesk._core import limits
from judgedesk._core.i18n import Msg, language


def build() -> click.Command:
    @click.command(
        "restore",
        short_help=str(Msg("Bring a backup's events into this desk, on any computer or database.")),
        help=str(
            Msg(
                "Bring a backup into this desk. FILE may also be another desk's data folder: "
                "with DATABASE_URL set, that moves it to PostgreSQL."
            )
        ),
    )
    @click.argument("file")
    @data_option()
    def command(file: str, data: Path | None) -> None:
        from judgedesk._desk import old_folder
        from judgedesk._desk.backup_file import read_backup
        from judgedesk._desk.server import startup

        folder = startup.data_folder(data)
        if database := old_folder.database_at(Path(file)):
            backup = read_backup(old_folder.as_backup(database, language()), file)
            with startup.storage_errors(folder):
                old_folder.bring_secret(database, folder)
        else:
            backup = read_backup(*read_source(source_of(file), limits.BACKUP_BYTES))
        open_data(data, create=True)
        from judgedesk._desk import restoring

        with startup.storage_errors(folder):
            kept = restoring.restore(backup, file)
        if kept:
            say(Msg("The events that were replaced are saved in {file}", file=kept))
        say(Msg("Restored: {events}.", events=restoring.slugs_in(backup) or "–"))

    return command
