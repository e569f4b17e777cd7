"""The page of a laptop's event at which a mirror's link is pasted, and which says how the mirror is doing."""

import secrets

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import RefusedError, refusal
from judgedesk._desk.mirror import links
from judgedesk._desk.mirror.host_pages import moment
from judgedesk._desk.storage import mirror_files, store
from judgedesk._desk.storage.mirror_files import ENDED, Pasted, Status, Trouble
from judgedesk._desk.web import responses
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.mirrored import mirrored_at
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import ORGANISER
from judgedesk._version import __version__

_TROUBLES: dict[Trouble, Text] = {
    "offline": Msg("There is no internet, or the hosted desk is off. The mirror will catch up by itself."),
    "certificate": Msg(
        "The hosted desk's certificate is not trusted. Check this laptop's date, "
        "and whether the Wi-Fi asks you to sign in."
    ),
    "unavailable": Msg("The hosted desk is busy or out of order. The mirror will catch up by itself."),
    "not_a_desk": Msg(
        "Something other than a desk with mirrors answers at that address. "
        "Check whether the Wi-Fi asks you to sign in, or the hosted desk has moved."
    ),
    "revoked": Msg("The link has been revoked or replaced. Ask for a new one."),
    "other_event": Msg("This link belongs to another event. Ask for a new mirror."),
    "taken": Msg("Another laptop now renews this mirror. To take it back, paste its link here again."),
    "too_large": Msg("The event is larger than the hosted desk takes."),
    "unreadable": Msg("The hosted desk could not read the copy. Check the data under “Manage the desk”."),
    "fault": Msg("The copy could not be made. Check the data under “Manage the desk”."),
}


class _PasteForm(forms.Form):
    link = forms.CharField(widget=forms.URLInput({"autocomplete": "off", "spellcheck": "false"}))


def _why_not(status: Status) -> Text:
    if status.trouble == "version":
        return Msg(
            "The hosted desk has judgedesk {theirs}, and this laptop has {ours}. Upgrade the older one.",
            theirs=status.version,
            ours=__version__,
        )
    return _TROUBLES.get(status.trouble, "")


def _paste(visit: Visit, text: str) -> None:
    if not visit.stored.public:
        raise refusal("private", Msg("A private event has no mirror."), Msg("Make the event public first."))
    mirror_files.paste(Pasted(visit.stored.uid, *links.read(text), secrets.token_hex(16)))


@event_page(ORGANISER, posts=True)
def mirror(visit: Visit) -> HttpResponse:
    """Only the desk's owner decides where their computer sends anything."""
    request, stored = visit.request, visit.stored
    if visit.events.publicity is None:
        raise Http404
    form = _PasteForm(request.POST if request.method == "POST" else None, label_suffix="")
    form.fields["link"].label = str(Msg("The mirror's link"))
    if request.method == "POST":
        if not request.user.is_superuser:
            raise PermissionDenied
        try:
            if "stop" in request.POST:
                mirror_files.forget(stored.uid)
            else:
                _paste(visit, request.POST.get("link", ""))
        except RefusedError as error:
            form.errors["link"] = form.error_class([error.faults[0].message()])
        else:
            store.redraw(stored)  # a projector left open shows another code
            return responses.saved(request.path)
    link = mirror_files.pasted(stored.uid)
    status = mirror_files.status_of(link) if link else Status("")
    shown = {
        "host": link and link.origin,
        "address": mirrored_at(stored),
        "renewed": moment(status.renewed and status.renewed // 60 * 60),
        "why_not": _why_not(status),
        "has_ended": status.trouble in ENDED,
    }
    revision = (
        ""
        if form.is_bound
        else mirror_files.mark_of(stored.public, status.trouble, *map(str, shown.values()))
    )
    return visit.render(
        "mirror/page.html",
        Msg("Live mirror"),
        422 if form.is_bound else 200,
        form=form,
        revision=revision,
        **shown,
    )


def on_the_desk(page: Context) -> Context | None:
    """An organiser is told when spectators are no longer kept up to date."""
    visit = page["v"]
    link = mirror_files.pasted(visit.stored.uid) if visit.is_organiser else None
    why_not = link and _why_not(mirror_files.status_of(link))
    return {"why_not": why_not} if why_not else None
