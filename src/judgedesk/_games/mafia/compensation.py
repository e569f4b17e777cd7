"""Which table or formula of compensation applies to a stage, and why (section 2)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.points import ZERO
from judgedesk._core.problems import Problem, RefusedError
from judgedesk._core.rulebook import Rulebook
from judgedesk._core.surface import by_surface
from judgedesk._games.mafia.record import DRAW, FINAL, QUALIFYING, SEMIFINAL, GameRecord

if TYPE_CHECKING:
    from fractions import Fraction

    from judgedesk._core.formula import Formula

FORMULA = "formula"
FORMULA_NAMES: Mapping[str, Text] = {
    "killed_first": Msg("The player's first kills in the stage"),
    "games": Msg("The player's games in the stage"),
    "distance": Msg("The stage's distance"),
    "lost": Msg("1 if this game was lost, or else 0"),
    "won": Msg("1 if this game was won, or else 0"),
    "draw": Msg("1 if this game was drawn, or else 0"),
    "hits": Msg("The blacks that this best move named"),
}


class RateTable(NamedTuple):
    name: str
    """long, series, final, formula or none."""
    clause: str
    rates: tuple[Decimal, ...]
    chosen_by: str
    """stage, the setting compensation, the setting distance, the seating, or games in the sheet."""
    distance: int | None = None

    def rate(self, first_kills: int) -> Decimal:
        return self.rates[min(first_kills, len(self.rates)) - 1]

    def statement(self, stage: str) -> Text:
        if self.name == FORMULA:
            return Msg("Compensation: by the formula of {clause}, within each stage.", clause=self.clause)
        if self.chosen_by == "stage" and not self.rates:
            return Msg("Compensation after qualifying: none.")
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
    if name == FORMULA:
        planned = (settings["distance"], seated) if stage == QUALIFYING else ("auto", None)
        return RateTable(name, book.clause_of["compensation_formula"], (), *_distance(games, *planned))
    if stage != QUALIFYING:  # Reading: semifinals are as short as a final, and take its table
        name, chosen_by = FINAL if any(settings["final_rates"]) else "none", "stage"
    elif name == "auto":
        chosen_by, distance = _distance(games, settings["distance"], seated)
        name = next((each for each in ("long", "series") if distance >= settings[f"{each}_distance"]), "none")
    if name == "none":
        return RateTable(name, book.clause_of["compensation"], (), chosen_by, distance)
    return RateTable(name, book.clause_of[f"{name}_rates"], settings[f"{name}_rates"], chosen_by, distance)


def _played(games: Sequence[GameRecord]) -> Counter[str]:
    return Counter(chain.from_iterable(game.players for game in games))


def _distance(games: Sequence[GameRecord], setting: int | str, seated: int | None) -> tuple[str, int]:
    if isinstance(setting, int):
        return "distance", setting
    return ("seating", seated) if seated else ("games", max(_played(games).values(), default=0))


def formula_of(book: Rulebook) -> "Formula | None":
    """A formula that is not in use is checked too, so that its mistake does not wait for the day it is."""
    text, is_used = book.settings["compensation_formula"], book.settings["compensation"] == FORMULA
    if not (text or is_used):
        return None
    from judgedesk._core.formula import Formula  # most rulebooks need no formulas loaded

    formula = Formula(text, FORMULA_NAMES, book.schema.name_of("compensation_formula"))
    return formula if is_used else None


def idle_formula(book: Rulebook) -> list[Problem]:
    if not book.changed.get("compensation_formula") or "compensation" in book.changed:
        return []
    fix = Msg("To use it, choose {setting}.", setting=book.schema.stated({"compensation": FORMULA}))
    return [Problem("idle_formula", Msg("The formula of compensation is not used."), fix)]


class Paid(NamedTuple):
    amount: Decimal
    working: str
    remainder: "Fraction | int" = 0
    """What the formula gave, less `amount`."""


class ByFormula:
    """One stage's compensation. Ask it about each game in the order of play.

    Points are decimals, and a third is not one. So a player's running sum is kept exact, and a game pays
    what it adds to that sum when rounded: three thirds are paid as 0.3333, 0.3334 and 0.3333.
    """

    def __init__(
        self, formula: "Formula", table: RateTable, games: Sequence[GameRecord], kills: Mapping[str, int]
    ) -> None:
        self._formula, self._table, self._played, self._kills = formula, table, _played(games), kills
        self._earned: dict[str, Fraction] = {}
        self.warnings: list[Problem] = []

    def paid(self, game: GameRecord) -> Paid | None:
        from fractions import Fraction

        from judgedesk._core.arithmetic import rounded

        if not (seat := game.killed_red()):
            return None
        player = game.players[seat - 1]
        values = {
            "killed_first": self._kills[player],
            "games": self._played[player],
            "lost": game.result == "black",
            "won": game.result == "red",
            "draw": game.result == DRAW,
            "distance": self._table.distance or 0,
            "hits": game.hits() or 0,
        }
        try:
            amount = self._amount(values)
        except RefusedError as error:  # a result must be recorded, whatever a formula makes of it
            fix = Msg("No compensation is paid for such a game until the formula is corrected.")
            self.warnings = [error.faults[0]._replace(fix=fix, clause=self._table.clause)]
            return Paid(ZERO, self._formula.filled(values))
        before = self._earned.get(player, 0)
        self._earned[player] = before + amount
        paid = rounded(before + amount) - rounded(before)
        return Paid(paid, self._formula.filled(values), amount - Fraction(paid))

    def _amount(self, values: Mapping[str, int]) -> "Fraction":
        if abs(amount := self._formula(values)) > limits.FIGURE:
            raise self._formula.mistake(0, Msg("This gives more than {most} points.", most=limits.FIGURE))
        return amount
