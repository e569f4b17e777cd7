"""One line of a deck's list: its numbers, their counts, and where its names stand."""

import re
from dataclasses import dataclass, field

from judgedesk._sheets.cells import tidy
from judgedesk._sheets.words import DASHES

_DATE, _TIME = r"\d{1,4}[./-]\d\d?[./-]\d{4}|\d\d?/\d\d?(?:/\d\d)?|\d{4}-\d\d-\d\d", r"\d\d?:\d\d(?::\d\d)?"
# A chat puts the time and the sender before a copied message.
_CHAT = re.compile(
    rf"^(?:\[[^\]]{{0,20}}{_TIME}[^\]]{{0,20}}\]|(?:{_DATE}),? {_TIME}[^-]{{0,8}}-)[^:]{{0,60}}:"
    rf"|^.{{0,60}}, \[[^\]]{{0,20}}{_TIME}[^\]]{{0,8}}\]$|(?<![\d/])(?:{_DATE})(?![\d/])"
)
_TIMES, _LETTER = "[xх×]", r"[^\W\d_]"
_TOKEN = re.compile(
    rf"""(?P<product>\d+(?:{_TIMES}|\s{_TIMES}\s)\d+)
    |(?P<before>\d+\s?{_TIMES})(?!\w)
    |(?P<after>{_TIMES}\s?\d+)
    |(?P<range>\d+-\d+)
    |(?P<marked>(?:\#|id|ід|n[o°]\.?)[\s:#-]{{0,3}}\d+)
    |(?P<bracketed>[(\[]\s?\d+(?:\s{_LETTER}+)?\s?[)\]])
    |(?P<plain>\d+\.0(?!\d))
    |(?P<ordinal>\d+(?:\)|\.(?!\d)))
    |(?P<number>\d+)
    |(?P<code>{_LETTER}+-?\d+)
    |(?P<word>{_LETTER}+)
    |(?P<comma>[,;|])""",
    re.VERBOSE | re.IGNORECASE,
)
_DIGITS = re.compile(r"\d+")
_LONGEST = 40


def card_id(digits: str) -> str:
    """7 and 07 are one card."""
    return str(int(digits[:_LONGEST]))


@dataclass
class Number:
    """It may be an ID. A code such as A7 counts as one only where there is no number."""

    text: str
    kind: str
    copies: int = 1
    is_named: bool = False
    """A name follows it."""


@dataclass
class Part:
    """What stands between two commas."""

    numbers: list[Number] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    names: int = 0
    """How many runs of words it has."""


@dataclass
class Line:
    row: int
    text: str
    parts: list[Part]
    is_guessed: bool = False
    """Its reading took a choice, so the player must be shown it."""
    has_range: bool = False

    def numbers(self) -> list[Number]:
        return [number for part in self.parts for number in part.numbers]

    def words(self) -> list[str]:
        return [word for part in self.parts for word in part.words]


class LineReader:
    """It reads a list's lines in order, since 3. is a line's own number only after 1. and 2."""

    def __init__(self) -> None:
        self._last_ordinal = 0

    def read(self, row: int, text: str) -> Line:
        bare = _CHAT.sub(" ", tidy(text).translate(DASHES))
        tokens = [(found.lastgroup or "", found[0]) for found in _TOKEN.finditer(bare)]
        line, waiting, last = Line(row, text.strip(), [Part()]), None, ""
        for (kind, token), (following, _) in zip(tokens, [*tokens[1:], ("", "")], strict=False):
            part, figures = line.parts[-1], list(map(card_id, _DIGITS.findall(token)))
            if kind == "comma" or (kind == "ordinal" and self._numbers_a_line(int(figures[0]), following)):
                line.parts.append(Part())
            elif kind == "word":
                part.words.append(token)
                part.names += last != "word"
                for number in part.numbers[-1:]:
                    number.is_named = True
            elif kind == "range":
                line.has_range = True
            elif kind == "after" and part.numbers:
                part.numbers[-1].copies = int(figures[0])
            elif kind in ("before", "after"):
                waiting = int(figures[0])
            else:
                number = Number(token[:_LONGEST] if kind == "code" else figures[0], kind)
                if kind == "product":  # 2x12 or 12x2
                    number.copies, larger = sorted(map(int, figures))
                    number.text, line.is_guessed = str(larger), line.is_guessed or number.copies != 1
                elif waiting is not None:
                    number.copies, waiting = waiting, None
                part.numbers.append(number)
            last = kind
        if waiting is not None and line.numbers():
            line.numbers()[-1].copies = waiting
        for part in line.parts:
            part.numbers = [each for each in part.numbers if each.kind != "code"] or part.numbers
        return line

    def _numbers_a_line(self, ordinal: int, following: str) -> bool:
        is_in_order = ordinal == 1 or 0 < self._last_ordinal <= ordinal
        if not is_in_order or following in ("", "word", "comma", "ordinal"):
            return False
        self._last_ordinal = ordinal
        return True
