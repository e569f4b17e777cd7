"""What a club asks of a game. The defaults count any game's standings in a season."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from judgedesk._clubs.profile import Profile
from judgedesk._clubs.results import Charge, ClubGame, Play, Results, Summary, best_games, hosts_of, outsiders
from judgedesk._clubs.season import Method, Placing, packed, packed_remainders
from judgedesk._core.rulebook import Rulebook
from judgedesk._events.game import Scored, Standing
from judgedesk._events.view import View

Seated = tuple[ClubGame, Mapping[int, Play]]
"""A game, and each entrant's part in it."""


class Careers:
    has_sides: bool = False
    """Whether the two sides play by different rules, so that the rating must learn which has it easier."""
    usual_method: Method = Method()
    usual_finalists: int = 8

    def placing(self, row: Standing) -> Placing:
        """The default finds a player's games and wins under those keys, and counts none without them."""
        return Placing(row.rank, row.points, row.figures.get("games", 0), row.figures.get("wins", 0))

    def sums(self, scored: Scored) -> Mapping[str, Mapping[str, Decimal | int]]:
        """By player, whichever of the schema's `season.sums` the standings lack. One that is absent is 0."""
        return {}

    def remainders(self, scored: Scored) -> Mapping[str, Mapping[str, Fraction]]:
        """By player, what rounding took from `total` and from any of the sums."""
        return {}

    def placings(self, scored: Scored, book: Rulebook) -> dict[str, Placing]:
        placings, more, remainders = {}, self.sums(scored), self.remainders(scored)
        for row in scored.rows:
            own = {**more.get(row.name, {}), **row.figures}
            sums = packed(own.get(name, 0) for name in book.schema.season.sums)
            lost = packed_remainders(remainders[row.name]) if row.name in remainders else ""
            placings[row.name] = self.placing(row)._replace(sums=sums, remainders=lost)
        return placings

    def games(self, view: View[Any]) -> Iterable[Seated]:
        """The confirmed ones, in the order of play. With none, a player has no rating or list of games."""
        return ()

    def rulings(self, view: View[Any]) -> Iterable[tuple[int, Charge]]:
        """The penalties that entrants were given outside any game."""
        return ()

    def figures(self, profile: Profile) -> object:
        """The game's own figures of one player, for the game's part of their page."""
        return None

    def make_final(self, event: Any) -> None:
        """Turns a new event into the final of a series."""

    def summary(self, view: View[Any], results: Results) -> Summary:
        event, outside = view.event, outsiders(view.event)
        placings = {
            view.ids[name]: placing._replace(counts=False) if view.ids[name] in outside else placing
            for name, placing in self.placings(view.scored(), view.book).items()
        }
        contests = tuple(game.sides for game in results.games if game.is_played)
        return Summary(
            placings,
            contests,
            len(results.games),
            tuple(event.thrown_out()),
            event.progress,
            hosts_of(event, results),
            best_games(event, results),
        )

    def results(self, view: View[Any]) -> Results:
        results = Results({}, {}, {}, [])
        for game, seats in self.games(view):
            if game.is_rated:
                results.games.append(game)
            plays = results.plays if game.is_rated else results.unrated
            for entrant, play in seats.items():
                plays.setdefault(entrant, []).append((game, play if play.charges else _shared(play)))
        for entrant, charge in self.rulings(view):
            results.rulings.setdefault(entrant, []).append(charge)
        return results


CAREERS = Careers()


@lru_cache(maxsize=4096)
def _shared(play: Play) -> Play:
    """A club's many seats have few different outcomes, so equal ones are kept in memory once."""
    return play
