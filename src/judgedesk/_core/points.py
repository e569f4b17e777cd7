"""Exact points: decimals from the sheet to the page, never floats."""

import decimal
from collections.abc import Iterable
from contextlib import AbstractContextManager
from decimal import Decimal

ZERO = Decimal(0)

# Figures are bounded (see limits), so sixty digits hold any total. Were that ever untrue, Inexact stops us.
_EXACT = decimal.Context(prec=60, traps=[decimal.Inexact, decimal.InvalidOperation, decimal.Overflow])


def exactly() -> AbstractContextManager[decimal.Context]:
    """Arithmetic that does not depend on the precision that a calling program has chosen."""
    return decimal.localcontext(_EXACT)


def show(points: Decimal | int) -> str:
    """The shortest plain spelling: 23.4, 20, 0."""
    text = f"{points:f}" if isinstance(points, Decimal) else str(points)
    if "." in text:
        text = text.rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def add(amounts: Iterable[Decimal]) -> Decimal:
    return sum(amounts, ZERO)


def in_steps(amount: Decimal, step: Decimal) -> bool:
    return amount % step == 0
