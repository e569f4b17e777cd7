"""Creating an event or a club, with an organiser's name and password. Every later call takes a token."""

import base64
from contextlib import suppress

from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem
from judgedesk._core.text import harmless
from judgedesk._desk.api import calls
from judgedesk._desk.api.club_shapes import Created, NewClub
from judgedesk._desk.clubs import club_events, membership
from judgedesk._desk.clubs.linking import changing
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.safekeeping import backed_up
from judgedesk._desk.service import writing
from judgedesk._desk.storage import access
from judgedesk._desk.storage.store import digest_of
from judgedesk._desk.web import queues, rates
from judgedesk._events.commands import ORGANISER, Actor, no
from judgedesk._events.running import SaveStaff
from judgedesk._events.spec import NewEvent
from judgedesk._games.registry import GAMES
from judgedesk._sheets import names

_UNUSABLE = Msg("This is missing, or cannot be used.")
_MARK = " (API)"


def _credentials(request: HttpRequest) -> dict[str, str] | None:
    scheme, _, encoded = request.headers.get("Authorization", "").partition(" ")
    with suppress(ValueError):
        name, password = base64.b64decode(encoded).decode().split(":", 1)
        return {"username": name, "password": password} if scheme.lower() == "basic" else None
    return None


def _account(request: HttpRequest) -> User:
    """Wrong passwords count with those on the sign-in page."""
    if "Origin" in request.headers:  # a browser, which would send a remembered password for any other site
        raise PermissionDenied
    form = AuthenticationForm(request, _credentials(request))
    turns = rates.guessing(request, form.data["username"]) if form.is_bound else []
    for rate, key in turns:
        rate.spend(*key)
    if not form.is_valid():
        problem = Problem("bad_password", form.get_invalid_login_error().messages[0])
        raise calls.CallError(401, problem, 'Basic realm="judgedesk", charset="UTF-8"')
    for rate, key in turns:
        rate.give_back(*key)
    return form.get_user()


def cleaned_name(typed: str, field: str = "name") -> str:
    if name := names.clean(typed)[: limits.NAME_LENGTH]:
        return name
    raise no("bad_value", _UNUSABLE, field=field)


def key_for(request: HttpRequest, sent: NewEvent) -> str:
    key = calls.key_of(request)
    return key and digest_of(key, sent.action, sent)


@queues.a_password
@calls.endpoint("POST")
def new_event(request: HttpRequest, new: type[NewEvent]) -> HttpResponse:
    """The token is that of a member of its staff, so the organiser can see it there and revoke it."""
    user, sent = _account(request), calls.body_of(request, new)
    stored = writing.create_event(sent, user, key_for(request, sent))
    program = SaveStaff(user.username[: limits.NAME_LENGTH - len(_MARK)] + _MARK, role="organiser")
    staff = writing.submit(stored, Actor(user.username, ORGANISER), program, key=sent.action).created
    assert staff is not None
    return calls.answer(Created(stored.slug, access.tokens(stored, "staff", [staff])[staff]))


def _organisers_token(club: Club, name: str) -> str | None:
    with backed_up(club), changing(club):
        host = membership.hosts_of(club).filter(name=name, is_organiser=True).first()
        if host is None:
            membership.refuse_namesake(club, name)
            host = membership.add_host(club, name, is_organiser=True)
    return membership.token_of(host)


@queues.a_password
@calls.endpoint("POST")
def new_club(request: HttpRequest) -> HttpResponse:
    user, sent = _account(request), calls.body_of(request, NewClub)
    if sent.game not in GAMES:
        raise no("bad_value", _UNUSABLE, field="game")
    name, organiser = cleaned_name(sent.name), sent.organiser and cleaned_name(sent.organiser, "organiser")
    details = {"venue": harmless(sent.venue), "about": sent.about, "public": sent.public}
    club = club_events.found_club(user, name, sent.game, **details)
    return calls.answer(Created(club.slug, organiser and _organisers_token(club, organiser)))
