"""Looking after the desk without a terminal. Any organiser sees to the phones, and its owner to the rest."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from judgedesk._api.checking import VERDICTS, Checked
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem, RefusedError, refusal
from judgedesk._desk.backup import backups, open_desk
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import access, store
from judgedesk._desk.web import addresses, laptop, queues, rendering, responses
from judgedesk._version import __version__

_PAGE = require_http_methods(["GET", "HEAD", "POST"])


def _owner_only(request: HttpRequest) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied


def _choose(address: str, found: list[addresses.Network]) -> None:
    """With no address, the desk chooses again."""
    network = next((each for each in found if each.address == address), None)
    if address and not network:
        raise refusal("unknown_address", Msg("This computer no longer has that address."))
    addresses.choose(network)
    with transaction.atomic():
        for stored in StoredEvent.objects.only("pk"):
            store.renew(stored)  # so that a projector left open shows the new code


@_PAGE
def manage(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        raise PermissionDenied
    found = addresses.networks() if addresses.is_choosable() else []
    faults: Sequence[Problem] = ()
    if request.method == "POST":
        try:
            _choose(request.POST.get("address", ""), found)
        except RefusedError as error:
            faults = error.faults
        else:
            return responses.saved(request.path)
    here, origin, choice = laptop.here, addresses.for_phones(request), addresses.choice()
    in_use = urlsplit(origin).hostname or ""
    reached = {each: here and here.reached(each) for each in (in_use, *(each.address for each in found))}
    shown = origin, found, choice, reached, here and here.is_kept_awake
    return rendering.render(
        request,
        "manage/page.html",
        Msg("Manage the desk"),
        422 if faults else 200,
        faults=faults,
        revision=store.digest_of(shown),
        laptop=here,
        is_offline=addresses.is_choosable() and not found,
        address=origin,
        in_use=in_use,
        reached=reached,
        networks=found,
        choice=choice,
        chosen=addresses.chosen_among(found),
        accounts=User.objects.order_by("pk"),
        folder=settings.DATA,
        quiet_hours=laptop.QUIET_HOURS,
        version=__version__,
    )


@queues.a_report
@require_safe
def backup(request: HttpRequest) -> HttpResponse:
    _owner_only(request)
    return responses.attachment(backups.contents(), f"judgedesk-{backups.stamp()}.json")


@queues.a_long_read
@require_safe
def check(request: HttpRequest) -> HttpResponse:
    _owner_only(request)
    checked = Checked(open_desk.findings())
    return rendering.render(
        request, "manage/checked.html", checked.title, findings=checked.findings, verdicts=VERDICTS
    )


@require_POST
def password_link(request: HttpRequest, account: int) -> HttpResponse:
    _owner_only(request)
    user = get_object_or_404(User, pk=account)
    link = addresses.for_phones(request) + access.account_link("password", user)
    title = Msg("A new password for {name}", name=user.username)
    advice = Msg("Give this link to them alone. It works once, and until then the old password does too.")
    return rendering.render(request, "manage/link.html", title, advice=advice, link=link)


@_PAGE
def stop(request: HttpRequest) -> HttpResponse:
    _owner_only(request)
    if laptop.here is None:  # nobody could start a hosted desk again from a browser
        raise Http404
    if request.method == "POST":
        page = rendering.render(request, "manage/stopped.html", Msg("The desk has stopped."))
        laptop.here.stopping.set()
        return page
    is_running = laptop.here.is_kept_awake is not None
    return rendering.render(request, "manage/stop.html", Msg("Stop the desk?"), is_running=is_running)
