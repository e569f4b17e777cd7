"""Opening a data folder: its secret, its database and its migrations."""

import datetime
import importlib.util
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import django
import platformdirs
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._desk.storage import troubles
from judgedesk._desk.storage.old_folder import DATABASE, SECRET

SETTINGS = "judgedesk._desk.server.settings"

_NEW_SECRET = Problem(
    "new_secret",
    Msg(
        "The desk's secret was missing, so a new one has been made. Everyone is signed out, and overlays "
        "need new links. Passwords and the QR cards already given out still work."
    ),
    Msg("If you have a copy of the old file, stop the desk and put it back."),
)


def data_folder(given: Path | None) -> Path:
    return (
        given
        or Path(os.environ.get("JUDGEDESK_DATA") or platformdirs.user_data_path("judgedesk", appauthor=False))
    ).resolve()


def configure(folder: Path, *, public_url: str = "", on_lan: bool = False, settings: str = SETTINGS) -> bool:
    """All that the settings need. The database is not touched. Tells whether it had to make a secret."""
    os.environ.update(
        DJANGO_SETTINGS_MODULE=settings,
        JUDGEDESK_DATA=str(folder),
        JUDGEDESK_PUBLIC_URL=public_url,
        JUDGEDESK_LAN="1" * on_lan,
    )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return _make_secret(folder / SECRET)


def open_desk(
    folder: Path, *, public_url: str = "", on_lan: bool = False, create: bool = True, settings: str = SETTINGS
) -> list[Problem]:
    """Django's settings are the process's, so this is done once. Gives what the user should be warned of."""
    url = os.environ.get("DATABASE_URL", "")
    if url and not (url.startswith(("postgres://", "postgresql://")) and importlib.util.find_spec("psycopg")):
        cause = Msg("DATABASE_URL must begin with postgresql://, and needs the extra “postgres”.")
        raise refusal("bad_database", cause, Msg("Install judgedesk[postgres], or unset it to use SQLite."))
    if not create and not url and not (folder / DATABASE).is_file():
        raise refusal(
            "no_desk",
            Msg("There is no desk in this folder."),
            Msg("Name its folder with --data."),
            place=Place(str(folder)),
        )
    with storage_errors(folder):
        if not url and _is_emptied(folder):
            raise RefusedError(troubles.DAMAGED.at(Place(str(folder))))
        is_new_secret = configure(folder, public_url=public_url, on_lan=on_lan, settings=settings)
        django.setup()
        if _pending(folder):
            _migrate(folder)
        if is_new_secret and get_user_model().objects.exists():
            return [_NEW_SECRET.at(Place(str(folder / SECRET)))]
    return []


def get_ready_to_serve(folder: Path) -> None:
    """Finds now what would otherwise stop a judge in mid-round. Other commands can still rescue the data."""
    from django.contrib.sessions.backends.db import SessionStore

    with storage_errors(folder):
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                if cursor.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                    raise RefusedError(troubles.DAMAGED.at(Place(str(folder))))
        # Not tempfile, which on Windows tries for ever in a folder that it may not write to.
        probe = folder / f".{secrets.token_hex(6)}.tmp"
        probe.touch()
        probe.unlink()
        SessionStore.clear_expired()


@contextmanager
def storage_errors(folder: Path, *, only_known: bool = False) -> Iterator[None]:
    try:
        yield
    except (OSError, DatabaseError, sqlite3.Error, ValueError) as error:
        cause = Msg("The desk's data cannot be used: {reason}.", reason=" ".join(str(error).split()))
        fix: Text = Msg("Check the folder and the database, or restore a backup into a new folder.")
        if known := troubles.diagnosis(error):
            fix = Joined(" ", known.cause, known.fix)
        elif only_known:
            raise
        raise refusal("bad_storage", cause, fix, place=Place(str(folder))) from None


def _is_emptied(folder: Path) -> bool:
    """SQLite would take an empty file for a new database, and the desk would start as if all were well."""
    database = folder / DATABASE
    return database.is_file() and not database.stat().st_size and any(folder.glob("backups/*"))


def _make_secret(path: Path) -> bool:
    """Of two desks that start at once, one writes it and the other waits."""
    try:
        path.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        for _ in range(40):
            if path.stat().st_size:
                return False
            time.sleep(0.05)
    with path.open("w", encoding="ascii") as file:
        file.write(secrets.token_urlsafe(48))
        file.flush()
        os.fsync(file.fileno())
    return True


def _pending(folder: Path) -> bool:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if not loader.applied_migrations.keys() <= loader.disk_migrations.keys():
        raise refusal(
            "newer_format",
            Msg("The database is from a newer judgedesk."),
            Msg("Upgrade judgedesk."),
            place=Place(str(folder)),
        )
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


def _migrate(folder: Path) -> None:
    """All in one transaction: a crash leaves the old version, and a second desk waits for the first."""
    if connection.vendor == "sqlite" and connection.introspection.table_names():
        (folder / "backups").mkdir(exist_ok=True)
        name = f"before-upgrade-{datetime.datetime.now():%Y%m%d-%H%M%S}.sqlite3"
        with closing(sqlite3.connect(folder / "backups" / name)) as copy:
            connection.connection.backup(copy)
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(hashtext('judgedesk migrations'))")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
