"""Each event's summary, kept in the database so that a restart need not score a whole club again.

A stored one is used only if its stamp has the event's revision and a digest of the code that scores. So it
cannot be stale, nothing has to invalidate it, and losing it costs only time.
"""

import hashlib
import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from django.db import DatabaseError, transaction

import judgedesk
from judgedesk._clubs.results import Results, Summary
from judgedesk._core.problems import RefusedError
from judgedesk._core.rulefile import parsed
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.seasons import rules
from judgedesk._desk.seasons.models import Season, StoredSummary
from judgedesk._desk.storage import checkpoints
from judgedesk._events.facts import Event, PinnedFile
from judgedesk._events.view import View, follow
from judgedesk._games.event_file import decode_event
from judgedesk._games.registry import GAMES

_BATCH = 200
_WORTH_A_WRITE = 20
"""Fewer are scored in a moment, so an evening's spectators never wait for the lock of the database."""
_NO_POINTS = ("season", "title", "name")


class Summed(NamedTuple):
    revision: str
    rules: str
    """The key of the rulebook that it was scored under."""
    summary: Summary | None
    """None if that rulebook does not allow some result of the event."""


_DECODER = msgspec.json.Decoder(Summed)


def _code() -> str:
    digest = hashlib.sha256(judgedesk.__version__.encode())
    for path in sorted(Path(judgedesk.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:32]


_CODE = _code()
"""Read at the start, since an upgrade may replace the files under a desk that still runs the old code."""


def _stamp(revision: str) -> str:
    return f"{revision} {_CODE}"


@lru_cache(maxsize=64)
def key_of(files: tuple[PinnedFile, ...]) -> str:
    """The same for two rulebooks that differ only in their seasons and their names."""
    contents = (parsed(each.name, each.toml).content for each in files)
    scoring = [{key: value for key, value in each.items() if key not in _NO_POINTS} for each in contents]
    return hashlib.sha256(repr([each for each in scoring if each.keys() - {"extends"}]).encode()).hexdigest()[
        :32
    ]


def events(pks: Sequence[int]) -> Iterator[tuple[int, Event]]:
    for pk, document in checkpoints.documents(pks):
        yield pk, decode_event(checkpoints.whole(document, pk))


def results_of(view: View[Event]) -> Results:
    return GAMES[view.event.game].careers.results(view)


def _summary(view: View[Event], results: Results) -> Summary:
    return GAMES[view.event.game].careers.summary(view, results)


def _rescored(event: Event, files: tuple[PinnedFile, ...]) -> Summary | None:
    """The event keeps the settings that were changed for it alone, such as a final's weight."""
    draft = event.draft()
    try:
        follow(draft, files)
        view = View(draft)
        view.check()
    except RefusedError:
        return None
    return _summary(view, results_of(view))


@lru_cache(maxsize=256)
def results_under(pk: int, _revision: str, files: tuple[PinnedFile, ...]) -> Results:
    """Game by game, as a season's rulebook scores an event whose results it allows."""
    for _, event in events([pk]):
        draft = event.draft()
        with suppress(RefusedError):  # it has been corrected since this request began
            follow(draft, files)
            return results_of(View(draft))
    return Results({}, {}, {}, [])


class Summaries:
    """Reads one club's, and scores those that are missing. The new ones wait for `store`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._unstored: dict[tuple[int, str], Summed] = {}

    def own(self, revisions: Mapping[int, str]) -> Iterator[tuple[int, Summed, Results | None]]:
        """With the results of those that had to be scored."""
        stored = _stored(revisions, "")
        yield from ((pk, each, None) for pk, each in stored.items())
        for pk, event in events([pk for pk in revisions if pk not in stored]):
            results = results_of(view := View(event))
            summed = Summed(revisions[pk], key_of(event.rulebook), _summary(view, results))
            self._note(pk, "", summed)
            yield pk, summed, results

    def under(self, revisions: Mapping[int, str], files: tuple[PinnedFile, ...]) -> dict[int, Summed]:
        found = _stored(revisions, key := key_of(files))
        for pk, event in events([pk for pk in revisions if pk not in found]):
            found[pk] = Summed(revisions[pk], key, _rescored(event, files))
            self._note(pk, key, found[pk])
        return found

    def _note(self, event: int, under: str, summed: Summed) -> None:
        with self._lock:
            self._unstored[event, under] = summed

    def store(self, club: Club) -> None:
        """Call it with no lock held. A full disk or a busy database must not cost a reader their page."""
        with self._lock:
            if len(self._unstored) < _WORTH_A_WRITE:
                return
            waiting, self._unstored = self._unstored, {}
        with suppress(DatabaseError), transaction.atomic():
            # An event that has changed since may have been read at either revision.
            now = _revisions(club)
            used = _keys_in_use(club)
            rows = (
                StoredSummary(event_id=pk, under=under, stamp=_stamp(each.revision), summary=_encoded(each))
                for (pk, under), each in waiting.items()
                if now.get(pk) == each.revision and under in used
            )
            StoredSummary.objects.bulk_create(
                rows,
                _BATCH,
                update_conflicts=True,
                update_fields=["stamp", "summary"],
                unique_fields=["event", "under"],
            )


def prepare(club: Club) -> None:
    """Stores those that an import has left missing, a few at a time, so that no visitor waits for them."""
    revisions = list(_revisions(club).items())
    for start in range(0, len(revisions), _BATCH):
        batch = Summaries()
        deque(batch.own(dict(revisions[start : start + _BATCH])), maxlen=0)
        batch.store(club)


def _revisions(club: Club) -> dict[int, str]:
    return dict(StoredEvent.objects.filter(in_club__club=club).values_list("pk", "revision"))


def _encoded(summed: Summed) -> str:
    return msgspec.json.encode(summed).decode()


def _stored(revisions: Mapping[int, str], under: str) -> dict[int, Summed]:
    found, pks = {}, list(revisions)
    for start in range(0, len(pks), _BATCH):
        rows = StoredSummary.objects.filter(event__in=pks[start : start + _BATCH], under=under)
        for pk, stamp, summary in rows.values_list("event", "stamp", "summary"):
            if stamp == _stamp(revisions[pk]):
                found[pk] = _DECODER.decode(summary)
    return found


def _keys_in_use(club: Club) -> set[str]:
    """A preview's rulebook is not among them."""
    keys = {""}
    for season in Season.objects.filter(club=club, rescores=True).exclude(rulebook=""):
        with suppress(RefusedError):
            keys.add(key_of(rules.pinned_files(season)))
    return keys


def forget_unused(club: Club) -> None:
    StoredSummary.objects.filter(event__in_club__club=club).exclude(under__in=_keys_in_use(club)).delete()
