"""Reading a desk's SQLite database through a copy, which may be upgraded while the original is not."""

import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, refusal

DATABASE = "desk.sqlite3"
SECRET = "secret-key"
_SQLITE = b"SQLite format 3\0"
PATIENCE = 30


def database_at(path: Path) -> Path | None:
    """The database of a data folder, or the file itself if it is one."""
    try:
        if path.is_dir():
            return path / DATABASE
        if path.is_file():
            with path.open("rb") as stream:
                return path if stream.read(len(_SQLITE)) == _SQLITE else None
    except (OSError, ValueError):
        pass  # whoever reads it as a file will say why not
    return None


def refuse_missing(database: Path) -> None:
    """SQLite would take an empty file for a new, sound database."""
    if not database.is_file() or not database.stat().st_size:
        raise refusal("no_desk", Msg("There is no desk in this folder."), place=Place(str(database.parent)))


@contextmanager
def copied(database: Path) -> Iterator[Path]:
    """A throw-away data folder that holds the database as it is at this moment."""
    place = Place(str(database.parent))
    refuse_missing(database)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            with (
                closing(sqlite3.connect(database, timeout=PATIENCE)) as source,
                closing(sqlite3.connect(Path(folder, DATABASE))) as copy,
            ):
                source.backup(copy)
        except sqlite3.Error as error:
            cause = Msg("The desk's data cannot be used: {reason}.", reason=str(error))
            fix = Msg("Check the folder and the database, or restore a backup into a new folder.")
            raise refusal("bad_storage", cause, fix, place=place) from None
        yield Path(folder)


def as_backup(database: Path, lang: str) -> bytes:
    """By another process, since Django opens one desk in each."""
    with copied(database) as folder:
        command = [
            sys.executable,
            "-m",
            "judgedesk",
            "backup",
            "-o",
            "-",
            "--data",
            str(folder),
            "--lang",
            lang,
        ]
        ran = subprocess.run(command, env=os.environ | {"DATABASE_URL": ""}, capture_output=True, check=False)
    if ran.returncode:
        said = ran.stderr.decode("utf-8", "replace").strip().rpartition(f"{folder.name}: ")[2]
        raise refusal("bad_storage", said, place=Place(str(database)))
    return ran.stdout


def bring_secret(database: Path, folder: Path) -> None:
    """With the old desk's secret, a new folder prints the same QR cards again."""
    secret = database.with_name(SECRET)
    if secret.is_file() and not (folder / SECRET).exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / SECRET).touch(mode=0o600)
        (folder / SECRET).write_bytes(secret.read_bytes())
