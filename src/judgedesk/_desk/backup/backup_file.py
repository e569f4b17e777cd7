"""A backup's format: the rows of each table as JSON, which opens on any database and in later versions."""

import hashlib
from typing import Any, Literal

import msgspec
from msgspec import Struct

from judgedesk._core.i18n import Msg
from judgedesk._core.json_file import json_text, read_versioned
from judgedesk._core.problems import Place, RefusedError, refusal
from judgedesk._core.text import clipped
from judgedesk._desk.backup import backup_upgrade
from judgedesk._events.facts import Moment
from judgedesk._events.history import now

FORMAT = "judgedesk-backup"
VERSION = 2

Row = dict[str, Any]
Tables = dict[str, list[Row]]


class Backup(Struct, forbid_unknown_fields=True):
    format: Literal["judgedesk-backup"]
    version: Literal[1, 2]
    made: Moment
    whole: bool
    """Of the whole desk, and not of some events."""
    sha256: str
    tables: Tables
    desk: str = ""
    """A mark of the desk that made it."""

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


def dumps(tables: Tables, *, whole: bool, desk: str = "") -> bytes:
    return msgspec.json.encode(Backup("judgedesk-backup", 2, now(), whole, _checksum(tables), tables, desk))


def damaged(name: str, reason: object) -> RefusedError:
    cause = Msg("The file is damaged: {reason}.", reason=reason)
    return refusal("bad_backup", cause, Msg("Use another backup."), place=Place(name))


def misfit(name: str, error: Exception) -> RefusedError:
    return damaged(name, Msg("its rows do not fit together ({detail})", detail=clipped(str(error))))


def is_backup(data: bytes) -> bool:
    return f'"{FORMAT}"'.encode() in data[:400].replace(b"\0", b"")


def read_backup(data: bytes, name: str) -> Backup:
    backup: Backup = read_versioned(json_text(data, name), name, FORMAT, Backup, VERSION)
    if backup.sha256 != _checksum(backup.tables):
        raise damaged(name, Msg("it has changed since it was made"))
    if backup.version == 1:
        try:
            backup_upgrade.identify(backup.tables)
        except (LookupError, TypeError, ValueError) as error:
            raise misfit(name, error) from None
    return backup
