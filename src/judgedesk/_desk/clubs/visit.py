"""One person's visit to one club: what they may see and do."""

import hashlib
from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any, Literal
from urllib.parse import urlencode

from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseNotAllowed,
    QueryDict,
)

from judgedesk._core.i18n import Text, language
from judgedesk._desk.clubs import membership, reading
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.safekeeping import backed_up
from judgedesk._desk.web import rendering, responses

Page = Callable[..., HttpResponse]


class ClubVisit:
    def __init__(self, request: HttpRequest, club: Club) -> None:
        self.request, self.club = request, club
        self.host = membership.host_in(request, club)
        self.is_owner = membership.owns(request, club)
        self.is_organiser = self.is_owner or bool(self.host and self.host.is_organiser)
        self.is_host = self.is_organiser or self.host is not None
        """Hosts and organisers see the club's private events."""
        self.name = self.host.name if self.host else request.user.get_username()
        if not club.public and not self.is_host:
            raise Http404  # a private club does not even admit that it exists

    def url(self, path: str = "", **query: object) -> str:
        return self.club.url + path + (f"?{urlencode(query)}" if query else "")

    def events(self) -> list[reading.Held]:
        """Those that this visitor may see, oldest first."""
        return [each for each in reading.events(self.club) if each.public or self.is_host]

    def etag(self) -> str:
        seen_by = (self.is_organiser, self.is_host, self.name, self.request.COOKIES.get("judgedesk_csrf"))
        facts = (self.club.revision, rendering.build(), language(), seen_by, "saved" in self.request.session)
        return f'"{hashlib.sha256(repr(facts).encode()).hexdigest()[:24]}"'

    def saved(self, path: str = "") -> HttpResponse:
        return responses.saved(self.request, self.url(path))

    def sent(self, form: str = "") -> QueryDict | None:
        """What a form is bound to. Of several on a page, each names itself in `do`."""
        posted = self.request.POST
        return posted if self.request.method == "POST" and posted.get("do", "") == form else None

    def render(self, template: str, title: Text, status: int = 200, **context: Any) -> HttpResponse:
        return rendering.render(self.request, template, title, status, c=self, **context)

    def ask(self, title: Text, form: BaseForm, button: Text, back: str = "") -> HttpResponse:
        """A page that is one form."""
        status = 422 if form.errors else 200
        return self.render("clubs/form.html", title, status, form=form, button=button, back=self.url(back))


def club_page(
    who: Literal["anyone", "host", "organiser"] = "anyone", *, posts: bool = False
) -> Callable[[Page], Page]:
    """For a route under `c/<slug:slug>/`. The page gets a `ClubVisit` for the request and the slug."""

    def decorate(page: Page) -> Page:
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
            with backed_up(club) if request.method == "POST" and visit.is_host else nullcontext():
                return page(visit, **arguments)

        return respond

    return decorate
