"""Whose eyes a visitor looks through. Anyone may borrow a made-up judge's or player's."""

from django.contrib import auth
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from judgedesk._core.i18n import Msg
from judgedesk._desk.demo import contents
from judgedesk._desk.storage import access, store

_CHOSEN, _HAD_THE_LINK = "eyes", "organises"

IN_THE_BAR = {
    "organiser": (Msg("Organiser", context="eyes"), "clipboard-list"),
    "judge": (Msg("Judge", context="eyes"), "gavel"),
    "player": (Msg("Player", context="eyes"), "user-round"),
    "spectator": (Msg("Spectator", context="eyes"), "eye"),
}


def chosen(request: HttpRequest) -> str:
    """Empty for a browser that has chosen none, whose pages are exactly a real spectator's."""
    if not hasattr(request, "user"):  # a request may be refused before its session is read
        return ""
    return "organiser" if request.user.is_superuser else str(request.session.get(_CHOSEN, ""))


def is_open_to(request: HttpRequest, eyes: str) -> bool:
    """An organiser can upload files and stop the demo, so a stranger on the same network cannot be one."""
    return eyes != "organiser" or request.user.is_superuser or _HAD_THE_LINK in request.session


def borrow(request: HttpRequest, eyes: str) -> None:
    if not is_open_to(request, eyes):
        raise PermissionDenied
    organises = is_open_to(request, "organiser")
    auth.logout(request)
    if eyes == "organiser":
        auth.login(request, contents.owner())
    request.session.update({_CHOSEN: eyes} | ({_HAD_THE_LINK: "yes"} if organises else {}))
    catch_up(request)


def catch_up(request: HttpRequest) -> None:
    """Makes the reader's language's events if need be, and signs in to each by the person's own link."""
    contents.in_readers_language()
    entered = set(access.invited_events(request).values_list("slug", flat=True))
    for slug, cast in contents.casts().items():
        if (person := cast.get(chosen(request))) and slug not in entered and (stored := store.find(slug)):
            token = access.tokens(stored, person.kind, [person.number])[person.number]
            if link := access.link_of(token):
                access.sign_in(request, link)
