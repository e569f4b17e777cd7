"""How each of a player's tie-breaks comes about, with their own opponents and numbers."""

from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from judgedesk._core.arithmetic import rounded
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.text import alphabetical
from judgedesk._games.swiss.rules import TIE_BREAKS
from judgedesk._games.swiss.scoring import Line
from judgedesk._games.swiss.tie_breaks import TieBreaks
from judgedesk._reports.report import Column, Table

_DECIMALS = 4


class Term(NamedTuple):
    """What one round adds."""

    round: int
    opponent: str | None
    amount: Decimal | int
    rounds_played: int | None = None
    """The opponent's, by which the amount is divided."""


class Reason(NamedTuple):
    name: str
    value: Decimal | int | None
    terms: list[Term]
    why: Text

    def data(self, clause: str) -> dict[str, Any]:
        terms = [
            {key: value for key, value in each._asdict().items() if value or key != "rounds_played"}
            for each in self.terms
        ]
        return {"name": self.name, "value": self.value, "clause": clause, "terms": terms}


def shown(breaks: TieBreaks, name: str, player: str) -> Decimal | int | None:
    """An average is rounded only here: the ranking compares the fraction."""
    figure = breaks.figures[name].get(player)
    return rounded(figure, _DECIMALS) if isinstance(figure, Fraction) else figure


def reasons(breaks: TieBreaks, player: str) -> list[Reason]:
    found = []
    for name in breaks.figures:
        terms = sorted(_terms(breaks, name, player), key=lambda each: each.round)
        found.append(Reason(name, shown(breaks, name, player), terms, _why(breaks, name, player, terms)))
    return found


def reasons_table(found: list[Reason]) -> Table:
    columns = [Column(Msg("Tie-break"), is_text=True), Column(Msg("Value")), Column(Msg("Why"), is_text=True)]
    rows = [[TIE_BREAKS[each.name], "–" if each.value is None else each.value, each.why] for each in found]
    return Table(Msg("Tie-breaks, in order"), columns, rows)


def _terms(breaks: TieBreaks, name: str, player: str) -> list[Term]:
    def term(line: Line) -> Term:
        rival = line.match.opponent(player)
        amounts: dict[str, Decimal | int] = {
            "victory_points": line.victory_points,
            "opponents_points": breaks.points.get(rival, 0),
            "opponents_average": breaks.points.get(rival, 0),
            "head_to_head": line.points,
            "wins": 1,
            "scored": line.match.total_of(player),
        }
        played = len(breaks.counted[rival]) if name == "opponents_average" else None
        return Term(line.match.round, rival or None, amounts[name], played)

    lines = breaks.counted[player]
    if name == "head_to_head":
        lines = breaks.among_the_tied(player) if player in breaks.figures[name] else []
    elif name == "opponents_average":
        lines = [line for line in lines if line.match.player_b]
    elif name == "wins":
        lines = [line for line in lines if line.counted_as == "wins"]
    return list(map(term, lines))


def _why(breaks: TieBreaks, name: str, player: str, terms: list[Term]) -> Text:
    if name == "head_to_head" and not terms:
        others = sorted(breaks.still_tied.get(player, {player}) - {player}, key=alphabetical)
        return (
            Msg("Not used: still tied with {players}, and not all have met.", players=others)
            if others
            else Msg("Not needed: nobody is still tied with them.")
        )
    if not terms:
        return Msg("Nothing to count yet.")
    if name == "wins":
        return Msg("Beat {players}.", players=Joined(", ", *(each.opponent for each in terms)))
    parts = (
        Joined("", Joined("/", each.amount, each.rounds_played), " (", each.opponent or Msg("Bye"), ")")
        for each in terms
    )
    added = Joined(" + ", *parts)
    return {
        "victory_points": Msg("The margins of their wins: {sum}", sum=added),
        "opponents_points": Msg("Each opponent's points: {sum}", sum=added),
        "opponents_average": Msg(
            "Each opponent's points per round played: {sum}, divided by {number}",
            sum=added,
            number=len(terms),
        ),
        "head_to_head": Msg("Points won against those still tied: {sum}", sum=added),
        "scored": Msg("Casualties inflicted in each match: {sum}", sum=added),
    }[name]
