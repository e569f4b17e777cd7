"""Logos and portraits, drawn from circles and polygons. They are nobody's."""

import io
import random
from functools import cache

from PIL import Image, ImageDraw

from judgedesk._desk.web import images
from judgedesk._desk.web.images import Encoded

_SIDE, _SMOOTHING = 200, 3
_GOLD, _WHITE, _INK = "#ffd166", "#fff", "#22252e"
_GROUNDS = ("#f6c667", "#8fd3c7", "#f2a6a0", "#a9c4f5", "#cdb4f0", "#b9dc9a")
_SKINS = ("#f7d7bd", "#eebc98", "#c98e66", "#96603f")
_HAIRS = ("#2b2118", "#6b3f22", "#b5542a", "#e0b24f", "#dcdfe6")
_COATS = ("#27324a", "#7a2338", "#1f5c50", "#40356e")


class _Canvas:
    """Places are in hundredths of its side."""

    def __init__(self, ground: str) -> None:
        self._image = Image.new("RGB", (_SIDE * _SMOOTHING,) * 2, ground)
        self._pen = ImageDraw.Draw(self._image)

    def _scaled(self, *places: float) -> list[float]:
        return [each * self._image.width / 100 for each in places]

    def disc(self, colour: str, x: float, y: float, radius: float) -> None:
        self._pen.ellipse(self._scaled(x - radius, y - radius, x + radius, y + radius), colour)

    def half(self, colour: str, x: float, y: float, radius: float, start: int) -> None:
        self._pen.chord(
            self._scaled(x - radius, y - radius, x + radius, y + radius), start, start + 180, colour
        )

    def shape(self, colour: str, *corners: float) -> None:
        self._pen.polygon(self._scaled(*corners), colour)

    def file(self) -> bytes:
        self._image.reduce(_SMOOTHING).save(saved := io.BytesIO(), "PNG", compress_level=0)
        return saved.getvalue()


@cache
def logo(emblem: str, accent: str) -> Encoded:
    canvas = _Canvas(ground := f"#{accent}")
    match emblem:
        case "owl":
            canvas.shape(_WHITE, 14, 16, 50, 34, 86, 16, 84, 52, 50, 60, 16, 52)
            for x in (33, 67):
                for colour, radius in ((_WHITE, 20), (_GOLD, 14), (_INK, 8)):
                    canvas.disc(colour, x, 52, radius)
            canvas.shape(_GOLD, 50, 62, 58, 72, 50, 88, 42, 72)
        case "moon":
            canvas.disc(_GOLD, 48, 52, 33)
            canvas.disc(ground, 63, 41, 27)
            canvas.shape(_WHITE, 68, 26, 71, 36, 81, 39, 71, 42, 68, 52, 65, 42, 55, 39, 65, 36)
        case "monolith":
            canvas.disc(_GOLD, 66, 36, 19)
            canvas.shape(_WHITE, 30, 86, 36, 24, 50, 12, 58, 26, 64, 86)
        case "tower":
            battlements = (26, 18, 38, 18, 38, 28, 44, 28, 44, 18, 56, 18, 56, 28, 62, 28, 62, 18, 74, 18)
            canvas.shape(_WHITE, *battlements, 74, 40, 66, 46, 70, 84, 30, 84, 34, 46, 26, 40)
            canvas.disc(_GOLD, 50, 58, 8)
        case "lantern":
            canvas.disc(_WHITE, 50, 18, 7)
            canvas.shape(_WHITE, 50, 18, 78, 36, 72, 36, 64, 86, 36, 86, 28, 36, 22, 36)
            canvas.shape(_GOLD, 35, 41, 65, 41, 59, 79, 41, 79)
    return images.logo(canvas.file(), emblem)


@cache
def portrait(number: int) -> Encoded:
    chance = random.Random(number)
    canvas = _Canvas(_GROUNDS[number % len(_GROUNDS)])
    skin, hair, coat = map(chance.choice, (_SKINS, _HAIRS, _COATS))
    if number % 2:
        canvas.disc(hair, 50, 50, 31)
    canvas.disc(coat, 50, 112, 40)
    canvas.disc(skin, 50, 48, 24)
    canvas.half(hair, 50, 43, 25, chance.choice((168, 180, 192)))
    if number % 4 == 0:
        canvas.shape(_INK, 14, 40, 28, 33, 33, 10, 50, 14, 67, 10, 72, 33, 86, 40)
    for x in (41, 59):
        canvas.disc(_INK, x, 52, 2.6)
    canvas.half(_WHITE, 50, 59, 6.5, 0)
    return images.photo(canvas.file(), "")
