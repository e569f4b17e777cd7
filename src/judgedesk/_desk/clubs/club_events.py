"""Making a club, and the events that it holds."""

import datetime
import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from msgspec.structs import replace

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._core.text import harmless
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.linking import changing, forget, link, renew_identities
from judgedesk._desk.clubs.membership import hosts_of, other_names
from judgedesk._desk.clubs.models import Appearance, Club, ClubEvent
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.service import writing
from judgedesk._desk.storage import creating, store
from judgedesk._desk.storage.labels import free_slug, slug_of
from judgedesk._events.commands import ORGANISER, Actor, Command, Write
from judgedesk._events.export import StepLog
from judgedesk._events.facts import Entrant, Event, Info, PinnedFile, Staff
from judgedesk._events.history import Entry, now
from judgedesk._events.kinds import EVENING, TOURNAMENT, EventKind
from judgedesk._events.running import EditEvent
from judgedesk._events.spec import NewEvent
from judgedesk._events.view import files_of
from judgedesk._sheets import names


def create_club(name: str, game: str, owner: User | None, *, slug: str = "", **details: object) -> Club:
    """With no slug, one is made from the name."""
    stem = slug_of(name, 30) or "club"
    for attempt in (
        [slug] if slug else [stem, *(f"{stem}-{secrets.token_hex(2 + size)}" for size in range(4))]
    ):
        try:
            with transaction.atomic():
                return Club.objects.create(
                    slug=attempt,
                    name=harmless(name),
                    game=game,
                    owner=owner,
                    revision=secrets.token_hex(8),
                    **details,
                )
        except IntegrityError:
            continue
    raise refusal(
        "slug_taken", Msg("There is a club “{slug}” already.", slug=slug), Msg("Choose another name.")
    )


def found_club(owner: User, name: str, game: str, **details: object) -> Club:
    """A form that is sent twice makes one club."""
    with transaction.atomic():
        User.objects.select_for_update().get(pk=owner.pk)
        earlier = Club.objects.filter(owner=owner, name=name, game=game, **details).first()
        return earlier or create_club(name, game, owner, slug="", **details)


def change_details(club: Club, **details: object) -> None:
    """Its name, venue, description or privacy."""
    with changing(club):
        for name, value in details.items():
            setattr(club, name, value)
        club.save(update_fields=details)


def rulebook_of(club: Club) -> tuple[PinnedFile, ...]:
    """The files that a new event of the club pins."""
    return files_of(club.spec, club.rulebook)


def blank_event(club: Club, info: Info, entrants: Iterable[str] = (), kind: EventKind = TOURNAMENT) -> Event:
    """An event with the club's rulebook and hosts, not yet stored."""
    event = club.spec.events.kinds[kind].blank(info, rulebook_of(club))
    _carry_in(club, event)
    for name in entrants:
        event.entrants[event.new_id()] = Entrant(name)
    return event


def _carry_in(club: Club, event: Event) -> None:
    """Gives a new event the club's rulebook, and its hosts as judges."""
    if club.rulebook:
        event.take_rulebook(rulebook_of(club))
    there = {names.key(each.name) for each in event.staff.values()}
    for host in hosts_of(club):
        if names.key(host.name) not in there:
            there.add(names.key(host.name))  # a restore may bring a second link for one host
            event.staff[event.new_id()] = Staff(host.name, aliases=other_names(club, host.name))


def evening_name(date: datetime.date | None) -> str:
    """The date is in ISO form, so that it can be found in the name: to show it in words, or to change it."""
    return str(Msg("Club evening, {date}", date=str(date or "–")))


def _free_slug(club: Club, event: Event) -> str:
    info = event.info
    own = "" if event.kind.is_routine else slug_of(info.name, 22)
    stem = f"{club.slug[:30]}-{own or info.date or event.game}"
    return free_slug(
        stem, secrets.token_hex(), lambda each: StoredEvent.with_deleted.filter(slug=each).exists()
    )


def create_event(
    club: Club,
    event: Event,
    history: Sequence[Entry] = (),
    *,
    slug: str = "",
    key: str = "",
    imported: str = "",
    logs: Sequence[StepLog] = (),
) -> StoredEvent:
    """Stores the event as it is. Its entrants are matched to the club's players by name."""
    with changing(club):
        slug, key = slug or _free_slug(club, event), key and f"club {club.slug} {key}"
        stored = creating.create(event, history, club.owner, slug=slug, key=key, logs=logs)
        if not ClubEvent.objects.filter(event=stored).exists():  # or else the same key came twice
            ClubEvent.objects.create(
                club=club, event=stored, is_evening=event.kind is EVENING, imported=imported
            )
            link(club, stored, event)
    return stored


def new_event(club: Club, command: NewEvent, who: str, key: str = "") -> StoredEvent:
    """With the club's rulebook and hosts. The same key and name, sent twice, make one event."""
    event = command.event()
    _carry_in(club, event)
    return create_event(club, event, [Entry(now(), who, command.action)], key=key and key + command.name)


class _SetPrivacy(Command):
    action, title, when_final = EditEvent.action, EditEvent.title, True

    public: bool

    def perform(self, write: Write[Any]) -> None:
        write.event.info = replace(write.event.info, public=self.public)


def unlike_in_privacy(club: Club) -> list[reading.Held]:
    return [each for each in reading.events(club) if each.public != club.public]


def match_privacy(club: Club, who: str) -> None:
    """Each event's history records it."""
    for each in unlike_in_privacy(club):
        if stored := store.find(each.slug):
            writing.submit(stored, Actor(who, ORGANISER), _SetPrivacy(club.public))


def adopt(club: Club, stored: StoredEvent) -> None:
    """An event that was run without the club keeps its own rulebook and staff."""
    with transaction.atomic():
        event = store.view_of(store.locked(stored)).event
        with changing(club):
            ClubEvent.objects.get_or_create(
                event=stored, defaults={"club": club, "is_evening": event.kind is EVENING}
            )
            if ClubEvent.objects.filter(event=stored, club=club).exists():
                link(club, stored, event)
        store.renew(stored)
    writing.back_up(stored)


def release(club: Club, stored: StoredEvent) -> None:
    """The event stays on the desk, as its owner's own."""
    with transaction.atomic():
        store.renew(stored)
        with changing(club):
            if ClubEvent.objects.filter(event=stored, club=club).delete()[0]:
                were_there = list(club.players.filter(appearances__event=stored))
                Appearance.objects.filter(event=stored).delete()
                forget(club, were_there)
                renew_identities(club)
    writing.back_up(stored)
