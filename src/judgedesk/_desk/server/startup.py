"""Opening a data folder: its secret, its database and its migrations."""

import datetime
import importlib.util
import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import django
import platformdirs
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, refusal

SETTINGS = "judgedesk._desk.server.settings"


def data_folder(given: Path | None) -> Path:
    return (
        given
        or Path(os.environ.get("JUDGEDESK_DATA") or platformdirs.user_data_path("judgedesk", appauthor=False))
    ).resolve()


def open_desk(folder: Path, *, public_url: str = "", on_lan: bool = False, create: bool = True) -> None:
    """Django's settings are the process's, so this is done once."""
    url = os.environ.get("DATABASE_URL", "")
    if url and not (url.startswith(("postgres://", "postgresql://")) and importlib.util.find_spec("psycopg")):
        cause = Msg("DATABASE_URL must begin with postgresql://, and needs the extra “postgres”.")
        raise refusal("bad_database", cause, Msg("Install judgedesk[postgres], or unset it to use SQLite."))
    if not create and not url and not (folder / "desk.sqlite3").is_file():
        raise refusal(
            "no_desk",
            Msg("There is no desk in this folder."),
            Msg("Name its folder with --data."),
            place=Place(str(folder)),
        )
    os.environ.update(
        DJANGO_SETTINGS_MODULE=SETTINGS,
        JUDGEDESK_DATA=str(folder),
        JUDGEDESK_PUBLIC_URL=public_url,
        JUDGEDESK_LAN="1" * on_lan,
    )
    with storage_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        secret = folder / "secret-key"
        if not secret.is_file() or not secret.stat().st_size:
            secret.touch(mode=0o600)
            secret.write_text(secrets.token_urlsafe(48), "ascii")
        django.setup()
        _migrate(folder)


@contextmanager
def storage_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, DatabaseError, sqlite3.Error, ValueError) as error:
        cause = Msg("The desk's data cannot be used: {reason}.", reason=str(error).strip())
        fix = Msg("Check the folder and the database, or restore a backup into a new folder.")
        raise refusal("bad_storage", cause, fix, place=Place(str(folder))) from None


def _migrate(folder: Path) -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if any(key not in loader.graph.nodes for key in loader.applied_migrations if key[0] == "desk"):
        raise refusal(
            "newer_format",
            Msg("The database is from a newer judgedesk."),
            Msg("Upgrade judgedesk."),
            place=Place(str(folder)),
        )
    if not executor.migration_plan(loader.graph.leaf_nodes()):
        return
    if loader.applied_migrations and connection.vendor == "sqlite":
        (folder / "backups").mkdir(exist_ok=True)
        name = f"before-upgrade-{datetime.datetime.now():%Y%m%d-%H%M%S}.sqlite3"
        with closing(sqlite3.connect(folder / "backups" / name)) as copy:
            connection.connection.backup(copy)
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
