"""Who runs a club: its owner by password, and its hosts and other organisers by a link."""

import datetime
import secrets
from functools import partial

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.models import Club, ClubEvent, Host
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import store
from judgedesk._desk.storage.link_tokens import hashed, token_from
from judgedesk._events.commands import Actor, no
from judgedesk._events.facts import Event
from judgedesk._events.history import now
from judgedesk._events.hosts import goes_by
from judgedesk._sheets import names

SESSION = "hosts"
_token = partial(token_from, "host")


def hosts_of(club: Club) -> QuerySet[Host]:
    return club.hosts.filter(revoked=False).order_by("name")


def add_host(club: Club, name: str, *, is_organiser: bool = False) -> Host:
    nonce = secrets.token_hex(16)
    return club.hosts.create(
        name=name, is_organiser=is_organiser, nonce=nonce, token_hash=hashed(_token(nonce))
    )


def token_of(host: Host) -> str | None:
    """None after a restore on another desk, where the link still works but cannot be shown."""
    token = _token(host.nonce)
    return token if hashed(token) == host.token_hash else None


def host_by_token(token: str) -> Host | None:
    return Host.objects.filter(token_hash=hashed(token), revoked=False, club__deleted=None).first()


def refuse_namesake(club: Club, name: str, but: Host | None = None) -> None:
    if any(names.key(each.name) == names.key(name) for each in hosts_of(club) if each != but):
        raise no("name_taken", Msg("“{name}” is on the list already.", name=name), field="name")


def sign_in(request: HttpRequest, host: Host) -> None:
    request.session.cycle_key()
    request.session[SESSION] = request.session.get(SESSION, {}) | {host.club.slug: host.token_hash}


def _hosts(request: HttpRequest) -> QuerySet[Host]:
    return Host.objects.filter(token_hash__in=list(request.session.get(SESSION, {}).values()), revoked=False)


def host_in(request: HttpRequest, club: Club) -> Host | None:
    return _hosts(request).filter(club=club).first()


def own_clubs(request: HttpRequest) -> QuerySet[Club]:
    user = request.user
    mine = Q(pk__in=_hosts(request).values("club"))
    if isinstance(user, User):
        mine |= Q(owner=user) | Q(owner=None) if user.is_superuser else Q(owner=user)
    return Club.objects.filter(mine)


def other_names(club: Club, name: str) -> tuple[str, ...]:
    """The rest of the names of the club's player who goes by this one."""
    for member in reading.roll(club).players.values():
        known_as = (member.name, *member.aliases)
        if any(names.are_one(name, each) for each in known_as):
            return tuple(each for each in known_as if each != name)
    return ()


def _on_staff(event: Event, name: str) -> int | None:
    """By the name that they have now, or else by one that they had before the player was renamed."""
    now_called = (number for number, each in event.staff.items() if names.key(each.name) == names.key(name))
    once_called = (number for number, each in event.staff.items() if goes_by(each, name))
    return next(now_called, None) or next(once_called, None)


def as_host(request: HttpRequest, stored: StoredEvent, actor: Actor) -> Actor:
    """Adds what a club's link, opened in this browser, gives in one of the club's events."""
    host = (
        _hosts(request).filter(club__events__event=stored).first() if request.session.get(SESSION) else None
    )
    return with_host(host, stored, actor) if host else actor


def with_host(host: Host, stored: StoredEvent, actor: Actor) -> Actor:
    """A host runs an evening until the day after it, and then is a judge there.

    In a tournament they have their role on its staff, or else watch.
    """
    if not ClubEvent.objects.filter(event=stored, club=host.club_id).exists():
        return actor
    event = store.view_of(stored).event
    yesterday = now().astimezone().date() - datetime.timedelta(days=1)
    at_evening = "host" if stored.date and stored.date >= yesterday else "judge"
    role = "organiser" if host.is_organiser else at_evening if event.kind.is_routine else "spectator"
    roles = actor.roles - {"public"} | {role}
    if actor.staff is None and (number := _on_staff(event, host.name)):
        own = event.staff[number]
        return actor._replace(name=actor.name or own.name, roles=roles | {own.role}, staff=number)
    return actor._replace(name=actor.name or host.name, roles=roles)
