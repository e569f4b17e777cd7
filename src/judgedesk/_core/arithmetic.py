"""What a formula's signs and functions mean, in exact fractions of a bounded size."""

import math
import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from judgedesk._core import limits
from judgedesk._core.i18n import Msg

Number = Fraction | Decimal | int

_FINEST = 10**limits.FORMULA_FRACTION_DIGITS
_LARGEST = 10**limits.FORMULA_DIGITS


class OutOfBoundsError(Exception):
    def __init__(self, cause: Msg) -> None:
        super().__init__()
        self.cause = cause


def bounded(value: Fraction) -> Fraction:
    if abs(value.numerator) >= _LARGEST * value.denominator:
        raise OutOfBoundsError(Msg("This gives a number of over {most} digits.", most=limits.FORMULA_DIGITS))
    if value.denominator >= _FINEST:
        raise OutOfBoundsError(Msg("This gives a fraction that is too long to keep exactly."))
    return value


def rounded(value: Number, places: int = limits.DECIMALS) -> Decimal:
    """A half goes away from zero, as in a spreadsheet."""
    above, below = value.as_integer_ratio()
    digits = (2 * abs(above) * 10**places + below) // (2 * below)
    return Decimal(f"{-digits if above < 0 else digits}e-{places}")


def _divide(above: Fraction, below: Fraction) -> Fraction:
    """Nothing divided among no games is 0, so that a player who never had a role needs no special case."""
    return above / below if below else Fraction(0)


def whole_power(exponent: Fraction) -> int:
    if exponent.denominator != 1 or abs(exponent) > limits.FORMULA_POWER:
        cause = Msg("A power must be a whole number from −{most} to {most}.", most=limits.FORMULA_POWER)
        raise OutOfBoundsError(cause)
    return int(exponent)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    times = whole_power(exponent)
    return base**times if times >= 0 else _divide(Fraction(1), base**-times)


def _round(value: Fraction, places: Fraction = Fraction(0)) -> Fraction:
    if places.denominator != 1 or not 0 <= places <= limits.FORMULA_DIGITS:
        raise OutOfBoundsError(Msg("round keeps from 0 to {most} decimals.", most=limits.FORMULA_DIGITS))
    return Fraction(rounded(value, int(places)))


SIGNS: Mapping[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "^": _power,
}
COMPARISONS: Mapping[str, Callable[[Fraction, Fraction], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}


class Function(NamedTuple):
    example: str
    least: int
    most: int
    apply: Callable[..., Fraction]


FUNCTIONS: Mapping[str, Function] = {
    "min": Function("min(a, b)", 2, limits.FORMULA_LENGTH, min),
    "max": Function("max(a, b)", 2, limits.FORMULA_LENGTH, max),
    "round": Function("round(a), round(a, 2)", 1, 2, _round),
    "floor": Function("floor(a)", 1, 1, lambda value: Fraction(math.floor(value))),
    "ceil": Function("ceil(a)", 1, 1, lambda value: Fraction(math.ceil(value))),
    "abs": Function("abs(a)", 1, 1, abs),
}
