"""Every component on one page, for developers."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from judgedesk._desk.web import queues, rendering
from judgedesk._games.registry import GAMES


@queues.for_anyone
@require_safe
def gallery(request: HttpRequest) -> HttpResponse:
    return rendering.render(request, "gallery.html", "ui.html", games=list(GAMES))
