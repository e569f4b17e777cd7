"""Clauses that add points: those that the judge ticks, and those that follow from who left the game."""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.rulebook import Clause, Rulebook
from judgedesk._games.mafia.record import TEAM, GameRecord, outcome
from judgedesk._games.mafia.terms import Terms, amounts_in_words

TICK = "tick"
EARNED_BY = {
    TICK: Msg("ticked by the judge"),
    "survival": Msg("for being at the table at the end"),
    "whole_team": Msg("if nobody on the team left"),
}
_OWN_TERMS = {"plus", "earned_by", "who", "first_killed", "only_if", "withdrawn"}


class Bonus(Terms):
    def __init__(self, number: str, clause: Clause, book: Rulebook) -> None:
        super().__init__(number, clause, book)
        self.plus: Decimal | dict[str, Decimal] = clause.terms["plus"]
        self.earned_by: str = clause.terms.get("earned_by", TICK)
        self._foreign = sorted(clause.terms.keys() - _OWN_TERMS)

    def amount(self, role: str, ending: str) -> Decimal:
        return self.figure(self.plus, role, ending)

    def amounts(self) -> Text:
        return amounts_in_words(self.plus)

    def flaw(self) -> Msg | None:
        if self._foreign:
            return Msg("A clause with plus is a bonus, and cannot have: {keys}.", keys=self._foreign)
        return self.shared_flaw(self.plus)

    def is_shown(self, game: GameRecord, seat: int) -> bool | None:
        """Whether the record shows that this seat earned it. None where only a tick can say."""
        if self.earned_by == TICK or not game.says_who_left():
            return None
        team = TEAM[game.seats[seat - 1].role]
        teammates = (at for at, each in enumerate(game.seats, 1) if TEAM.get(each.role) == team)
        return not any(map(game.has_left, [seat] if self.earned_by == "survival" else teammates))

    def is_open_to(self, game: GameRecord, seat: int) -> bool:
        role = game.seats[seat - 1].role
        return self.covers(role, first_killed=seat == game.first_killed) and self.counts(
            outcome(role, game.result)
        )


def earned(bonuses: Mapping[str, Bonus], game: GameRecord, seat: int) -> Iterator[str]:
    """The bonuses that this seat has by a tick or by the record, each once, in the rulebook's order."""
    ticked = game.seats[seat - 1].bonuses
    for number, bonus in bonuses.items():
        if number in ticked or (bonus.is_open_to(game, seat) and bonus.is_shown(game, seat)):
            yield number
