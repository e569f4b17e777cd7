"""The rules that the code knows by name. A rulebook's table [rules] says which clause each stands under."""

from typing import NamedTuple


class Citations(NamedTuple):
    """Each default is a clause that every rulebook has, since stored events keep the one that they pinned."""

    mode: str = "mode"
    decks: str = "decks"
    totals: str = "totals"
    win: str = "win"
    close_loss: str = "close_loss"
    loss: str = "loss"
    draw: str = "draw"
    bye: str = "bye"
    forfeit: str = "forfeit"
    expulsion: str = "expulsion"
    playoff: str = "playoff"
    tie_breaks: str = "standings"
    top_cut: str = "standings"
