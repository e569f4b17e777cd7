"""The list of clubs and events, and new events."""

import base64
import binascii
import datetime
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest
from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods, require_safe

from judgedesk._api.events import imported
from judgedesk._api.outcome import Problem
from judgedesk._core import limits
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import RefusedError, in_sheet_order
from judgedesk._core.text import alphabetical
from judgedesk._desk.clubs import membership, tonight
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.service import writing
from judgedesk._desk.storage import access
from judgedesk._desk.web import queues, rendering
from judgedesk._desk.web.dates import day_beside
from judgedesk._desk.web.forms import CommandForm, upload_bytes
from judgedesk._desk.web.routes import url
from judgedesk._events.history import now
from judgedesk._events.spec import NewEvent
from judgedesk._events.view import View
from judgedesk._games.kinds import KINDS
from judgedesk._games.registry import GAMES

_LISTED = 100
_RECENT = datetime.timedelta(days=2)
_PAGE = require_http_methods(["GET", "HEAD", "POST"])


def _latest(events: Any) -> list[StoredEvent]:
    return list(events.defer("document").order_by(F("date").desc(nulls_first=True), "-pk")[:_LISTED])


def _by_name(clubs: QuerySet[Club]) -> list[Club]:
    return sorted(clubs.defer("about", "rulebook"), key=lambda each: alphabetical(each.name))[:_LISTED]


@require_safe
def events(request: HttpRequest) -> HttpResponse:
    user = request.user
    own_clubs = _by_name(membership.own_clubs(request))
    clubs = Club.objects.filter(public=True).exclude(pk__in=[each.pk for each in own_clubs])
    # A club's past is on its own page, or one archive would crowd out every other event.
    is_current = Q(in_club=None) | Q(date__gte=now().date() - _RECENT) | Q(date=None, in_club__imported="")
    if isinstance(user, User):
        own, others = _latest(StoredEvent.objects.filter(is_current, access.own_events(user))), []
    else:
        is_listed = is_current | Q(in_club__club__public=False)
        own, others = [], _latest(StoredEvent.objects.filter(is_listed, public=True))
    others = list(
        dict.fromkeys(each for each in _latest(access.invited_events(request)) + others if each not in own)
    )
    return rendering.render(
        request,
        "home.html",
        Msg("Events"),
        own=own,
        others=others,
        own_clubs=[(each, tonight.open_evening(each)) for each in own_clubs],
        clubs=[] if isinstance(user, User) else _by_name(clubs),
        kinds=KINDS,
        day_beside=day_beside,
        is_new=not User.objects.exists(),
    )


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
        "account.html",
        kind.title,
        422 if form.errors else 200,
        form=form,
        advice="",
        button=Msg("Create the event"),
    )


class _Upload(forms.Form):
    def __init__(self, *bound: Any) -> None:
        super().__init__(*bound)
        self.fields["file"] = forms.FileField(label=str(Msg("A sheet of results, or an event's JSON")))


@queues.an_upload
@_PAGE
def upload(request: HttpRequest) -> HttpResponse:
    """First a preview, which carries the file in its own form; then the event."""
    if not isinstance(request.user, User):
        return HttpResponseRedirect(url("sign_in"))
    posted = request.POST
    form = _Upload(*([posted, request.FILES] if request.method == "POST" and "data" not in posted else []))
    context: dict[str, Any] = {"form": form, "faults": [], "found": None}
    try:
        if "data" in posted:
            found = imported(
                carried(posted["data"]),
                posted.get("file_name", ""),
                request.user.username,
                skip_invalid=True,
            )
            content = found.named(posted.get("name", ""), public="public" in posted)
            stored = writing.import_event(content, request.user, key=posted.get("key", ""))
            return HttpResponseRedirect(url("board", stored.slug))
        if form.is_valid():
            file = form.cleaned_data["file"]
            data = upload_bytes(file)
            found = imported(data, file.name, request.user.username, skip_invalid=True)
            warnings = [Problem(each, language()) for each in in_sheet_order(found.warnings)]
            context |= {
                "found": found,
                "warnings": warnings,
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
