"""A new event, from a form or from a file."""

import base64
import binascii
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods

from judgedesk._api.events import imported
from judgedesk._api.outcome import Problem
from judgedesk._core import limits
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import RefusedError, in_sheet_order
from judgedesk._desk.service import writing
from judgedesk._desk.web import queues, rendering
from judgedesk._desk.web.forms import CommandForm, FileForm, upload_bytes
from judgedesk._desk.web.routes import url
from judgedesk._events.spec import NewEvent
from judgedesk._events.view import View
from judgedesk._games.registry import GAMES

_PAGE = require_http_methods(["GET", "HEAD", "POST"])
_ANNOUNCEMENT = ("venue", "about", "signup_open", "capacity")


@_PAGE
def new_event(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    if not isinstance(request.user, User):
        return HttpResponseRedirect(url("sign_in"))
    kind = GAMES[game].events.new
    form = CommandForm(kind, None, {}, *([request.POST] if request.method == "POST" else []))
    if isinstance(command := form.built(), NewEvent):
        stored = writing.create_event(command, request.user, request.POST.get("key", "") + command.name)
        return HttpResponseRedirect(url("board", stored.slug))
    return rendering.render(
        request,
        "new_event.html",
        kind.title,
        422 if form.errors else 200,
        form=form,
        essentials=[each for each in form if each.name not in _ANNOUNCEMENT],
        announcement=[each for each in form if each.name in _ANNOUNCEMENT],
    )


@queues.an_upload
@_PAGE
def upload(request: HttpRequest) -> HttpResponse:
    """First a preview, which carries the file in its own form; then the event."""
    if not isinstance(request.user, User):
        return HttpResponseRedirect(url("sign_in"))
    posted = request.POST
    is_uploaded = request.method == "POST" and "data" not in posted
    form = FileForm(Msg("A sheet of results, or an event's JSON"), request, is_sent=is_uploaded)
    context: dict[str, Any] = {"form": form, "faults": [], "found": None}
    # Nobody here has asked to skip anything, so a game that `score` counts with a warning counts too.
    read = partial(imported, who=request.user.username, skip_invalid=True, keep_doubtful=True)
    try:
        if "data" in posted:
            found = read(carried(posted["data"]), posted.get("file_name", ""))
            content = found.named(posted.get("name", ""), public="public" in posted)
            stored = writing.import_event(content, request.user, key=posted.get("key", ""))
            return HttpResponseRedirect(url("board", stored.slug))
        if form.is_valid():
            file = form.cleaned_data["file"]
            data = upload_bytes(file)
            found = read(data, file.name)
            warnings = [Problem(each, language()) for each in in_sheet_order(found.warnings)]
            context |= {
                "found": found,
                "warnings": warnings,
                "skips_games": any(each.code == "skipped_invalid" for each in warnings),
                "file_name": file.name,
                "data": base64.urlsafe_b64encode(data).decode(),
            }
            context["scored"] = View(found.content.event).scored()
    except RefusedError as error:
        context["faults"] = [
            Problem(each, language()) for each in in_sheet_order(error.faults)[: limits.FAULTS_SHOWN]
        ]
    return rendering.render(
        request,
        "upload.html",
        Msg("Import from a file"),
        422 if context["faults"] or form.errors else 200,
        **context,
    )


def carried(text: str) -> bytes:
    """A file that a preview has carried in its own form."""
    try:
        return base64.urlsafe_b64decode(text)
    except (binascii.Error, ValueError):
        raise BadRequest from None
