"""judgedesk check"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from judgedesk._api.sources import is_json, read_source
from judgedesk._cli import options
from judgedesk._cli.desk import open_data
from judgedesk._cli.options import option, source_of, subcommand
from judgedesk._cli.output import Destination
from judgedesk._core import limits
from judgedesk._core.files import too_large
from judgedesk._core.i18n import Msg, language

if TYPE_CHECKING:
    from judgedesk._api.checking import Checked
    from judgedesk._events.audit.finding import Finding

_FAULTY = 1


def build() -> click.Command:
    @subcommand(
        "check",
        Msg("Verify a data folder, a backup, or an event's standings and rounds."),
        Msg(
            "Verify a data folder or a backup. Of an event's export or a sheet, derive the standings "
            "again and judge each Swiss round by a second method. Exits with 1 if it finds a fault."
        ),
    )
    @click.argument("file", required=False)
    @option(
        "--data",
        type=Path,
        metavar="DIR",
        says=Msg("The desk's data folder. By default, one in your user's folder."),
    )
    @options.rulebook()
    @options.output()
    def command(
        file: str | None, data: Path | None, form: str | None, output: Path | None, **rules: Any
    ) -> int:
        from judgedesk._api.checking import Checked
        from judgedesk._desk.server.startup import data_folder
        from judgedesk._desk.storage import old_folder

        database = (
            data_folder(data) / old_folder.DATABASE if file is None else old_folder.database_at(Path(file))
        )
        destination = Destination(form, output, inputs=(file, rules["rulebook"], str(database or "")))
        if file is None and os.environ.get("DATABASE_URL"):
            checked = Checked(_of_server(data))
        elif database:
            checked = Checked(_of_folder(database))
        else:
            checked = _of_file(file or "", **rules)
        destination.deliver(checked)
        return _FAULTY if checked.faults else 0

    return command


def _of_server(data: Path | None) -> Iterator["Finding"]:
    folder = open_data(data)
    from judgedesk._desk.backup import open_desk
    from judgedesk._desk.server.startup import storage_errors

    with storage_errors(folder):
        yield from open_desk.findings()


def _of_folder(database: Path) -> Iterator["Finding"]:
    from judgedesk._desk.backup import checking
    from judgedesk._desk.backup.backup_file import read_backup
    from judgedesk._desk.storage import old_folder

    old_folder.refuse_missing(database)
    yield (found := checking.of_sqlite(database))
    if found.verdict == "ok":
        yield from checking.of_events(read_backup(old_folder.as_backup(database, language()), ""))
    if database.name == old_folder.DATABASE:
        yield from checking.of_files(database.parent)


def _of_file(file: str, rulebook: str | None, settings: dict[str, str]) -> "Checked":
    from judgedesk._api.checking import Checked, check_file
    from judgedesk._desk.backup import backup_file, checking

    data, name = read_source(source_of(file), limits.BACKUP_BYTES)
    if is_json(data) and backup_file.is_backup(data):
        return Checked(checking.of_events(backup_file.read_backup(data, name)))
    if len(data) > limits.FILE_BYTES:
        raise too_large(name, limits.FILE_BYTES)
    return check_file(data, name, rulebook, settings)
