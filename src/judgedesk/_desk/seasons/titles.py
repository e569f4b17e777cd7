"""Who has won what: each season's state and champions, and one player's places and titles."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._clubs import season_report
from judgedesk._clubs.season import Row
from judgedesk._clubs.season_ranking import ByFormulas
from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.viewer import Viewer
from judgedesk._desk.seasons.models import Season
from judgedesk._desk.seasons.scored import ScoredEvent
from judgedesk._desk.seasons.tables import SeasonTable, table_of
from judgedesk._desk.web.dates import between, when
from judgedesk._events.history import night_of, now
from judgedesk._reports.report import Cell


class State(NamedTuple):
    is_over: bool
    champions: list[reading.Member]
    days_left: int | None
    """Today among them. None unless the season is under way and has a last day."""
    games: int


class InSeason(NamedTuple):
    season: Season
    row: Row[int]
    heading: Text
    figure: Cell
    ranked: int
    games_left: int
    is_over: bool
    is_champion: bool
    awards: list[Text]
    """Those that they won. A season that is not over has none."""


class Honours(NamedTuple):
    seasons: list[InSeason]
    events_won: int


def span(season: Season) -> Text:
    if season.is_series:
        return Msg("Series")
    if season.first_day and season.last_day:
        return between(season.first_day, season.last_day)
    first, last = (when(day) if day else "…" for day in (season.first_day, season.last_day))
    return f"{first} – {last}" if season.first_day or season.last_day else Msg("All time")


def is_on(season: Season, today: datetime.date) -> bool:
    return (season.first_day or today) <= today <= (season.last_day or today)


def latest_first(viewer: Viewer) -> list[Season]:
    """By their last days, since old seasons are often added after the present one."""
    seasons = viewer.club.seasons.filter(deleted=None)
    return sorted(seasons, key=lambda each: (each.last_day or datetime.date.max, each.number), reverse=True)


def all_tables(viewer: Viewer) -> list[tuple[Season, SeasonTable]]:
    return [(each, table_of(viewer, each)) for each in latest_first(viewer)]


def state_of(viewer: Viewer, season: Season, table: SeasonTable) -> State:
    today, members = night_of(now()), reading.roll(viewer.club).players
    is_over = table.is_over(season, today)
    return State(
        is_over,
        [members[each] for each in table.champions(viewer, season, today) if each in members],
        (season.last_day - today).days + 1
        if season.last_day and is_on(season, today) and not is_over
        else None,
        sum(each.attended.summary.games for each in table.events),
    )


def honours_of(viewer: Viewer, player: int, events: Sequence[ScoredEvent]) -> Honours:
    today, seasons = night_of(now()), []
    for season, table in all_tables(viewer):
        at = table.positions.get(player)
        if at is None:
            continue
        ranking, is_over = table.ranking, table.is_over(season, today)
        awards = ranking.awards if is_over and isinstance(ranking, ByFormulas) else []
        seasons.append(
            InSeason(
                season,
                table.rows[at],
                season_report.figure_headings(ranking)[0],
                table.deciding[at],
                table.ranked,
                ranking.games_left(table.rows[at]),
                is_over,
                player in table.champions(viewer, season, today),
                [
                    each.award.title
                    for each in awards
                    if any(rank == 1 and row.player == player for rank, row, _ in each.best)
                ],
            )
        )
    return Honours(seasons, sum(each.is_over(today) and player in each.winners() for each in events))
