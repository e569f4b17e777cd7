"""A season's table in every format, for the command line and the desk alike."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any, TypeVar

from judgedesk._clubs.season import Method, Row, places_apart, places_shown
from judgedesk._clubs.season_ranking import Awarded, ByFormulas, Ranking
from judgedesk._core.arithmetic import rounded
from judgedesk._core.formula import Formula
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import show
from judgedesk._core.season_names import RATING
from judgedesk._reports.report import Cell, Column, Report, Table, flat_rows

T = TypeVar("T")

FEW_EVENTS = 12
"""Up to so many, each has a column."""
DROPPED = Msg("A total in brackets is not among the player's best.")
_FIGURE_PLACES = 2


def _formula_keys(ranking: Ranking[Any]) -> list[str]:
    return [RATING, *ranking.rules.figures] if isinstance(ranking, ByFormulas) else []


def summed_names(ranking: Ranking[Any]) -> dict[str, Text]:
    """The sums over a player's games from which their place is worked out, each with its meaning."""
    if not isinstance(ranking, ByFormulas):
        return {}
    rules = ranking.rules
    formulas = (ranking.rating, *rules.working_order().values(), *rules.tie_breaks)
    used = {name for each in formulas for name in each.names}
    return {name: meaning for name, meaning in rules.names.sums.items() if name in used}


def sums(ranking: Ranking[Any]) -> list[list[Cell]]:
    names = summed_names(ranking)
    return [[Decimal(show(rounded(row.values[name]))) for name in names] for row in ranking.rows]


def standings(ranking: Ranking[Any]) -> list[dict[str, Any]]:
    keys, summed = _formula_keys(ranking), summed_names(ranking)
    return [
        {
            "rank": row.rank,
            "player": row.name,
            **({"games_left": ranking.games_left(row)} if ranking.method.min_games else {}),
            **{name: rounded(row.values[name]) for name in summed},
            **{key: rounded(row.values[key]) for key in keys},
            "total": row.total,
            "events": len(row.points),
            "games": row.games,
            "wins": row.wins,
            "average": row.average,
            **({"qualified": row.qualified} if ranking.method.cut else {}),
            "results": [
                {"event": at + 1, "total": points, "counted": at not in row.dropped}
                | ({"worth": rounded(row.worth[at])} if row.worth else {})
                for at, points in row.points.items()
            ],
        }
        for row in ranking.rows
    ]


def as_json(ranking: Ranking[Any]) -> dict[str, Any]:
    plain = {"method": ranking.method._asdict(), "standings": standings(ranking)}
    if not isinstance(ranking, ByFormulas):
        return plain
    return plain | {
        "rating": ranking.rating.text,
        "outside": [each.name for each in ranking.rules.outside],
        "awards": {
            each.key: [
                {"rank": rank, "player": row.name, "value": rounded(value)} for rank, row, value in each.best
            ]
            for each in ranking.awards
        },
        "award_minimums": {each.key: {each.award.games: each.minimum} for each in ranking.awards},
        "teams": [
            {"rank": rank, "team": name, "rating": rounded(rating), "counted": [row.name for row in counted]}
            for rank, name, rating, counted, _ in ranking.teams
        ],
    }


def statement(ranking: Ranking[Any], *, in_words: bool = False) -> list[Text]:
    """How the table is made, a sentence or a formula a line."""
    if not isinstance(ranking, ByFormulas):
        return [ranking.method.statement()]
    rules, best = ranking.rules, ranking.method.best

    def said(formula: Formula) -> Text:
        return formula.worded(rules.meaning) if in_words else formula.printed()

    lines: list[Text] = [Joined(" = ", Msg("Rating", context="season"), said(ranking.rating))]
    lines += (
        Joined(" = ", each.title if in_words else name, said(each.formula))
        for name, each in rules.figures.items()
    )
    if rules.worth:
        lines.append(Msg("An event's worth = {formula}", formula=said(rules.worth)))
    if best:
        lines.append(
            Msg("Each player's best event counts.", "Each player's {count} best events count.", count=best)
        )
    if rules.tie_breaks:
        breaks = Joined(" → ", *map(said, rules.tie_breaks))
        lines.append(Msg("Equal ratings go by: {formulas}", formulas=breaks))
    if rules.min_games and rules.min_games.names:
        least = rules.min_games
        lines.append(Joined(" = ", Msg("Minimum of games"), said(least), least.filled(ranking.field)))
    return [each for each in (*lines, ranking.method.conditions()) if str(each)]


def report(
    title: Text,
    ranking: Ranking[Any],
    events: Sequence[Column],
    data: Callable[[], object],
    notes: Sequence[Text] = (),
) -> Report:
    def flat() -> list[list[Cell]]:
        keys = ["rank", "player", *_formula_keys(ranking), "total", "events", "games", "wins", "average"]
        records = [each | {"qualified": "yes" * each.get("qualified", False)} for each in standings(ranking)]
        keys += ["qualified"] * bool(ranking.method.cut) + ["games_left"] * bool(ranking.method.min_games)
        return flat_rows(records, list(dict.fromkeys([*keys, *summed_names(ranking)])))

    tables, said = [_standings(ranking), *other_tables(ranking)], statement(ranking)
    if summed := summed_names(ranking):
        columns = [
            Column(Msg("Player"), is_text=True),
            *(Column(name, meaning=each) for name, each in summed.items()),
        ]
        added: list[list[Cell]] = [
            [row.name, *own] for row, own in zip(ranking.rows, sums(ranking), strict=True)
        ]
        tables.append(Table(Msg("What the formulas add up"), columns, added))
    events = [*events, *map(Column, outside_names(ranking))]
    if len(events) <= FEW_EVENTS:
        cells: list[list[Cell]] = [
            [row.name, *bracketed(row, [earned(row, at) for at in range(len(events))])]
            for row in ranking.rows
        ]
        tables.append(Table(Msg("Event by event"), [Column(Msg("Player"), is_text=True), *events], cells))
        if any(row.dropped for row in ranking.rows):
            said.append(DROPPED)
    return Report(title, data=data, flat=flat, tables=tables, notes=[*said, *notes])


def outside_names(ranking: Ranking[Any]) -> list[str]:
    return [each.name for each in ranking.rules.outside] if isinstance(ranking, ByFormulas) else []


def earned(row: Row[Any], event: int) -> Cell:
    return rounded(row.worth[event], _FIGURE_PLACES) if event in row.worth else row.points.get(event)


def bracketed(row: Row[Any], points: Sequence[Cell]) -> list[Cell]:
    return [Joined("", "(", each, ")") if at in row.dropped else each for at, each in enumerate(points)]


def figure_headings(ranking: Ranking[Any]) -> list[Text]:
    total, events, games, wins = Msg("Total"), Msg("Events", context="a club's"), Msg("Games"), Msg("Wins")
    if isinstance(ranking, ByFormulas):
        own = [each.title for each in ranking.rules.figures.values()]
        return _by_formulas(ranking, Msg("Rating", context="season"), own, total, events, games, wins)
    return _in_order(ranking.method, total, events, Msg("Per game"), games, wins)


def _in_order(method: Method, total: T, events: T, average: T, games: T, wins: T) -> list[T]:
    """A phone has room for the figure that decides, and for what it is made from."""
    return [average, games, wins, total, events] if method.average else [total, events, games, wins, average]


def _by_formulas(
    ranking: ByFormulas[Any], rating: T, own: list[T], total: T, events: T, games: T, wins: T
) -> list[T]:
    if ranking.rules.worth:
        return [rating, events, *own, games, wins, total]
    return [rating, games, wins, *own, total, events]


def figures(ranking: Ranking[Any]) -> Iterator[list[Cell]]:
    rows = ranking.rows
    if isinstance(ranking, ByFormulas):
        places = places_apart(row.values[RATING] for row in rows if row.rank)
        for row in rows:
            own: list[Cell] = [rounded(row.values[name], _FIGURE_PLACES) for name in ranking.rules.figures]
            rating = rounded(row.values[RATING], places)
            yield _by_formulas(ranking, rating, own, row.total, len(row.points), row.games, row.wins)
        return
    places = places_shown(rows, ranking.method)
    for row in rows:
        yield _in_order(
            ranking.method, row.total, len(row.points), row.average_to(places), row.games, row.wins
        )


def _standings(ranking: Ranking[Any]) -> Table:
    cut = [Column(Msg("Final"), is_text=True)] if ranking.method.cut else []
    left = [Column(Msg("Games to go"))] if any(map(ranking.games_left, ranking.rows)) else []
    columns = [
        Column("#"),
        Column(Msg("Player"), is_text=True),
        *map(Column, figure_headings(ranking)),
        *left,
        *cut,
    ]
    cells: list[list[Cell]] = [
        [
            row.rank or "–",
            row.name,
            *own,
            *(ranking.games_left(row) or None for _ in left),
            *("✓" * row.qualified for _ in cut),
        ]
        for row, own in zip(ranking.rows, figures(ranking), strict=True)
    ]
    return Table("", columns, cells, leading=2)


def other_tables(ranking: Ranking[Any]) -> list[Table]:
    """The teams and the awards, where there are any."""
    if not isinstance(ranking, ByFormulas):
        return []
    places = places_apart(each.rating for each in ranking.teams)
    teams: list[list[Cell]] = [
        [rank, name, rounded(rating, places), ", ".join(row.name for row in counted)]
        for rank, name, rating, counted, _ in ranking.teams
    ]
    of_teams = [Column("#"), Column(Msg("Team"), is_text=True), Column(Msg("Rating", context="season"))]
    of_awards = [Column(each, is_text=True) for each in (Msg("Award"), Msg("Players"), Msg("Formula"))]
    tables = [
        Table(Msg("Teams"), [*of_teams, Column(Msg("Players"), is_text=True)], teams, leading=2),
        Table(
            Msg("Awards"), [*of_awards, Column(Msg("Minimum of games"))], list(map(_award, ranking.awards))
        ),
    ]
    return [each for each in tables if each.rows]


def _award(awarded: Awarded[Any]) -> list[Cell]:
    places = places_apart(each.value for each in awarded.best)
    best = (
        Joined("", rank, ". ", row.name, " (", rounded(value, places), ")")
        for rank, row, value in awarded.best
    )
    said = Joined(" · ", *best) if awarded.best else "–"
    return [awarded.award.title, said, awarded.award.formula.printed(), awarded.minimum]
