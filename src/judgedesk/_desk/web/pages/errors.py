"""Pages for when there is no page."""

import sys

from django.http import HttpRequest, HttpResponse

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Problem
from judgedesk._desk.storage.troubles import diagnosis
from judgedesk._desk.web import rendering, responses
from judgedesk._desk.web.policy import set_policy
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import DeniedError


def _error(request: HttpRequest, status: int, code: str, title: Text, advice: Text) -> HttpResponse:
    if request.path.startswith("/api/"):
        return responses.failure(status, Problem(code, title, advice))
    sign_in = _way_in(request) if code in ("forbidden", "not_found") else ""
    sign = {403: "lock", 404: "search-x"}.get(status, "triangle-alert")
    return rendering.render(request, "message.html", title, status, advice=advice, sign_in=sign_in, sign=sign)


def _way_in(request: HttpRequest) -> str:
    """For an organiser whose session has ended. A private event is “not found” to them too."""
    if not hasattr(request, "user") or request.user.is_authenticated:
        return ""
    is_page = request.method == "GET" and not request.path.startswith("/join/")
    return url("sign_in", next=request.get_full_path()) if is_page else url("sign_in")


def trouble(path: str, status: int, problem: Problem, retry_after: int = 5) -> HttpResponse:
    """It needs neither the database nor the request's session."""
    may_repeat = status in (408, 429, 503)
    response = (
        responses.failure(status, problem)
        if path.startswith("/api/")
        else rendering.render(
            HttpRequest(), "trouble.html", problem.cause, status, advice=problem.fix, may_repeat=may_repeat
        )
    )
    if may_repeat:
        response.headers["Retry-After"] = str(retry_after)
    set_policy(response)
    return response


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if problem := diagnosis(exception):  # so Django reports a session that could not be saved
        return trouble(request.path, 503, problem)
    return _error(
        request, 400, "bad_request", Msg("The desk could not read this request."), Msg("Reload the page.")
    )


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if isinstance(exception, DeniedError):
        return _error(request, 403, "not_your_table", exception.cause, exception.fix)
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
    if problem := diagnosis(sys.exception()):
        return trouble(request.path, 503, problem)
    advice = Msg("Go back and try again: what you typed is still there. The desk's window has the details.")
    return trouble(request.path, 500, Problem("server_error", Msg("Something went wrong."), advice))


def too_often(request: HttpRequest, seconds: int) -> HttpResponse:
    wait = Msg("Wait {count} second.", "Wait {count} seconds.", count=seconds)
    return trouble(
        request.path, 429, Problem("too_often", Msg("There have been too many tries."), wait), seconds
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _error(
        request,
        403,
        "stale_form",
        Msg("This form has expired."),
        Msg("Go back, reload the page, and allow cookies."),
    )
