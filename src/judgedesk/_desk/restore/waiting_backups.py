"""An uploaded backup is too large for a form to carry, so it waits in the data folder for its restore."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from judgedesk._core.files import write_file
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal

_KEPT_SECONDS = 24 * 3600
_MOST = 3


def _folder() -> Path:
    return Path(settings.DATA, "uploads", "backups")


def keep(data: bytes) -> str:
    """Returns its token."""
    _folder().mkdir(0o700, parents=True, exist_ok=True)
    with suppress(FileNotFoundError):  # another request is sweeping them
        for place, path in enumerate(sorted(_folder().glob("*.json"), key=_age), start=1):
            if place >= _MOST or _age(path) > _KEPT_SECONDS:
                path.unlink()
    token = secrets.token_hex(12)
    write_file(_folder() / f"{token}.json", data, private=True)
    return token


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def find(token: str) -> Path:
    for path in _folder().glob("*.json"):
        if path.stem == token:
            return path
    raise refusal("upload_gone", Msg("This preview is too old."), Msg("Choose the backup again."))
