"""Exact Swiss pairing. docs/pairing-method.md says how it works and why it is exact.

A plain draw does not wait for `check` and `explain`, so import those by their own names.
"""

from .draw import pair_round
from .facts import Entrant, Outlook, Round, Unpairable

__all__ = ["Entrant", "Outlook", "Round", "Unpairable", "pair_round"]
