"""Fair seating for ten-seat sport mafia. No I/O and no words: requests in, facts out."""

from .draw import draw_seating
from .fairness import Fairness, measure
from .obstacles import is_ruled_out
from .request import Impossible, Reason, Request, Seating

__all__ = [
    "Fairness",
    "Impossible",
    "Reason",
    "Request",
    "Seating",
    "draw_seating",
    "is_ruled_out",
    "measure",
]
