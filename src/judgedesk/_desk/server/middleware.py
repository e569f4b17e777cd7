"""What every request gets: a checked host, a language, exact arithmetic and safe headers."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from judgedesk._core import limits
from judgedesk._core.i18n import LANGUAGES, Msg, speaking
from judgedesk._core.points import exactly
from judgedesk._core.surface import on_page
from judgedesk._desk.web import laptop, rates
from judgedesk._desk.web.addresses import is_our_host
from judgedesk._desk.web.pages import errors
from judgedesk._desk.web.policy import set_policy

_COOKIE = "django_language"
_YEAR = 365 * 24 * 3600


def _is_allowed(request: HttpRequest) -> bool:
    try:
        return is_our_host(request)
    except (DisallowedHost, ValueError):
        return False


def desk_middleware(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        laptop.note_visit(request)
        asked = dict(
            part.partition("=")[::2] for part in request.META.get("QUERY_STRING", "").split("&")
        ).get("lang")
        lang = asked if asked in LANGUAGES else translation.get_language_from_request(request)
        # The API's standings are the JSON of `score`, word for word.
        surface = on_page(is_so=not request.path.startswith("/api/"))
        with (
            translation.override(lang),
            speaking(str(lang)),
            surface,
            exactly(),
            limits.within(limits.UPLOADS),
        ):
            if _is_allowed(request):
                response = respond(request)
            else:
                said = Msg(
                    "The desk does not answer to this name. Use its IP address, "
                    "or start it with --public-url."
                )
                response = HttpResponse(str(said), "text/plain; charset=utf-8", 400)
        set_policy(response)
        response.headers.setdefault("Cache-Control", "no-store")
        caching = response.headers["Cache-Control"]
        if not caching.startswith("public") and "immutable" not in caching:
            patch_vary_headers(response, ("Accept-Language", "Cookie", "Authorization"))
            # A frame on someone else's site must not choose the language of its reader's own visits.
            if asked in LANGUAGES and "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]:
                response.set_cookie(_COOKIE, str(lang), max_age=_YEAR, samesite="Lax")
        for lazy in ("user", "auser"):  # they refer to the request, and would keep its body in memory
            vars(request).pop(lazy, None)
        return response

    return middleware


class RateLimits(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, _view: object, _args: object, arguments: dict[str, Any]
    ) -> HttpResponse | None:
        if request.method == "POST" and arguments.get("action") == "sign_up":
            try:
                rates.count_sign_up(request, arguments["slug"])
            except rates.TooOftenError as error:
                return errors.too_often(request, error.seconds)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return errors.too_often(request, error.seconds) if isinstance(error, rates.TooOftenError) else None
