"""What moving a club's files in would do. Nothing here writes."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from judgedesk._api.archive_files import FileReader, Read, archive_of
from judgedesk._clubs import nicknames
from judgedesk._clubs.archive.choices import Choices, key_of
from judgedesk._clubs.archive.destination import Destination, Twin
from judgedesk._clubs.archive.found import Found, Gathering, Review, count_games
from judgedesk._clubs.archive.known import Sorted, Twins
from judgedesk._clubs.archive.marks import Mark
from judgedesk._clubs.archive.odd_dates import Odd, odd_dates
from judgedesk._clubs.archive.offers import Offers
from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem
from judgedesk._events.facts import PinnedFile
from judgedesk._events.history import now
from judgedesk._events.kinds import TOURNAMENT
from judgedesk._sheets import names

ReadFile = Callable[[FileReader, str, bytes], Read]
NO_CHOICES = Choices()


class AskedDate(NamedTuple):
    key: str
    place: Place
    games: int
    written: datetime.date | None
    odd: Odd
    answer: datetime.date | None


class Doubt(NamedTuple):
    key: str
    event: Destination
    """Where the game that it is like is."""


class ImportPlan:
    def __init__(
        self,
        game: str,
        rulebook: tuple[PinnedFile, ...],
        spellings: Mapping[str, int],
        *,
        evenings: bool,
        choices: Choices = NO_CHOICES,
        layout: str = "",
    ) -> None:
        """`spellings` gives the club's player for each name. `evenings` is as for a `FileReader`."""
        self.archive = archive_of(game)
        self._reader = FileReader(game, rulebook, evenings, layout=layout)
        self._spellings, self.choices = spellings, choices
        players = {names.key(name): player for name, player in spellings.items()}
        self.known, self._unmerged = self.archive.known(players, choices.same), self.archive.known(players)
        self.review = Review([], [])
        self.events: dict[Destination, None] = {}
        """Those to make, and those that change."""
        self.repeated = 0
        self.offers = Offers(self.known, choices.ticked)
        self.changed = self.offers.differences
        self.doubted: list[tuple[Place, Doubt]] = []
        """Games that are like one that the club has. They come in unless they are ticked."""
        self.asked: list[AskedDate] = []
        self.files: dict[str, int] = {}
        """The sound games of each."""
        self.typed: Counter[str] = Counter()
        """Each name's games in the files, new or not."""
        self._evening_on: dict[datetime.date, Destination] = {}
        self._empty: set[object] = set()
        self._in_file: dict[str, set[object]] = defaultdict(set)
        self._set_aside: list[Found] = []
        self._days: set[datetime.date] = set()
        self._tables: list[tuple[object, tuple[str, ...]]] = []

    def note_event(self, event: Destination, marks: Sequence[Mark]) -> None:
        """An event that the club has or is to get, with the marks of its games."""
        event.marks += marks
        for mark in marks:
            self.known.add(Twin(mark, event))
        if not marks:
            self._empty.add((event.title, event.date))
        if event.date:
            self._days.add(event.date)
            if event.is_imported and event.kind.is_routine:
                self._evening_on[event.date] = event

    def read(
        self,
        files: Iterable[tuple[str, bytes]],
        encoding: str | None = None,
        read_file: ReadFile = FileReader.read,
    ) -> list[Gathering]:
        found: list[Gathering] = []
        rows = 0
        for name, data in files:
            reader = self._reader._replace(encoding=encoding).for_file(name, self.choices)
            read = _too_much(name) if rows > limits.sizes().rows else read_file(reader, name, data)
            found += read.gatherings
            rows += read.rows
            self._set_aside += read.set_aside
            self.files[name] = sum(count_games(each.found) for each in read.gatherings)
            self.review.left_out.extend(read.review.left_out)
            self.review.warnings.extend(read.review.warnings)
        return found

    def add(self, read: Sequence[Gathering]) -> None:
        """Of two copies of a game the first is kept, so event files go first, and doubtful dates last."""
        typed = Counter(
            name for each in read if not each.export for one in each.found for name in one.named()
        )
        roster = names.Roster(typed, Place())
        self.review.warnings.extend(each for each in roster.warnings if each.code == "names_merged")
        shown = {name: other for name, other in roster.shown.items() if name != other}
        odd = odd_dates(read, sorted(self._days), _tomorrow())
        waiting = []
        for at, written in enumerate(read):
            asked = None if written.export else self._question(written, odd.get(at))
            gathering = (
                written if written.export else _corrected(written, shown, asked.answer if asked else None)
            )
            for each in gathering.found:
                self._in_file[each.place.file].add(self.known.dated(each.mark))
            order = (
                not gathering.export,
                bool(asked and not asked.answer),
                gathering.date or datetime.date.max,
            )
            waiting.append((order, gathering, asked))
        for _, gathering, asked in sorted(waiting, key=lambda each: each[0]):
            self._add(gathering, asked)
        for each in self._set_aside:
            self._look_for(each)
        self.events |= dict.fromkeys(self.offers.apply())
        for event in [each for each in self.events if not (each.slug or each.new or each.export)]:
            del self.events[event]

    def _sort(self, gathering: Gathering) -> Sorted:
        in_file = self._in_file[gathering.found[0].place.file] if gathering.found else ()
        return self.known.sort(gathering, in_file, lambda each: _doubt_key(each) in self.choices.ticked)

    def copies_of(self, gathering: Gathering) -> list[tuple[Found, Twin]]:
        """Those of its games that the club has, each with the club's copy."""
        return _paired(gathering, self._sort(gathering).known)

    def _look_for(self, set_aside: Found) -> None:
        """The club may count a game that its file has as unrated, or with a fault: 0.1.0 misread both."""
        for found, twin in self.copies_of(Gathering("", set_aside.date, TOURNAMENT, [set_aside])):
            if not self.offers.is_unanswered(twin):
                continue
            if found.is_unrated():
                self.offers.offer_version(found, twin)
            else:
                cause = Msg(
                    "The club has this game, but the file's version has a fault, and was not compared."
                )
                fix = Msg("Mend it to check the club's copy.")
                self.review.warnings.append(Problem("held_but_faulty", cause, fix, place=found.place))

    def _question(self, gathering: Gathering, odd: Odd | None) -> AskedDate | None:
        if gathering.date and not odd:
            return None
        place = gathering.found[0].place
        key = key_of(place[:2], gathering.title, gathering.date)
        games, answer = count_games(gathering.found), self.choices.dates.get(key)
        answer = answer or self.choices.dates.get(str(gathering.date))
        return AskedDate(key, place, games, gathering.date, odd or Odd(None, None), answer)

    def _add(self, gathering: Gathering, asked: AskedDate | None) -> None:
        title, date, kind, found, export = gathering
        self._note_tables(gathering)
        into, twins, doubted = self._sort(gathering)
        known, new = _paired(gathering, twins), [each for at, each in enumerate(found) if at not in twins]
        for each, twin in _paired(gathering, doubted):
            self.doubted.append((each.place, Doubt(_doubt_key(each), twin.event)))
        self.repeated += count_games(each for each, _ in known)
        if asked and (new or asked.answer):
            self.asked.append(asked)
        evening = self._evening_on.get(date) if date and kind.is_routine else None
        moved, into = self.offers.compare(
            gathering, known, into, evening, is_odd=bool(asked and not asked.answer)
        )
        if moved:
            coming = {*new, *moved}
            new = [each for each in found if each in coming]
        if export and (not known and (new or (title, date) not in self._empty)):
            into = Destination(title, date, kind, is_imported=False, export=export)
        elif not new:
            return
        into = into or evening
        if into is None or (into.export and into.export is not export):
            into = Destination(title, date, kind)
        if ahead := next((each for each in new if each.date and each.date > _tomorrow()), None):
            cause = Msg("These games are dated {date}, which is still to come.", date=str(ahead.date))
            self.review.warnings.append(
                Problem("date_ahead", cause, Msg("Check the date."), place=ahead.place)
            )
        self.events[into] = None
        into.new += new
        self.note_event(into, [each.mark for each in new])

    def _note_tables(self, gathering: Gathering) -> None:
        for each in gathering.found:
            self.typed.update(named := each.named())
            number = each.round()
            self._tables.append((len(self._tables) if number is None else (id(gathering), number), named))

    def taken(self) -> tuple[int, int]:
        """How many of the club's games are replaced, and how many are redated."""
        replaced = sum(difference.is_taken for _, difference in self.changed)
        return replaced, sum(offer.games for _, offer in self.offers.redatings if offer.is_taken)

    def games(self) -> int:
        """The new ones. A game that only moves to another evening is not among them."""
        return sum(each.gained() for each in self.events)

    def _unknown(self, played: Counter[str]) -> Counter[str]:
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

    def new_players(self) -> Counter[str]:
        """With their games."""
        return self._unknown(
            Counter(name for event in self.events for each in event.new for name in each.named())
        )

    def similar(self) -> list[tuple[str, str]]:
        """Each new name that may be a slip, with the commoner or older name that it is like."""
        new, who = self._unknown(self.typed), self._unmerged.who
        pairs = [
            (first, second) if first in new and new[first] <= new.get(second, new[first]) else (second, first)
            for first, second in nicknames.alike([*new, *self._spellings])
            if first in new or second in new
        ]
        # Two who sat at one table, or played in one round, are two people.
        tables: dict[object, set[object]] = {who(name): set() for pair in pairs for name in pair}
        for table, players in self._tables if pairs else ():
            for player in tables.keys() & map(who, players):
                tables[player].add(table)
        return [
            (name, other)
            for name, other in pairs
            if who(name) == who(other) or tables[who(name)].isdisjoint(tables[who(other)])
        ]


def _corrected(gathering: Gathering, shown: Mapping[str, str], date: datetime.date | None) -> Gathering:
    """With each name as the whole import spells it, and with the date that the organiser gave, if any."""
    found = gathering.found
    if shown:
        found = [each.respelled(shown) for each in found]
    if date is None:
        return gathering._replace(found=found)
    title = gathering.title.replace(str(gathering.date), str(date)) if gathering.date else gathering.title
    return Gathering(title, date, gathering.kind, [replace(each, date=date) for each in found])


def _paired(gathering: Gathering, twins: Twins) -> list[tuple[Found, Twin]]:
    return [(gathering.found[at], twins[at]) for at in sorted(twins)]


def _doubt_key(found: Found) -> str:
    return key_of("copy", found.place, found.mark)


def _tomorrow() -> datetime.date:
    """It is that day already in some time zone."""
    return now().date() + datetime.timedelta(days=1)


def _too_much(name: str) -> Read:
    cause = Msg(
        "The files before this one reach the limit of {count} row.",
        "The files before this one reach the limit of {count} rows.",
        count=limits.sizes().rows,
    )
    fault = Problem("too_large", cause, Msg("Import it next, with the rest."), place=Place(name))
    return Read([], Review([fault], []), 0)
