"""Putting published files into a user's folder: all of them or none, and touching nothing else there."""

import shutil
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from judgedesk._core.files import why, write_file
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, RefusedError, refusal
from judgedesk._desk.publish import site
from judgedesk._desk.publish.names import is_file_name
from judgedesk._desk.publish.subjects import Subject

LISTING = ".judgedesk-files"
"""The first page's address on the desk, and then the name of each file that is ours."""
_DRAFT = ".judgedesk-draft"
_THE_SYSTEMS = ("desktop.ini", "Thumbs.db", "System Volume Information", "$RECYCLE.BIN", "lost+found")


def listing(subject: Subject, names: Iterable[str]) -> bytes:
    return "\n".join((subject.front, *sorted(names), "")).encode()


def _taken(place: Path, cause: Text) -> RefusedError:
    return refusal("folder_taken", cause, Msg("Choose a new or empty folder."), place=Place(str(place)))


def _ours(subject: Subject, folder: Path) -> set[str]:
    """Hidden files, such as a repository's, do not make a folder someone else's."""
    if (folder / LISTING).exists():
        lines = (folder / LISTING).read_text("utf-8", "replace").split()
        if lines[:1] != [subject.front]:
            raise _taken(folder, Msg("The folder holds the pages of another event or club."))
        return set(filter(is_file_name, lines[1:]))
    if any(not each.name.startswith(".") and each.name not in _THE_SYSTEMS for each in folder.iterdir()):
        raise _taken(folder, Msg("The folder holds files that were not published by judgedesk."))
    return set()


def _make(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    _make(target.parent, undo)
    source.rename(target)
    undo.callback(target.rename, source)


def _exchange(subject: Subject, folder: Path, old: set[str], new: set[str], undo: ExitStack) -> None:
    draft, listed = folder / _DRAFT, folder / LISTING
    for name in sorted(new - old):
        if (folder / name).exists():
            raise _taken(folder / name, Msg("A page would replace this file, which is not from judgedesk."))
    if listed.exists():
        undo.callback(write_file, listed, listed.read_bytes())
    else:
        undo.callback(listed.unlink, missing_ok=True)
    # If the power fails from here on, the next run still knows every file that is ours.
    write_file(listed, listing(subject, old | new))
    for name in sorted(old | new):
        if name in old and (folder / name).is_file():
            _move(folder / name, draft / "old" / name, undo)
        if name in new:
            _move(draft / "new" / name, folder / name, undo)
    write_file(listed, listing(subject, new))


def _publish(subject: Subject, folder: Path, progress: site.Progress) -> int:
    draft = folder / _DRAFT  # inside, since files are moved only within one disk
    with ExitStack() as undo:
        _make(folder, undo)
        old = _ours(subject, folder)
        shutil.rmtree(draft, ignore_errors=True)
        undo.callback(shutil.rmtree, draft, ignore_errors=True)
        new = set(site.write(subject, draft / "new", progress))
        _exchange(subject, folder, old, new, undo)
        undo.pop_all()
    shutil.rmtree(draft)
    for emptied in sorted({parent for name in old - new for parent in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):  # it holds other files
            (folder / emptied).rmdir()
    return len(new)


def publish(subject: Subject, folder: Path, progress: site.Progress = lambda _files: None) -> int:
    """Gives the number of files."""
    if folder.exists() and not folder.is_dir():
        raise _taken(folder, Msg("This is a file, and the pages need a folder."))
    try:
        with FileLock(Path(settings.DATA, "publish.lock")):
            return _publish(subject, folder, progress)
    except OSError as error:
        raise refusal(
            "unwritable",
            Msg("The folder cannot be written: {reason}.", reason=why(error)),
            Msg("Choose another folder, or close the programs that use this one."),
            place=Place(str(folder)),
        ) from None
