"""Asking the desk's own routes for a page, as someone who is not signed in."""

from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseRedirect, QueryDict
from django.urls import resolve
from django.utils import translation

from judgedesk._core.i18n import language
from judgedesk._core.points import exactly
from judgedesk._core.surface import on_page
from judgedesk._desk.storage.sessions import SessionStore

# These need a running desk, or are there to pass on its address.
_LIVE_ROUTES = ("do", "projector", "share", "embed", "calendar")


class Fetched(NamedTuple):
    content: bytes
    kind: str
    """Its media type."""


def fetch(address: str) -> Fetched | None:
    """None for what a spectator cannot open, or what is of no use as a file."""
    parts, request = urlsplit(address), HttpRequest()
    request.method, request.path, request.path_info = "GET", parts.path, parts.path
    request.META = {"SERVER_NAME": "published.invalid", "SERVER_PORT": "80"}
    # No script will fetch a club player's rating afterwards, so the page must wait for it.
    request.GET = QueryDict(f"{parts.query}&rating=now")
    request.user, request.session = AnonymousUser(), SessionStore()
    try:
        route = request.resolver_match = resolve(parts.path)
        if route.url_name in _LIVE_ROUTES:
            return None
        with translation.override(language()), on_page(is_so=True), exactly():
            response = route.func(request, *route.args, **route.kwargs)
    except (Http404, PermissionDenied):
        return None
    if isinstance(response, HttpResponseRedirect):
        return fetch(urljoin(address, response.url))
    kind = response.headers.get("Content-Type", "").partition(";")[0]
    return Fetched(response.content, kind) if response.status_code == 200 else None
