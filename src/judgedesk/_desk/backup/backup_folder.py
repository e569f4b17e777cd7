"""The automatic backups in a folder, ordered by what they hold. The time in a name is only for people."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct, field

from judgedesk._core import limits
from judgedesk._core.files import read_file
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem, RefusedError
from judgedesk._desk.backup.backup_file import Backup, read_backup

ARCHIVE = "archive"
_AUTOMATIC = re.compile(r"(.+)-\d{8}-\d{6}-\d+\.json")


class _Event(Struct):
    last_backup: int = 0


class _Entry(Struct):
    entry: msgspec.Raw


class _Club(Struct):
    last_change: int


class _Tables(Struct):
    events: list[_Event] = field(name="desk.storedevent", default=[])
    entries: list[_Entry] = field(name="desk.logentry", default=[])
    clubs: list[_Club] = field(name="clubs.club", default=[])


class _Outline(Struct):
    """All that the order needs, which is quick to read."""

    made: str
    tables: _Tables


class Recency(NamedTuple):
    """Orders the backups of one event or club. Those of 0.1.0 have no counter, and go by their history."""

    backups: int = -1
    entries: int = 0
    club_changes: int = 0
    made: str = ""
    first_entry: bytes = b""


def recency_of(path: Path) -> Recency:
    """A file that cannot be read counts as the oldest."""
    try:
        outline = msgspec.json.decode(read_file(path, limits.BACKUP_BYTES), type=_Outline)
    except (RefusedError, msgspec.DecodeError, UnicodeError, RecursionError):
        return Recency()
    held = outline.tables
    return Recency(
        max((each.last_backup for each in held.events), default=0),
        len(held.entries),
        max((each.last_change for each in held.clubs), default=0),
        outline.made,
        bytes(held.entries[0].entry) if held.entries else b"",
    )


def automatic_in(folder: Path, stem: str = "") -> list[Path]:
    """Of every event and club, or of the one whose files' names have this stem."""
    named = (_AUTOMATIC.fullmatch(path.name) for path in sorted(folder.glob(f"{stem}*.json")))
    return [folder / each[0] for each in named if each and stem in ("", each[1])]


def _archives_in(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{ARCHIVE}-*.*.json"))


def has_any(folder: Path) -> bool:
    return bool(automatic_in(folder) or _archives_in(folder))


def newest_in(folder: Path) -> tuple[list[Backup], list[Problem]]:
    """The last sound backup of each event and club, every archive, and what was wrong with other files."""
    recencies = {path: recency_of(path) for path in automatic_in(folder)}
    alike = defaultdict(list)
    for path, recency in sorted(recencies.items(), key=lambda each: each[1], reverse=True):
        # In 0.1.0 a restore could put another event at an address, so the first entry is asked too.
        stem = path.name.rsplit("-", 3)[0]
        alike[(stem, recency.first_entry) if recency.made else path].append(path)
    sound, faults = [], []
    for paths in [*alike.values(), *([each] for each in _archives_in(folder))]:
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
    return sound, faults
