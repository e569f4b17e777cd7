"""A series or a season: the table over many events."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from types import MappingProxyType
from typing import Generic, NamedTuple, TypeVar

from judgedesk._core.arithmetic import Number, rounded
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import add, show
from judgedesk._core.problems import Problem
from judgedesk._core.text import alphabetical

P = TypeVar("P", bound=Hashable)

USUAL_MINIMUM = 10
_PLACES = 4
_FINEST_REMAINDER = 10**60
"""Only a formula made to be awkward goes past it, and Python refuses to spell a huge number."""

Merit = tuple[bool, tuple[Number, ...]]
"""Whether a player has a rank at all, and what decides it."""


class Placing(NamedTuple):
    """A player's line in one event's standings."""

    rank: int | None
    points: Decimal
    games: int
    wins: int
    counts: bool = True
    """False for a guest, and for a player outside the ranking."""
    sums: str = ""
    """The game's own, as `packed` writes them."""
    remainders: str = ""
    """What rounding took from `total`, which is the points, and from the sums. Nearly always nothing."""

    def joined(self, other: "Placing") -> "Placing":
        """For one person who was entered under two names."""
        if self.counts != other.counts:
            return self if self.counts else other
        rank = min(filter(None, (self.rank, other.rank)), default=None)
        sums = self.points + other.points, self.games + other.games, self.wins + other.wins
        own = zip(self.sums.split(), other.sums.split(), strict=True)
        added = packed(Decimal(one) + Decimal(two) for one, two in own)
        return Placing(rank, *sums, self.counts, added, self.remainders + other.remainders)


def packed(sums: Iterable[Decimal | int]) -> str:
    """A large club has millions of these, and few are ever read. As numbers they would fill the memory."""
    return " ".join(map(show, sums))


def packed_remainders(remainders: Mapping[str, Fraction]) -> str:
    return "".join(
        f"{name}={each.limit_denominator(_FINEST_REMAINDER)} " for name, each in remainders.items() if each
    )


def unrounded(sums: Mapping[str, Number], placings: Iterable[Placing]) -> dict[str, Number]:
    """Sums over these placings, as they were before any event rounded them: three thirds make a whole."""
    exact = dict(sums)
    for each in "".join(placing.remainders for placing in placings).split():
        name, remainder = each.split("=")
        if name in exact:
            exact[name] = Fraction(exact[name]) + Fraction(remainder)
    return exact


def _exact_points(placings: Sequence[Placing]) -> Number:
    return unrounded({"total": add(each.points for each in placings)}, placings)["total"]


def summed(placings: Iterable[Placing], positions: Mapping[str, int]) -> dict[str, Decimal]:
    rows = [each.sums.split() for each in placings if each.sums and positions]
    return {name: add(Decimal(row[at]) for row in rows) for name, at in positions.items()}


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
        return Joined(" ", ranked_by, self.conditions())

    def conditions(self) -> Text:
        return Joined(
            " ",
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
    exact_total: Number
    games: int
    wins: int
    points: dict[int, Decimal]
    """By the event's position, for all that the player entered."""
    dropped: frozenset[int]
    qualified: bool = False
    worth: Mapping[int, Fraction] = MappingProxyType({})
    """By the event's position, where a formula says what an event is worth."""
    values: Mapping[str, Number] = MappingProxyType({})
    """Under formulas: the rating, the figures, and the names that those use."""

    @property
    def total(self) -> Decimal:
        return (
            self.exact_total
            if isinstance(self.exact_total, Decimal)
            else Decimal(show(rounded(self.exact_total)))
        )

    @property
    def average(self) -> Decimal | None:
        return self.average_to(_PLACES)

    def average_to(self, places: int) -> Decimal | None:
        return per_game(add(self.points.values()) if self.dropped else self.exact_total, self.games, places)


def per_game(points: Number, games: int, places: int = _PLACES) -> Decimal | None:
    """For showing, with a half rounded away from zero. Ranks compare the exact fractions."""
    return rounded(Fraction(points) / games, places) if games else None


def table(events: Iterable[Mapping[P, Placing]], method: Method, name_of: Callable[[P], str]) -> list[Row[P]]:
    def merit(row: Row[P]) -> Merit:
        if not method.average:
            return row.games >= method.min_games, (row.exact_total,)
        return row.games >= max(method.min_games, 1), (Fraction(row.exact_total) / max(row.games, 1),)

    rows = [row(player, name_of(player), own, method, {}) for player, own in entered(events).items()]
    return in_order(rows, merit, method.cut)


def entered(events: Iterable[Mapping[P, Placing]]) -> dict[P, dict[int, Placing]]:
    """Each player's placings, by the event's position."""
    players: dict[P, dict[int, Placing]] = {}
    for at, placings in enumerate(events):
        for player, placing in placings.items():
            if placing.counts:
                players.setdefault(player, {})[at] = placing
    return players


def row(
    player: P, name: str, placings: dict[int, Placing], method: Method, worth: dict[int, Fraction]
) -> Row[P]:
    """The best events are those of most worth, or else of most points."""
    points = {at: placing.points for at, placing in placings.items()}
    merits: Mapping[int, Number] = worth or points | {
        at: _exact_points([each]) for at, each in placings.items() if each.remainders and method.best
    }
    best_first = sorted(points, key=merits.__getitem__, reverse=True)
    kept = len(points) if method.average or method.best is None else method.best
    return Row(
        None,
        player,
        name,
        _exact_points([placings[at] for at in best_first[:kept]]),
        sum(placing.games for placing in placings.values()),
        sum(placing.wins for placing in placings.values()),
        points,
        frozenset(best_first[kept:]),
        worth=worth,
    )


def in_order(rows: list[Row[P]], merit: Callable[[Row[P]], Merit], cut: int | None) -> list[Row[P]]:
    by_name = sorted(rows, key=lambda row: alphabetical(row.name))
    merits = sorted(((merit(row), row) for row in by_name), key=lambda pair: pair[0], reverse=True)
    return [
        row._replace(rank=rank, qualified=rank <= (cut or 0)) if own[0] else row
        for rank, (own, row) in zip(shared_ranks([own for own, _ in merits]), merits, strict=True)
    ]


def shared_ranks(best_first: Sequence[object]) -> list[int]:
    ranks: list[int] = []
    for at, merit in enumerate(best_first):
        ranks.append(ranks[-1] if at and merit == best_first[at - 1] else at + 1)
    return ranks


def places_shown(rows: Sequence[Row[P]], method: Method) -> int:
    """Of averages."""
    return places_apart(Fraction(row.exact_total) / row.games for row in rows if row.rank and method.average)


def places_apart(values: Iterable[Number]) -> int:
    """Two decimals, or more where that would make two different values look alike."""
    different = set(values)
    for places in range(2, _PLACES):
        if len({rounded(each, places) for each in different}) == len(different):
            return places
    return _PLACES


def tie_at_cut(rows: list[Row[P]], method: Method) -> Problem | None:
    """All who share the last place stand above the line."""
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
