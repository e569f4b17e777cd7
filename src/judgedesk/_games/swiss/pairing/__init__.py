"""Exact Swiss pairing. docs/pairing-method.md says how it works and why it is exact."""

from .check import Shortfall, Verdict, check_round
from .cost import ByeClass, GroupCost
from .draw import pair_round
from .explain import explain_round
from .facts import Entrant, Outlook, Round, Unpairable
from .reasons import ByeReason, Explanation, Move, PassedClass, WhyDown, WhyOpponent, WhyPassed

__all__ = [
    "ByeClass",
    "ByeReason",
    "Entrant",
    "Explanation",
    "GroupCost",
    "Move",
    "Outlook",
    "PassedClass",
    "Round",
    "Shortfall",
    "Unpairable",
    "Verdict",
    "WhyDown",
    "WhyOpponent",
    "WhyPassed",
    "check_round",
    "explain_round",
    "pair_round",
]
