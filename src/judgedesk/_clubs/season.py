"""A series or a season: the table over many events."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import add
from judgedesk._core.problems import Problem
from judgedesk._core.text import alphabetical

P = TypeVar("P", bound=Hashable)

USUAL_MINIMUM = 10
_PLACES = 4


class Placing(NamedTuple):
    """A player's line in one event's standings."""

    rank: int | None
    points: Decimal
    games: int
    wins: int
    counts: bool = True
    """False for a guest, and for a player outside the ranking."""

    def joined(self, other: "Placing") -> "Placing":
        """For one person who was entered under two names."""
        if self.counts != other.counts:
            return self if self.counts else other
        rank = min(filter(None, (self.rank, other.rank)), default=None)
        sums = self.points + other.points, self.games + other.games, self.wins + other.wins
        return Placing(rank, *sums, self.counts)


class Method(NamedTuple):
    average: bool = False
    """By points per game, not by the sum of events."""
    best: int | None = None
    min_games: int = 0
    cut: int | None = None

    def statement(self) -> Text:
        if self.average:
            ranked_by = Msg("Ranked by average points per game.")
        elif self.best:
            ranked_by = Msg(
                "Ranked by each player's best event.",
                "Ranked by the sum of each player's {count} best events.",
                count=self.best,
            )
        else:
            ranked_by = Msg("Ranked by the sum of all events.")
        return Joined(
            " ",
            ranked_by,
            Msg("A rank needs {count} game.", "A rank needs {count} games.", count=self.min_games)
            if self.min_games
            else "",
            Msg(
                "{count} place is above the cut line.",
                "{count} places are above the cut line.",
                count=self.cut,
            )
            if self.cut
            else "",
        )


class Row(NamedTuple, Generic[P]):
    rank: int | None
    """None below the minimum of games."""
    player: P
    name: str
    total: Decimal
    games: int
    wins: int
    points: dict[int, Decimal]
    """By the event's position, for all that the player entered."""
    dropped: frozenset[int]
    qualified: bool = False

    @property
    def average(self) -> Decimal | None:
        return self.average_to(_PLACES)

    def average_to(self, places: int) -> Decimal | None:
        return per_game(add(self.points.values()), self.games, places)


def per_game(points: Decimal, games: int, places: int = _PLACES) -> Decimal | None:
    """For showing, with a half rounded away from zero. Ranks compare the exact fractions."""
    if not games:
        return None
    above, below = points.as_integer_ratio()
    digits = (2 * abs(above) * 10**places + below * games) // (2 * below * games)
    return Decimal(-digits if above < 0 else digits).scaleb(-places)


def table(events: Iterable[Mapping[P, Placing]], method: Method, name_of: Callable[[P], str]) -> list[Row[P]]:
    entered: dict[P, dict[int, Placing]] = {}
    for at, placings in enumerate(events):
        for player, placing in placings.items():
            if placing.counts:
                entered.setdefault(player, {})[at] = placing
    rows = [_row(player, name_of(player), placings, method) for player, placings in entered.items()]

    def merit(row: Row[P]) -> tuple[bool, Decimal | Fraction]:
        if not method.average:
            return row.games >= method.min_games, row.total
        return row.games >= max(method.min_games, 1), Fraction(row.total) / max(row.games, 1)

    rows.sort(key=lambda row: alphabetical(row.name))
    merits = sorted(((merit(row), row) for row in rows), key=lambda pair: pair[0], reverse=True)
    ranked, rank, above = [], 0, None
    for position, (own, row) in enumerate(merits, start=1):
        if own != above:
            rank, above = position, own
        ranked.append(row._replace(rank=rank, qualified=rank <= (method.cut or 0)) if own[0] else row)
    return ranked


def _row(player: P, name: str, placings: dict[int, Placing], method: Method) -> Row[P]:
    points = {at: placing.points for at, placing in placings.items()}
    best_first = sorted(points, key=points.__getitem__, reverse=True)
    kept = len(points) if method.average or method.best is None else method.best
    return Row(
        None,
        player,
        name,
        add(points[at] for at in best_first[:kept]),
        sum(placing.games for placing in placings.values()),
        sum(placing.wins for placing in placings.values()),
        points,
        frozenset(best_first[kept:]),
    )


def places_shown(rows: Sequence[Row[P]], method: Method) -> int:
    """Of averages: two decimals, or more where that would make two ranks look alike."""
    one_of_each = {row.rank: row for row in rows if row.rank and method.average}.values()
    for places in range(2, _PLACES):
        if len({per_game(row.total, row.games, places) for row in one_of_each}) == len(one_of_each):
            return places
    return _PLACES


def tie_at_cut(rows: list[Row[P]], method: Method) -> Problem | None:
    """No rulebook breaks a tie in a series, so all who share the last place stand above the line."""
    above = [row for row in rows if row.rank and row.rank <= (method.cut or 0)]
    if len(above) <= (method.cut or 0):
        return None
    tied = [row.name for row in above if row.rank == above[-1].rank]
    cause = Msg(
        "Tied at the cut line: {players}. That puts {above} above it, for {count} place.",
        "Tied at the cut line: {players}. That puts {above} above it, for {count} places.",
        players=tied,
        above=len(above),
        count=method.cut,
    )
    return Problem("tie_at_cut", cause, Msg("The organiser decides who plays the final."))
