"""The protocol of a practice game. Nothing of it is stored."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from judgedesk._core.i18n import Msg
from judgedesk._core.rulebook import Rulebook
from judgedesk._desk.games.mafia.console.parts import days
from judgedesk._desk.games.mafia.console.proposing import by_seat, from_log, offered, with_clean_win
from judgedesk._desk.games.mafia.points import scores_of, seat_points
from judgedesk._desk.web import queues, rendering
from judgedesk._desk.web.forms import carried
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._games.mafia.event import protocols
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.course import followed
from judgedesk._games.mafia.play.proposals import proposed
from judgedesk._games.mafia.play.state import Settings
from judgedesk._games.mafia.record import RESULT_NAMES
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.spec import SPEC

_MOST_STEPS = 2000  # anyone may send one, and a long real game has 400


@queues.for_anyone
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def protocol(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return HttpResponseRedirect(url("console_entrance") + "#practice")
    event = request.POST.get("event")
    return _under_events_rules(request, event) if event else _scored(request, SPEC.built_in())


@event_page(game="mafia", posts=True)
def _under_events_rules(visit: Visit[MafiaEvent]) -> HttpResponse:
    return _scored(visit.request, visit.view.book)


def _scored(request: HttpRequest, book: Rulebook) -> HttpResponse:
    log: steps.Log = carried(request.POST.get("log", ""), steps.Log)
    rules, settings = Rules(book), Settings.of(book.settings)
    if len(log.steps) > _MOST_STEPS or not (state := followed(log.steps, settings).state).result:
        raise BadRequest
    written = with_clean_win(from_log(state), state, rules)
    return rendering.render(
        request,
        "console/practice.html",
        Msg("A practice game"),
        rulebook=book.title,
        result=written.result,
        result_name=RESULT_NAMES[written.result],
        seats=seat_points(written, scores_of(protocols.game_of(written, log.players, rules), rules)),
        offers=by_seat(offered(proposed(log.steps, settings, state, rules), state, rules)),
        days=days(state.story, with_notes=True),
    )
