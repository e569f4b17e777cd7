"""A backup's format: the rows of each table as JSON, which opens on any database and in later versions."""

import hashlib
import re
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from judgedesk._core import limits
from judgedesk._core.files import read_file
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._events.facts import Moment
from judgedesk._events.file import json_text, read_versioned
from judgedesk._events.history import now

FORMAT = "judgedesk-backup"
VERSION = 1
ARCHIVE = "archive"
_AUTOMATIC = re.compile(r"(.+)-(\d{8}-\d{6})-(\d+)\.json")

Row = dict[str, Any]
Tables = dict[str, list[Row]]


class Backup(Struct, forbid_unknown_fields=True):
    format: Literal["judgedesk-backup"]
    version: Literal[1]
    made: Moment
    whole: bool
    """Of the whole desk, and not of some events."""
    sha256: str
    tables: Tables

    def rows(self, table: str) -> list[Row]:
        return self.tables.get(table, [])


def _checksum(tables: Tables) -> str:
    """Of the values and not of the file's bytes, so that other line ends or another encoding do no harm."""
    digest = hashlib.sha256()
    for name, rows in sorted(tables.items()):
        digest.update(msgspec.json.encode([name, len(rows)]))
        for row in rows:
            digest.update(msgspec.json.encode(row, order="sorted"))
    return digest.hexdigest()


def dumps(tables: Tables, *, whole: bool) -> bytes:
    return msgspec.json.encode(Backup("judgedesk-backup", 1, now(), whole, _checksum(tables), tables))


def damaged(name: str, reason: object) -> RefusedError:
    cause = Msg("The file is damaged: {reason}.", reason=reason)
    return refusal("bad_backup", cause, Msg("Use another backup."), place=Place(name))


def is_backup(data: bytes) -> bool:
    return f'"{FORMAT}"'.encode() in data[:400].replace(b"\0", b"")


def read_backup(data: bytes, name: str) -> Backup:
    backup: Backup = read_versioned(json_text(data, name), name, FORMAT, Backup, VERSION)
    if backup.sha256 != _checksum(backup.tables):
        raise damaged(name, Msg("it has changed since it was made"))
    return backup


def automatic_in(folder: Path, stem: str = "") -> dict[str, list[Path]]:
    """Each event's automatic backups, newest first."""
    found: dict[str, list[Path]] = {}
    named = filter(None, (_AUTOMATIC.fullmatch(path.name) for path in folder.glob(f"{stem}*.json")))
    for each in sorted(named, key=lambda each: (each[2], int(each[3])), reverse=True):
        found.setdefault(each[1], []).append(folder / each[0])
    return found


def restorable_in(folder: Path) -> list[list[Path]]:
    """Of each list, one file is enough: an event's own backups, and then each part of an imported archive."""
    return [*automatic_in(folder).values(), *([each] for each in sorted(folder.glob(f"{ARCHIVE}-*.*.json")))]


def newest_in(folder: Path) -> tuple[list[Backup], list[Problem]]:
    """The last sound backup of each, newest first, and what was wrong with any later ones."""
    sound, faults = [], []
    for paths in restorable_in(folder):
        for path in paths:
            try:
                sound.append(read_backup(read_file(path, limits.BACKUP_BYTES), str(path)))
                break
            except RefusedError as error:
                if error.faults[0].code == "newer_format":
                    raise
                faults.append(error.faults[0]._replace(fix=Msg("It is passed over.")))
    if not sound:
        raise RefusedError(*faults)
    return sorted(sound, key=lambda each: each.made, reverse=True), faults
