"""What is wrong with the disk or the database, in words that an organiser can act on."""

import errno
import sqlite3
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError, connection

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._core.surface import by_surface

FULL = Problem(
    "disk_full",
    Msg("The desk's disk is full."),
    Msg("Free some space on it. Everything saved so far is safe."),
)
READ_ONLY = Problem(
    "read_only",
    Msg("The desk may not write to its data."),
    by_surface(
        command=Msg(
            "Let this user write to the data folder, or copy the folder and name the copy with --data."
        ),
        page=Msg("Let this user write to the data folder."),
    ),
)
DAMAGED = Problem(
    "damaged_database",
    Msg("The desk's database is damaged."),
    by_surface(
        page=Msg("Stop the desk and start it again: its window then says how to recover the data."),
        command=Msg(
            "Keep this data folder as it is, and run “judgedesk restore FOLDER --data NEW”. "
            "If that does not help, do the same with FOLDER/backups."
        ),
    ),
)
MOVED = Problem(
    "data_moved",
    Msg("The desk's data has been moved, renamed or disconnected."),
    Msg("Put the data folder back where it was, and start the desk again."),
)
_DISK = Problem(
    "disk_error",
    Msg("The desk's disk gave an error."),
    Msg("Check that it is connected and has free space. Everything saved so far is kept."),
)
AWAY = Problem(
    "database_away",
    Msg("The desk's database does not answer."),
    Msg("If this lasts, check that it is running. Everything saved so far is safe."),
)

_BY_ERRNO = {errno.ENOSPC: FULL, errno.EDQUOT: FULL}
_BY_ERRNO |= dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), READ_ONLY)
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: _DISK,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_BUSY: AWAY,
}
_BY_SQLSTATE = {"53100": FULL, "25006": READ_ONLY, "XX001": DAMAGED, "XX002": DAMAGED}


class DamagedError(DatabaseError):
    """The database is sound by its own checks, but holds something that the desk never wrote."""


def diagnosis(error: BaseException | None) -> Problem | None:
    """None if the storage is not to blame. Django wraps such errors, so the first cause decides."""
    if error is None:
        return None
    if found := diagnosis(error.__cause__ or (None if error.__suppress_context__ else error.__context__)):
        return found
    if isinstance(error, DamagedError):
        return DAMAGED
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0)
    if isinstance(error, sqlite3.Error):
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_DBMOVED or _is_folder_gone():
            return MOVED
        return _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if isinstance(error, OperationalError | InterfaceError) and not isinstance(
        error.__cause__, sqlite3.Error
    ):
        return AWAY
    return _BY_SQLSTATE.get(getattr(error, "sqlstate", ""))


def _is_folder_gone() -> bool:
    return settings.configured and not settings.DATA.is_dir()


def ailment() -> Problem | None:
    """An open connection goes on reading a file that has been moved, so a query alone proves nothing."""
    if _is_folder_gone():
        return MOVED
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        # A new connection leaves an empty file where the database was.
        if not database.is_file() or not database.stat().st_size:
            return MOVED
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return None
