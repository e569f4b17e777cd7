"""The figures that order players on equal points. They come from the Swiss rounds alone, and are exact."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from judgedesk._core.points import add
from judgedesk._core.ranking import Merit
from judgedesk._games.swiss.scoring import Line

Figure = Decimal | Fraction | int


class TieBreaks:
    """`outside` are those who get no rank, and so are tied with nobody."""

    def __init__(
        self, ledger: Mapping[str, list[Line]], order: Sequence[str], outside: Collection[str] = ()
    ) -> None:
        self._ledger = ledger
        self.points = {player: add(line.points for line in lines) for player, lines in ledger.items()}
        self.merits: dict[str, Merit] = {player: (points,) for player, points in self.points.items()}
        """Each player's points, and then their figure for each tie-break."""
        self.figures: dict[str, Mapping[str, Figure]] = {}
        """By tie-break and player. Head to head has a figure only where it applies."""
        self.still_tied: dict[str, set[str]] = {}
        """For each player who reaches head to head in a tie, all who are in that tie."""
        for name in order:
            figures = self._head_to_head(outside) if name == "head_to_head" else self._own_figures(name)
            self.figures[name] = figures
            self.merits = {player: (*merit, figures.get(player, 0)) for player, merit in self.merits.items()}

    @cached_property
    def counted(self) -> dict[str, list[Line]]:
        """A line for each round that the player has played or sat out."""
        return {player: [line for line in lines if line.counted_as] for player, lines in self._ledger.items()}

    @cached_property
    def _rates(self) -> dict[str, Fraction]:
        return {
            player: Fraction(self.points[player]) / len(lines)
            for player, lines in self.counted.items()
            if lines
        }

    def opponents(self, player: str) -> list[str]:
        """A forfeited match is a meeting, and a bye is none."""
        return [line.match.opponent(player) for line in self.counted[player] if line.match.player_b]

    def among_the_tied(self, player: str) -> list[Line]:
        tied = self.still_tied[player]
        return [line for line in self.counted[player] if line.match.opponent(player) in tied]

    def _own_figures(self, name: str) -> dict[str, Figure]:
        counts: dict[str, Callable[[str], Figure]] = {
            "victory_points": lambda player: sum(line.victory_points for line in self._ledger[player]),
            "opponents_points": lambda player: add(map(self.points.__getitem__, self.opponents(player))),
            "opponents_average": self._opponents_average,
            "wins": lambda player: sum(line.counted_as == "wins" for line in self._ledger[player]),
            "scored": lambda player: sum(line.match.total_of(player) for line in self.counted[player]),
        }
        return {player: counts[name](player) for player in self._ledger}

    def _opponents_average(self, player: str) -> Fraction:
        rates = [self._rates[each] for each in self.opponents(player)]
        return sum(rates, Fraction()) / (len(rates) or 1)

    def _head_to_head(self, outside: Collection[str]) -> dict[str, Figure]:
        """Reading: the points earned against each other, and only if every two of them have met."""
        ties: dict[Merit, set[str]] = defaultdict(set)
        for player, merit in self.merits.items():
            if player not in outside:
                ties[merit].add(player)
        figures: dict[str, Figure] = {}
        for tied in (each for each in ties.values() if len(each) > 1):
            self.still_tied |= dict.fromkeys(tied, tied)
            if all(len(tied.intersection(self.opponents(each))) == len(tied) - 1 for each in tied):
                figures |= {each: add(line.points for line in self.among_the_tied(each)) for each in tied}
        return figures
