"""The calls on an event. They run the same commands as the pages, with a link's token as the bearer token."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from msgspec.structs import asdict

from judgedesk._core.i18n import spell
from judgedesk._core.json_file import dumps
from judgedesk._desk.api import answers, calls, openapi
from judgedesk._desk.clubs import membership
from judgedesk._desk.models import Link, StoredEvent
from judgedesk._desk.service import transfer
from judgedesk._desk.service.writing import submit
from judgedesk._desk.storage import access, store
from judgedesk._desk.storage.troubles import ailment
from judgedesk._desk.web import queues, wording
from judgedesk._desk.web.game_pages import pages_of
from judgedesk._desk.web.responses import as_json, failure
from judgedesk._desk.web.visit import Visit, conditional
from judgedesk._events.commands import ANYONE, ORGANISER, Actor
from judgedesk._events.facts import Event, Round
from judgedesk._events.grounds import StaleError
from judgedesk._games.registry import GAMES

_LISTED = 1000


def _visit(request: HttpRequest, slug: str) -> Visit[Event]:
    token = calls.token_of(request)
    link = token and (access.link_of(token) or membership.host_by_token(token))
    if token is not None and not link:
        raise calls.CallError(401, calls.BAD_TOKEN)
    stored = store.find(slug)
    if stored is None:
        raise Http404
    if isinstance(link, Link):
        actor = access.actor_by_link(stored, link)
    elif link:
        actor = access.with_own_entry(stored, membership.with_host(link, stored, Actor()))
    else:
        actor = Actor() if request.method == "POST" else access.actor_of(request, stored)
    return Visit(request, stored, actor)


def _reading(who: frozenset[str] = ANYONE) -> Callable[[calls.Endpoint], calls.Endpoint]:
    def decorate(answer: calls.Endpoint) -> calls.Endpoint:
        @calls.endpoint("GET")
        @wraps(answer)
        def respond(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            visit = _visit(request, slug)
            if not visit.actor.is_in(who):
                raise PermissionDenied
            return conditional(visit, lambda: answer(visit, **arguments))

        return respond

    return decorate


@require_safe
def health(_request: HttpRequest) -> HttpResponse:
    problem = ailment()
    return failure(503, problem) if problem else as_json({"status": "ok"})


@queues.a_report
@require_safe
def description(_request: HttpRequest) -> HttpResponse:
    return as_json(dumps(openapi.document()))


@queues.a_report
@require_safe
def event_schema(_request: HttpRequest) -> HttpResponse:
    return as_json(dumps(openapi.event_schema()))


@require_safe
def events(_request: HttpRequest) -> HttpResponse:
    rows = StoredEvent.objects.filter(public=True).order_by("-pk").values("slug", "name", "game", "date")
    return calls.answer(answers.Events([answers.ListedEvent(**row) for row in rows[:_LISTED]]))


def _round(visit: Visit[Event], number: int, played: Round) -> answers.EventRound:
    tables = [
        answers.EventTable(
            table.number,
            table.players,
            settled=visit.event.is_settled(number, table),
            rated=table.rated,
            seen=visit.event.seen(number, table.number) if visit.is_judge else msgspec.UNSET,
        )
        for table in played.tables
    ]
    return answers.EventRound(number, played.stage, played.published, played.edited, played.seed, tables)


@_reading()
def event(visit: Visit[Event]) -> HttpResponse:
    facts, names = visit.event, visit.view.names
    answer = answers.Event(
        slug=visit.stored.slug,
        game=facts.game,
        **asdict(facts.info),
        **asdict(facts.progress),
        players=[
            answers.EventPlayer(number, names[number], each.status, each.team, each.unranked, each.guest)
            for number, each in facts.entrants.items()
        ],
        rounds=[_round(visit, number, played) for number, played in visit.rounds()],
        basis=visit.current_basis,
        ceremony=facts.ceremony if facts.ceremony.is_on() else msgspec.UNSET,
    )
    return calls.answer(msgspec.to_builtins(answer) | pages_of(facts.game).api_keys(visit))


@_reading()
def standings(visit: Visit[Event]) -> HttpResponse:
    upto = visit.asked_round() if visit.sees_points else None
    return as_json(transfer.standings(visit, upto or None).data())


@_reading()
def player(visit: Visit[Event], entrant: int) -> HttpResponse:
    scored, name = visit.view.scored(), visit.view.names.get(entrant, "")
    if not any(row["player"] == name for row in scored.standings):
        raise Http404
    explained = scored.explain(name)
    return as_json({"player": name, **explained.totals, "lines": explained.lines})


@queues.a_report
@_reading(ORGANISER)
def export(visit: Visit[Event]) -> HttpResponse:
    return as_json(transfer.exported(visit.stored, "json"))


@calls.endpoint("POST")
def command(request: HttpRequest, slug: str, action: str) -> HttpResponse:
    visit = _visit(request, slug)
    kind = GAMES[visit.stored.game].events.commands.get(action)
    if kind is None:
        raise Http404
    if not visit.actor.is_in(kind.who):
        raise PermissionDenied
    sent = calls.body_of(request, kind)
    try:
        written = submit(
            visit.stored,
            visit.actor,
            sent,
            calls.key_of(request),
            basis=request.GET.get("basis", ""),
            trying=request.GET.get("dry_run", "false") not in ("false", "0", ""),
        )
    except StaleError as stale:
        visit.reread()
        differences = wording.what_changed(stale.moved, stale.unseen, visit.view)
        changed = [answers.Changed(*map(spell, each)) for each in differences]
        faults = [answers.Fault(each.code, each.message()) for each in stale.faults]
        return as_json(msgspec.to_builtins(answers.Errors(faults, changed, visit.current_basis)), 409)
    warnings = list(map(str, written.questions))
    ranks = [answers.RankChange(*each) for each in written.ranks or ()]
    return calls.answer(answers.Written(written.is_saved, written.entry, written.created, warnings, ranks))
