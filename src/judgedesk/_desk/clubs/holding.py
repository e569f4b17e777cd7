"""Making a club, and the events that it holds."""

import secrets
from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils.text import slugify

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import refusal
from judgedesk._core.rulefile import parsed
from judgedesk._core.text import harmless
from judgedesk._desk import store
from judgedesk._desk.clubs.linking import changing, link
from judgedesk._desk.clubs.membership import hosts_of
from judgedesk._desk.clubs.models import Club, ClubEvent
from judgedesk._desk.models import StoredEvent
from judgedesk._events.facts import Entrant, Info, PinnedFile, Staff
from judgedesk._events.file import AnyEvent
from judgedesk._events.history import Entry
from judgedesk._events.registry import KINDS
from judgedesk._events.view import pinned
from judgedesk._games.registry import GAMES, load_rulebook
from judgedesk._sheets import names


def create_club(name: str, game: str, owner: User | None, *, slug: str = "", **details: object) -> Club:
    """With no slug, one is made from the name."""
    stem = slugify(name)[:30].strip("-_") or "club"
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


def rulebook_of(club: Club) -> tuple[PinnedFile, ...]:
    """The files that a new event of the club pins."""
    extends = str(parsed("", club.rulebook).content["extends"]) if club.rulebook else None
    built_in = pinned(load_rulebook(GAMES[club.game], extends, {})[1])
    return (*built_in, PinnedFile("club.toml", club.rulebook)) if club.rulebook else built_in


def blank_event(club: Club, info: Info, entrants: Iterable[str] = ()) -> AnyEvent:
    """An event with the club's rulebook and hosts, not yet stored."""
    event = KINDS[club.game].event(info=info, rulebook=rulebook_of(club))
    carry_in(club, event)
    for name in entrants:
        event.entrants[event.new_id()] = Entrant(name)
    return event


def carry_in(club: Club, event: AnyEvent) -> None:
    """Gives a new event the club's rulebook, and its hosts as judges."""
    event.rulebook = rulebook_of(club)
    there = {names.key(each.name) for each in event.staff.values()}
    for host in hosts_of(club):
        if names.key(host.name) not in there:
            event.staff[event.new_id()] = Staff(host.name)


def create_event(
    club: Club,
    event: AnyEvent,
    history: Sequence[Entry] = (),
    *,
    slug: str = "",
    key: str = "",
    is_evening: bool = False,
    imported: str = "",
) -> StoredEvent:
    """Stores the event as it is. Its entrants are matched to the club's players by name."""
    with changing(club):
        stored = store.create(event, history, club.owner, slug=slug, key=key and f"club {club.slug} {key}")
        if not ClubEvent.objects.filter(event=stored).exists():  # or else the same key came twice
            ClubEvent.objects.create(club=club, event=stored, is_evening=is_evening, imported=imported)
            link(club, stored, event)
    return stored
