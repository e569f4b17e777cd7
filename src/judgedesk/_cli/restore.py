"""judgedesk restore"""

from pathlib import Path

import click

from judgedesk._api.outcome import Problem
from judgedesk._api.sources import read_source
from judgedesk._cli.desk import data_option, open_data
from judgedesk._cli.options import source_of
from judgedesk._cli.output import print_warnings, say
from judgedesk._core import limits
from judgedesk._core.i18n import Msg, language


def build() -> click.Command:
    @click.command(
        "restore",
        short_help=str(Msg("Bring a backup's events into this desk, on any computer or database.")),
        help=str(
            Msg(
                "Bring a backup into this desk. FILE may also be a “backups” folder, for each event's "
                "newest, or another desk's data folder: with DATABASE_URL set, that moves it to PostgreSQL."
            )
        ),
    )
    @click.argument("file")
    @data_option()
    def command(file: str, data: Path | None) -> None:
        from judgedesk._desk import backup_file, old_folder
        from judgedesk._desk.server import startup

        folder, path = startup.data_folder(data), Path(file)
        database = old_folder.database_at(path)
        are_automatic = database and not database.exists() and backup_file.restorable_in(path)
        if are_automatic:
            found, passed_over = backup_file.newest_in(path)
            print_warnings(Problem(each, language()) for each in passed_over)
            database = path.resolve().with_name(old_folder.DATABASE)
        elif database:
            found = [backup_file.read_backup(old_folder.as_backup(database, language()), file)]
        else:
            found = [backup_file.read_backup(*read_source(source_of(file), limits.BACKUP_BYTES))]
        if database:
            with startup.storage_errors(folder):
                old_folder.bring_secret(database, folder)
        open_data(data, create=True)
        from judgedesk._desk import restoring

        with startup.storage_errors(folder):
            kept = restoring.restore_all(found, file)
        for each in kept:
            say(Msg("The events that were replaced are saved in {file}", file=each))
        slugs = list(dict.fromkeys(slug for each in found for slug in restoring.slugs_in(each)))
        say(Msg("Restored: {events}.", events=slugs or "–"))
        if are_automatic:
            say(
                Msg(
                    "Automatic backups lack what was changed since each was made. "
                    "Check the latest results, and each club's seasons and series."
                )
            )

    return command
