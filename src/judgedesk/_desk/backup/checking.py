"""Checking a desk's data: the database, each event against its history, and the backups."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, nullcontext
from pathlib import Path

import msgspec

from judgedesk._core import limits
from judgedesk._core.files import read_file
from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.json_faults import json_fault
from judgedesk._core.problems import RefusedError
from judgedesk._desk.backup.backup_file import Backup, Row, read_backup
from judgedesk._desk.storage import old_folder, troubles
from judgedesk._events.audit.finding import Finding
from judgedesk._events.history import Entry
from judgedesk._events.view import View
from judgedesk._games.event_file import decode_event
from judgedesk._games.registry import GAMES


def of_sqlite(database: Path | sqlite3.Connection) -> Finding:
    try:
        with (
            closing(sqlite3.connect(database, timeout=old_folder.PATIENCE))
            if isinstance(database, Path)
            else nullcontext(database)
        ) as opened:
            faults = [row[0] for row in opened.execute("PRAGMA integrity_check(3)") if row[0] != "ok"]
            faults += (f"{row[0]} {row[1]} → {row[2]}" for row in opened.execute("PRAGMA foreign_key_check"))
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:  # a long write is no damage
            raise RefusedError(troubles.AWAY) from None
        faults = [str(error)]
    if faults:
        said = Joined(
            " ",
            Msg("The file is damaged: {reason}.", reason=faults),
            Msg("Restore a backup into a new folder."),
        )
        return Finding("database", "fault", Msg("Database"), said)
    return Finding("database", "ok", Msg("Database"), Msg("Every page, index and reference is intact."))


def of_files(folder: Path) -> Iterator[Finding]:
    if not (folder / old_folder.SECRET).is_file():
        said = Msg("It is missing. Links still work, but everyone must sign in again.")
        yield Finding("secret", "note", old_folder.SECRET, said)
    sound = 0
    for path in sorted((folder / "backups").glob("*.json")):
        try:
            read_backup(read_file(path, limits.BACKUP_BYTES), path.name)
            sound += 1
        except RefusedError as error:
            if path.exists():  # a running desk removes old ones
                yield Finding("backup", "fault", path.name, error.faults[0].cause)
    yield Finding(
        "backups",
        "ok",
        Msg("Backups"),
        Msg(
            "{count} backup in this folder is intact.",
            "{count} backups in this folder are intact.",
            count=sound,
        ),
    )


def of_events(backup: Backup) -> Iterator[Finding]:
    """Only what is at fault, and then a count: a desk may hold a thousand events."""
    logs: dict[str, list[Row]] = {}
    for row in backup.rows("desk.logentry"):
        logs.setdefault(str(row.get("event_id")), []).append(row)
    sound = 0
    for row in backup.rows("desk.storedevent"):
        faults = list(_faults(row, logs.get(str(row.get("id")), [])))
        sound += not faults
        yield from (each._replace(event=str(row.get("slug"))) for each in faults)
    said = Msg(
        "{count} event opens, scores and agrees with its history.",
        "{count} events open, score and agree with their history.",
        count=sound,
    )
    yield Finding("events", "ok", Msg("Events"), said)


def _faults(row: Row, log: list[Row]) -> Iterator[Finding]:
    try:
        log.sort(key=lambda each: each["number"])
        event = decode_event(row["document"])
        history = [msgspec.json.decode(each["entry"], type=Entry) for each in log]
        view = View(event)
        view.check()
    except (msgspec.DecodeError, KeyError, TypeError, RecursionError, UnicodeError, RefusedError) as error:
        reason = (
            error.faults[0].cause if isinstance(error, RefusedError) else Joined("", json_fault(error), ".")
        )
        said = Joined(" ", Msg("It cannot be opened:"), reason, Msg("Restore its last backup."))
        yield Finding("unreadable", "fault", "", said)
        return
    if missing := sorted(set(range(1, len(log) + 1)) - {each["number"] for each in log}):
        yield Finding("history", "fault", Msg("History"), Msg("Missing entries: {numbers}.", numbers=missing))
    yield from (each for each in GAMES[event.game].events.integrity(view, history) if each.verdict == "fault")
