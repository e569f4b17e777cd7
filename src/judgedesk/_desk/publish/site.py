"""Following a spectator's links from the first page, and keeping each answer as a file."""

import heapq
import posixpath
from collections.abc import Callable
from functools import partial
from importlib import metadata
from pathlib import Path
from urllib.parse import urldefrag, urljoin

from markupsafe import Markup

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._desk.publish import markup, spectator
from judgedesk._desk.publish.names import INDEX, Names
from judgedesk._desk.publish.subjects import Subject
from judgedesk._desk.web.dates import when
from judgedesk._desk.web.routes import url
from judgedesk._events.history import now

_LICENCES = {"static/font-licence.txt": "pymupdf-fonts", "static/icons-licence.txt": "lucide"}
Progress = Callable[[int], None]


def _licence(package: str) -> bytes:
    files = metadata.files(package) or ()
    return next(each for each in files if each.name.startswith("LICENSE")).read_binary()


def _note() -> Markup:
    """It gives only the day, so that two copies made of the same pages are the same files."""
    said = Msg("A copy made on {day}. It does not update.", day=when(now().astimezone().date()))
    return Markup('<p class="soft" id="published">{}</p>').format(str(said))


def _keep(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _gather(subject: Subject, names: Names, folder: Path, progress: Progress) -> dict[str, str]:
    """Gives each file's address. In the addresses' order, one event is finished before the next is read."""
    waiting, tried, kept, note = [(subject.front, INDEX)], {INDEX}, {}, _note()
    while waiting:
        address, name = heapq.heappop(waiting)
        if (found := spectator.fetch(address)) is None:
            continue
        content, links = found.content, set[str]()
        if found.kind == "text/html":
            content, links = markup.stilled(content, note)
        elif found.kind == "text/css":
            content, links = markup.stilled_styles(content)
        _keep(folder / name, content)
        kept[name] = address
        progress(len(kept))
        for link in sorted(links):
            onward = urldefrag(urljoin(address, link)).url
            if (its_name := names.of(onward)) and its_name not in tried:
                tried.add(its_name)
                heapq.heappush(waiting, (onward, its_name))
    return kept


def _relative(names: Names, kept: dict[str, str], page: str, link: str) -> str | None:
    address, fragment = urldefrag(urljoin(kept[page], link))
    name = INDEX if address == url("home") else names.of(address)
    if name is None or name not in kept:
        return None
    return posixpath.relpath(f"/{name}", posixpath.dirname(f"/{page}")) + (fragment and f"#{fragment}")


def write(subject: Subject, folder: Path, progress: Progress = lambda _files: None) -> list[str]:
    """Into an empty folder, a page at a time. Gives the files' names."""
    names, shown = Names(subject.front, subject.events), subject.shown()
    kept = _gather(subject, names, folder, progress)
    # Only now is it known which links lead to a file.
    for name in kept:
        if name.endswith(".html"):
            path = folder / name
            path.write_bytes(markup.relinked(path.read_bytes(), partial(_relative, names, kept, name)))
    for name, package in _LICENCES.items():
        _keep(folder / name, _licence(package))
    if INDEX not in kept or not shown <= subject.shown():
        raise refusal(
            "hidden_meanwhile",
            Msg("Something was hidden from the public while the files were being made."),
            Msg("Publish again."),
        )
    return sorted([*kept, *_LICENCES])
