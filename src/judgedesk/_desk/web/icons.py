"""Lucide's icons, read from their package, for templates and for styles."""

import re
from functools import cache
from importlib import resources
from urllib.parse import quote
from zipfile import ZipFile

from markupsafe import Markup


@cache
def _package() -> ZipFile:
    return ZipFile(str(resources.files("lucide") / "lucide.zip"))


def _shapes(name: str) -> str:
    drawing = _package().read(f"{name}.svg").decode()
    return re.sub(r"\s+", " ", drawing.partition(">")[2].rpartition("</svg>")[0]).strip()


@cache
def icon(name: str) -> Markup:
    """Screen readers pass over it, so a word must stand beside it."""
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{_shapes(name)}</svg>')


def as_mask(name: str, *, is_filled: bool) -> str:
    """An address that holds the icon itself. In a style it costs nothing more on a thousand rows."""
    fill, line = ("#000", 1) if is_filled else ("none", 2)
    drawing = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="{fill}" stroke="#000" '
        f'stroke-width="{line}" stroke-linecap="round" stroke-linejoin="round">{_shapes(name)}</svg>'
    )
    return "data:image/svg+xml," + quote(drawing.replace('"', "'"), safe=" /:='")
