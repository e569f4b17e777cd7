"""Pages for when there is no page."""

from django.http import HttpRequest, HttpResponse

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Problem
from judgedesk._desk import api, rendering


def _error(request: HttpRequest, status: int, code: str, title: Text, advice: Text) -> HttpResponse:
    if request.path.startswith("/api/"):
        return api.failure(status, Problem(code, title, advice))
    return rendering.render(request, "message.html", title, status, advice=advice)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return _error(
        request, 400, "bad_request", Msg("The desk could not read this request."), Msg("Reload the page.")
    )


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return _error(
        request,
        403,
        "forbidden",
        Msg("Your sign-in does not allow this."),
        Msg("Ask the organiser for your own link."),
    )


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    advice = Msg(
        "If it is a private event, or your link has been replaced, ask the organiser for a new link."
    )
    return _error(request, 404, "not_found", Msg("There is no such page."), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = Msg("Go back and try again: what you typed is still there. The desk's window has the details.")
    if request.path.startswith("/api/"):
        return api.failure(500, Problem("server_error", Msg("Something went wrong.")))
    return HttpResponse(
        f"{Msg('Something went wrong.')} {advice}", "text/plain; charset=utf-8", 500
    )  # pages need the database


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _error(
        request,
        403,
        "stale_form",
        Msg("This form has expired."),
        Msg("Go back, reload the page, and allow cookies."),
    )
