"""Telling a bye from a note: both are a lone cell among the matches."""

import re
from decimal import Decimal

from judgedesk._core.i18n import Msg
from judgedesk._core.kinds import POINTS
from judgedesk._core.problems import Problem
from judgedesk._games.swiss.sheet.vocabulary import BOTH, BYE
from judgedesk._sheets.words import WORD, is_blank

_LONGEST_BYE = 30
_PARTICLES = {"de", "del", "la", "las", "los", "y", "i", "da", "di", "do", "dos", "van", "von", "der", "el"}
_TWO_PARTS = re.compile(r"([^:(]+?)\s*(?::|\s[-–—]\s|\()\s*([^:()]+)\)?")


def is_bye(cell: str) -> bool:
    # Without its stroke, N/A would be the name Na.
    return is_blank(cell) or (
        len(cell) < _LONGEST_BYE and (bool(BYE.meaning(cell)) or cell.strip().casefold() in ("n/a", "н/д"))
    )


def stated_bye(cell: str) -> Decimal | Problem | None:
    """The points in “bye=1”. Without the sign it would be a name: some sheets do have a “Bye 1”."""
    word, sign, points = cell.partition("=")
    if not (sign and BYE.meaning(word)):
        return None
    try:
        stated: Decimal = POINTS.read(points)
    except ValueError:
        cause = Msg("This does not state the bye's points.")
        return Problem("bad_bye", cause, Msg("Write it as in: {example}.", example="bye=1"), "bye")
    return stated


def names_nobody(cell: str) -> bool:
    return is_bye(cell) or stated_bye(cell) is not None


def resting(cell: str) -> str:
    """The player in “Descansa: Ana” or “Ana (bye)”; else nothing."""
    parts = _TWO_PARTS.fullmatch(cell.strip())
    if parts is None or is_bye(parts[1]) == is_bye(parts[2]):
        return ""
    return parts[2] if is_bye(parts[1]) else parts[1]


def is_sentence(cell: str) -> bool:
    """“Pausa para comer” or “Comida 14:00”, but not “Juan de la Cruz”."""
    first, *others = [WORD.match(word) for word in cell.split()] or [None]
    is_prose = first and first[0][0].isupper()
    return bool(re.search(r"\d:\d\d|[:!]\s*$", cell)) or bool(
        is_prose and any(word and word[0].islower() and word[0] not in _PARTICLES for word in others)
    )


def reserved_name(name: str) -> Problem | None:
    """Refuses a name such as “Bye”, since a sheet could not tell that player from the word."""
    if not (names_nobody(name) or BOTH.meaning(name)):
        return None
    cause = Msg(
        "“{name}” has a meaning of its own in a sheet of results, so no player can be called that.", name=name
    )
    return Problem("reserved_name", cause, Msg("Change the name. An odd field gets its bye by itself."))
