"""Shared ranks: 1, 2, 2, 4."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import TYPE_CHECKING

from judgedesk._core.text import alphabetical

if TYPE_CHECKING:  # few sheets need fractions, and the others start sooner
    from fractions import Fraction

Merit = tuple["Decimal | Fraction | int", ...]


def ranked(players: Iterable[str], merit: Callable[[str], Merit]) -> list[tuple[int, str]]:
    """The greatest merit first. Equals go by name, so that the order of a sheet's rows never shows."""
    merits = {player: merit(player) for player in sorted(players, key=alphabetical)}
    ranks: list[tuple[int, str]] = []
    rank, above = 0, None
    for position, player in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), start=1):
        if merits[player] != above:
            rank, above = position, merits[player]
        ranks.append((rank, player))
    return ranks


def ranked_before(
    players: Iterable[str], unranked: Iterable[str], merit: Callable[[str], Merit]
) -> list[tuple[int | None, str]]:
    """Those who were thrown out come last, with no rank."""
    return [*ranked(players, merit), *((None, player) for _, player in ranked(unranked, merit))]
