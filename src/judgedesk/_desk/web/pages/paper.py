"""Printouts, on A4 from the browser. Each carries the event's revision and the time."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse

from judgedesk._core.i18n import Msg
from judgedesk._desk.dates import when
from judgedesk._desk.games.registry import PAGES
from judgedesk._desk.storage import store
from judgedesk._desk.web.pages.backstage import links
from judgedesk._desk.web.pages.public import in_name_order
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import STAFF
from judgedesk._events.history import now
from judgedesk._events.running import ROLES

_DIPLOMAS = 3


def _cards(visit: Visit, paper: str) -> dict[str, Any]:
    if not visit.is_organiser:
        raise PermissionDenied
    event = visit.event
    if paper == "staff-cards":
        found = links(visit, "staff", list(event.staff))
        return {
            "cards": [
                (event.staff[each].name, ROLES[event.staff[each].role], link) for each, link in found.items()
            ]
        }
    found = links(visit, "entrant", in_name_order(visit, event.entrants))
    return {"cards": [(visit.view.names[each], Msg("Player"), link) for each, link in found.items()]}


def _results(visit: Visit) -> dict[str, Any]:
    if not visit.sees_points:
        raise PermissionDenied
    scored = visit.view.scored()
    places = [
        (row["player"], Msg("Place {rank}", rank=row["rank"]))
        for row in scored.standings
        if row["rank"] and row["rank"] <= _DIPLOMAS
    ]
    return {"scored": scored, "diplomas": places + PAGES[visit.stored.game].honours(visit)}


@event_page(STAFF)
def printout(visit: Visit, paper: str) -> HttpResponse:
    pages, asked = PAGES[visit.stored.game], visit.asked_round()
    if paper not in pages.papers:
        raise Http404
    context = pages.shared(visit) | pages.paper(visit, paper)
    template = f"{visit.stored.game}/{paper}.html"
    if paper.endswith("-cards"):
        template, context = "print/cards.html", _cards(visit, paper)
    elif paper in ("standings", "diplomas"):
        template, context = f"print/{paper}.html", _results(visit)
    stamp = Msg(
        "Revision {revision}, printed {time}",
        revision=store.last_entry(visit.stored),
        time=when(now()),
    )
    rounds = [(number, each) for number, each in visit.rounds() if each.published and asked in (None, number)]
    return visit.render(
        template, pages.papers[paper], stamp=stamp, in_name_order=in_name_order, rounds=rounds, **context
    )
