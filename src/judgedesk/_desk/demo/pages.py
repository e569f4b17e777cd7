"""The demo's own pages: a first page in the visitor's language, and the switch between people's eyes."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from judgedesk._core.i18n import language
from judgedesk._desk.clubs import reading
from judgedesk._desk.clubs.pages import home as first_page
from judgedesk._desk.demo import contents, eyes
from judgedesk._desk.demo.tour import STOPS
from judgedesk._desk.storage import access, store
from judgedesk._desk.web import additions
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit


def drawn_afresh(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A page's version says nothing of the switch, so the copy that a browser holds may have another."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "text/html" in request.META.get("HTTP_ACCEPT", "") and eyes.chosen(request):
            request.META.pop("HTTP_IF_NONE_MATCH", None)
        return respond(request)

    return middleware


def cookie_kept(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A poll may carry the session that a switch has ended, and its answer would delete the new cookie."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if cookie is not None and not cookie.value:
            del response.cookies[settings.SESSION_COOKIE_NAME]
        return response

    return middleware


def switch(page: additions.Context) -> additions.Context | None:
    request = page["request"]
    if not (current := eyes.chosen(request)):
        return None
    slug = request.resolver_match.kwargs.get("slug", "") if request.resolver_match else ""
    return {
        "eyes": {name: each for name, each in eyes.IN_THE_BAR.items() if eyes.is_open_to(request, name)},
        "current": "judge" if current == "head_judge" else current,
        "slug": slug,
        "is_foreign": slug in contents.foreign(),
    }


def styles(page: additions.Context) -> additions.Context | None:
    return {} if eyes.chosen(page["request"]) or page["request"].path == url("home") else None


def tour(page: additions.Context) -> additions.Context:
    return {
        "stops": {name: each for name, each in STOPS.items() if eyes.is_open_to(page["request"], each.eyes)}
    }


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    eyes.catch_up(request)
    return first_page.home(request, without=contents.foreign())


@require_safe
def in_own_language(request: HttpRequest, slug: str) -> HttpResponse:
    """The same event or club, with names in the reader's language."""
    if not (stem := contents.foreign().get(slug)):
        raise Http404
    eyes.catch_up(request)
    return HttpResponseRedirect(_landing(request, contents.slug_in(language(), stem)))


@csrf_exempt  # a spectator's page holds no token, and another site's form comes without the session's cookie
@require_POST
def look_through(request: HttpRequest) -> HttpResponse:
    if stop := STOPS.get(request.POST.get("stop", "")):
        eyes.borrow(request, stop.eyes)
        return HttpResponseRedirect(stop.address() or _landing(request, stop.slug()))
    if (wanted := request.POST.get("eyes", "")) not in eyes.IN_THE_BAR:
        raise BadRequest
    eyes.borrow(request, wanted)
    here = request.POST.get("slug", "")
    if wanted in ("judge", "player") and here not in contents.casts():  # they have no part in this page
        is_in_a_club = here.startswith(("club", "evening"))
        here = contents.slug_in(language(), "evening" if is_in_a_club else "mafia")
    return HttpResponseRedirect(_landing(request, here))


def _landing(request: HttpRequest, slug: str) -> str:
    if slug.isascii() and slug.isprintable():
        if stored := store.find(slug):
            return Visit(request, stored, access.actor_of(request, stored)).home()
        if reading.find(slug):
            return url("club", slug)
    return url("home")
