"""Finding a nickname however it was typed, and names that may be one person's.

static/search.js searches in the same three ways, and one list of cases tests both.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from judgedesk._sheets.words import LOOK_ALIKES

_APOSTROPHES = str.maketrans("’ʼ", "''")
_KEYS = str.maketrans(
    'йцукенгшщзхїъфіывапролджєэячсмитьбюёґñ{}:"<>~', "qwertyuiop[]]assdfghjkl;''zxcvbnm,.`\\;[];',.`"
)
_SOUNDS = str.maketrans(
    dict(zip("абвгґдезиіыклмнопрстуфхэєwyjgqx", "abvhhdeziiiklmnoprstufheeviihkh", strict=True))
    | {
        "ж": "zh",
        "ц": "ts",
        "ч": "ch",
        "ш": "sh",
        "щ": "shch",
        "ю": "iu",
        "я": "ia",
        "ь": "",
        "ъ": "",
        "'": "",
    }
)
_SHORT = 3
"""A shorter word must begin a name, unless it is spelled right: one letter on another key finds everyone."""
_TYPO_FROM = 4
_CROWD = 12
"""More names than this, all one letter apart, are a pattern and not slips."""


def _bare(text: str) -> str:
    marked = unicodedata.normalize("NFD", text.lower().translate(_APOSTROPHES))
    return "".join(each for each in marked if not unicodedata.combining(each))


def _shape(text: str) -> str:
    return _bare(text).translate(LOOK_ALIKES)


def _keys(text: str) -> str:
    return unicodedata.normalize("NFC", text.lower()).translate(_KEYS)


def _sound(text: str) -> str:
    return _bare(text).replace("kh", "h").translate(_SOUNDS)


def matches(text: str, query: str) -> bool:
    """Whether a text has each word of a query: by its letters' shapes, their keys or their sounds."""

    def has(word: str) -> bool:
        return _shape(word) in _shape(text) or any(
            (sought := fold(word)) and (sought if len(word) >= _SHORT else f" {sought}") in f" {fold(text)}"
            for fold in (_keys, _sound)
        )

    return all(map(has, query.split()))


def _signs(name: str) -> Iterator[object]:
    """Two names that share a sign are alike. Other digits make another name: Player 1, Player 2."""
    digits = re.sub(r"\D", "", name)
    shape, sound = (re.sub(r"[\W_]", "", fold(name)) for fold in (_shape, _sound))
    yield from filter(None, (sound and ("sound", sound), ("keys", _keys(name)), shape and (shape, digits)))
    if len(shape) >= _TYPO_FROM:
        for at in range(len(shape)):
            yield shape[:at], shape[at + 1 :], digits  # one letter for another
            yield (
                shape[:at],
                shape[at + 2 :],
                frozenset(shape[at : at + 2]),
                digits,
            )  # two that changed places
            if len(shape) > _TYPO_FROM:
                yield shape[:at] + shape[at + 1 :], digits  # one too many


def alike(names: Iterable[str]) -> list[tuple[str, str]]:
    """Pairs that differ by a slip, an accent, punctuation, the keyboard's layout or the alphabet."""
    groups: dict[object, dict[str, None]] = defaultdict(dict)
    for name in sorted(set(names)):
        for sign in _signs(name):
            groups[sign][name] = None
    return sorted(
        {pair for group in groups.values() if len(group) <= _CROWD for pair in combinations(group, 2)}
    )
