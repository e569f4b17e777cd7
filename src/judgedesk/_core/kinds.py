"""The kinds of value that a rulebook holds. Each reads both TOML and the text after `--set NAME=`."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.points import show

_TYPED_NUMBER = re.compile(r"[-+]?(\d{1,20}([.,]\d{1,20})?|\.\d{1,20})", re.ASCII)


class Kind(NamedTuple):
    expected: Text
    read: Callable[[object], Any]
    """Raises ValueError on a value of another kind."""
    words: tuple[str, ...] = ()
    """Every value, if it is one of a few."""


def _number(value: object) -> Decimal:
    if isinstance(value, float):
        value = repr(value)  # what a Python caller typed, not its binary neighbour
    if isinstance(value, str) and _TYPED_NUMBER.fullmatch(value.strip()):
        value = Decimal(value.replace(",", "."))
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise ValueError
    number = Decimal(value)
    if not number.is_finite() or (number and not -limits.DECIMALS <= number.adjusted() <= 9):
        raise ValueError
    if len(show(number or 0).partition(".")[2]) > limits.DECIMALS:
        raise ValueError
    return Decimal(show(number or 0))


def _between(least: int, most: int, *, allow_least: bool = True) -> Callable[[object], Decimal]:
    def read(value: object) -> Decimal:
        number = _number(value)
        if not least <= number <= most or (number == least and not allow_least):
            raise ValueError
        return number

    return read


def _numbers(lowest: Decimal | int, highest: int = limits.FIGURE) -> Msg:
    return Msg(
        "a number from {least} to {most}, with up to {decimals} decimals",
        least=lowest,
        most=highest,
        decimals=limits.DECIMALS,
    )


POINTS = Kind(_numbers(0), _between(0, limits.FIGURE))
SIGNED_POINTS = Kind(_numbers(-limits.FIGURE), _between(-limits.FIGURE, limits.FIGURE))
NEGATIVE_POINTS = Kind(_numbers(-limits.FIGURE, 0), _between(-limits.FIGURE, 0))
STEP = Kind(_numbers(Decimal(10) ** -limits.DECIMALS), _between(0, limits.FIGURE, allow_least=False))


def whole(least: int = 0, most: int = limits.FIGURE, *, or_word: str = "") -> Kind:
    def read(value: object) -> int | str:
        if or_word and isinstance(value, str) and value.strip().lower() == or_word:
            return or_word
        number = _between(least, most)(value)
        if number != int(number):
            raise ValueError
        return int(number)

    expected = Msg("a whole number from {least} to {most}", least=least, most=most)
    return Kind(Msg("{kind}, or {word}", kind=expected, word=or_word) if or_word else expected, read)


def or_nothing(kind: Kind) -> Kind:
    """For a figure that a rulebook may go without. It then holds an empty text."""

    def read(value: object) -> Any:
        return "" if isinstance(value, str) and value.strip() in ("", "-", "–") else kind.read(value)

    return Kind(Msg("{kind}, or nothing", kind=kind.expected), read)


def one_of(*words: str) -> Kind:
    def read(value: object) -> str:
        if not isinstance(value, str) or value.strip().lower() not in words:
            raise ValueError
        return value.strip().lower()

    return Kind(Msg("one of: {words}", words=words), read, words)


def list_of(item: Kind, *, may_be_empty: bool = False) -> Kind:
    def read(value: object) -> tuple[Any, ...]:
        if isinstance(value, str):
            value = re.findall(r"""[^\s,;\[\]"']+""", value)
        if not isinstance(value, list | tuple):
            value = [value]
        if not (value or may_be_empty):
            raise ValueError
        return tuple(map(item.read, value))

    return Kind(Msg("a list, in which each item is {kind}", kind=item.expected), read)


def _of_type(wanted: type) -> Callable[[object], Any]:
    def read(value: object) -> object:
        if not isinstance(value, wanted):
            raise ValueError
        return value

    return read


SWITCH = Kind(Msg("true or false"), _of_type(bool))
TEXT = Kind(Msg("a text in quotes"), _of_type(str))
TABLE = Kind(Msg("a table of keys and values"), _of_type(dict))


def spell_value(value: object) -> str:
    """A value as it would be typed after `--set NAME=`."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Decimal):
        return show(value) if value.is_finite() and abs(value.adjusted()) < 30 else str(value)
    if isinstance(value, list | tuple):
        return ", ".join(map(spell_value, value))
    if isinstance(value, dict):
        return ", ".join(f"{key} = {spell_value(item)}" for key, item in value.items())
    return str(value)
