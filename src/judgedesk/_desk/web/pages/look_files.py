"""Serving a look's images and its accent."""

from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe

from judgedesk._desk.service.sight import ROOM, Sight
from judgedesk._desk.storage import access, store
from judgedesk._desk.web import accents, etags, looks, queues
from judgedesk._desk.web.looks import Shown
from judgedesk._events.facts import Event


@queues.a_file
@require_safe
def accent(_request: HttpRequest, version: str, colour: str) -> HttpResponse:
    """`version` only makes browsers ask again after an upgrade."""
    if not looks.valid_accent(colour):
        raise Http404
    on_light, on_dark = accents.readable(colour)
    styles = f":root{{--own-accent:#{on_light};--own-accent-dark:#{on_dark}}}"
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(styles, "text/css; charset=utf-8", headers=headers)


@queues.for_anyone
@require_safe
def event_image(request: HttpRequest, slug: str, digest: str, size: str) -> HttpResponse:
    stored = store.find(slug)
    if stored is None:
        raise Http404
    is_overlay = constant_time_compare(request.GET.get("key", ""), looks.overlay_key(stored))
    actor = ROOM if stored.public or is_overlay else access.actor_of(request, stored)
    entrants, look = Sight[Event](stored, actor).event.entrants, looks.of_event(stored)
    allowed = [look.logo, *(each for number, each in look.photos.items() if number in entrants)]
    return image(request, next((each for each in allowed if each and each.digest == digest), None), size)


def image(request: HttpRequest, found: Shown | None, size: str) -> HttpResponse:
    """It is not marked immutable, or the server would go on sharing it after its event was made private."""
    if found is None or size not in looks.SIZES:
        raise Http404
    response = etags.conditional(
        request, f'"{found.digest}-{size}"', lambda: HttpResponse(_sized(found, size), "image/webp")
    )
    response.headers["Cache-Control"] = "private, max-age=31536000"
    response.headers["Content-Security-Policy"] = "default-src 'none'"
    return response


@lru_cache(maxsize=512)
def _sized(found: Shown, size: str) -> bytes:
    from judgedesk._desk.web import images  # Pillow loads only on a desk that has images

    if not (webp := found.webp()):
        raise Http404
    return images.reduced(webp, height) if (height := looks.SIZES[size]) else webp
