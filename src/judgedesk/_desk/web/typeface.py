"""The pages' typeface: FiraGO from its package, cut down to the letters of our languages."""

import io
from functools import cache

import pymupdf_fonts

FILES = {"regular.woff": "figo", "bold.woff": "figbo"}
# Latin, Cyrillic and the signs of our tables. A browser takes any other letter from a face of its own.
_LETTERS = (
    *range(0x20, 0x7F),
    *range(0xA0, 0x100),
    *range(0x400, 0x460),
    *map(ord, "ҐґʼΣ–—‘’“”„…‹›№−→"),
)
_LICENCE = [0, 13, 14]
_FAMILY = 1


@cache
def woff(name: str) -> bytes:
    from fontTools import subset, ttLib  # slow to load, and only a browser's first visit needs it

    font = ttLib.TTFont(io.BytesIO(pymupdf_fonts.myfont(FILES[name])), lazy=True, recalcTimestamp=False)
    options = subset.Options(layout_features=["tnum", "kern"], hinting=False, name_IDs=_LICENCE)
    if name == "regular.woff":  # kerning is two fifths of a file, and shows only in headings and names
        options.drop_tables += ["GPOS"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=_LETTERS)
    cutter.subset(font)
    # The licence keeps the name Fira for the unchanged font.
    font["name"].setName("Desk Sans", _FAMILY, platformID=3, platEncID=1, langID=0x409)
    font.flavor = "woff"
    font.save(written := io.BytesIO())
    return written.getvalue()
