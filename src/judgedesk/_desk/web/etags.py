"""A poll that finds nothing new is answered before anything is derived."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified


def matches(etag: str, if_none_match: str) -> bool:
    return bool(etag) and etag in (each.strip().removeprefix("W/") for each in if_none_match.split(","))


def conditional(
    request: HttpRequest, etag: str, respond: Callable[[], HttpResponse], *, anew: bool = False
) -> HttpResponse:
    """With `anew`, the page is drawn even for a browser that holds it. One that says no-store gets no tag."""
    is_held = not anew and matches(etag, request.headers.get("If-None-Match", ""))
    response = HttpResponseNotModified() if is_held else respond()
    if response.status_code in (200, 304) and "no-store" not in response.headers.get("Cache-Control", ""):
        response.headers["ETag"] = etag
        response.headers.setdefault("Cache-Control", "private, no-cache")
    return response
