"""Setting a line of text in fonts that come with the product, whatever the machine has installed."""

import bisect
import io
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pymupdf_fonts
from PIL import ImageDraw, ImageFont

# FiraGO is the pages' face too. Noto Sans adds rarer Latin and Cyrillic letters, and the others symbols.
_FAMILIES = (("figo", "figbo"), ("notos", "notosbo"), ("symbol2", "symbol2"), ("symbol1", "symbol1"))
_NO_LETTER = "\U0010ffff"
_DECORATION = ("So", "Sk", "Mn", "Me", "Cf")


@cache
def _file(name: str) -> bytes:
    return bytes(pymupdf_fonts.myfont(name))


@lru_cache(maxsize=16)  # each holds a copy of its file
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    # Shaped by Raqm, this Noto Sans loses the dot of the Ukrainian і. Only FiraGO's scripts need shaping.
    layout = None if name.startswith("fig") else ImageFont.Layout.BASIC
    return ImageFont.truetype(io.BytesIO(_file(name)), size, layout_engine=layout)


@lru_cache(maxsize=4096)
def _has(family: int, letter: str) -> bool:
    """A font draws every letter that it lacks as the same box."""
    font = _font(_FAMILIES[family][0], 24)
    return bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER))


def _family(letters: str) -> int | None:
    return next((at for at in range(len(_FAMILIES)) if all(_has(at, each) for each in letters)), None)


def _runs(text: str) -> list[tuple[int, str]]:
    """An emoji that no font has is left out, unless it is the whole name. A missing letter stays a box."""
    kept = (
        each for each in text if _family(each) is not None or unicodedata.category(each) not in _DECORATION
    )
    text = "".join(kept).strip() or text
    if (whole := _family(text)) is not None:
        return [(whole, text)]
    return [(family, "".join(run)) for family, run in groupby(text, lambda each: _family(each) or 0)]


class Type(NamedTuple):
    size: int
    colour: str
    bold: bool = False

    def _set(self, text: str) -> list[tuple[ImageFont.FreeTypeFont, str]]:
        return [(_font(_FAMILIES[family][self.bold], self.size), run) for family, run in _runs(text)]

    def width(self, text: str) -> float:
        return sum(font.getlength(run) for font, run in self._set(text))

    def fitted(self, text: str, room: float) -> str:
        if self.width(text) <= room:
            return text
        return text[: self._fitting(text, room - self.width("…"))].rstrip() + "…"

    def wrapped(self, text: str, room: float) -> list[str]:
        """In two lines at most."""
        if self.width(text) <= room:
            return [text] if text else []
        end = self._fitting(text, room)
        end = end if (space := text.rfind(" ", 0, end + 1)) < end // 2 else space
        return [text[:end].rstrip(" ·"), self.fitted(text[end:].lstrip(" ·"), room)]

    def _fitting(self, text: str, room: float) -> int:
        return bisect.bisect(range(1, len(text) + 1), room, key=lambda end: self.width(text[:end]))

    def write(self, canvas: ImageDraw.ImageDraw, x: float, baseline: float, text: str) -> None:
        for font, run in self._set(text):
            canvas.text((x, baseline), run, self.colour, font, anchor="ls")
            x += font.getlength(run)

    def write_before(self, canvas: ImageDraw.ImageDraw, x: float, baseline: float, text: str) -> None:
        self.write(canvas, x - self.width(text), baseline, text)
