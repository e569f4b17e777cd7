"""A tournament desk for sport mafia and the compensated Swiss.

The names in `__all__` are the whole public API; docs/python-api.md describes it.
Every module whose name begins with an underscore is private, and may change in any release.
"""

import importlib as _importlib
import typing as _typing

from judgedesk._version import __version__

if _typing.TYPE_CHECKING:
    from judgedesk._api.outcome import BadInputError, Problem
    from judgedesk._api.pairing import Pairing, PairingCheck, check_pairing, pair
    from judgedesk._api.scoring import Explanation, Standings, score
    from judgedesk._api.seating import Seating, seat
    from judgedesk._api.series import Series, series
    from judgedesk._api.templates import template

__all__ = [
    "BadInputError",
    "Explanation",
    "Pairing",
    "PairingCheck",
    "Problem",
    "Seating",
    "Series",
    "Standings",
    "__version__",
    "check_pairing",
    "pair",
    "score",
    "seat",
    "series",
    "template",
]

# Loaded on first use, so that scoring a sheet never waits for NumPy.
_HOMES = {
    "outcome": ("BadInputError", "Problem"),
    "pairing": ("Pairing", "PairingCheck", "check_pairing", "pair"),
    "scoring": ("Explanation", "Standings", "score"),
    "seating": ("Seating", "seat"),
    "series": ("Series", "series"),
    "templates": ("template",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(_importlib.import_module(f"judgedesk._api.{home}"), name)
    raise AttributeError(f"module 'judgedesk' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
