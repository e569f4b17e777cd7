"""The JSON API. It runs the same commands as the pages, with a link's token as the bearer token."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from judgedesk._core import limits
from judgedesk._core.i18n import Msg, spell
from judgedesk._core.json_faults import json_fault
from judgedesk._core.problems import Problem, RefusedError
from judgedesk._desk.api import openapi
from judgedesk._desk.clubs.alias_check import vet
from judgedesk._desk.games.registry import PAGES
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.service import transfer
from judgedesk._desk.service.writing import submit
from judgedesk._desk.storage import access, store
from judgedesk._desk.storage.troubles import ailment
from judgedesk._desk.web import queues, wording
from judgedesk._desk.web.visit import Visit, conditional
from judgedesk._events.commands import ANYONE, ORGANISER, Actor, ConflictError, ForbiddenError
from judgedesk._events.facts import Table
from judgedesk._events.grounds import StaleError
from judgedesk._games import event_file
from judgedesk._reports import exact_json

_LISTED = 1000
_OF_A_PLAYER = ("status", "team", "unranked", "guest")


def _json(data: object, status: int = 200) -> HttpResponse:
    body = data if isinstance(data, bytes) else (exact_json.dumps(data) + "\n").encode("utf-8", "replace")
    return HttpResponse(body, "application/json", status)


def failure(status: int, *faults: Problem) -> HttpResponse:
    return _json({"errors": [fault.as_json() for fault in faults]}, status)


def _endpoint(
    who: frozenset[str] = ANYONE, method: str = "GET"
) -> Callable[[Callable[..., HttpResponse]], Callable[..., HttpResponse]]:
    def decorate(answer: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @csrf_exempt  # a write never takes the browser's cookies, so there is nothing to forge
        @wraps(answer)
        def respond(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            if request.method not in (method, "HEAD" if method == "GET" else method):
                return HttpResponseNotAllowed([method])
            scheme, _, token = request.headers.get("Authorization", "").partition(" ")
            link = access.link_of(token.strip()) if scheme.lower() == "bearer" else None
            if scheme and link is None:
                response = failure(
                    401,
                    Problem(
                        "bad_token",
                        Msg("This token is not valid."),
                        Msg("Ask the organiser for your own link."),
                    ),
                )
                response.headers["WWW-Authenticate"] = "Bearer"
                return response
            stored = store.find(slug)
            if stored is None:
                raise Http404
            actor = (
                access.actor_by_link(stored, link)
                if link
                else access.actor_of(request, stored)
                if method == "GET"
                else Actor()
            )
            visit = Visit(request, stored, actor)
            if not actor.is_in(who):
                raise PermissionDenied
            return (
                conditional(visit, lambda: answer(visit, **arguments))
                if method == "GET"
                else answer(visit, **arguments)
            )

        return respond

    return decorate


@require_safe
def health(_request: HttpRequest) -> HttpResponse:
    problem = ailment()
    return failure(503, problem) if problem else _json({"status": "ok"})


@queues.a_report
@require_safe
def description(_request: HttpRequest) -> HttpResponse:
    return _json(event_file.dumps(openapi.document()))


@queues.a_report
@require_safe
def event_schema(_request: HttpRequest) -> HttpResponse:
    return _json(event_file.dumps(event_file.schema()))


@require_safe
def events(_request: HttpRequest) -> HttpResponse:
    listed = (
        StoredEvent.objects.filter(public=True)
        .order_by("-pk")
        .values("slug", "name", "game", "date")[:_LISTED]
    )
    return _json(msgspec.json.encode({"events": list(listed)}))


@_endpoint()
def event(visit: Visit) -> HttpResponse:
    facts = visit.event

    def table(number: int, each: Table) -> dict[str, object]:
        shown = {"table": each.number, "players": each.players, "settled": facts.is_settled(number, each)}
        shown |= {"rated": each.rated}
        return shown | ({"seen": facts.seen(number, each.number)} if visit.is_judge else {})

    rounds = [
        {
            "round": number,
            "stage": each.stage,
            "published": each.published,
            "edited": each.edited,
            "seed": each.seed,
        }
        | {"tables": [table(number, seated) for seated in each.tables]}
        for number, each in visit.rounds()
    ]
    players = [
        {"id": number, "name": name} | {key: getattr(facts.entrants[number], key) for key in _OF_A_PLAYER}
        for number, name in visit.view.names.items()
    ]
    head = {
        "slug": visit.stored.slug,
        "game": facts.game,
        **msgspec.structs.asdict(facts.info),
        **msgspec.structs.asdict(facts.progress),
    }
    own = PAGES[facts.game].facts(visit)
    return _json(
        msgspec.json.encode({**head, "players": players, "rounds": rounds, "basis": visit.basis, **own})
    )


_FROZEN = Problem("frozen", Msg("The standings are hidden until the prizes."))


@_endpoint()
def standings(visit: Visit) -> HttpResponse:
    if not visit.sees_points:
        return failure(403, _FROZEN)
    return _json(transfer.standings_of(visit.view, visit.asked_round() or None)._report().data())


@_endpoint()
def player(visit: Visit, entrant: int) -> HttpResponse:
    if not visit.sees_points:
        return failure(403, _FROZEN)
    name = visit.view.names.get(entrant)
    if not any(row["player"] == name for row in visit.view.scored().standings):
        raise Http404
    explained = visit.view.scored().explain(name or "")
    return _json({"player": name, **explained.totals, "lines": explained.lines})


@queues.a_report
@_endpoint(ORGANISER)
def export(visit: Visit) -> HttpResponse:
    return _json(transfer.exported(visit.stored, "json"))


@_endpoint(method="POST")
def command(visit: Visit, action: str) -> HttpResponse:
    kind, request = visit.kind.commands.get(action), visit.request
    if kind is None:
        raise Http404
    if not visit.actor.is_in(kind.who):
        raise PermissionDenied
    trying = request.GET.get("dry_run", "false") not in ("false", "0", "")
    if len(request.body) > limits.COMMAND_BYTES:
        cause = Msg(
            "The request is larger than the limit of {megabytes} MB.",
            megabytes=limits.COMMAND_BYTES // limits.MB,
        )
        return failure(413, Problem("too_large", cause))
    try:
        sent = msgspec.json.decode(request.body or b"{}", type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        cause = Msg("The request cannot be read: {reason}.", reason=json_fault(error))
        return failure(400, Problem("bad_request", cause))
    try:
        vet(visit.stored, visit.actor, sent)
        written = submit(
            visit.stored,
            visit.actor,
            sent,
            request.headers.get("Idempotency-Key", ""),
            basis=request.GET.get("basis", ""),
            trying=trying,
        )
    except StaleError as stale:
        visit.reread()
        changed = [
            dict(zip(each._fields, map(spell, each), strict=True))
            for each in wording.what_changed(stale.moved, stale.unseen, visit.view)
        ]
        return _json({"errors": [stale.faults[0].as_json()], "changed": changed, "basis": visit.basis}, 409)
    except RefusedError as error:
        return failure(
            403 if isinstance(error, ForbiddenError) else 409 if isinstance(error, ConflictError) else 422,
            *error.faults,
        )
    ranks = [{"player": name, "before": old, "after": new} for name, old, new in written.ranks or ()]
    answer = {"saved": written.is_saved, "entry": written.entry, "created": written.created}
    return _json(
        msgspec.json.encode({**answer, "warnings": list(map(str, written.questions)), "ranks": ranks})
    )
