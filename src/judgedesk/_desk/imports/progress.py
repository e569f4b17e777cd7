"""How far a club's import has come. It is a file, since the work is in another process's transactions."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.imports.uploads import folder_of

Stage = Literal["reading", "saving", "undoing"]
Tell = Callable[[Stage, int, int], None]
_SILENT_SECONDS = 60
"""After this long with no news, its process is taken to have been stopped."""


class Progress(NamedTuple):
    stage: Stage
    done: int
    total: int

    def text(self) -> Text:
        return {
            "reading": Msg("Reading the files: {done} of {total}", done=self.done, total=self.total),
            "saving": Msg("Saving the events: {done} of {total}", done=self.done, total=self.total),
            "undoing": Msg("Undoing the events: {done} of {total}", done=self.done, total=self.total),
        }[self.stage]


def _path(club: Club) -> Path:
    return folder_of(club) / "progress.json"


@contextmanager
def shown(club: Club) -> Iterator[Tell]:
    def tell(stage: Stage, done: int, total: int) -> None:
        with suppress(OSError):  # the import matters more than its bar
            _path(club).parent.mkdir(parents=True, exist_ok=True)
            _path(club).write_bytes(msgspec.json.encode(Progress(stage, done, total)))

    try:
        yield tell
    finally:
        with suppress(OSError):
            _path(club).unlink()


def of(club: Club) -> Progress | None:
    """None when nothing is under way."""
    try:
        is_fresh = time.time() - _path(club).stat().st_mtime < _SILENT_SECONDS
        return msgspec.json.decode(_path(club).read_bytes(), type=Progress) if is_fresh else None
    except (OSError, msgspec.DecodeError):
        return None
