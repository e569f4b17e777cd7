"""A hosted desk's page of mirrors, and the address that takes the pushes."""

import datetime
from typing import NamedTuple

import msgspec
from django import forms
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from judgedesk._core import limits
from judgedesk._core.i18n import Msg
from judgedesk._desk.mirror import hosting, links
from judgedesk._desk.mirror.pushes import HEADERS, Envelope
from judgedesk._desk.models import Mirror, StoredEvent
from judgedesk._desk.web import queues, rendering, responses
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.addresses import for_phones
from judgedesk._desk.web.routes import url

_PAGE = require_http_methods(["GET", "HEAD", "POST"])
_STATUSES = {"renewed": 200, "revoked": 401}
_QUESTIONS = {
    "replace": (
        Msg("Make a new link"),
        Msg("The old link stops working. The copy stays, and is renewed once the new link is pasted."),
    ),
    "revoke": (Msg("Revoke the link"), Msg("The copy stays as it is now, and is no longer renewed.")),
    "remove": (
        Msg("Delete the mirror"),
        Msg("The copy is erased here, and its link stops working. The event on the laptop is not touched."),
    ),
}


class _NewMirror(forms.Form):
    name = forms.CharField(max_length=limits.NAME_LENGTH)


class _Listed(NamedTuple):
    uid: str
    name: str
    copy: StoredEvent | None
    renewed: datetime.datetime | None
    has_link: bool


def moment(seconds: int | None) -> datetime.datetime | None:
    return None if seconds is None else datetime.datetime.fromtimestamp(seconds, datetime.UTC).astimezone()


def _own(request: HttpRequest) -> tuple[User, QuerySet[Mirror]]:
    """The desk's owner answers for all that it shows, and so may remove anyone's."""
    if not isinstance(user := request.user, User):
        raise PermissionDenied
    return user, Mirror.objects.all() if user.is_superuser else Mirror.objects.filter(owner=user)


def _show_link(request: HttpRequest, mirror: Mirror) -> HttpResponse:
    link = links.written(for_phones(request), hosting.new_link(mirror))
    return rendering.render(request, "mirror/link.html", Msg("The mirror's link"), mirror=mirror, link=link)


@_PAGE
def mirrors(request: HttpRequest) -> HttpResponse:
    user, own = _own(request)
    form = _NewMirror(request.POST if request.method == "POST" else None, label_suffix="")
    form.fields["name"].label = str(Msg("Which event is it for?"))
    if form.is_valid():
        return _show_link(
            request, hosting.create(user, form.cleaned_data["name"], request.POST.get("key", ""))
        )
    working = set(hosting.working_links().values_list("nonce", flat=True))
    listed = [
        _Listed(each.uid, each.name, each.event, moment(each.renewed), each.uid in working)
        for each in own.select_related("event").order_by("-pk")
    ]
    status = 422 if form.errors else 200
    return rendering.render(
        request, "mirror/list.html", Msg("Mirrors"), status, form=form, listed=listed, actions=_QUESTIONS
    )


@_PAGE
def change(request: HttpRequest, uid: str, change: str) -> HttpResponse:
    mirror = _own(request)[1].filter(uid=uid).first()
    if mirror is None or change not in _QUESTIONS:
        raise Http404
    if request.method != "POST":
        title, effect = _QUESTIONS[change]
        return rendering.render(request, "mirror/change.html", title, mirror=mirror, effect=effect)
    if change == "replace":
        return _show_link(request, mirror)
    (hosting.revoke if change == "revoke" else hosting.remove)(mirror)
    return responses.saved(url("mirrors"))


@queues.Queues(writes="reports")
@csrf_exempt  # it takes no cookie, so there is nothing to forge
@require_POST
def push(request: HttpRequest) -> HttpResponse:
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    receipt = hosting.receive(
        token, Envelope(*(request.headers.get(each, "") for each in HEADERS)), request.body
    )
    return responses.as_json(msgspec.json.encode(receipt), _STATUSES.get(receipt.outcome, 409))


def under_a_copy(page: Context) -> Context | None:
    if not page["v"].stored.is_copy:
        return None
    seconds = Mirror.objects.filter(event=page["v"].stored).values_list("renewed", flat=True).first()
    return {"renewed": moment(seconds)} if seconds else None
