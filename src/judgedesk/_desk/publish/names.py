"""The file that stands for each address. Its name is good on Windows, on FAT and in a link."""

import hashlib
import posixpath
import re
from collections.abc import Iterable
from urllib.parse import parse_qsl, urlsplit

from judgedesk._desk.web.assets import static
from judgedesk._desk.web.routes import url

INDEX = "index.html"
_LONGEST = 48
_SAFE = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[a-z0-9][a-z0-9_-]*(\.[a-z0-9]+)?")
_FOR_CACHES = ("lang", "v")


def _safe(part: str) -> str:
    """A digest keeps apart those that differ only in their case, or in what is cut off."""
    if len(part) <= _LONGEST and _SAFE.fullmatch(part):
        return part
    stem, suffix = posixpath.splitext(part.lower())
    words = "-".join(re.findall("[a-z0-9]+", stem))[: _LONGEST // 2] or "x"
    return f"{words}-{hashlib.sha256(part.encode()).hexdigest()[:10]}{suffix}"


def is_file_name(name: str) -> bool:
    """Whether it could be one of ours. None of these leads out of its folder."""
    return all(map(_SAFE.fullmatch, name.split("/")))


class Names:
    def __init__(self, front: str, events: Iterable[str]) -> None:
        """`front` is the address of the first page, and `events` the slugs of those that get a folder."""
        self._folders = {url("standings", slug): f"e/{slug}/" for slug in events}
        self._folders |= {static("-").removesuffix("-"): "static/", front: ""}

    def of(self, address: str) -> str | None:
        """None for an address that is outside what is published."""
        parts = urlsplit(address)
        *top, rest = parts.path.split("/", 3)
        folder = self._folders.get("/".join(top) + "/")
        if folder is None or parts.netloc:
            return None
        if rest.startswith("images/"):  # named by their digests, and shared by all of a club's events
            folder = ""
        is_page = not rest or rest.endswith("/")
        stem, suffix = (rest.rstrip("/") or "index", ".html") if is_page else posixpath.splitext(rest)
        asked = (f"-{key}-{value}" for key, value in parse_qsl(parts.query) if key not in _FOR_CACHES)
        stem += "".join(asked).replace("/", "-")
        return "/".join(map(_safe, f"{folder}{stem}{suffix}".split("/")))
