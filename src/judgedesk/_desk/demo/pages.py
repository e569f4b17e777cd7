"""The demo's own pages: a first page in the visitor's language, and the switch between people's eyes."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import auth
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from judgedesk._core.i18n import Msg, language
from judgedesk._desk.clubs.pages import home as first_page
from judgedesk._desk.demo import contents
from judgedesk._desk.storage import access, store
from judgedesk._desk.web import additions
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit

_SESSION = "eyes"


class Eyes(NamedTuple):
    label: Msg
    icon: str


_EYES = {
    "organiser": Eyes(Msg("Organiser", context="eyes"), "clipboard-list"),
    "judge": Eyes(Msg("Judge", context="eyes"), "gavel"),
    "player": Eyes(Msg("Player", context="eyes"), "user-round"),
    "spectator": Eyes(Msg("Spectator", context="eyes"), "eye"),
}


def _eyes_of(request: HttpRequest) -> str:
    """Empty for a browser that has not opened the demo's link, such as a stranger's on the same network."""
    if not hasattr(request, "user"):  # a request may be refused before its session is read
        return ""
    return "organiser" if request.user.is_superuser else str(request.session.get(_SESSION, ""))


def drawn_afresh(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A page's version says nothing of the switch, so the copy that a browser holds may have another."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "text/html" in request.META.get("HTTP_ACCEPT", "") and _eyes_of(request):
            request.META.pop("HTTP_IF_NONE_MATCH", None)
        return respond(request)

    return middleware


def switch(page: additions.Context) -> additions.Context | None:
    request = page["request"]
    current = _eyes_of(request)
    slug = request.resolver_match.kwargs.get("slug", "") if request.resolver_match else ""
    shown = {"eyes": _EYES, "current": current, "slug": slug, "is_foreign": slug in contents.foreign()}
    return shown if current else None


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    contents.in_readers_language()
    return first_page.home(request, without=contents.foreign())


@require_safe
def in_own_language(request: HttpRequest, slug: str) -> HttpResponse:
    """The same event or club, with names in the reader's language."""
    if not (stem := contents.foreign().get(slug)):
        raise Http404
    contents.in_readers_language()
    own = contents.slug_in(language(), stem)
    return HttpResponseRedirect(url("club", own) if stem == "club" else _landing(request, own))


@csrf_exempt  # a spectator's page holds no token, and another site's form comes without the session's cookie
@require_POST
def look_through(request: HttpRequest) -> HttpResponse:
    if not _eyes_of(request):
        raise PermissionDenied
    if (eyes := request.POST.get("eyes", "")) not in _EYES:
        raise BadRequest
    contents.in_readers_language()
    auth.logout(request)
    if eyes == "organiser":
        auth.login(request, contents.owner())
    for slug, cast in contents.casts().items() if eyes in ("judge", "player") else ():
        _sign_in(request, slug, *(("staff", cast.staff) if eyes == "judge" else ("entrant", cast.entrant)))
    request.session[_SESSION] = eyes
    here = request.POST.get("slug", "")
    return HttpResponseRedirect(
        _landing(request, here if here in contents.casts() else contents.slug_in(language(), "mafia"))
    )


def _sign_in(request: HttpRequest, slug: str, kind: str, subject: int) -> None:
    """By that person's own link, so that the pages are exactly theirs."""
    stored = store.find(slug)
    if stored and (link := access.link_of(access.tokens(stored, kind, [subject])[subject])):
        access.sign_in(request, link)


def _landing(request: HttpRequest, slug: str) -> str:
    stored = store.find(slug)  # the visitor may have deleted it
    return Visit(request, stored, access.actor_of(request, stored)).home() if stored else url("home")
