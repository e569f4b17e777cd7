"""judgedesk restore"""

from pathlib import Path

import click

from judgedesk._api.outcome import Problem
from judgedesk._api.sources import read_source
from judgedesk._cli.desk import data_option, open_data
from judgedesk._cli.options import option, source_of, subcommand
from judgedesk._cli.output import print_warnings, say
from judgedesk._core import limits
from judgedesk._core.i18n import Joined, Msg, language
from judgedesk._core.problems import refusal
from judgedesk._desk.restore.report import Outcome, grouped


def build() -> click.Command:
    @subcommand(
        "restore",
        Msg("Bring a backup's events into this desk, on any computer or database."),
        Msg(
            "Bring a backup into this desk. FILE may also be a “backups” folder, for each event's "
            "newest, or another desk's data folder: with DATABASE_URL set, that moves it to PostgreSQL."
        ),
    )
    @click.argument("file")
    @option("--dry-run", is_flag=True, says=Msg("Say what would be added and replaced, and change nothing."))
    @option(
        "--replace/--keep",
        default=None,
        says=Msg(
            "Where this desk has changes that the backup lacks, take the backup's version or keep this "
            "desk's. By default, only a backup that this desk made replaces them."
        ),
    )
    @data_option()
    def command(file: str, dry_run: bool, replace: bool | None, data: Path | None) -> None:
        from judgedesk._desk.backup import backup_file, backup_folder
        from judgedesk._desk.server import startup
        from judgedesk._desk.storage import old_folder

        folder, path = startup.data_folder(data), Path(file)
        database = old_folder.database_at(path)
        are_automatic = database and not database.exists() and backup_folder.has_any(path)
        if are_automatic:
            if replace:
                cause = Msg("A folder of automatic backups replaces only what it has a later revision of.")
                raise refusal("bad_options", cause, Msg("To go back, restore one of its files."))
            found, passed_over = backup_folder.newest_in(path)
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
        from judgedesk._desk.backup import backups
        from judgedesk._desk.restore import restoring
        from judgedesk._desk.restore.incoming import Choices

        with startup.storage_errors(folder):
            if are_automatic:
                outcome = restoring.recover(found, file, trying=dry_run)
            else:
                choices = None if replace is None else Choices(None if replace else ())
                outcome = restoring.restore(found[0], file, choices, trying=dry_run)
        _tell(outcome)
        if dry_run:
            say(Msg("This is a preview. Nothing has changed yet."))
            return
        with backups.at_no_risk():
            backups.of_an_archive(outcome.written)
        if outcome.saved:
            say(Msg("What was replaced is saved in {file}", file=outcome.saved))
        if outcome.written:
            say(Msg("Restored: {events}.", events=outcome.written))
        if are_automatic:
            say(Msg("Automatic backups lack the results entered since each was made. Check the latest ones."))
        elif any(each.is_choice and each.fate != "replaced" for each in outcome.items):
            say(Msg("To take the backup's versions instead, restore it again with --replace."))

    return command


def _tell(outcome: Outcome) -> None:
    for heading, kinds in grouped(outcome.items):
        say(Joined("", heading, ":"))
        for kind, items in kinds:
            told = [Joined(" ", each.name, each.address and f"({each.address})") for each in items]
            if plain := [name for name, each in zip(told, items, strict=True) if not each.note]:
                say(Joined("", "  ", kind, ": ", Joined(", ", *plain)))
            for name, each in zip(told, items, strict=True):
                if each.note:
                    say(Joined("", "  ", kind, ": ", name, ". ", each.note))
