"""What every request gets: a checked host, a language, exact arithmetic and safe headers."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from judgedesk._core.i18n import LANGUAGES, Msg, speaking
from judgedesk._core.points import exactly
from judgedesk._desk.server.addresses import is_our_host

_COOKIE = "django_language"
_YEAR = 365 * 24 * 3600
_POLICY = {
    "default-src": "'self'",
    "img-src": "'self' data:",
    "object-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}


def _is_allowed(request: HttpRequest) -> bool:
    try:
        return is_our_host(request)
    except (DisallowedHost, ValueError):
        return False


def _set_policy(response: HttpResponse) -> None:
    """A view's own directives are laid over ours, as in `frame-ancestors *` on a page made for embedding."""
    asked = response.headers.get("Content-Security-Policy", "").split(";")
    own = dict(each.strip().partition(" ")[::2] for each in asked if each.strip())
    response.headers["Content-Security-Policy"] = "; ".join(map(" ".join, (_POLICY | own).items()))
    if "frame-ancestors" in own:
        del response.headers["X-Frame-Options"]


def desk_middleware(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        asked = dict(
            part.partition("=")[::2] for part in request.META.get("QUERY_STRING", "").split("&")
        ).get("lang")
        lang = asked if asked in LANGUAGES else translation.get_language_from_request(request)
        with translation.override(lang), speaking(str(lang)), exactly():
            if _is_allowed(request):
                response = respond(request)
            else:
                said = Msg(
                    "The desk does not answer to this name. Use its IP address, "
                    "or start it with --public-url."
                )
                response = HttpResponse(str(said), "text/plain; charset=utf-8", 400)
        if asked in LANGUAGES:
            response.set_cookie(_COOKIE, str(lang), max_age=_YEAR, samesite="Lax")
        _set_policy(response)
        if "Cache-Control" not in response.headers:
            response.headers["Cache-Control"] = "no-store"
        patch_vary_headers(
            response,
            ("Accept-Language", "Cookie", "Authorization")
            if "immutable" not in response.headers["Cache-Control"]
            else (),
        )
        return response

    return middleware
