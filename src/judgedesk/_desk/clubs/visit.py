"""One person's visit to one club: how its pages are answered."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import wraps
from typing import Any, Literal

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseNotAllowed,
    QueryDict,
)

from judgedesk._core.i18n import Msg, Text, language
from judgedesk._desk.clubs import looks, membership, reading
from judgedesk._desk.clubs.game_parts import club_parts
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.safekeeping import backed_up
from judgedesk._desk.clubs.viewer import Viewer
from judgedesk._desk.web import queues, rendering, responses
from judgedesk._desk.web.etags import conditional
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Tab
from judgedesk._events.history import night_of, now

Page = Callable[..., HttpResponse]


class ClubVisit(Viewer):
    def __init__(self, request: HttpRequest, club: Club) -> None:
        super().__init__(club, request.user, membership.host_in(request, club))
        self.request, self.parts = request, club_parts(club.game)

    def url(self, name: str = "club", /, *parts: str | int, **query: object) -> str:
        """Of one of this club's routes."""
        return url(name, self.club.slug, *parts, **query)

    def tabs(self) -> list[Tab]:
        path = self.request.path
        is_front = path == self.url() or path.startswith(self.url("club_past"))

        def tab(name: str, label: Text, icon: str) -> Tab:
            address = self.url(name)
            return Tab(address, label, icon, is_front if name == "club" else path.startswith(address))

        tabs = [
            tab("club", Msg("Club", context="a tab"), "house"),
            tab("seasons", Msg("Seasons"), "trophy"),
            tab("club_players", Msg("Players"), "users"),
            tab("club_records", Msg("Records"), "medal"),
            tab("club_rating", Msg("Rating"), "trending-up"),
            tab("club_rules", Msg("Rules"), "book-open"),
        ]
        return tabs + [tab("club_manage", Msg("Manage"), "settings")] * self.is_organiser

    def etag(self) -> str:
        seen_by = (
            self.is_organiser,
            self.is_host,
            self.name,
            self.request.COOKIES.get(settings.CSRF_COOKIE_NAME),
        )
        facts = (
            self.club.revision,
            night_of(now()),  # evenings and seasons end with no write
            rendering.build(),
            language(),
            seen_by,
            responses.SAVED in self.request.COOKIES,
        )
        return f'"{hashlib.sha256(repr(facts).encode()).hexdigest()[:24]}"'

    def saved(self, name: str, *parts: int) -> HttpResponse:
        return responses.saved(self.url(name, *parts))

    def sent(self, form: str = "") -> QueryDict | None:
        """What a form is bound to. Of several on a page, each names itself in `do`."""
        posted = self.request.POST
        return posted if self.request.method == "POST" and posted.get("do", "") == form else None

    def render(self, template: str, title: Text, status: int = 200, **context: Any) -> HttpResponse:
        return rendering.render(
            self.request, template, title, status, c=self, look=looks.of_club(self.club), **context
        )

    def ask(
        self, title: Text, form: BaseForm, button: Text, back: str, notes: Sequence[Text] = ()
    ) -> HttpResponse:
        """A page that is one form. `back` is where “Cancel” leads."""
        status = 422 if form.errors else 200
        return self.render("clubs/form.html", title, status, form=form, button=button, back=back, notes=notes)


def club_page(
    who: Literal["anyone", "host", "organiser"] = "anyone", *, live: bool = False, posts: bool = False
) -> Callable[[Page], Page]:
    """For a route under `c/<slug:slug>/`. The page gets a `ClubVisit` for the request and the slug.

    A `live` page is not drawn again for a reader who has this revision of the club.
    """

    def decorate(page: Page) -> Page:
        @queues.of_a_club
        @wraps(page)
        def respond(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            club = reading.find(slug)
            if club is None:
                raise Http404
            visit = ClubVisit(request, club)
            if not {"anyone": True, "host": visit.is_host, "organiser": visit.is_organiser}[who]:
                raise PermissionDenied
            if request.method not in ("GET", "HEAD") and not (posts and request.method == "POST"):
                return HttpResponseNotAllowed(["GET", "POST"] if posts else ["GET"])
            if live:
                return conditional(request, visit.etag(), lambda: page(visit, **arguments))
            with backed_up(club) if request.method == "POST" and visit.is_host else nullcontext():
                return page(visit, **arguments)

        return respond

    return decorate
