"""Which events a season has, and its table."""

import datetime
from typing import NamedTuple

from django.http import Http404

from judgedesk._clubs import season as seasons
from judgedesk._clubs import season_report
from judgedesk._clubs.season import Row
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.viewer import Viewer
from judgedesk._desk.seasons.models import COUNTED, EVENINGS, FINAL, Season
from judgedesk._desk.seasons.scored import ScoredClub, ScoredEvent, scored_club
from judgedesk._desk.web.event_names import in_own_words
from judgedesk._reports.report import Cell


class SeasonTable(NamedTuple):
    rows: list[Row[int]]
    figures: list[list[Cell]]
    """Each row's, as shown."""
    events: list[ScoredEvent]
    """Those that count. A row's points are by position in these."""
    frozen: list[ScoredEvent]
    undated: list[ScoredEvent]
    final: ScoredEvent | None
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


def season_of(viewer: Viewer, number: int) -> Season:
    found = Season.objects.filter(club=viewer.club, number=number).first()
    if found is None:
        raise Http404
    return found


def table_of(viewer: Viewer, season: Season) -> SeasonTable:
    scored, key = scored_club(viewer.club), (season.pk, viewer.club.revision, viewer.is_host)
    if key not in scored.tables:
        scored.tables[key] = _table(viewer, scored, season)
    table: SeasonTable = scored.tables[key]
    return table


def as_json(viewer: Viewer, season: Season) -> dict[str, object]:
    table, method = table_of(viewer, season), season.method
    tie = seasons.tie_at_cut(table.rows, method)
    return {
        "game": viewer.club.game,
        "events": [each.held.slug for each in table.events],
        "method": method._asdict(),
        "standings": [season_report.as_json(row, method) for row in table.rows],
        "warnings": [tie.as_json()] if tie else [],
    }


def _table(viewer: Viewer, scored: ScoredClub, season: Season) -> SeasonTable:
    roles = dict(season.parts.values_list("event", "role"))
    seen = [each for each in scored.events if viewer.sees(each.held)]
    undated = []
    if season.is_series:
        own = [each for each in seen if roles.get(each.held.pk) == COUNTED]
    else:
        own = [each for each in seen if each.held.pk not in roles and _is_of_kind(season, each)]
        if season.first_day or season.last_day:
            first, last = season.first_day or datetime.date.min, season.last_day or datetime.date.max
            undated = [each for each in own if each.held.date is None and each.attended.placings]
            own = [each for each in own if each.held.date and first <= each.held.date <= last]
    counted = [each for each in own if each.counts(viewer.is_host)]
    members = reading.roll(viewer.club).players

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
        list(season_report.figures(rows, season.method)),
        counted,
        [each for each in own if not each.counts(viewer.is_host)],
        undated,
        next((each for each in seen if roles.get(each.held.pk) == FINAL), None),
        FINAL in roles.values(),
        sorted(set(map(name_of, barred)), key=alphabetical),
    )


def _is_of_kind(season: Season, event: ScoredEvent) -> bool:
    return not season.only or event.held.kind.is_routine == (season.only == EVENINGS)
