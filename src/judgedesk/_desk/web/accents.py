"""A club's own colour, made readable on the light and the dark pages."""

import colorsys
from functools import lru_cache
from typing import NamedTuple

PATTERN = "[0-9a-f]{6}"
"""A colour is stored and addressed without its `#`."""
_CONTRAST = 4.5  # WCAG 2, level AA
# Of the grounds in `10-tokens.css`, these are the hardest to read on: the light and the dark `--tint`.
_LIGHT_GROUND, _DARK_GROUND = "ebe8e0", "272b37"
_STEPS = 200


class Accent(NamedTuple):
    on_light: str
    on_dark: str


@lru_cache(maxsize=256)
def readable(colour: str) -> Accent:
    return Accent(_shaded(colour, _LIGHT_GROUND, towards=0), _shaded(colour, _DARK_GROUND, towards=1))


def _shaded(colour: str, ground: str, *, towards: int) -> str:
    """The nearest shade of the same hue that can be read on the ground."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    lightnesses = (lightness + (towards - lightness) * step / _STEPS for step in range(_STEPS + 1))
    shades = (colorsys.hls_to_rgb(hue, each, saturation) for each in lightnesses)
    written = (bytes(round(channel * 255) for channel in each).hex() for each in shades)
    return next(each for each in written if _contrast(each, ground) >= _CONTRAST)


def _channels(colour: str) -> list[float]:
    return [each / 255 for each in bytes.fromhex(colour)]


def _contrast(*colours: str) -> float:
    darker, lighter = sorted(map(_luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
