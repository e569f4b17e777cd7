"""Users' words: compared loosely, and shown without their power over a terminal."""

import re
import unicodedata
from collections.abc import Iterable

_QUOTED_LENGTH = 60

# Controls become their pictures (␛); marks that reorder the text around them are dropped.
_HARMLESS: dict[int, str | None] = {
    **{code: chr(0x2400 + code) for code in range(0x20)},
    **dict.fromkeys((0x09, 0x0A, 0x0D, 0x2028, 0x2029), " "),
    **dict.fromkeys((*range(0x7F, 0xA0), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF), "\ufffd"),
    **dict.fromkeys((0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A))),
}
# The accent comes first in the pattern, since a search for a known first character is far quicker.
_LATIN_ACCENT = re.compile("[\u0300-\u036f](?<=[a-z].)[\u0300-\u036f]*")
# Unicode keeps Ukrainian's own letters after я, and Spanish's ñ is a letter of its own after n.
_AFTER = "\U0010ffff"
_IN_ALPHABET = str.maketrans(
    {"ґ": "г" + _AFTER, "є": "е" + _AFTER, "і": "и" + _AFTER, "ї": "и" + _AFTER * 2, "ñ": "n" + _AFTER}
    | dict.fromkeys("'’ʼ", "")
)


def harmless(text: str) -> str:
    return text if text.isprintable() else text.translate(_HARMLESS)


def escaped_json(text: str) -> str:
    """The same values, with \\u escapes for the controls that JSON lets stand."""
    return text.translate({code: f"\\u{code:04x}" for code in _HARMLESS if code >= 0x7F})


def clipped(text: str) -> str:
    text = harmless(text)
    return text if len(text) <= _QUOTED_LENGTH else text[: _QUOTED_LENGTH - 1] + "…"


def plain(text: str) -> str:
    """Without letter case or Spanish accents. Cyrillic keeps its marks: й is not и."""
    if text.isascii():
        return text.lower()
    bare = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).replace("ё", "е")


def alphabetical(name: str) -> tuple[str, str]:
    """A key that sorts names as Ukrainian, Spanish and English dictionaries all do, on any machine."""
    return plain(unicodedata.normalize("NFC", name).lower().translate(_IN_ALPHABET)), name


def nearest(word: str, known: Iterable[str]) -> str | None:
    """What a mistyped word was probably meant to be."""
    import difflib

    by_plain = {plain(candidate): candidate for candidate in known}
    matches = difflib.get_close_matches(plain(word), by_plain, n=1)
    return by_plain[matches[0]] if matches else None
