"""A club's champions, records and hosts, as one viewer may see them."""

from collections import Counter
from collections.abc import Hashable, Iterable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from django.http import HttpResponse

from judgedesk._clubs import records
from judgedesk._clubs.records import Feat
from judgedesk._clubs.results import RECORD_PLACES, Hosted
from judgedesk._clubs.season import per_game
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.seasons.scored import ScoredEvent, scored_club
from judgedesk._desk.seasons.tables import finder
from judgedesk._desk.seasons.titles import all_tables, span, state_of
from judgedesk._desk.web.figures import percent
from judgedesk._desk.web.routes import url
from judgedesk._events.history import night_of, now
from judgedesk._sheets import names


class Holder(NamedTuple):
    rank: int
    player: int
    name: str
    figure: Decimal | int
    held: reading.Held | None
    address: str
    """Of the event or the game in which it was reached."""


class Record(NamedTuple):
    title: Text
    icon: str
    holders: list[Holder]
    others: int
    """Those who share the last place shown."""
    sharing: int
    """Those who share the first."""


class HostRow(NamedTuple):
    name: str
    player: int | None
    events: int
    total: Hosted
    extras_a_game: Decimal | None


def _counted(visit: ClubVisit) -> list[ScoredEvent]:
    return [each for each in scored_club(visit.club).events if each.counts(visit.is_host)]


def records_of(visit: ClubVisit) -> list[Record]:
    kept, key = (
        scored_club(visit.club).derived,
        ("records", visit.club.revision, visit.is_host, night_of(now())),
    )
    if key not in kept:
        kept[key] = _records(visit)
    found: list[Record] = kept[key]
    return found


def _records(visit: ClubVisit) -> list[Record]:
    events, members, today = _counted(visit), reading.roll(visit.club).players, night_of(now())
    attended = [each.attended for each in events]

    def holder(rank: int, feat: Feat) -> Holder:
        held, address = None if feat.event is None else events[feat.event].held, ""
        if held:
            game = feat.game
            address = url("table", held.slug, game.round, game.table) if game else url("standings", held.slug)
        return Holder(rank, feat.player, members[feat.player].name, feat.figure, held, address)

    def record(title: Text, icon: str, feats: Iterable[Feat]) -> Record:
        best = records.best(each for each in feats if each.player in members)
        shown = [holder(*each) for each in best[:RECORD_PLACES]]
        return Record(title, icon, shown, len(best) - len(shown), sum(rank == 1 for rank, _ in best))

    games, wins = records.totals(attended)
    won = Counter(player for each in events if each.is_over(today) for player in each.winners())
    found = (
        record(Msg("Most events won"), "crown", records.counted(won)),
        record(Msg("Most wins in a row"), "flame", records.runs(attended)),
        record(Msg("Most points in an event"), "star", records.event_points(attended)),
        record(
            Msg("Most points in a game"),
            "zap",
            records.game_points(attended) if visit.parts.gives_extras else (),
        ),
        record(Msg("Most wins"), "trophy", wins),
        record(Msg("Most games"), "armchair", games),
    )
    return [each for each in found if each.holders]


def hosts_of(visit: ClubVisit, events: list[ScoredEvent]) -> list[HostRow]:
    """A host who also plays is known by any of their nicknames, if the viewer has seen them play."""
    seen = {player for each in events for player in each.attended.placings}
    members = {number: each for number, each in reading.roll(visit.club).players.items() if number in seen}
    find = finder(members)

    @cache
    def who(name: str) -> Hashable:
        return find(name) or names.key(name)

    rows = []
    for person, (count, total) in records.hosts([each.attended for each in events], who).items():
        player = person if isinstance(person, int) else None
        name = members[player].name if player else total.name
        rows.append(HostRow(name, player, count, total, per_game(total.extras, total.games, 2)))
    return sorted(rows, key=lambda each: (-each.total.games, alphabetical(each.name)))


@club_page(live=True)
def records_page(visit: ClubVisit) -> HttpResponse:
    events = _counted(visit)
    states = ((season, table, state_of(visit, season, table)) for season, table in all_tables(visit))
    return visit.render(
        "seasons/records.html",
        Msg("Records"),
        champions=[(season, span(season), state.champions) for season, _, state in states if state.champions],
        records=records_of(visit),
        hosts=hosts_of(visit, events),
        has_private=not all(each.held.public for each in events),
        percent=percent,
    )
