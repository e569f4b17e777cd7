"""Which event of the desk each event of a backup is, and which of the two versions is further on."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, NamedTuple

import msgspec

from judgedesk._desk.backup.backup_file import Row
from judgedesk._desk.backup.backup_upgrade import is_old
from judgedesk._desk.clubs.models import Appearance, Club, ClubEvent, Player
from judgedesk._desk.models import LogEntry, StoredEvent, StoredLog
from judgedesk._desk.restore.incoming import Incoming
from judgedesk._desk.storage import checkpoints

Comparison = Literal["same", "newer", "older", "parted", "moved"]
"""How the backup's version stands to the desk's. They have parted if each has changes that the other lacks.

One that has moved has the same history, but another club, or other players of the club as its entrants.
"""


class _Log(msgspec.Struct):
    steps: list[Any] = []
    leftovers: list[Any] = []


def _shared(first: list[Any], second: list[Any]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(first), len(second)))


def _goes_on(log: str, earlier: str) -> bool:
    after, before = (msgspec.json.decode(each, type=_Log) for each in (log, earlier))
    return after.steps[: len(before.steps)] == before.steps and len(after.leftovers) >= len(before.leftovers)


class EventVersion(NamedTuple):
    document: int
    """A hash."""
    entries: list[str]
    logs: dict[str, str]
    """A tap on the console adds to its game's log, and not to the history."""

    def holds(self, other: "EventVersion") -> bool:
        return self.entries[: len(other.entries)] == other.entries and all(
            game in self.logs and (self.logs[game] == log or _goes_on(self.logs[game], log))
            for game, log in other.logs.items()
        )

    def against(self, present: "EventVersion") -> Comparison:
        if self.entries == present.entries and self.document != present.document:
            return "parted"  # one of them is damaged
        if self.holds(present):
            return "same" if present.holds(self) else "newer"
        return "older" if present.holds(self) else "parted"


class EventMatch(NamedTuple):
    row: Row
    present: StoredEvent | None = None
    comparison: Comparison | None = None
    is_taken: bool = False
    """The backup's version replaces the desk's."""
    is_apart: bool = False
    """It is a second version of an event, and so stays out of the club and has none of the first's links."""
    only_here: int = 0
    """How many entries of the desk's history the backup lacks."""
    first_version: StoredEvent | None = None
    """If it is apart, the event that has its place in the club."""

    @property
    def is_added(self) -> bool:
        return self.present is None or (self.comparison == "parted" and not self.is_taken)

    @property
    def is_written(self) -> bool:
        return self.is_added or self.is_taken

    @property
    def is_choice(self) -> bool:
        if self.present is None or (self.is_apart and not self.is_added):
            return False
        return self.comparison in ("older", "parted", "moved") or bool(
            self.row["deleted"] and not self.present.deleted
        )


def _family(uid: str) -> str:
    """A second version's uid is the first's, a dot, and a mark of its own."""
    return uid.partition(".")[0]


class Matching:
    def __init__(self, incoming: Incoming) -> None:
        self._incoming, self._version_here = incoming, cache(_version_here)
        rows = incoming.rows[StoredEvent]
        columns = ("uid", "slug", "name", "game", "owner", "deleted", "last_backup")
        self._events = StoredEvent.with_deleted.only(*columns).order_by("pk")
        self._here = self._events.in_bulk({_family(row["uid"]) for row in rows}, field_name="uid")
        self._here |= {each.uid: each for each in self._events.filter(uid__contains=".")}
        self._families = defaultdict(list)
        for each in self._here.values():
            self._families[_family(each.uid)].append(each)
        # What the backup replaces or leaves cannot also stand for another of its events.
        found = {row["id"]: self._by_identity(row) for row in rows}
        self._claimed = {each.present for each in found.values() if not each.is_added}
        self.matches = [self._among_versions(each) if each.is_added else each for each in found.values()]

    def _version(self, row: Row) -> EventVersion:
        entries = sorted(self._incoming.of(LogEntry, "event_id", row["id"]), key=lambda each: each["number"])
        logs = {
            each["game"]: each["document"] for each in self._incoming.of(StoredLog, "event_id", row["id"])
        }
        return EventVersion(hash(row["document"]), [each["entry"] for each in entries], logs)

    def _compared(self, row: Row, present: StoredEvent) -> EventMatch:
        theirs, ours = self._version(row), self._version_here(present.pk)
        only_here = len(ours.entries) - _shared(theirs.entries, ours.entries)
        return EventMatch(row, present, theirs.against(ours), only_here=only_here)

    def _by_identity(self, row: Row) -> EventMatch:
        present = self._here.get(row["uid"]) or self._by_history(row)
        if present is None:
            return EventMatch(row)
        match, choices = self._compared(row, present), self._incoming.choices
        if match.comparison == "same":
            match = match._replace(comparison=self._by_club(row, present))
        if choices.recovering:  # a series' tick, for one, adds nothing to the history
            is_later = match.comparison in ("same", "moved") and row["last_backup"] > present.last_backup
            return match._replace(is_taken=is_later or match.comparison == "newer")
        is_taken = choices.takes(present.uid) if match.is_choice else match.comparison == "newer"
        return match._replace(is_taken=is_taken)

    def _by_club(self, row: Row, present: StoredEvent) -> Comparison:
        of = self._incoming.of
        clubs = [of(Club, "id", each["club_id"])[0]["uid"] for each in of(ClubEvent, "event_id", row["id"])]
        held = list(ClubEvent.objects.filter(event=present).values_list("club__uid", flat=True))
        if clubs and not held and not Club.with_deleted.filter(uid=clubs[0]).exists():
            return "newer"  # the other desk has made a club for it
        seated = of(Appearance, "event_id", row["id"])
        theirs = {(each["entrant"], of(Player, "id", each["player_id"])[0]["uid"]) for each in seated}
        ours = set(present.appearances.values_list("entrant", "player__uid"))
        # Two uids of 0.1.0 may yet prove to be one club's or one player's.
        others = {*clubs} ^ {*held} | {uid for _, uid in theirs ^ ours}
        return "same" if len(clubs) == len(held) and all(map(is_old, others)) else "moved"

    def _by_history(self, row: Row) -> StoredEvent | None:
        """In 0.1.0, an event got a new creation key when it was deleted, or imported from its export."""
        if not is_old(row["uid"]):
            return None
        namesakes = self._events.filter(name=row["name"], game=row["game"])
        if self._incoming.choices.recovering:  # on one desk, two addresses are two events
            namesakes = namesakes.filter(slug=row["slug"])
        alike = [
            each
            for each in namesakes
            if is_old(each.uid)
            and not self._incoming.of(StoredEvent, "uid", each.uid)
            and self._shares_history(row, each)
        ]
        return alike[0] if len(alike) == 1 else None

    def _shares_history(self, row: Row, present: StoredEvent) -> bool:
        """Two events' first entries may be alike, so that alone is not enough."""
        theirs, ours = self._version(row), self._version_here(present.pk)
        shared = _shared(theirs.entries, ours.entries)
        if present.slug == row["slug"]:
            return shared > 0
        rivals = self._incoming.of(StoredEvent, "name", row["name"])
        return shared > 1 and theirs.against(ours) != "parted" and len(rivals) == 1

    def _among_versions(self, match: EventMatch) -> EventMatch:
        """An earlier restore, here or on the other desk, may have kept this version already."""
        row = match.row
        family = _family(match.present.uid if match.present else row["uid"])
        for other in self._families[family]:
            if other not in self._claimed and (found := self._compared(row, other)).comparison != "parted":
                self._claimed.add(other)
                return found._replace(
                    is_taken=found.comparison == "newer", is_apart=True, first_version=match.present
                )
        if match.present is None:
            twin = self._imported_here_too(row)
            return match._replace(is_apart=twin is not None, first_version=twin)
        taken = [*self._here, *(each["uid"] for each in self._incoming.rows[StoredEvent])]
        return match._replace(
            row=row | {"uid": _second_uid(family, row, taken)}, is_apart=True, first_version=match.present
        )

    def _imported_here_too(self, row: Row) -> StoredEvent | None:
        """Two desks that each import the club's archive make two events of the same games."""
        of = self._incoming.of
        held = next(iter(of(ClubEvent, "event_id", row["id"])), None)
        if not held or not held["imported"] or row["deleted"]:
            return None
        club = of(Club, "id", held["club_id"])[0]["uid"]
        that_day = self._events.filter(in_club__club__uid=club, date=row["date"], deleted=None)
        alike = that_day.filter(in_club__imported=held["imported"])
        return next((each for each in alike if not of(StoredEvent, "uid", each.uid)), None)


def _second_uid(family: str, row: Row, taken: Iterable[str]) -> str:
    """The same in a preview and in the restore that follows it."""
    seed = " ".join([row["uid"], row["document"], *sorted(each for each in taken if _family(each) == family)])
    return f"{family}.{hashlib.sha256(seed.encode()).hexdigest()[:12]}"


def _version_here(event: int) -> EventVersion:
    return EventVersion(
        hash(checkpoints.document_of(event).text),
        list(LogEntry.objects.filter(event=event).order_by("number").values_list("entry", flat=True)),
        dict(StoredLog.objects.filter(event=event).values_list("game", "document")),
    )
