"""A club's events as scored, kept in memory under the club's revision.

After a write, only the events that changed are read and scored again. A merge or a split scores nothing, and
only asks again who is who. Until a large club has been read, a player's page reads only their own events.
After a restart, events are read from their stored summaries, and are scored only for a player's page.
"""

import bisect
import datetime
import threading
from collections import ChainMap
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from django.db.models import QuerySet

from judgedesk._clubs.rating import Ratings, Skill
from judgedesk._clubs.results import Attended, Results, Summary
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.players import parts_of
from judgedesk._desk.clubs.reading import Held
from judgedesk._desk.clubs.viewer import Viewer
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.seasons import summaries
from judgedesk._desk.seasons.summaries import Summaries, Summed
from judgedesk._events.facts import PinnedFile
from judgedesk._events.view import View
from judgedesk._games.registry import GAMES

_FEW_EVENTS = 100
"""A player's page waits for so many to be read and rated, and is then whole."""
_DETAILED_EVENTS = 500
"""Of more that are scored at once, only the summaries are kept, or they would fill the memory."""
_RULEBOOKS_KEPT = 8
"""Seasons' and previews' rulebooks under which a club's events stay in memory."""


class _Scores:
    """An event at one revision. Its results game by game are made when they are first asked for."""

    __slots__ = ("pk", "results", "rules", "summary")

    def __init__(self, pk: int, rules: str, summary: Summary, results: Results | None) -> None:
        self.pk, self.rules, self.summary, self.results = pk, rules, summary, results

    def __call__(self) -> Results:
        _detail([self])
        return self.results or Results({}, {}, {}, [])  # it was erased since this request began


def _detail(scores: Iterable[_Scores]) -> None:
    lacking = {each.pk: each for each in scores if each.results is None}
    for pk, event in summaries.events(list(lacking)):
        lacking[pk].results = summaries.results_of(View(event))


class ScoredEvent(NamedTuple):
    held: Held
    attended: Attended
    scores: _Scores

    def order(self) -> tuple[datetime.date, int]:
        return self.held.date or datetime.date.min, self.held.pk

    def counts(self, with_private: bool) -> bool:
        """Standings that are hidden until the prizes must not be worked out from a season or a rating."""
        return (self.held.public or with_private) and not self.attended.summary.progress.frozen

    def is_over(self, today: datetime.date) -> bool:
        """An evening is over by morning, even if nobody has ended it."""
        is_past = self.held.kind.is_routine and (self.held.date or today) < today
        return is_past or self.attended.summary.progress.status != "running"

    def winners(self) -> list[int]:
        """So far, unless it is over."""
        return [player for player, each in self.attended.placings.items() if each.rank == 1 and each.games]


class Rated(NamedTuple):
    events: Sequence[ScoredEvent]
    """A skill's `event` is a position in these."""
    history: dict[int, tuple[Skill, ...]]
    ladder: list[int]
    """The ratings of those who have a rank, from the lowest."""

    def rank(self, skill: Skill) -> int | None:
        return 1 + len(self.ladder) - bisect.bisect(self.ladder, skill.rating) if skill.is_settled else None


class ScoredClub:
    """The club at one revision. Once made, it does not change."""

    def __init__(self, club: Club, keeper: "_Keeper") -> None:
        self.revision, self.identity, self.change = club.revision, club.identity_revision, club.last_change
        self.events: list[ScoredEvent] = []
        """Oldest first."""
        self.by_pk: dict[int, ScoredEvent] = {}
        self._by_player: dict[int, frozenset[int]] = {}
        self._raters = keeper.raters
        self._rated: dict[bool, Rated] = {}
        self.derived: dict[Hashable, Any] = {}
        self.tables = keeper.tables

    def events_of(self, player: int) -> list[ScoredEvent]:
        return [self.by_pk[each] for each in self._by_player.get(player, ())]

    def rated(self, with_private: bool) -> Rated:
        if with_private not in self._rated:
            events = [each for each in self.events if each.counts(with_private)]
            is_the_same = with_private and all(each.held.public for each in events)
            self._rated[with_private] = (
                self.rated(False) if is_the_same else self._raters[with_private].rate(events)
            )
        return self._rated[with_private]

    def rated_at_once(self, with_private: bool) -> Rated | None:
        """None if a page would have to wait: even catching up takes time in proportion to the club."""
        return self.rated(with_private) if len(self.events) <= _FEW_EVENTS else self._rated.get(with_private)

    def _fill(self, events: list[ScoredEvent]) -> None:
        self.events = sorted(events, key=ScoredEvent.order)
        self.by_pk = {each.held.pk: each for each in events}
        by_player: dict[int, list[int]] = {}
        for each in events:
            for player in each.attended.placings:
                by_player.setdefault(player, []).append(each.held.pk)
        self._by_player = {player: frozenset(own) for player, own in by_player.items()}

    def _follow(self, earlier: "ScoredClub", changed: list[ScoredEvent]) -> None:
        self.events, self.by_pk = earlier.events.copy(), earlier.by_pk.copy()
        self._by_player = earlier._by_player.copy()
        for each in changed:
            pk = each.held.pk
            if old := self.by_pk.get(pk):
                del self.events[bisect.bisect_left(self.events, old.order(), key=ScoredEvent.order)]
            bisect.insort(self.events, each, key=ScoredEvent.order)
            self.by_pk[pk] = each
            for player in each.attended.placings.keys() ^ (old.attended.placings.keys() if old else ()):
                self._by_player[player] = self._by_player.get(player, frozenset()) ^ {pk}


class _Rater:
    def __init__(self, game: str) -> None:
        self._lock = threading.Lock()
        self._ratings = Ratings[int](has_sides=GAMES[game].careers.has_sides)

    def rate(self, events: Sequence[ScoredEvent]) -> Rated:
        with self._lock:
            self._ratings.catch_up([each.attended.contests for each in events])
            members = [rating for player, rating in self._ratings.settled.items() if player > 0]
            return Rated(events, self._ratings.history.copy(), sorted(members))


class _Keeper:
    """What this process remembers of one club."""

    def __init__(self, game: str) -> None:
        self.lock = threading.Lock()  # many readers at once wait for a single reading
        self.raters = {with_private: _Rater(game) for with_private in (False, True)}
        self.latest: ScoredClub | None = None
        self.loose: dict[int, ScoredEvent] = {}
        """Read for players' pages since the club was last scored."""
        self.tables: dict[tuple[int, bool], Any] = {}
        """Each season's last, with what it was made from, so that a game tonight spares the past seasons."""
        self.summaries = Summaries()
        self.under = lru_cache(maxsize=_RULEBOOKS_KEPT)(lambda _key: dict[int, Summed]())

    def known(self) -> Mapping[int, ScoredEvent]:
        return ChainMap(self.loose, self.latest.by_pk if self.latest else {})


@lru_cache(maxsize=16)
def _keeper(_club: int, game: str) -> _Keeper:
    return _Keeper(game)


def scored_club(club: Club) -> ScoredClub:
    """If an event changes during the reading, the result is newer than its revision, and never older."""
    keeper = _keeper(club.pk, club.game)
    with keeper.lock:
        earlier = keeper.latest
        if earlier and earlier.revision == club.revision:
            return earlier
        if earlier and earlier.identity == club.identity_revision and earlier.change > club.last_change:
            return earlier  # a later request came first
        scored = ScoredClub(club, keeper)
        if earlier and earlier.identity == club.identity_revision and earlier.change < club.last_change:
            scored._follow(earlier, _read(club, _changed(club, earlier.change), keeper))
        else:
            scored._fill(_read(club, _changed(club), keeper))
        keeper.latest, keeper.loose = scored, {}
    keeper.summaries.store(club)
    return scored


def scored_under(
    club: Club, events: Sequence[ScoredEvent], files: tuple[PinnedFile, ...]
) -> dict[int, Attended | None]:
    """Those that have another rulebook, as this one scores them. None where it does not allow some result."""
    keeper, key = _keeper(club.pk, club.game), summaries.key_of(files)
    others = {each.held.pk: each for each in events if each.scores.rules != key}
    with keeper.lock:
        known = keeper.under(key)
        revisions = {pk: each.held.revision for pk, each in others.items()}
        stale = {pk: now for pk, now in revisions.items() if pk not in known or known[pk].revision != now}
        known |= keeper.summaries.under(stale, files)
        found = {pk: known[pk].summary for pk in others if pk in known}
    keeper.summaries.store(club)

    def attended(pk: int, summary: Summary) -> Attended:
        results = partial(summaries.results_under, pk, revisions[pk], files)
        return Attended(pk, summary, others[pk].attended.players, results)

    return {pk: attended(pk, summary) if summary else None for pk, summary in found.items()}


def events_of(viewer: Viewer, player: int, *, wait: bool) -> tuple[list[ScoredEvent], Rated | None]:
    """A player's events, oldest first. Without `wait`, the rating is None unless it is at hand."""
    club, with_private = viewer.club, viewer.is_host
    keeper = _keeper(club.pk, club.game)
    if wait or not _is_far_behind(club, keeper.latest):
        scored = scored_club(club)
        own = scored.events_of(player)
        rated = scored.rated(with_private) if wait else scored.rated_at_once(with_private)
    else:
        rows = StoredEvent.objects.filter(appearances__player__in=parts_of(club, player)).distinct()
        read = _read(club, rows, keeper)
        keeper.loose.update({each.held.pk: each for each in read})
        own, rated = [each for each in read if player in each.attended.placings], None
    _detail(each.scores for each in own)
    return sorted((each for each in own if each.counts(with_private)), key=ScoredEvent.order), rated


def _is_far_behind(club: Club, latest: ScoredClub | None) -> bool:
    since = latest.change if latest and latest.identity == club.identity_revision else -1
    return club.last_change - since > _FEW_EVENTS and _changed(club, since).count() > _FEW_EVENTS


def _changed(club: Club, since: int = -1) -> QuerySet[StoredEvent]:
    return StoredEvent.objects.filter(in_club__club=club, in_club__changed__gt=since)


def _read(club: Club, rows: QuerySet[StoredEvent], keeper: _Keeper) -> list[ScoredEvent]:
    listed, known = reading.held(rows), keeper.known()
    if not listed:
        return []
    scores = {
        each.pk: old.scores
        for each in listed
        if (old := known.get(each.pk)) and old.held.revision == each.revision
    }
    missing = {each.pk: each.revision for each in listed if each.pk not in scores}
    for pk, (_, rules, summary), results in keeper.summaries.own(missing):
        assert summary  # an event's own rulebook allows its results
        scores[pk] = _Scores(pk, rules, summary, results if len(missing) <= _DETAILED_EVENTS else None)
    players = reading.players_in(club, scores)
    return [
        ScoredEvent(each, Attended(each.pk, own.summary, players[each.pk], own), own)
        for each in listed
        if (own := scores.get(each.pk))
    ]
