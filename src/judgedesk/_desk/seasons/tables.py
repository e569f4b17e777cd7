"""Which events a season has, and its table."""

import copy
import datetime
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from django.http import Http404

from judgedesk._clubs import season as seasons
from judgedesk._clubs import season_report
from judgedesk._clubs.results import Attended
from judgedesk._clubs.season import Method, Row
from judgedesk._clubs.season_ranking import Counted, Ranking, ranking
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Problem, RefusedError
from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.viewer import Viewer
from judgedesk._desk.seasons import rules
from judgedesk._desk.seasons.models import COUNTED, EVENINGS, FINAL, Season
from judgedesk._desk.seasons.scored import ScoredClub, ScoredEvent, scored_club, scored_under
from judgedesk._desk.web.event_names import in_own_words
from judgedesk._desk.web.figures import in_line
from judgedesk._events.history import night_of, now
from judgedesk._reports.report import Cell
from judgedesk._sheets.names import Roster

_EVENTS_WITH_MOVES = 300
"""A longer season shows no moves, since they take a second ranking."""


class _Chosen(NamedTuple):
    """A season's events, of those that one viewer sees."""

    own: list[ScoredEvent]
    undated: list[ScoredEvent]
    final: ScoredEvent | None
    has_final: bool


class SeasonTable(NamedTuple):
    ranking: Ranking[int]
    figures: list[list[Cell]]
    """Each row's, as shown."""
    deciding: list[Cell]
    """Each row's first figure, all with as many decimals."""
    positions: dict[int, int]
    """Of each player's row."""
    ranked: int
    events: list[ScoredEvent]
    """Those that count. A row's points are by position in these."""
    frozen: list[ScoredEvent]
    undated: list[ScoredEvent]
    final: ScoredEvent | None
    has_final: bool
    """Even one that this visitor may not see."""
    thrown_out: list[str]
    rescored: int
    """The events whose points here differ from those on their own pages."""
    kept_own: list[ScoredEvent]
    """Those with a result that the season's rulebook does not allow."""
    faults: list[Problem]
    """Why the season's formulas could not be worked out. Nobody has a rank then."""
    attended: list[Attended]
    """Each of `events`, as the season scores it."""
    moves: Callable[[], dict[int, int]]
    """The places that each player gained on the season's latest day of play."""

    @property
    def rows(self) -> list[Row[int]]:
        return self.ranking.rows

    def is_over(self, season: Season, today: datetime.date) -> bool:
        """Whether the table itself is settled. A series has no last day, so only its final ends it."""
        has_ended = (season.last_day or today) < today and not season.is_series
        has_ended |= bool(self.final and self.final.is_over(today))
        return has_ended and not self.frozen and all(each.is_over(today) for each in self.events)

    def champions(self, viewer: Viewer, season: Season, today: datetime.date) -> list[int]:
        """The final's winner; or, where no final is to be played, the first in the settled table."""
        if self.final and self.final.counts(viewer.is_host) and self.final.is_over(today):
            return self.final.winners()
        if self.has_final or season.cut or not self.is_over(season, today):
            return []
        return [row.player for row in self.rows if row.rank == 1]

    def warnings(self, viewer: Viewer) -> list[Problem]:
        """Doubts about the rules may name a private event, and only the club can act on them."""
        return [*self.faults, *(self.ranking.warnings if viewer.is_host else ())]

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
        if self.rescored:
            notes.append(
                Msg(
                    "{count} event is scored here by the season's rules. Its own page differs.",
                    "{count} events are scored here by the season's rules. Their own pages differ.",
                    count=self.rescored,
                )
            )
        if self.kept_own:
            names = [in_own_words(each.held.name) for each in self.kept_own]
            notes.append(
                Msg(
                    "These keep their own points, as the season's rules do not allow some result: {events}.",
                    events=names,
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
    if key not in scored.derived:
        chosen = _chosen(viewer, scored, season)
        source = chosen, season.method, season.rulebook, season.rescores, reading.roll(viewer.club).players
        kept = scored.tables.get((season.pk, viewer.is_host))
        if kept is None or kept[0] != source:
            kept = scored.tables[season.pk, viewer.is_host] = source, _table(viewer, scored, season, chosen)
        scored.derived[key] = kept[1]
    table: SeasonTable = scored.derived[key]
    return table


def table_under(viewer: Viewer, season: Season, toml: str) -> SeasonTable:
    """For a preview: under rules, and any other changes to `season`, that are not saved. May be refused."""
    trial = copy.copy(season)
    rules.give(trial, toml)
    scored = scored_club(viewer.club)
    return _table(viewer, scored, trial, _chosen(viewer, scored, trial))


def as_json(viewer: Viewer, season: Season) -> dict[str, object]:
    table = table_of(viewer, season)
    tie = seasons.tie_at_cut(table.rows, season.method)
    champions, members = table.champions(viewer, season, night_of(now())), reading.roll(viewer.club).players
    return {
        "game": viewer.club.game,
        "events": [each.held.slug for each in table.events],
        **season_report.as_json(table.ranking),
        "champions": [members[each].name for each in champions if each in members],
        "warnings": [each.as_json() for each in (tie, *table.warnings(viewer)) if each],
    }


def _chosen(viewer: Viewer, scored: ScoredClub, season: Season) -> _Chosen:
    roles = dict(season.parts.values_list("event", "role")) if season.pk else {}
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
    final = next((each for each in seen if roles.get(each.held.pk) == FINAL), None)
    return _Chosen(own, undated, final, FINAL in roles.values())


def _table(viewer: Viewer, scored: ScoredClub, season: Season, chosen: _Chosen) -> SeasonTable:
    counted = [each for each in chosen.own if each.counts(viewer.is_host)]
    members = reading.roll(viewer.club).players

    def name_of(player: int) -> str:
        return members[player].name if player in members else "–"  # gone since this request began

    barred = (
        player
        for each in counted
        for entrant in each.attended.summary.thrown_out
        if (player := each.attended.players.get(entrant)) in each.attended.placings and player
    )
    faults: list[Problem] = []
    anew: Mapping[int, Attended | None] = {}
    book = None

    def ranked_over(part: list[ScoredEvent]) -> Ranking[int]:
        events = [_counted(each, anew.get(each.held.pk) or each.attended) for each in part]
        return ranking(events, season.method, book.season if book else None, name_of, finder(members))

    @cache
    def moves() -> dict[int, int]:
        days = [each.held.date for each in counted if each.attended.summary.games]
        if faults or not days or len(counted) > _EVENTS_WITH_MOVES:
            return {}
        before: dict[int, int | None] = {}
        with suppress(RefusedError):
            earlier = ranked_over([each for each in counted if each.held.date != days[-1]])
            before = {row.player: row.rank for row in earlier.rows}
        return {
            row.player: was - row.rank for row in ranked.rows if row.rank and (was := before.get(row.player))
        }

    try:
        book = rules.book_of(season)
        anew = (
            scored_under(viewer.club, counted, rules.pinned_files(season)) if book and season.rescores else {}
        )
        ranked = ranked_over(counted)
    except RefusedError as error:
        rows = seasons.table((each.attended.placings for each in counted), Method(), name_of)
        ranked, faults = Ranking([row._replace(rank=None) for row in rows], Method()), list(error.faults)
    figures = list(season_report.figures(ranked))
    return SeasonTable(
        ranked,
        figures,
        in_line([own[0] for own in figures]),
        {row.player: at for at, row in enumerate(ranked.rows)},
        sum(bool(row.rank) for row in ranked.rows),
        counted,
        [each for each in chosen.own if not each.counts(viewer.is_host)],
        chosen.undated,
        chosen.final,
        chosen.has_final,
        sorted(set(map(name_of, barred)), key=alphabetical),
        sum(_points(new) != _points(scored.by_pk[pk].attended) for pk, new in anew.items() if new),
        [scored.by_pk[pk] for pk, new in anew.items() if new is None],
        faults,
        [anew.get(each.held.pk) or each.attended for each in counted],
        moves,
    )


def _points(attended: Attended) -> dict[int, Decimal]:
    return {player: each.points for player, each in attended.placings.items()}


def _counted(event: ScoredEvent, attended: Attended) -> Counted[int]:
    size = sum(bool(each.rank) for each in attended.summary.placings.values())
    return Counted((event.held.name, event.held.slug), size, attended.placings)


def finder(members: Mapping[int, reading.Member]) -> Callable[[str], int | None]:
    """By any name or alias, so that rules outlast a renaming and a merge."""
    numbers = {name: each.number for each in members.values() for name in (each.name, *each.aliases)}
    roster = Roster.of_distinct(numbers)
    return lambda typed: numbers.get(roster.find(typed) or "")


def _is_of_kind(season: Season, event: ScoredEvent) -> bool:
    return not season.only or event.held.kind.is_routine == (season.only == EVENINGS)
