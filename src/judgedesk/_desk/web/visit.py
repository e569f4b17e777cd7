"""One person's visit to one event's pages, and how a page is answered."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cached_property, partial, wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed

from judgedesk._core.i18n import Msg, Text, language
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.service.holding import Held
from judgedesk._desk.service.sight import Sight
from judgedesk._desk.storage import access, store
from judgedesk._desk.web import etags, rendering, responses, routes
from judgedesk._events.commands import ANYONE, RUNNERS, Actor, Step
from judgedesk._events.facts import Event
from judgedesk._games.registry import GAMES

if TYPE_CHECKING:  # only the type checker needs the default, which Python has from 3.13
    import typing_extensions

    E = typing_extensions.TypeVar("E", bound=Event, covariant=True, default=Event)
else:
    E = TypeVar("E")


class DeniedError(PermissionDenied):
    """For when a sign-in is not what the visitor lacks."""

    def __init__(self, cause: Text, fix: Text) -> None:
        self.cause, self.fix = cause, fix


class Tab(NamedTuple):
    address: str
    label: Text
    icon: str
    is_current: bool


class Visit(Sight[E]):
    def __init__(self, request: HttpRequest, stored: StoredEvent, actor: Actor) -> None:
        super().__init__(stored, actor)
        self.request = request
        self.events = GAMES[stored.game].events
        self.oversees = self.is_senior or "department" in actor.roles

    @cached_property
    def basis(self) -> str:
        """For this page's forms. One that comes back keeps its own, until it has been shown what changed."""
        return self.request.POST.get("basis", "")[:40] or self.current_basis

    def rebase(self) -> None:
        """For a page that shows what has changed: its forms go on from the event as it is drawn."""
        self.basis = self.current_basis

    def may(self, action: str) -> bool:
        command = self.events.commands.get(action)
        return (
            command is not None
            and self.actor.is_in(command.who)
            and (command.when_final or self.event.progress.status != "final")
        )

    def is_offered(self, step: Step) -> bool:
        if self.is_own_case(step.concerns):
            return False
        return (
            self.may(step.action)
            if step.action
            else self.is_organiser or (self.is_judge and step.page not in ("staff", "ceremony"))
        )

    def tabs(self) -> list[Tab]:
        def tab(address: str, label: Text, icon: str, *, alone: bool = False) -> Tab:
            """`alone` keeps the pages below this address from counting as its own."""
            path = self.request.path
            return Tab(address, label, icon, path == address if alone else path.startswith(address))

        entrant = self.actor.entrant
        tabs = [
            self.is_staff and tab(self.url("board"), Msg("Desk"), "gavel", alone=True),
            entrant and tab(self.url("player", entrant), Msg("My page"), "user-round"),
            tab(self.url(), Msg("Standings", context="tab"), "trophy", alone=True),
            tab(self.url("round"), Msg("Tables"), "layout-grid"),
            tab(self.url("entry_list"), Msg("Players"), "users")
            if self.is_judge
            else tab(self.url("players"), Msg("Where do I sit?"), "armchair", alone=True),
            self.is_organiser and tab(self.url("staff"), Msg("Staff"), "id-card"),
            self.is_senior and tab(self.url("history"), Msg("History"), "history"),
            self.is_staff and tab(self.url("papers"), Msg("Print", context="page"), "printer"),
            tab(self.url("settings"), Msg("Settings"), "settings")
            if self.actor.is_in(RUNNERS)
            else tab(self.url("rules"), Msg("Rules"), "book-open"),
        ]
        return [each for each in tabs if isinstance(each, Tab)]

    def url(self, name: str = "standings", /, *parts: str | int, **query: object) -> str:
        """The address of one of this event's routes."""
        return routes.url(name, self.stored.slug, *parts, **query)

    def home(self) -> str:
        if self.is_staff:
            return self.url("board")
        return self.url("player", self.actor.entrant) if self.actor.entrant else self.url()

    def round_at_hand(self) -> int | None:
        """A draft that waits for this visitor, or else the round in play."""
        drafts = (number for number, each in self.rounds() if not each.published)
        return next(drafts, self.event.current_round())

    def asked_round(self) -> int | None:
        asked = self.request.GET.get("round", "")
        if not asked:
            return None
        number = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 7 else -1
        self.round(number)
        return number

    def etag(self) -> str:
        seen_by = (
            sorted(self.actor.roles),
            self.actor[::2],
            self.actor.entrant,
            self.actor.name and self.request.COOKIES.get(settings.CSRF_COOKIE_NAME),  # the public share one
        )
        facts = (
            self.stored.revision,
            rendering.build(),
            language(),
            seen_by,
            responses.SAVED in self.request.COOKIES,
        )
        return f'"{hashlib.sha256(repr(facts).encode()).hexdigest()[:24]}"'

    def render(
        self, template: str | Sequence[str], title: Text, status: int = 200, **context: Any
    ) -> HttpResponse:
        return rendering.render(self.request, template, title, status, v=self, **context)


def conditional(visit: Visit, respond: Callable[[], HttpResponse]) -> HttpResponse:
    # The staff's pages show the games under way, whose steps do not change the revision.
    is_opened_by_staff = visit.is_staff and "text/html" in visit.request.headers.get("Accept", "")
    return etags.conditional(visit.request, visit.etag(), respond, anew=is_opened_by_staff)


def _live(visit: Visit, respond: Callable[[], HttpResponse], *, is_narrow: bool) -> HttpResponse:
    """It tells the server what a phone now holds, so that its next polls need not come this far."""
    request, stored, reading = visit.request, visit.stored, None
    link = access.only_link(request, stored)

    def watched() -> HttpResponse:
        nonlocal reading
        with visit.watching() as reading:
            _ = visit.view.names  # who the player is depends on it
            return respond()

    response = conditional(visit, watched if is_narrow and link and not visit.actor.staff else respond)
    if link and response.has_header("ETag"):
        session = request.session.session_key or ""
        vars(response)["held"] = Held(visit.etag(), session, link, stored.pk, stored.revision, reading)
    return response


def event_page(
    who: frozenset[str] = ANYONE,
    *,
    game: str = "",
    live: bool = False,
    narrow: bool = False,
    posts: bool = False,
) -> Callable[[Callable[..., HttpResponse]], Callable[..., HttpResponse]]:
    """A `live` page is drawn again after each write. A player's `narrow` one, only if it read what changed.

    That one must read the event through its visit alone, and keep nothing under the revision.
    """

    def decorate(page: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(page)
        def respond(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            stored = store.find(slug)
            if stored is None or game not in ("", stored.game):
                raise Http404
            visit = Visit(request, stored, access.actor_of(request, stored))
            if not visit.actor.is_in(who):
                raise PermissionDenied
            if request.method not in ("GET", "HEAD") and not (posts and request.method == "POST"):
                return HttpResponseNotAllowed(["GET", "POST"] if posts else ["GET"])
            draw = partial(page, visit, **arguments)
            return _live(visit, draw, is_narrow=narrow) if live else draw()

        return respond

    return decorate
