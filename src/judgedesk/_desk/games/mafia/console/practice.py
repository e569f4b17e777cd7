"""The protocol of a practice game. Nothing of it is stored."""

from functools import cache

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from judgedesk._core.i18n import Msg
from judgedesk._core.points import add
from judgedesk._core.rulebook import Rulebook
from judgedesk._desk.games.mafia.console.parts import days
from judgedesk._desk.games.mafia.console.proposing import from_log, offered
from judgedesk._desk.games.mafia.preview import scores_of
from judgedesk._desk.web import rendering
from judgedesk._desk.web.forms import carried
from judgedesk._games.mafia.event import protocols
from judgedesk._games.mafia.play import steps
from judgedesk._games.mafia.play.course import followed
from judgedesk._games.mafia.play.state import Settings
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.registry import GAMES, load_rulebook

_MOST_STEPS = 2000  # anyone may send one, and a long real game has 400


@cache
def rulebook() -> Rulebook:
    return load_rulebook(GAMES["mafia"], None, {})[1]


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def protocol(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return HttpResponseRedirect("/console/#practice")
    log: steps.Log = carried(request.POST.get("log", ""), steps.Log)
    rules, settings = Rules(rulebook()), Settings.of(rulebook().settings)
    if len(log.steps) > _MOST_STEPS or not (state := followed(log.steps, settings).state).result:
        raise BadRequest
    written = from_log(state)
    scores = scores_of(protocols.game_of(written, log.players, rules), rules)
    return rendering.render(
        request,
        "console/practice.html",
        Msg("A practice game"),
        protocol=written,
        scores=scores,
        totals=[add(line.amount for line in score.lines) for score in scores],
        offers=offered(log.steps, settings, rules),
        days=days(state.story, with_notes=True),
        roles=ROLE_NAMES,
        results=RESULT_NAMES,
    )
