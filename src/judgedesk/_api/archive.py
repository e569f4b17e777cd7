"""What moving a club's files in would do. Nothing here writes."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import Any

import msgspec

from judgedesk._api.logs import open_logs
from judgedesk._api.sources import is_json
from judgedesk._clubs import nicknames
from judgedesk._clubs.archive import mafia, swiss
from judgedesk._clubs.archive.building import respelled
from judgedesk._clubs.archive.dates import Calendar, named_date
from judgedesk._clubs.archive.found import Found, Gathering, Review
from judgedesk._clubs.archive.known import Destination, Known, Mark, found_in, mark_of
from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._events import file
from judgedesk._events.facts import PinnedFile
from judgedesk._events.history import now
from judgedesk._events.registry import KINDS
from judgedesk._events.view import View, resolved
from judgedesk._games.mafia.record import Ruling
from judgedesk._games.registry import is_heading, recognise
from judgedesk._sheets import names
from judgedesk._sheets.opening import open_sheets

_SAID_OTHERWISE = ("several_sheets", "similar_names", "names_merged")
"""Warnings about one sheet that do not hold for an archive, or are given for the whole of it."""

Reading = tuple[Gathering, file.EventFile | None]


class Plan:
    def __init__(
        self, game: str, rulebook: tuple[PinnedFile, ...], spellings: Mapping[str, int], *, evenings: bool
    ) -> None:
        """`spellings` gives the club's player for each name. With `evenings`, mafia games make evenings."""
        self._game, self._spellings, self._evenings = game, spellings, evenings
        self._book, self._rules = resolved(game, rulebook, {})
        self.known = Known({names.key(name): player for name, player in spellings.items()})
        self.review = Review([], [])
        self.events: dict[Destination, None] = {}
        """Those to make, and those that get more games."""
        self.repeated = 0
        self.changed: list[tuple[Place, Destination]] = []
        """Games that the club has, with other details."""
        self.doubted: list[tuple[Place, Destination]] = []
        """Games that come in, though they are like one that the club has."""
        self._evening_on: dict[datetime.date, Destination] = {}
        self._empty: set[object] = set()
        self._rows = 0

    def has(self, event: Destination, marks: Sequence[Mark], *, is_imported: bool) -> None:
        """Tells of an event that the club has."""
        self.known.add(event, marks)
        if not marks:
            self._empty.add((event.title, event.date))
        if is_imported and event.is_evening and event.date:
            self._evening_on[event.date] = event

    def read(self, files: Iterable[tuple[str, bytes]], encoding: str | None = None) -> list[Reading]:
        """A file that cannot be read is left out, like a bad game."""
        read: list[Reading] = []
        for name, data in files:
            faults = len(self.review.left_out)
            try:
                if self._rows > limits.sizes().rows:
                    raise _too_much(Place(name))
                found = self._json(data, name) if is_json(data) else self._sheets(data, name, encoding)
                if not found and len(self.review.left_out) == faults:
                    raise refusal("no_results", Msg("The file holds no results to score."), place=Place(name))
                read += found
            except RefusedError as error:
                self.review.left_out.extend(error.faults)
        self.review.warnings[:] = [each for each in self.review.warnings if each.code not in _SAID_OTHERWISE]
        return read

    def _refuse_other(self, game: str, name: str) -> None:
        if game != self._game:
            cause = Msg("This file is for another game: {game}.", game=KINDS[game].title)
            raise refusal(
                "wrong_game", cause, Msg("Import it into a club that plays that game."), place=Place(name)
            )

    def _sheets(self, data: bytes, name: str, encoding: str | None) -> list[Reading]:
        opened = open_sheets(data, name, encoding, is_heading)
        self._rows += sum(len(each.rows) for each in opened)
        game, sheets, warnings = recognise(opened, name, None)
        self._refuse_other(game.name, name)
        self.review.warnings.extend(warnings)
        if game.name == "swiss":
            return [(each, None) for each in swiss.read_sheets(sheets, self._rules, self.review)]
        return [
            (each, None)
            for each in mafia.read_sheets(sheets, self._rules, self.review, evenings=self._evenings)
        ]

    def _json(self, data: bytes, name: str) -> list[Reading]:
        text = file.json_text(data, name)
        if not file.is_of_games(text):
            content = file.read_event_file(text, name)
            event = content.event
            self._refuse_other(event.game, name)
            found = [each._replace(place=Place(name)) for each in found_in(View(event))]
            return [(Gathering(event.info.name, event.info.date, event.is_evening, found), content)]
        self._refuse_other("mafia", name)
        opened = open_logs(text, name, None, self._book.settings)
        self.review.left_out.extend(opened.reading.faults)
        self.review.warnings.extend(opened.warnings)
        logs = msgspec.json.decode(text)
        named = named_date(Calendar([], self.review.warnings), Place(name))
        found = []
        for game in opened.reading.record.games:
            date, host = _date_and_host(logs[int(game.label) - 1] if isinstance(logs, list) else logs)
            found.append(Found(game, Place(name), date or named, host))
        return [(each, None) for each in mafia.gathered(found, PurePath(name).stem, evenings=self._evenings)]

    def add(self, read: Sequence[Reading]) -> None:
        """Dated games go first, so that of two copies the one with a date is kept."""
        typed = Counter(
            name for each, whole in read if not whole for one in each.found for name in one.players()
        )
        roster = names.Roster(typed, Place())
        self.review.warnings.extend(each for each in roster.warnings if each.code == "names_merged")
        is_respelled = any(name != shown for name, shown in roster.shown.items())
        for gathering, whole in sorted(
            read, key=lambda each: (each[1] is None, each[0].date or datetime.date.max)
        ):
            if is_respelled and not whole:
                gathering.found[:] = (
                    each._replace(fact=respelled(each.fact, roster.shown)) for each in gathering.found
                )
            self._add(gathering, whole)

    def _add(self, gathering: Gathering, whole: file.EventFile | None) -> None:
        title, date, is_evening, _ = gathering
        into, new, known, doubted = self.known.sort(gathering)
        self.doubted += ((each.place, event) for each, event in doubted)
        self.repeated += count_games(each for each, _, _ in known)
        self.changed += ((each.place, event) for each, event, differs in known if differs)
        if whole and (not known and (new or (title, date) not in self._empty)):
            into = Destination(title, date, is_evening, whole=whole)
        elif not new:
            return
        elif into is None and is_evening and date in self._evening_on:
            into = self._evening_on[date]
        if into is None or (into.whole and into.whole is not whole):
            into = Destination(title, date, is_evening)
        if ahead := next((each for each in new if each.date and each.date > _tomorrow()), None):
            cause = Msg("These games are dated {date}, which is still to come.", date=str(ahead.date))
            fix = Msg("Correct the date in the file, and import it again.")
            self.review.warnings.append(Problem("date_ahead", cause, fix, place=ahead.place))
        self.events[into] = None
        into.new += new
        self.has(into, list(map(mark_of, new)), is_imported=not whole)

    def games(self) -> int:
        return sum(count_games(each.new) for each in self.events)

    def new_players(self) -> Counter[str]:
        """With their games."""
        played = Counter(name for event in self.events for each in event.new for name in each.players())
        by_key = defaultdict(list)
        for name in self._spellings:
            by_key[names.key(name)].append(name)
        return Counter(
            {
                name: count
                for name, count in played.items()
                if not any(names.are_one(name, old) for old in by_key.get(names.key(name), ()))
            }
        )

    def similar(self) -> list[tuple[str, str]]:
        """Each new name that may be a slip, with the commoner or older name that it is like."""
        new = self.new_players()
        pairs = [
            (first, second) if first in new and new[first] <= new.get(second, new[first]) else (second, first)
            for first, second in nicknames.alike([*new, *self._spellings])
            if first in new or second in new
        ]
        tables = _tables_of(
            {self.known.who(name) for pair in pairs for name in pair}, self.events, self.known
        )
        return [
            (name, other)
            for name, other in pairs
            if self.known.who(name) == self.known.who(other)
            or tables[self.known.who(name)].isdisjoint(tables[self.known.who(other)])
        ]


def _tomorrow() -> datetime.date:
    """It is that day already in some time zone."""
    return now().date() + datetime.timedelta(days=1)


def _too_much(place: Place) -> RefusedError:
    cause = Msg("The files before this one reach the limit of {rows} rows.", rows=limits.sizes().rows)
    return refusal("too_large", cause, Msg("Import it next, with the rest."), place=place)


def count_games(found: Iterable[Found]) -> int:
    return sum(not isinstance(each.fact, Ruling) for each in found)


def _tables_of(
    players: set[object], events: Iterable[Destination], known: Known
) -> dict[object, set[object]]:
    """Two who sat at one table, or played in one Swiss round, are two people."""
    tables: dict[object, set[object]] = defaultdict(set)
    for event in events if players else ():
        for at, mark in enumerate(event.marks):
            for player in players.intersection(map(known.who, mark.players)):
                tables[player].add((id(event), mark.slot if mark.kind == "match" else at))
    return tables


def _date_and_host(log: Mapping[str, Any]) -> tuple[datetime.date | None, str]:
    """Of a mafiaratings log."""
    started, moderator = log.get("startTime"), log.get("moderator")
    is_dated = isinstance(started, int) and 0 < started < 2**32
    name = moderator.get("name") if isinstance(moderator, dict) else None
    host = names.clean(name) if isinstance(name, str) else ""
    return datetime.date.fromtimestamp(log["startTime"]) if is_dated else None, "" if names.name_fault(
        host
    ) else host
