"""Who someone is: an organiser by password, and everyone else by a link."""

import secrets
from collections.abc import Callable, Iterable
from functools import partial

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from judgedesk._desk.models import Link, StoredEvent
from judgedesk._desk.storage import queries, store
from judgedesk._desk.storage.link_tokens import hashed, token_from
from judgedesk._events.commands import ORGANISER, Actor
from judgedesk._events.staff import as_player

_token = partial(token_from, "link")
_SESSION = "links"
MIRROR = "mirror"
"""The kind of link that takes a laptop's pushes, and signs nobody in."""

other_sign_ins: list[Callable[[HttpRequest, StoredEvent, Actor], Actor]] = []
"""Each adds the roles that another kind of sign-in gives in an event, such as a club's link."""


def _new_link(kind: str, subject: int | None, stored: StoredEvent | None) -> Link:
    nonce = secrets.token_hex(16)
    return Link(token_hash=hashed(_token(nonce)), nonce=nonce, kind=kind, subject=subject, event=stored)


def account_link(kind: str, user: User | None = None) -> str:
    """The path of a link to an account. Only the newest for the owner or for a password works."""
    if kind != "organiser":
        Link.objects.filter(kind=kind, subject=user.pk if user else None).update(revoked=True)
    link = _new_link(kind, user.pk if user else None, None)
    link.save()
    return reverse("join", args=[_token(link.nonce)])


def first_run_link() -> str | None:
    """While the desk has no owner. It stays the same, so that a second start spoils no form left open."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    link = Link.objects.filter(kind="owner", revoked=False).first()
    if link and hashed(token := _token(link.nonce)) == link.token_hash:
        return reverse("join", args=[token])
    return account_link("owner")


def tokens(stored: StoredEvent, kind: str, subjects: Iterable[int]) -> dict[int, str]:
    """The same each time, for reprinting.

    Another desk has another secret, and cannot make a restored link's token. That link still works there,
    and a second one is made to be shown.
    """
    wanted, where = list(subjects), "event_id = %s AND revoked = %s AND kind = %s"
    if len(wanted) == 1:  # a player's own page asks each time
        live = queries.rows(
            Link, f"{where} AND subject = %s ORDER BY id DESC", stored.pk, False, kind, *wanted
        )
    else:
        live = queries.rows(Link, f"{where} ORDER BY id DESC", stored.pk, False, kind)
    known = {link.subject: token for link in live if hashed(token := _token(link.nonce)) == link.token_hash}
    made = Link.objects.bulk_create(
        [_new_link(kind, subject, stored) for subject in wanted if subject not in known]
    )
    known |= {link.subject: _token(link.nonce) for link in made}
    return {subject: known[subject] for subject in wanted}


def link_of(token: str) -> Link | None:
    working = Link.objects.filter(token_hash=hashed(token), revoked=False, event__deleted=None)
    return working.exclude(kind=MIRROR).first()


def sign_in(request: HttpRequest, link: Link) -> None:
    request.session.cycle_key()
    request.session[_SESSION] = request.session.get(_SESSION, {}) | {str(link.event_id): link.pk}


def only_link(request: HttpRequest, stored: StoredEvent) -> int | None:
    """Its link to this event, if the browser has no other kind of sign-in."""
    return request.session[_SESSION].get(str(stored.pk)) if request.session.keys() == {_SESSION} else None


def owned_by(user: User) -> Q:
    return Q(owner=user) | Q(owner=None) if user.is_superuser else Q(owner=user)


def own_events(user: User) -> Q:
    """A mirror's copy has an owner too, who cannot run it."""
    return owned_by(user) & Q(is_copy=False)


def invited_events(request: HttpRequest) -> QuerySet[StoredEvent]:
    return StoredEvent.objects.filter(
        links__in=list(request.session.get(_SESSION, {}).values()), links__revoked=False
    )


def actor_by_link(stored: StoredEvent, link: Link | None) -> Actor:
    """The role is read from the event each time, so that a change or a removal holds at once."""
    if link is None or link.event_id != stored.pk:
        return Actor()
    view = store.view_of(stored)
    if link.kind == "staff" and (staff := view.event.staff.get(link.subject)):
        return as_player(view.event, Actor(staff.name, frozenset({staff.role}), link.subject, staff.entrant))
    if link.kind == "entrant" and link.subject in view.names:
        return Actor(view.names[link.subject or 0], frozenset({"player"}), entrant=link.subject)
    return Actor()


def with_own_entry(stored: StoredEvent, actor: Actor) -> Actor:
    """One of the staff may also be on the entry list."""
    return as_player(store.view_of(stored).event, actor) if actor.staff and not actor.entrant else actor


def actor_of(request: HttpRequest, stored: StoredEvent) -> Actor:
    """An organiser who is also the head judge opens that link in the same browser, and is then both."""
    if stored.is_copy:
        return Actor()
    number = request.session.get(_SESSION, {}).get(str(stored.pk))
    actor = actor_by_link(stored, queries.first(Link, "id = %s AND NOT revoked", number) if number else None)
    for with_roles in other_sign_ins:
        actor = with_roles(request, stored, actor)
    actor = with_own_entry(stored, actor)
    user = request.user
    if isinstance(user, User) and (
        stored.owner_id == user.pk or (stored.owner_id is None and user.is_superuser)
    ):
        name = f"{actor.name} ({user.username})" if actor.name else user.username
        return actor._replace(name=name, roles=actor.roles - {"public"} | ORGANISER)
    return actor
