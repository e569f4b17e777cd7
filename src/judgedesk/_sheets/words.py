"""Recognising a heading or a keyword, however it was typed."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from judgedesk._core.text import plain

K = TypeVar("K")
V = TypeVar("V")

# Lower-case Cyrillic letters, and the Latin ones that look like them in either case.
LOOK_ALIKES = str.maketrans("авекмнорстухіѕј", "abekmhopctyxisj")
DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))

WORD = re.compile(r"[^\W\d_]+")

_LONGEST = 80


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """What is left of a word without its case, accents, spaces, punctuation and alphabet."""
    lowered = plain(text.replace("№", "#"))
    letters = "".join(filter(str.isalnum, lowered)).translate(LOOK_ALIKES)
    return letters or "".join(lowered.translate(DASHES).split())


class Words(Generic[V]):
    """A vocabulary: each meaning with its spellings, separated by commas."""

    def __init__(self, spellings: Mapping[V, str]) -> None:
        self._spellings = spellings
        self._meanings: dict[str, V] = {}

    def meaning(self, text: str) -> V | None:
        if not self._meanings:  # built on first use, to keep the start quick
            self._meanings = {
                fold(word): meaning for meaning, words in self._spellings.items() for word in words.split(",")
            }
        return self._meanings.get(fold(text)) if len(text) <= _LONGEST else None


class Memo(dict[K, V]):
    """A column holds few different values, so each is worked out once."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        super().__init__()
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


YES_NO = Words(
    {
        True: "yes, y, true, 1, 1.0, x, v, +, *, ✓, ✔, ✅, ☑, "
        "так, т, да, д, істина, истина, sí, s, verdadero",
        False: "no, n, false, 0, 0.0, ☐, ні, нет, хибність, ложь, falso, none, немає, нема, nadie",
    }
)
TOTAL = Words({True: "total, totals, sum, всього, усього, разом, сума, итого, всего, сумма, totales, suma"})
DATE_AND_JUDGE = {
    "date": "date, дата, fecha",
    "judge": "judge, host, referee, moderator, суддя, ведучий, ведуча, судья, ведущий, ведущая, "
    "árbitro, juez",
}
"""Headings that any game's sheet may have."""

_NOTHING = re.compile(r"[\s\-−–—_\u200b\ufeff]*")


def is_blank(cell: str) -> bool:
    """People put a dash where there is nothing to say."""
    return not cell or _NOTHING.fullmatch(cell) is not None
