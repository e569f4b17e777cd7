"""Which table of compensation applies to a stage, and why (section 2)."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.rulebook import Rulebook
from judgedesk._core.surface import by_surface
from judgedesk._games.mafia.record import FINAL, QUALIFYING, SEMIFINAL, GameRecord


class RateTable(NamedTuple):
    name: str
    """long, series, final or none."""
    clause: str
    rates: tuple[Decimal, ...]
    chosen_by: str
    """stage, the setting compensation, the setting distance, the seating, or games in the sheet."""
    distance: int | None = None

    def rate(self, first_kills: int) -> Decimal:
        return self.rates[min(first_kills, len(self.rates)) - 1]

    def statement(self, stage: str) -> Text:
        if stage == SEMIFINAL:
            return Msg("Compensation in the semifinals: table {clause}, as in a final.", clause=self.clause)
        if self.name == FINAL:
            return Msg("Compensation in the final: table {clause}.", clause=self.clause)
        why = {
            "compensation": Msg("the settings choose this"),
            "distance": Msg("the settings give a distance of {distance}", distance=self.distance),
            "seating": Msg("the seating gives a distance of {distance}", distance=self.distance),
            "games": by_surface(
                command=Msg(
                    "the distance is taken as {distance}, the most games that any player has "
                    "(for an unfinished event, use --set distance=N)",
                    distance=self.distance,
                ),
                page=Msg(
                    "the distance is taken as {distance}, the most games that any player has",
                    distance=self.distance,
                ),
            ),
        }[self.chosen_by]
        if not self.rates:
            return Msg("Compensation in qualifying: none, as {why}.", why=why)
        return Msg("Compensation in qualifying: table {clause}, as {why}.", clause=self.clause, why=why)


UNPAID = RateTable("none", "", (), "stage")
"""For scoring one game by itself, since compensation depends on the whole stage."""


def rate_table(stage: str, games: Sequence[GameRecord], book: Rulebook, seated: int | None) -> RateTable:
    settings = book.settings
    name, chosen_by, distance = settings["compensation"], "compensation", None
    if stage != QUALIFYING:  # Reading: semifinals are as short as a final, and take its table
        name, chosen_by = FINAL, "stage"
    elif name == "auto":
        chosen_by, distance = "distance", settings["distance"]
        if distance == "auto" and seated:
            chosen_by, distance = "seating", seated
        elif distance == "auto":
            played = Counter(chain.from_iterable(game.players for game in games))
            chosen_by, distance = "games", max(played.values(), default=0)
        name = next((each for each in ("long", "series") if distance >= settings[f"{each}_distance"]), "none")
    if name == "none":
        return RateTable(name, book.clause_of["compensation"], (), chosen_by, distance)
    return RateTable(name, book.clause_of[f"{name}_rates"], settings[f"{name}_rates"], chosen_by, distance)
