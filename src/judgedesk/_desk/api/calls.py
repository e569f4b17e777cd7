"""What every call shares: its method, its token, its body, and how a refusal is answered."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.views.decorators.csrf import csrf_exempt

from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._core.json_faults import json_fault
from judgedesk._core.problems import Problem, RefusedError
from judgedesk._desk.service.sight import HiddenPointsError
from judgedesk._desk.web.responses import as_json, failure
from judgedesk._events.commands import ConflictError, ForbiddenError

Endpoint = Callable[..., HttpResponse]
_Body = TypeVar("_Body")

BAD_TOKEN = Problem("bad_token", Msg("This token is not valid."), Msg("Ask the organiser for your own link."))
_FROZEN = Problem("frozen", Msg("The standings are hidden until the prizes."))


class CallError(Exception):
    def __init__(self, status: int, problem: Problem, scheme: str = "Bearer") -> None:
        super().__init__()
        self.response = failure(status, problem)
        if status == 401:
            self.response.headers["WWW-Authenticate"] = scheme


def endpoint(method: str) -> Callable[[Endpoint], Endpoint]:
    def decorate(view: Endpoint) -> Endpoint:
        @csrf_exempt  # a write never takes the browser's cookies, so there is nothing to forge
        @wraps(view)
        def respond(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if request.method not in (method, "HEAD" if method == "GET" else method):
                return HttpResponseNotAllowed([method])
            try:
                return view(request, **arguments)
            except CallError as error:
                return error.response
            except HiddenPointsError:
                return failure(403, _FROZEN)
            except ForbiddenError as error:
                return failure(403, *error.faults)
            except RefusedError as error:
                return failure(409 if isinstance(error, ConflictError) else 422, *error.faults)

        return respond

    return decorate


def answer(typed: object) -> HttpResponse:
    return as_json(msgspec.json.encode(typed))


def token_of(request: HttpRequest) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme and scheme.lower() != "bearer":
        raise CallError(401, BAD_TOKEN)
    return token.strip() if scheme else None


def key_of(request: HttpRequest) -> str:
    return request.headers.get("Idempotency-Key", "")


def body_of(request: HttpRequest, shape: type[_Body]) -> _Body:
    if len(request.body) > limits.COMMAND_BYTES:
        cause = Msg(
            "The request is larger than the limit of {megabytes} MB.",
            megabytes=limits.COMMAND_BYTES // limits.MB,
        )
        raise CallError(413, Problem("too_large", cause))
    try:
        return msgspec.json.decode(request.body or b"{}", type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        cause = Msg("The request cannot be read: {reason}.", reason=json_fault(error))
        raise CallError(400, Problem("bad_request", cause)) from None
