"""JSON with exact numbers. The standard encoder can write a decimal only as a float or a string."""

import json
from collections.abc import Mapping
from decimal import Decimal

from judgedesk._core.points import show

_scalar = json.JSONEncoder(ensure_ascii=False).encode
_LAID_OUT_LEVELS = 2


def dumps(value: object, level: int = 0) -> str:
    """The top two levels are laid out, so that a row of the standings is a line."""
    if isinstance(value, str):
        return _scalar(value)
    if isinstance(value, Decimal) or type(value) is int:
        return show(value)
    if isinstance(value, Mapping):
        items = [f"{_scalar(key)}: {dumps(item, level + 1)}" for key, item in value.items()]
        return _enclosed("{", items, "}", level)
    if isinstance(value, list | tuple):
        return _enclosed("[", [dumps(item, level + 1) for item in value], "]", level)
    return _scalar(value)


def _enclosed(opening: str, items: list[str], closing: str, level: int) -> str:
    if level >= _LAID_OUT_LEVELS or not items:
        return opening + ", ".join(items) + closing
    margin = "\n" + "  " * level
    return f"{opening}{margin}  " + f",{margin}  ".join(items) + margin + closing
