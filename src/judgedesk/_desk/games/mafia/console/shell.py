"""The console's page. It holds no data, so a phone keeps it for good and opens it with no network."""

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_safe

from judgedesk._core.i18n import LANGUAGES, Msg, language, speaking
from judgedesk._desk.games.mafia.console.judging import own_table
from judgedesk._desk.games.mafia.console.words import words
from judgedesk._desk.web import assets, queues, rendering
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import JUDGES
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.play.state import Settings
from judgedesk._games.mafia.spec import SPEC


def _address(lang: str) -> str:
    return url("console", rendering.build(), lang)


def _routes() -> dict[str, str]:
    """For the scripts, which fill in the event, the round and the table."""
    at_a_table = {name: url(name, "{0}", "{1}", "{2}") for name in ("steps", "log", "protocol")}
    return at_a_table | {"board": url("board", "{0}"), "worker": url("console_worker")}


@queues.for_anyone
@require_safe
def entrance(_request: HttpRequest) -> HttpResponse:
    """A browser carries the fragment, which names the game, across a redirect."""
    return HttpResponseRedirect(_address(language()))


@queues.at_the_table
@event_page(JUDGES, game="mafia")
def table_entrance(visit: Visit[MafiaEvent], number: int, table: int) -> HttpResponse:
    own_table(visit, number, table)
    return HttpResponseRedirect(f"{_address(language())}#{visit.stored.slug}/{number}/{table}")


@queues.for_anyone
@require_safe
def page(_request: HttpRequest, version: str, lang: str) -> HttpResponse:
    if lang not in LANGUAGES:
        raise Http404
    if version != rendering.build():
        return HttpResponseRedirect(_address(lang))
    with speaking(lang):
        settings = msgspec.to_builtins(Settings.of(SPEC.built_in().settings))
        built = {"words": words(), "settings": settings, "routes": _routes()}
        response = rendering.render(
            HttpRequest(), "console/shell.html", Msg("The judge's console"), built=built
        )
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@queues.for_anyone
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker looks after only what lies below its own address."""
    return assets.static_file(request, "", "console-worker.js")
