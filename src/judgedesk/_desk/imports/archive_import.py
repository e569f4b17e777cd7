"""Bringing a club's old files in."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import msgspec
from django.db import transaction

from judgedesk._api.archive import NO_CHOICES, ImportPlan, ReadFile
from judgedesk._api.archive_files import FileReader
from judgedesk._clubs.archive.choices import Choices
from judgedesk._clubs.archive.destination import Destination
from judgedesk._clubs.archive.found import Found
from judgedesk._clubs.archive.marks import Mark
from judgedesk._core import limits
from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import RefusedError, refusal
from judgedesk._core.text import harmless
from judgedesk._desk.backup import backups
from judgedesk._desk.clubs import club_events, deleting, known_games, players
from judgedesk._desk.clubs.linking import add_spelling, changing, current, spelled
from judgedesk._desk.clubs.models import Club, ClubEvent
from judgedesk._desk.imports.models import Import, Step
from judgedesk._desk.imports.progress import Tell
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.seasons import summaries
from judgedesk._desk.service import writing
from judgedesk._desk.storage import store
from judgedesk._events.commands import ORGANISER, Actor
from judgedesk._events.facts import Event, Info, Progress
from judgedesk._events.history import Entry, now
from judgedesk._events.view import View

AT_A_TIME = 25
"""Events in a transaction, so that other clubs' games go on meanwhile."""


def plan_for(
    club: Club,
    files: Iterable[tuple[str, bytes]],
    *,
    evenings: bool = True,
    encoding: str | None = None,
    choices: Choices = NO_CHOICES,
    layout: str = "",
    read_file: ReadFile = FileReader.read,
) -> ImportPlan:
    plan = known_games.blank_plan(club, evenings=evenings, choices=choices, layout=layout)
    read = plan.read(files, encoding, read_file)
    if club.pk:
        known_games.recall(plan, club)
    plan.add(read)
    return plan


def move_in(club: Club, files: Iterable[tuple[str, bytes]], who: str, **options: Any) -> ImportPlan:
    """With no review: bad games are left out, and whatever is not among the `choices` stays as it is."""
    plan = plan_for(club, files, **options)
    carry_out(club, plan, who, lambda _stage, _done, _total: None)
    return plan


def carry_out(club: Club, plan: ImportPlan, who: str, tell: Tell) -> Import | None:
    """None if it changed nothing. If it is cut short, the same files again bring in the rest."""
    files = "\n".join(map(harmless, plan.files))
    batch = club.imports.create(
        key=secrets.token_hex(12), at=now().isoformat(), who=harmless(who), files=files
    )
    try:
        _Saving(club, plan, batch).run(tell)
        with backups.at_no_risk():
            backups.of_an_archive([each.slug for each in plan.events])
        summaries.prepare(club)
    finally:
        if is_empty := not batch.steps.exists() and not batch.joins():
            batch.delete()
    return None if is_empty else batch


def name_of(into: Destination) -> str:
    name = harmless(into.title).strip()[: limits.NAME_LENGTH]
    return name or club_events.evening_name(into.date)


class _Saving:
    """Each step is noted in `batch` by the transaction that takes it, so that it can be undone."""

    def __init__(self, club: Club, plan: ImportPlan, batch: Import) -> None:
        self._club, self._plan, self._batch = club, plan, batch
        self._actor = Actor(batch.who, ORGANISER)
        self._rulebook = club_events.rulebook_of(club)
        self._identities = club.identity_revision
        """Kept from the start: if the import was sent twice, the other request's merges will renew it."""

    def run(self, tell: Tell) -> None:
        events = list(self._plan.events)
        tell("saving", 0, len(events))
        losing = dict.fromkeys(each for each in events if None in each.replaced.values())
        with transaction.atomic():  # unless every moving game leaves its old event, some would count twice
            for each in losing:
                self._amend(each)
        changing_ones = [each for each in events if each.slug and each not in losing]
        new, done = iter([each for each in events if not each.slug]), len(losing)
        for each in changing_ones:
            with transaction.atomic():
                self._try(each)
            tell("saving", done := done + 1, len(events))
        while some := list(islice(new, AT_A_TIME)):
            with changing(self._club):
                for each in some:
                    self._try(each)
            tell("saving", done := done + len(some), len(events))
        for name, other in self._plan.choices.same:
            try:
                self._join(harmless(name), harmless(other))
            except RefusedError as error:
                self._plan.review.warnings.extend(error.faults)

    def _try(self, into: Destination) -> None:
        try:
            (self._amend if into.slug else self._create)(into)
        except RefusedError as error:
            first = next(iter(into.brought()), None)
            self._plan.review.left_out.extend(
                each.at(first.place) if first else each for each in error.faults
            )
            del self._plan.events[into]

    def _join(self, name: str, other: str) -> None:
        """A name whose games were all copies has no player, and becomes an alias."""
        club = self._club
        found = {typed: current(each.player) for typed, each in spelled(club, (name, other)).items()}
        with transaction.atomic():
            if len(set(found.values())) > 1:
                players.merge(club, found[name].number, found[other].number)
                self._note_join(found[name].name, other, is_alias=False)
            elif len(found) == 1:
                known, alias = (name, other) if name in found else (other, name)
                if alias in self._plan.typed:
                    with changing(club):
                        add_spelling(club, found[known], alias)
                    self._note_join(alias, known, is_alias=True)

    def _note_join(self, name: str, other: str, *, is_alias: bool) -> None:
        self._batch.joined = msgspec.json.encode([*self._batch.joins(), (name, other, is_alias)]).decode()
        self._batch.save(update_fields=["joined"])

    def _built(self, into: Destination, found: Sequence[Found]) -> Event:
        """Unchecked, since a part of an event, such as its final, may be sound only with the rest."""
        info = Info(name_of(into), into.date, public=self._club.public)
        event = self._club.spec.events.kinds[into.kind].blank(info, self._rulebook)
        self._plan.archive.fill(event, found)
        if all(event.is_settled(number, table) for number, _, table in event.tables()):
            event.progress = Progress("final")
        return event

    def _create(self, into: Destination) -> None:
        export = into.export
        event = export.event if export else self._built(into, into.new)
        View(event).check()
        history = (
            export.history if export else [Entry(now(), self._batch.who, "import", reason=_source(into))]
        )
        # With this key, two requests for one import make each event once.
        facts = (self._identities, into.title, into.date, into.kind.is_routine, into.marks)
        key = hashlib.sha256(msgspec.json.encode(facts)).hexdigest()
        stored = club_events.create_event(
            self._club,
            event,
            history,
            key=key,
            imported=_encoded(into.marks),
            logs=export.logs if export else (),
        )
        into.slug = stored.slug
        if not stored.import_steps.exists():  # or else the same import, sent twice, made it
            self._batch.steps.create(
                event=stored, kind=Step.Kind.MADE, entry=len(history), games=into.gained()
            )

    def _amend(self, into: Destination) -> None:
        stored, who = StoredEvent.with_deleted.get(slug=into.slug), self._plan.known.who
        games = self._built(into, into.new) if into.new else None
        versions = [
            (at, self._built(into, [found]) if found else None) for at, found in into.replaced.items()
        ]
        there = {who(name): number for number, name in store.view_of(stored).names.items()}
        named = {name for each in into.brought() for name in each.named()}
        entrants = {name: there[who(name)] for name in named if who(name) in there}
        if store.locked(stored).revision != into.revision:  # the same import, sent twice, may have done it
            cause = Msg("“{event}” changed during the import, and was left as it is.", event=into.title)
            raise refusal("changed_since", cause, Msg("Import the file again."))
        date = into.date if into.is_redated else None
        command = self._plan.archive.amend(games, versions, into.unrated, entrants, date, _source(into))
        written = writing.submit(stored, self._actor, command)
        held = ClubEvent.objects.filter(event=stored)
        before = held.values_list("imported", flat=True).get()
        held.exclude(imported="").update(imported=_encoded(into.marks))
        if not written.entry:
            return
        steps, gained = self._batch.steps, into.gained()
        steps.create(
            event=stored, kind=Step.Kind.AMENDED, entry=written.entry, games=gained, marks_before=before
        )
        if gained < 0 and not store.view_of(store.locked(stored)).event.entrants:  # all its games have moved
            deleting.hide(stored, self._actor)
            steps.create(event=stored, kind=Step.Kind.EMPTIED, entry=store.last_entry(stored))


def _source(into: Destination) -> str:
    firsts = {each.place[:2]: each.place for each in reversed(into.brought())}
    return harmless(str(Joined("; ", *reversed(firsts.values()))))[: limits.NOTE_LENGTH]


def _encoded(marks: Sequence[Mark]) -> str:
    return msgspec.json.encode(marks).decode()
