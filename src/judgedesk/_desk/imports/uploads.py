"""Files that wait for their review. They lie in the data folder, outside the database and its backups."""

import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import transaction
from msgspec.structs import replace

from judgedesk._clubs.archive.choices import Choices
from judgedesk._clubs.archive.found import told_apart
from judgedesk._core.files import write_file
from judgedesk._desk.clubs.models import Club
from judgedesk._events.facts import Moment
from judgedesk._events.history import now

_KEPT_SECONDS = 7 * 24 * 3600
_MOST = 5
"""Of one club."""
_TOKEN = re.compile("[0-9a-f]{24}")
_ABOUT = "upload.json"


class Upload(msgspec.Struct, frozen=True):
    token: str
    at: Moment
    names: tuple[str, ...]
    evenings: bool
    choices: Choices = Choices()
    is_imported: bool = False


def folder_of(club: Club) -> Path:
    return Path(settings.DATA, "uploads", str(club.uid))


def keep(club: Club, files: Sequence[tuple[str, bytes]], *, evenings: bool) -> Upload:
    _sweep(club)
    files = sorted(files)
    upload = Upload(secrets.token_hex(12), now(), tuple(told_apart([name for name, _ in files])), evenings)
    folder = folder_of(club) / upload.token
    folder.mkdir(0o700, parents=True)
    for at, (_, data) in enumerate(files):
        (folder / str(at)).write_bytes(data)
    _save(club, upload)
    return upload


def _sweep(club: Club) -> None:
    """Makes room for one more."""
    old = [each for each in folder_of(club).parent.glob("*/*/") if _age(each) > _KEPT_SECONDS]
    for each in (*old, *sorted(folder_of(club).glob("*/"), key=_age)[_MOST - 1 :]):
        shutil.rmtree(each, ignore_errors=True)


def _age(folder: Path) -> float:
    try:
        return time.time() - folder.stat().st_mtime
    except FileNotFoundError:  # another request has swept it
        return 0


def _save(club: Club, upload: Upload) -> None:
    write_file(folder_of(club) / upload.token / _ABOUT, msgspec.json.encode(upload), private=True)


def find(club: Club, token: str) -> Upload | None:
    if not _TOKEN.fullmatch(token):
        return None
    try:
        return msgspec.json.decode((folder_of(club) / token / _ABOUT).read_bytes(), type=Upload)
    except (FileNotFoundError, msgspec.DecodeError):
        return None


def waiting(club: Club) -> list[Upload]:
    """The latest first."""
    found = (find(club, each.name) for each in folder_of(club).glob("*/"))
    return sorted((each for each in found if each and not each.is_imported), key=lambda each: each.at)[::-1]


def change(club: Club, upload: Upload, to: Callable[[Upload], Upload]) -> Upload:
    """Under the club's lock, so that two tabs lose none of each other's mends."""
    with transaction.atomic():
        Club.objects.select_for_update().get(pk=club.pk)
        _save(club, changed := to(find(club, upload.token) or upload))
    return changed


def choose(club: Club, upload: Upload, **choices: object) -> Upload:
    return change(club, upload, lambda old: replace(old, choices=replace(old.choices, **choices)))


def data_of(club: Club, upload: Upload, file: int) -> bytes:
    return (folder_of(club) / upload.token / str(file)).read_bytes()


def files_of(club: Club, upload: Upload) -> Iterator[tuple[str, bytes]]:
    return ((name, data_of(club, upload, at)) for at, name in enumerate(upload.names))


def discard(club: Club, upload: Upload) -> None:
    shutil.rmtree(folder_of(club) / upload.token, ignore_errors=True)
