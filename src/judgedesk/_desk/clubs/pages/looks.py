"""The forms for a logo, an accent and a photo, in a club or an event."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from django import forms
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.clubs import looks, reading
from judgedesk._desk.clubs.forms import Form
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.models import LOGO, StoredEvent
from judgedesk._desk.web import accents, queues, responses
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.forms import upload_bytes
from judgedesk._desk.web.looks import Look, Shown, of_event, own_look
from judgedesk._desk.web.pages import look_files
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import ORGANISER, RUNNERS

if TYPE_CHECKING:
    from judgedesk._desk.web.images import Encoded

_OUR_ACCENT = "2b41c2"  # as in `10-tokens.css`
_Render = Callable[..., HttpResponse]


class _Change(NamedTuple):
    """None leaves a thing as it is."""

    image: "Encoded | None" = None
    removes_image: bool = False
    accent: str | None = None


def _image_form(request: HttpRequest, label: Text) -> Form:
    form = Form(request.POST or None, files=request.FILES or None)
    hint = Msg(
        "JPEG, PNG, WebP or GIF, up to {megabytes} MB.", megabytes=settings.LARGEST_UPLOAD // limits.MB
    )
    # Offered these types, an iPhone turns its HEIC photos into JPEG.
    widget = forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"})
    form.add("image", forms.FileField, label, hint, widget=widget)
    return form


def _asked(form: Form, kind: Literal["logo", "photo"]) -> _Change | None:
    """None if the form has to be shown."""
    from judgedesk._desk.web import images  # Pillow loads only on a desk that has images

    if (button := form.data.get("do")) in ("remove", "no_accent"):
        return _Change(removes_image=True) if button == "remove" else _Change(accent="")
    if not form.is_valid():
        return None
    sent, image = form.cleaned_data, None
    if file := sent["image"]:
        with form.catching():
            image = (images.logo if kind == "logo" else images.photo)(upload_bytes(file), file.name)
    elif kind == "photo":
        form.add_error("image", str(Msg("Choose a file.")))
    # A colour field cannot be left empty, so only one that was moved counts.
    accent = (
        sent["accent"][1:].lower() if sent.get("accent") != sent.get("shown") and sent["accent"] else None
    )
    return None if form.errors else _Change(image, accent=accent)


def _look_page(
    request: HttpRequest, render: _Render, own: Look, look: Look, save: Callable[[_Change], None], **more: Any
) -> HttpResponse:
    form, colour = _image_form(request, Msg("Logo")), f"#{look.accent or _OUR_ACCENT}"
    hint = Msg("It marks the main button, the current tab, the cut line and the diplomas.")
    of_a_colour = {"regex": f"(?i)^#{accents.PATTERN}\\Z", "widget": forms.TextInput({"type": "color"})}
    form.add("accent", forms.RegexField, Msg("Accent colour"), hint, initial=colour, **of_a_colour)
    form.add("shown", forms.CharField, "", initial=colour, widget=forms.HiddenInput)
    if change := _asked(form, "logo"):
        if change != _Change():
            save(change)
        return responses.saved(request.path)
    shades = accents.readable(look.accent) if look.accent else None
    status = 422 if form.errors else 200
    return render(
        "looks/look.html", Msg("Logo and colour"), status, form=form, own=own, shades=shades, **more
    )


@queues.an_upload
@event_page(ORGANISER, posts=True)
def event_look(visit: Visit) -> HttpResponse:
    stored = visit.stored

    def save(change: _Change) -> None:
        with looks.changing_event(stored, visit.actor, "change_look"):
            if change.accent is not None:
                StoredEvent.objects.filter(pk=stored.pk).update(accent=change.accent)
            if change.image or change.removes_image:
                looks.set_event_image(stored, LOGO, change.image)

    note: Text = ""
    if club := looks.lender_of(stored):
        note = Msg("What you do not set here comes from the club “{club}”.", club=club.name)
    elif reading.club_of(stored):
        note = Msg("The club is private, so this public event does not show its logo, colour or photos.")
    render = partial(visit.render, frame="still.html", note=note)
    return _look_page(visit.request, render, own_look(stored), of_event(stored), save)


@club_page("organiser", posts=True)
def club_look(visit: ClubVisit) -> HttpResponse:
    club, look = visit.club, looks.of_club(visit.club)

    def save(change: _Change) -> None:
        with looks.changing_club(club):
            if change.accent is not None:
                Club.objects.filter(pk=club.pk).update(accent=change.accent)
            if change.image or change.removes_image:
                looks.set_club_image(club, None, change.image)

    note = Msg("The club's events show these too, unless they have their own.")
    return _look_page(
        visit.request, partial(visit.render, frame="clubs/page.html", note=note), look, look, save
    )


def _photo_page(
    request: HttpRequest,
    render: _Render,
    photo: Shown | None,
    save: Callable[["Encoded | None"], None],
    back: str,
    *,
    may_upload: bool = True,
) -> HttpResponse:
    form = _image_form(request, Msg("A new photo") if photo else Msg("Photo"))
    if request.method == "POST" and not may_upload and request.POST.get("do") != "remove":
        raise PermissionDenied
    if change := _asked(form, "photo"):
        if change.image or (photo and change.removes_image):
            save(change.image)
        return responses.saved(back)
    status = 422 if form.errors else 200
    return render("looks/photo.html", Msg("Photo"), status, form=may_upload and form, photo=photo, back=back)


@queues.an_upload
@event_page(RUNNERS | {"player"}, posts=True)
def entrant_photo(visit: Visit, entrant: int) -> HttpResponse:
    """A player may only remove theirs: anyone can sign up, and the projector would show what they sent."""
    stored, may_upload = visit.stored, visit.actor.is_in(RUNNERS)
    if not may_upload and visit.actor.entrant != entrant:
        raise PermissionDenied
    if entrant not in visit.view.names:
        raise Http404
    is_member = bool(looks.player_of(stored, entrant))
    return _photo_page(
        visit.request,
        partial(visit.render, frame="still.html", name=visit.view.names[entrant], is_member=is_member),
        of_event(stored).photo(entrant),
        partial(looks.set_photo, stored, visit.actor, entrant),
        visit.url("player", entrant),
        may_upload=may_upload,
    )


@club_page("host", posts=True)
def player_photo(visit: ClubVisit, number: int) -> HttpResponse:
    club = visit.club
    if (member := reading.roll(club).players.get(number)) is None:
        raise Http404

    def save(image: "Encoded | None") -> None:
        with looks.changing_club(club):
            looks.set_club_image(club, number, image)

    render = partial(visit.render, frame="clubs/page.html", name=member.name, is_member=True)
    back = visit.url("club_player", number)
    return _photo_page(visit.request, render, looks.of_club(club).photo(number), save, back)


@queues.for_anyone
@club_page()
def club_image(visit: ClubVisit, digest: str, size: str) -> HttpResponse:
    look = looks.of_club(visit.club)
    if look.logo and look.logo.digest == digest:
        return look_files.image(visit.request, look.logo, size)
    theirs = [number for number, each in look.photos.items() if each.digest == digest]
    known = next(filter(visit.knows_of, visit.club.players.filter(number__in=theirs)), None)
    return look_files.image(visit.request, look.photo(known.number) if known else None, size)


def photo_link(page: Context) -> Context | None:
    """On a player's page of an event."""
    is_removable = page["is_own"] and page["look"].photo(page["entrant"])
    return {} if is_removable or page["v"].actor.is_in(RUNNERS) else None
