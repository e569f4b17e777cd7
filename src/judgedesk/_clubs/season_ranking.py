"""A season's table under a rulebook's formulas, with its awards and teams. All is exact until it is shown."""

import heapq
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Generic, NamedTuple

from judgedesk._clubs import season
from judgedesk._clubs.season import Method, P, Placing, Row
from judgedesk._core import limits
from judgedesk._core.arithmetic import Number, OutOfBoundsError, bounded
from judgedesk._core.formula import Formula
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.points import ZERO
from judgedesk._core.problems import Problem, suggest
from judgedesk._core.season_names import RATING
from judgedesk._core.season_rules import Award, SeasonRules
from judgedesk._core.text import alphabetical, clipped

_USUAL_WEIGHT = Decimal(1)


class Counted(NamedTuple, Generic[P]):
    """An event of the season."""

    names: Sequence[str]
    """By any of these a rulebook may give it a weight."""
    size: int
    """Those who have a place in it, with the guests."""
    placings: Mapping[P, Placing]


class Contender(NamedTuple, Generic[P]):
    rank: int
    row: Row[P]
    value: Fraction


class Awarded(NamedTuple, Generic[P]):
    key: str
    award: Award
    minimum: int
    best: list[Contender[P]]
    """With all who share its last place."""


class TeamRow(NamedTuple, Generic[P]):
    rank: int
    name: str
    rating: Fraction
    counted: list[Row[P]]
    others: list[Row[P]]


class Ranking(Generic[P]):
    """The table by `method` alone."""

    def __init__(self, rows: list[Row[P]], method: Method) -> None:
        self.rows, self.method = rows, method
        self.minimum = max(method.min_games, method.average)
        """The games that a rank needs."""
        self.warnings: list[Problem] = []

    def games_left(self, row: Row[P]) -> int:
        return max(self.minimum - row.games, 0)


def ranking(
    events: Sequence[Counted[P]],
    method: Method,
    rules: SeasonRules | None,
    name_of: Callable[[P], str],
    find: Callable[[str], P | None],
) -> Ranking[P]:
    """`find` gives the player whom a rulebook names. Raises FormulaError if a number passes the limits."""
    if rules:
        return ByFormulas(events, method, rules, name_of, find)
    return Ranking(season.table((each.placings for each in events), method, name_of), method)


class ByFormulas(Ranking[P]):
    """Whatever the rules leave unsaid comes from `method`. Outside events follow the season's own."""

    def __init__(
        self,
        events: Sequence[Counted[P]],
        method: Method,
        rules: SeasonRules,
        name_of: Callable[[P], str],
        find: Callable[[str], P | None],
    ) -> None:
        is_average = method.average and not (rules.rating or rules.worth or rules.best)
        super().__init__([], method._replace(average=is_average, best=rules.best or method.best))
        self.rules, self._find = rules, find
        usual = "total / games" if is_average else "worth" if rules.worth else "total"
        self.rating = rules.rating or Formula(usual, rules.names.of_a_player())
        self._figures = rules.working_order()
        self._at = {name: at for at, name in enumerate(rules.names.sums)}
        self.events = [*events, *self._outside()]
        self.weights = [*self._weights(events), *(each.weight for each in rules.outside)]
        self.entered = season.entered(each.placings for each in self.events)
        rows = [
            season.row(player, name_of(player), own, self.method, self._worth(own))
            for player, own in self.entered.items()
        ]
        most = heapq.nlargest(3, (row.games for row in rows)) or [0]
        self.field: Mapping[str, Number] = {
            "most_games": most[0],
            "top_three_games": Fraction(sum(most), len(most)),
            "players": len(rows),
        }
        self.minimum = max(self._least(rules.min_games, method.min_games), is_average)
        self.method = self.method._replace(min_games=self.minimum)
        self.rows = season.in_order(list(map(self._rated, rows)), self._merit, method.cut)
        self.awards = [self._awarded(key, each) for key, each in rules.awards.items()]
        self.teams = self._teams()
        self._doubt_unused()

    def in_event(self, at: int, placing: Placing) -> dict[str, Number]:
        """What the formula of an event's worth is given."""
        used = self.rules.worth.names if self.rules.worth else ()
        values: dict[str, Number] = {
            "place": placing.rank or 0,
            "size": self.events[at].size,
            "weight": self.weights[at],
            "total": placing.points,
            "games": placing.games,
            "wins": placing.wins,
            **season.summed([placing], {name: self._at[name] for name in used if name in self._at}),
        }
        return season.unrounded(values, [placing])

    def _worth(self, own: Mapping[int, Placing]) -> dict[int, Fraction]:
        """Someone who was thrown out has no place, and gets nothing from a formula that asks for one."""
        if not (worth := self.rules.worth):
            return {}
        return {
            at: worth(self.in_event(at, each)) if each.rank or "place" not in worth.names else Fraction(0)
            for at, each in own.items()
        }

    def _used(self) -> set[str]:
        rules = self.rules
        formulas = [self.rating, *self._figures.values(), *rules.tie_breaks]
        formulas += (each.formula for each in rules.awards.values())
        return {name for each in formulas for name in each.names} | {
            each.games for each in rules.awards.values()
        }

    def _rated(self, row: Row[P]) -> Row[P]:
        placings = self.entered[row.player].values()
        values: dict[str, Number] = {
            **self.field,
            "games": row.games,
            "wins": row.wins,
            "total": row.exact_total,
            "events": len(row.points),
            "worth": self._counted_worth(row),
            **season.unrounded(season.summed(placings, self._wanted), placings),
        }
        for name, formula in self._figures.items():
            values[name] = formula(values)
        values[RATING] = self.rating(values)
        return row._replace(values=values)

    @cached_property
    def _wanted(self) -> dict[str, int]:
        """Only the sums that some formula uses are added up."""
        return {name: self._at[name] for name in self._used() & self._at.keys()}

    def _counted_worth(self, row: Row[P]) -> Number:
        if not self.rules.worth:
            return row.exact_total
        total = Fraction(0)
        try:
            for at in row.worth.keys() - row.dropped:
                total = bounded(total + row.worth[at])
        except OutOfBoundsError as error:
            raise self.rules.worth.mistake(0, error.cause) from None
        return total

    def _merit(self, row: Row[P]) -> season.Merit:
        breaks = (each(row.values) for each in self.rules.tie_breaks)
        return row.games >= self.minimum, (row.values[RATING], *breaks)

    def _least(self, formula: Formula | None, otherwise: int) -> int:
        return max(math.ceil(formula(self.field)), 0) if formula else otherwise

    def _awarded(self, key: str, award: Award) -> Awarded[P]:
        least = max(self._least(award.min_games, self.minimum if award.games == "games" else 1), 1)
        values = [(award.formula(row.values), row) for row in self.rows if row.values[award.games] >= least]
        values.sort(key=lambda each: each[0], reverse=True)
        ranks = season.shared_ranks([value for value, _ in values])
        best = (Contender(rank, row, value) for rank, (value, row) in zip(ranks, values, strict=True))
        return Awarded(key, award, least, [each for each in best if each.rank <= award.places])

    def _teams(self) -> list[TeamRow[P]]:
        """A member below the minimum adds nothing, or one lucky game would outweigh a season."""
        teams, position = [], {row.player: at for at, row in enumerate(self.rows)}
        first_team: dict[int, str] = {}
        for name in sorted(self.rules.teams, key=alphabetical):
            found = {self._player(each, name) for each in self.rules.teams[name]}
            places = sorted(position[each] for each in position.keys() & found)
            for at in places:
                if (first := first_team.setdefault(at, name)) != name:
                    both = [clipped(first), clipped(name)]
                    cause = Msg(
                        "{player} counts for two teams: {teams}.", player=self.rows[at].name, teams=both
                    )
                    self._warn("two_teams", cause, "")
            members = [self.rows[at] for at in places]
            counted = [row for row in members if row.rank][: self.rules.team_best]
            rating = sum((Fraction(row.values[RATING]) for row in counted), Fraction(0))
            teams.append(TeamRow(0, clipped(name), rating, counted, members[len(counted) :]))
        teams.sort(key=lambda each: each.rating, reverse=True)
        ranks = season.shared_ranks([each.rating for each in teams])
        return [each._replace(rank=rank) for rank, each in zip(ranks, teams, strict=True)]

    def _outside(self) -> Iterator[Counted[P]]:
        for event in self.rules.outside:
            best_last = sorted(
                event.places.items(), key=lambda each: -each[1]
            )  # for one player under two names
            placings = {
                player: Placing(place, ZERO, 0, 0)
                for name, place in best_last
                if (player := self._player(name, event.name)) is not None
            }
            yield Counted([event.name], event.size, placings)

    def _player(self, name: str, where: str) -> P | None:
        if (player := self._find(name)) is None:
            cause = Msg(
                "“{player}” of “{where}” is not among the players.",
                player=clipped(name),
                where=clipped(where),
            )
            self._warn("unknown_player", cause, Msg("They are left out until the name is corrected."))
        return player

    def _weights(self, events: Sequence[Counted[P]]) -> list[Decimal]:
        weights, known = self.rules.weights, {name for each in events for name in each.names}
        for name in [each for each in weights if each not in known][: limits.FAULTS_SHOWN]:
            cause = Msg("“{event}” has a weight, but is not an event of this table.", event=clipped(name))
            self._warn("unknown_event", cause, suggest(name, known, ""))
        return [
            next((weights[name] for name in each.names if name in weights), _USUAL_WEIGHT) for each in events
        ]

    def _doubt_unused(self) -> None:
        used = self._used()
        if self.rules.worth and "worth" not in used:
            self._warn("unused_key", Msg("{key} would change nothing.", key="season.worth"), _USE_WORTH)
        elif self.method.best and not used & {"worth", "total"}:
            self._warn(
                "unused_key", Msg("Counting only the best events does not change the rating."), _USE_WORTH
            )

    def _warn(self, code: str, cause: Text, fix: Text) -> None:
        self.warnings.append(Problem(code, cause, fix))


_USE_WORTH = Msg("Use “worth” in the rating.")
