"""The static files: scripts, styles and the typeface."""

import hashlib
import re
from functools import cache
from importlib import resources
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from judgedesk._desk.web import icons, queues, typeface
from judgedesk._desk.web.routes import url
from judgedesk._games.registry import GAMES
from judgedesk._version import __version__

_HERE = Path(__file__).parent.parent
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_ICON = re.compile(r'(?<=url\(")icon:([a-z0-9-]+)(/filled)?')
_FOR_READERS = re.compile(r"/\*.*?\*/|(?<=[{};,])\n\s*", re.DOTALL)


def folders(name: str) -> list[Path]:
    """The desk's own, then each game's."""
    games = (Path(str(resources.files(spec.pages))) for spec in GAMES.values())
    return [each / name for each in (_HERE, *games)]


def _served(path: Path) -> bytes:
    if path.suffix != ".css":
        return path.read_bytes()
    styles = _FOR_READERS.sub("", path.read_text("utf-8"))
    return _ICON.sub(lambda found: icons.as_mask(found[1], is_filled=bool(found[2])), styles).encode()


@cache
def _files() -> dict[str, bytes]:
    """`desk.css` is every file of a `styles` folder, in their numbers' order, to be one request."""
    paths = [path for folder in folders("static") for path in sorted(folder.glob("*"))]
    styles = [path for folder in folders("static") for path in folder.glob("styles/*.css")]
    styles.sort(key=lambda path: path.name)
    files = {path.name: _served(path) for path in (*paths, *styles) if path.suffix in _TYPES}
    return files | {"desk.css": b"".join(map(_served, styles))}


@cache
def build() -> str:
    """Changes with the product, so that no phone keeps an old page or script."""
    templates = (
        path.read_bytes() for folder in folders("templates") for path in sorted(folder.rglob("*.html"))
    )
    return hashlib.sha256(b"".join((__version__.encode(), *_files().values(), *templates))).hexdigest()[:10]


def static(name: str) -> str:
    return url("static", build(), name)


@queues.a_file
@require_safe
def static_file(_request: HttpRequest, version: str, name: str) -> HttpResponse:
    if name in typeface.FILES:
        response = HttpResponse(typeface.woff(name), "font/woff")
    elif name in _files():
        response = HttpResponse(_files()[name], f"{_TYPES[Path(name).suffix]}; charset=utf-8")
    else:
        raise Http404
    response.headers["Cache-Control"] = (
        "public, max-age=31536000, immutable" if version == build() else "no-cache"
    )
    return response
