"""Answers in JSON. The error pages need them too, for an address of the API."""

import msgspec
from django.http import HttpResponse

from judgedesk._core.problems import Problem
from judgedesk._reports import exact_json


def compact(answer: object) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(answer), "application/json")


def laid_out(data: object, status: int = 200) -> HttpResponse:
    """As `judgedesk score` writes it, with exact numbers."""
    return HttpResponse(
        (exact_json.dumps(data) + "\n").encode("utf-8", "replace"), "application/json", status
    )


def failure(status: int, *faults: Problem, **more: object) -> HttpResponse:
    return laid_out({"errors": [fault.as_json() for fault in faults], **msgspec.to_builtins(more)}, status)
