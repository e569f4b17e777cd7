"""Answers that are not pages."""

from django.conf import settings
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.http import content_disposition_header

from judgedesk._core.problems import Problem
from judgedesk._reports import exact_json

SAVED = "judgedesk_saved"
_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "ics": "text/calendar; charset=utf-8",
    "json": "application/json",
    "toml": "application/toml; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}


def attachment(data: bytes, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(data, _TYPES[name.rpartition(".")[2]], headers=headers)


def as_json(data: object, status: int = 200) -> HttpResponse:
    body = data if isinstance(data, bytes) else (exact_json.dumps(data) + "\n").encode("utf-8", "replace")
    return HttpResponse(body, _TYPES["json"], status)


def failure(status: int, *faults: Problem) -> HttpResponse:
    return as_json({"errors": [fault.as_json() for fault in faults]}, status)


def saved(address: str) -> HttpResponse:
    """The page there says “Saved”. A mark in the session would cost each write two more."""
    response = HttpResponseRedirect(address)
    response.set_cookie(SAVED, "1", secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax")
    return response
