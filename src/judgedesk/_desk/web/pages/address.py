"""Choosing which of the laptop's addresses goes into QR codes and links."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_http_methods

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Problem, RefusedError, refusal
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import store
from judgedesk._desk.web import addresses, rendering


def _choose(address: str, found: list[addresses.Network]) -> None:
    """With no address, the desk chooses again."""
    network = next((each for each in found if each.address == address), None)
    if address and not network:
        raise refusal("unknown_address", Msg("This computer no longer has that address."))
    addresses.choose(network)
    with transaction.atomic():
        for stored in StoredEvent.objects.only("pk"):
            store.renew(stored)  # so that a projector left open shows the new code


@require_http_methods(["GET", "HEAD", "POST"])
def address_page(request: HttpRequest) -> HttpResponse:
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
            request.session["saved"] = True
            return HttpResponseRedirect(request.path)
    return rendering.render(
        request,
        "address.html",
        Msg("The address for players' phones"),
        422 if faults else 200,
        faults=faults,
        is_choosable=addresses.is_choosable(),
        networks=found,
        choice=addresses.choice(),
        chosen=addresses.chosen_among(found),
    )
