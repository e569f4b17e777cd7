"""Which events a season has, and its table."""

import datetime
from typing import NamedTuple

from judgedesk._clubs import season as seasons
from judgedesk._clubs.season import Row
from judgedesk._clubs.season_report import figures
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.games.mafia.evening_names import in_own_words
from judgedesk._desk.seasons.archive import Archive, Scored, archive_of
from judgedesk._desk.seasons.models import COUNTED, EVENINGS, FINAL, Season
from judgedesk._reports.report import Cell


class SeasonTable(NamedTuple):
    rows: list[Row[int]]
    figures: list[list[Cell]]
    """Each row's, as shown."""
    events: list[Scored]
    """Those that count. A row's points are by position in these."""
    frozen: list[Scored]
    undated: list[Scored]
    final: Scored | None
    has_final: bool
    """Even one that this visitor may not see."""
    thrown_out: list[str]

    def has_private(self) -> bool:
        return not all(each.held.public for each in self.events)

    def notes(self) -> list[Text]:
        notes: list[Text] = []
        if self.frozen:
            names = [in_own_words(each.held.name) for each in self.frozen]
            notes.append(Msg("Not counted while their standings are hidden: {events}.", events=names))
        if self.thrown_out:
            notes.append(
                Msg(
                    "Thrown out of an event, but their points in it count: {players}.",
                    players=self.thrown_out,
                )
            )
        return notes


def table_of(club: Club, season: Season, with_private: bool) -> SeasonTable:
    archive, key = archive_of(club), (season.pk, club.revision, with_private)
    if key not in archive.tables:
        archive.tables[key] = _table(club, archive, season, with_private)
    table: SeasonTable = archive.tables[key]
    return table


def _table(club: Club, archive: Archive, season: Season, with_private: bool) -> SeasonTable:
    roles = dict(season.parts.values_list("event", "role"))
    seen = [each for each in archive.events if each.is_seen(with_private)]
    undated = []
    if season.is_series:
        own = [each for each in seen if roles.get(each.held.pk) == COUNTED]
    else:
        own = [each for each in seen if each.held.pk not in roles and _is_of_kind(season, each)]
        if season.first_day or season.last_day:
            first, last = season.first_day or datetime.date.min, season.last_day or datetime.date.max
            undated = [each for each in own if each.held.date is None and each.attended.placings]
            own = [each for each in own if each.held.date and first <= each.held.date <= last]
    counted = [each for each in own if each.counts(with_private)]
    members = reading.roll(club).players

    def name_of(player: int) -> str:
        return members[player].name if player in members else "–"  # gone since this request began

    barred = (
        player
        for each in counted
        for entrant in each.attended.results.thrown_out
        if (player := each.attended.players.get(entrant)) in each.attended.placings and player
    )
    rows = seasons.table((each.attended.placings for each in counted), season.method, name_of)
    return SeasonTable(
        rows,
        list(figures(rows, season.method)),
        counted,
        [each for each in own if not each.counts(with_private)],
        undated,
        next((each for each in seen if roles.get(each.held.pk) == FINAL), None),
        FINAL in roles.values(),
        sorted(set(map(name_of, barred)), key=alphabetical),
    )


def _is_of_kind(season: Season, event: Scored) -> bool:
    return not season.only or event.held.is_evening == (season.only == EVENINGS)
