"""The one way to make an event, and the one way to change it."""

import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.utils.crypto import salted_hmac

from judgedesk._core.i18n import Msg, Text, speaking
from judgedesk._core.problems import refusal
from judgedesk._desk.backup import backups
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.service.sight import Sight
from judgedesk._desk.storage import creating, store
from judgedesk._events.commands import Actor, Command, ConflictError, Write
from judgedesk._events.export import EventFile
from judgedesk._events.facts import Announced, Event
from judgedesk._events.grounds import Difference, StaleError, moved_between, overwritten
from judgedesk._events.history import Change, Entry, changes_between, now
from judgedesk._events.spec import NewEvent
from judgedesk._events.view import View, differences

_FRESH_SEEDS = 10**9
_REHEARSALS = 3

Check = Callable[[StoredEvent, Command, Write[Any]], None]
_checks: list[Check] = []


class Written(NamedTuple):
    is_saved: bool
    """False if it was only tried, or waits for the writer's yes."""
    entry: int | None = None
    created: int | None = None
    questions: Sequence[Text] = ()
    ranks: Sequence[tuple[str, Announced | None, Announced | None]] | None = None
    changes: Sequence[Change] = ()

    def marks(self) -> list[str]:
        """Of its questions, to be sent back as `agreed`."""
        return list(map(_mark_of, self.questions))


def add_check(check: Check) -> None:
    """It is called under the lock, once a command has run on its draft. It may refuse, or add questions."""
    _checks.append(check)


def create_event(new: NewEvent, owner: User, key: str = "") -> StoredEvent:
    """The same key again gives the same event."""
    return creating.create(new.event(), [Entry(now(), owner.username, new.action)], owner, key=key)


def import_event(content: EventFile, owner: User | None, *, slug: str = "", key: str = "") -> StoredEvent:
    stored = creating.create(content.event, content.history, owner, slug=slug, key=key, logs=content.logs)
    back_up(stored)
    return stored


def refuse_a_copy(stored: StoredEvent) -> None:
    if stored.is_copy:
        cause = Msg("This is only a mirror of the event.")
        raise refusal("mirror", cause, Msg("Do this on the laptop that runs it."))


def submit(
    stored: StoredEvent,
    actor: Actor,
    command: Command,
    key: str = "",
    *,
    basis: str = "",
    moved_outside: Callable[[View[Any]], Sequence[Difference]] = lambda _view: (),
    agreed: bool | Collection[str] = True,
    trying: bool = False,
    doubts: Sequence[Text] = (),
) -> Written:
    """One transaction: lock the event, run the command and the checks, save it, and log before and after.

    With a `basis`, nothing is written on grounds that have changed since, those that `moved_outside` knows
    of included. `doubts` are asked along with the command's own questions. `agreed` may be the marks of those
    that were answered, and then a new one is still asked.

    Ranks and changes come back only as far as the actor may see them.
    """
    refuse_a_copy(stored)
    key = store.digest_of(actor.name, actor.staff, actor.entrant, key or secrets.token_hex())
    digest = store.digest_of(command.action, command)
    if (command.is_slow or command.is_rehearsed) and not store.entry_by_key(stored, key):
        _rehearse(stored, actor, command, key)
    with _logging_conflicts(stored, actor, command, trying), store.in_turn():
        sight: Sight[Event] = Sight(store.locked(stored), actor)
        if earlier := _earlier_answer(stored, key, digest):
            return earlier
        before = sight.unguarded_view
        then = store.view_at(sight.stored, basis) if basis not in ("", sight.current_basis) else None
        moved = moved_between(command.grounds(then), command.grounds(before)) if then else []
        if moved := [*moved, *moved_outside(before)]:
            raise StaleError(moved)
        work = _draft(stored, before, actor, key)
        work.questions.extend(doubts)
        after = command.run(work)
        for check in _checks:
            check(stored, command, work)
        changes = changes_between(before.event, after.event)
        # A player's write touches only what is theirs, and must not show them what is the staff's.
        if then and sight.is_staff and (unseen := overwritten(then, changes)):
            raise StaleError((), sight.shown(unseen))
        work.previews &= bool(changes)
        if (changes and trying) or _has_to_ask(work, agreed):
            shows_ranks = (work.previews or trying) and sight.sees_points
            ranks = differences(before.table_now(), after.table_now()) if shows_ranks else None
            return Written(False, questions=work.questions, ranks=ranks, changes=sight.shown(changes))
        if not changes:
            return Written(not trying, questions=work.questions)
        entry = Entry(work.now, actor.name, command.action, changes, getattr(command, "reason", ""))
        number = store.save(
            stored, sight.snapshot, after.event, entry, key=key, digest=digest, created=work.created
        )
    if _milestones(before) < _milestones(after):
        back_up(stored)
    return Written(True, number, work.created, work.questions)


def _draft(stored: StoredEvent, view: View[Event], actor: Actor, key: str) -> Write[Event]:
    """The request's key gives the seed, so that a rehearsal and its write make the same draw."""

    def logged(number: int) -> Entry | None:
        row = stored.log.filter(number=number).first()
        return store.entry_of(row) if row else None

    chance = int(salted_hmac("draw", key, algorithm="sha256").hexdigest(), 16) % _FRESH_SEEDS
    return Write(view, actor, now(), chance, logged)


def _rehearse(stored: StoredEvent, actor: Actor, command: Command, key: str) -> None:
    """A search must not hold the lock. It is repeated if a write meanwhile may have changed what it seeks."""
    for _ in range(_REHEARSALS):
        stored = store.find(stored.slug) or stored
        command.run(_draft(stored, store.view_of(stored), actor, key))
        if StoredEvent.objects.filter(pk=stored.pk, revision=stored.revision).exists():
            return


@contextmanager
def _logging_conflicts(stored: StoredEvent, actor: Actor, command: Command, trying: bool) -> Iterator[None]:
    """The version that came second goes into the history at once, so that it is kept whichever is chosen."""
    try:
        yield
    except ConflictError:
        if not trying:
            store.note(stored, actor, "conflict", set_aside=command)
        raise


def _earlier_answer(stored: StoredEvent, key: str, digest: str) -> Written | None:
    earlier = store.entry_by_key(stored, key)
    if earlier and earlier.digest != digest:
        cause = Msg("This idempotency key was used for another request.")
        raise refusal("key_reused", cause, Msg("Use a new one."))
    return Written(True, earlier.number, earlier.created) if earlier else None


def _has_to_ask(work: Write[Event], agreed: bool | Collection[str]) -> bool:
    if isinstance(agreed, bool):
        return not agreed and bool(work.questions or work.previews)
    return any(_mark_of(each) not in agreed for each in work.questions)


def _mark_of(question: Text) -> str:
    with speaking("en"):
        return store.digest_of(str(question))[:8]


def _milestones(view: View[Event]) -> int:
    """A backup is made after each finished round and each announcement."""
    return sum(map(view.is_over, view.event.rounds)) + len(view.event.announcements)


def back_up(stored: StoredEvent) -> None:
    with backups.at_no_risk():
        backups.automatic(stored, store.last_entry(stored))
