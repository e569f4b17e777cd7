"""A season's table as its pages draw it: the podium, the lines, the awards and the teams."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from judgedesk._clubs import season_report
from judgedesk._clubs.season import Row, places_apart
from judgedesk._clubs.season_ranking import Awarded, ByFormulas, Ranking
from judgedesk._clubs.season_working import Step, for_award
from judgedesk._core.arithmetic import rounded
from judgedesk._core.formula import FormulaError
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.clubs.reading import Held
from judgedesk._desk.seasons.tables import SeasonTable
from judgedesk._desk.web.figures import aligned, in_line
from judgedesk._reports.report import Cell

PODIUM = 3


class Placed(NamedTuple):
    rank: int
    player: int
    name: str
    figure: Cell


class Line(NamedTuple):
    row: Row[int]
    cells: Sequence[Cell]
    move: int
    games_left: int


class Prize(NamedTuple):
    title: Text
    minimum: Text
    formula: Text
    best: list[Placed]


class Team(NamedTuple):
    rank: int
    name: str
    rating: Cell
    counted: list[Placed]
    others: list[Row[int]]


class Race(NamedTuple):
    headings: list[Text]
    events: list[Held]
    outside: list[str]
    """These and `events` have a column each, after the headings. Both are empty in a long season."""
    lines: list[Line]
    podium: list[Placed]
    minimum: int
    ranked: int
    above: int
    """The lines above the cut."""
    has_dropped: bool
    awards: list[Prize]
    teams: list[Team]


class Chance(NamedTuple):
    """One player's standing for an award."""

    step: Step
    rank: int | None
    minimum: Text
    games_left: int


def on_the_podium(placed: Sequence[Placed]) -> list[Placed]:
    """Those who share a place stand there together or not at all."""
    crowded = placed[PODIUM].rank if len(placed) > PODIUM else None
    return [each for each in placed[:PODIUM] if each.rank != crowded]


def race_of(table: SeasonTable, *, most: int | None = None, with_moves: bool = False) -> Race:
    """With `most`, only so many lines, and only the season's own figures."""
    ranking, rows = table.ranking, table.rows
    placed = [
        Placed(row.rank, row.player, row.name, own)
        for row, own in zip(rows, table.deciding, strict=True)
        if row.rank
    ]
    headings, outside = season_report.figure_headings(ranking), season_report.outside_names(ranking)
    has_columns = most is None and len(table.events) + len(outside) <= season_report.FEW_EVENTS
    columns = range(len(table.events) + len(outside) if has_columns else 0)
    # Of those who have no rank yet, the nearest to one come first: a rating from one game says little.
    order = sorted(range(len(rows)), key=lambda at: ranking.games_left(rows[at]))[:most]
    sums = season_report.sums(ranking) if most is None else [[]] * len(rows)
    headings += season_report.summed_names(ranking).values() if most is None else ()
    figures = aligned([[table.deciding[at], *table.figures[at][1:], *sums[at]] for at in order])
    points = aligned([[season_report.earned(rows[at], each) for each in columns] for at in order])
    moves = table.moves() if with_moves else {}
    lines = [
        Line(
            row,
            [*own, *season_report.bracketed(row, earned)],
            moves.get(row.player, 0),
            ranking.games_left(row),
        )
        for row, own, earned in zip(
            (rows[at] for at in order), figures, points or [()] * len(order), strict=True
        )
    ]
    return Race(
        headings,
        [each.held for each in table.events if has_columns],
        outside if has_columns else [],
        lines,
        on_the_podium(placed),
        ranking.minimum,
        table.ranked,
        sum(row.qualified for row in rows),
        has_columns and any(row.dropped for row in rows),
        [_prize(ranking, each) for each in ranking.awards] if isinstance(ranking, ByFormulas) else [],
        _teams(ranking, placed) if isinstance(ranking, ByFormulas) else [],
    )


def _minimum(ranking: ByFormulas[int], awarded: Awarded[int]) -> Text:
    if awarded.award.games == "games":
        return Msg("Minimum: {count} game", "Minimum: {count} games", count=awarded.minimum)
    if awarded.award.games == f"{awarded.key}_games":
        return Msg(
            "Minimum: {count} game in that role", "Minimum: {count} games in that role", count=awarded.minimum
        )
    return Joined(" ≥ ", ranking.rules.meaning(awarded.award.games), awarded.minimum)


def _prize(ranking: ByFormulas[int], awarded: Awarded[int]) -> Prize:
    places = places_apart(each.value for each in awarded.best)
    figures = in_line([rounded(each.value, places) for each in awarded.best])
    best = [
        Placed(rank, row.player, row.name, figure)
        for (rank, row, _), figure in zip(awarded.best, figures, strict=True)
    ]
    formula = awarded.award.formula.worded(ranking.rules.meaning)
    return Prize(awarded.award.title, _minimum(ranking, awarded), formula, best)


def _teams(ranking: ByFormulas[int], placed: Sequence[Placed]) -> list[Team]:
    places, by_player = (
        places_apart(each.rating for each in ranking.teams),
        {each.player: each for each in placed},
    )
    return [
        Team(rank, name, rounded(rating, places), [by_player[row.player] for row in counted], others)
        for rank, name, rating, counted, others in ranking.teams
    ]


def chances(ranking: Ranking[int], row: Row[int]) -> list[Chance]:
    if not isinstance(ranking, ByFormulas):
        return []
    found = []
    for each in ranking.awards:
        rank = next((rank for rank, other, _ in each.best if other.player == row.player), None)
        left = max(each.minimum - int(row.values[each.award.games]), 0)
        # Below its minimum an award's formula has never been tried on this player, and may pass the limits.
        with suppress(FormulaError):
            found.append(Chance(for_award(ranking, row, each.award), rank, _minimum(ranking, each), left))
    return found
