"""Setting a line of text in fonts that come with the product, whatever the machine has installed."""

import bisect
import io
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pymupdf_fonts
from PIL import ImageDraw, ImageFont

# FiraGO is the pages' face too. Noto Sans adds rarer Latin and Cyrillic letters, and the others symbols.
_FAMILIES = (("figo", "figbo"), ("notos", "notosbo"), ("symbol2", "symbol2"), ("symbol1", "symbol1"))
_SHARES, _LEADING = (1, 0.8, 0.66, 0.5, 0.4), 1.3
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
    tabular: bool = False
    """Each digit is as wide as a zero. The font's own feature needs Raqm, which many machines lack."""

    def _set(self, text: str) -> Iterator[tuple[ImageFont.FreeTypeFont, str, float]]:
        """Pieces of the text, each with its font and the room that it takes."""
        for family, run in _runs(text):
            font = _font(_FAMILIES[family][self.bold], self.size)
            for piece in run if self.tabular else [run]:
                yield font, piece, font.getlength("0" if self.tabular and piece.isdigit() else piece)

    def width(self, text: str) -> float:
        return sum(room for _, _, room in self._set(text))

    def block(self, text: str, room: float, height: int) -> "Block":
        """The whole text, in the largest letters that keep it within the height, or else the smallest."""
        for share in _SHARES:
            style = self._replace(size=round(self.size * share))
            if (block := Block(style, tuple(style._lines(text, room)))).height <= height:
                break
        return block

    def _lines(self, text: str, room: float) -> Iterator[str]:
        while len(text) > 1 and self.width(text) > room:
            end = self._fitting(text, room) or 1
            between_words = max(text.rfind(" ", 1, end + 1), text.rfind("-", 1, end) + 1)
            end = between_words if between_words >= max(end // 2, 1) else end
            yield text[:end].removesuffix(" ·")
            text = text[end:].removeprefix(" · ").lstrip()
        if text:
            yield text

    def _fitting(self, text: str, room: float) -> int:
        return bisect.bisect(range(1, len(text) + 1), room, key=lambda end: self.width(text[:end]))

    def write(self, canvas: ImageDraw.ImageDraw, x: float, baseline: float, text: str) -> None:
        for font, piece, room in self._set(text):
            canvas.text(
                (x + (room - font.getlength(piece)) / 2, baseline), piece, self.colour, font, anchor="ls"
            )
            x += room


class Block(NamedTuple):
    style: Type
    lines: tuple[str, ...]

    @property
    def width(self) -> float:
        return max(map(self.style.width, self.lines), default=0)

    @property
    def height(self) -> int:
        return round(len(self.lines) * self.style.size * _LEADING)

    def _baselines(self, middle: float) -> Iterator[tuple[float, str]]:
        for at, line in enumerate(self.lines):
            yield middle + self.style.size * (_LEADING * (at - (len(self.lines) - 1) / 2) + 0.36), line

    def write(self, canvas: ImageDraw.ImageDraw, x: float, middle: float) -> None:
        for baseline, line in self._baselines(middle):
            self.style.write(canvas, x, baseline, line)

    def write_before(self, canvas: ImageDraw.ImageDraw, x: float, middle: float) -> None:
        for baseline, line in self._baselines(middle):
            self.style.write(canvas, x - self.style.width(line), baseline, line)
