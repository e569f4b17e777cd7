"""Reading and writing whole files, with errors that a volunteer can act on."""

import errno
import io
import os
from pathlib import Path
from typing import BinaryIO

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, RefusedError, refusal


def too_large(name: str, most: int) -> RefusedError:
    return refusal(
        "too_large",
        Msg("The file is larger than the limit of {megabytes} MB.", megabytes=most // limits.MB),
        Msg("Check that it is the right file, or split it."),
        place=Place(name),
    )


def too_deep(name: str) -> RefusedError:
    return refusal(
        "too_deep",
        Msg(
            "The file is nested deeper than the limit of {count} level.",
            "The file is nested deeper than the limit of {count} levels.",
            count=limits.NESTING,
        ),
        Msg("Check that it is the right file."),
        place=Place(name),
    )


def refuse_past(most: int, count: int, what: Text, name: str) -> None:
    if count > most:
        cause = Msg(
            "{what}: the file has {count}, and the limit is {most}.", what=what, count=count, most=most
        )
        raise refusal(
            "too_many", cause, Msg("Check that it is the right file, or split it."), place=Place(name)
        )


def read_stream(stream: BinaryIO, name: str, most: int = limits.FILE_BYTES) -> bytes:
    """Piece by piece, since one read of `most` bytes would reserve them all, however small the file."""
    whole = io.BytesIO()
    while piece := stream.read(min(limits.MB, most + 1 - whole.tell())):
        whole.write(piece)
        if whole.tell() > most:
            raise too_large(name, most)
    return whole.getvalue()


def read_file(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > most:
            raise too_large(str(path), most)
        with path.open("rb") as stream:
            return read_stream(stream, str(path), most)
    except OSError as error:
        cause = Msg("The file cannot be read: {reason}.", reason=why(error))
        raise refusal(
            "unreadable", cause, Msg("Check its name and folder."), place=Place(str(path))
        ) from None


def write_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """All or nothing: a full disk leaves the old file as it was. Only its owner can read a private one."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must not be replaced
            return
        target = path.resolve()
        draft = target.with_name(f".judgedesk-{os.urandom(6).hex()}.tmp")
        try:
            draft.touch(0o600 if private else 0o666, exist_ok=False)
            with draft.open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = Msg("The file cannot be written: {reason}.", reason=why(error))
        fix = Msg("Choose another name or folder, and close the file if it is open in a spreadsheet.")
        raise refusal("unwritable", cause, fix, place=Place(str(path))) from None


def why(error: OSError) -> Msg | str:
    known = {
        errno.ENOENT: Msg("there is no such file or folder"),
        errno.EISDIR: Msg("it is a folder"),
        errno.EACCES: Msg("permission is denied"),
        errno.ENOSPC: Msg("the disk is full"),
    }
    return known.get(error.errno or 0) or error.strerror or str(error)
