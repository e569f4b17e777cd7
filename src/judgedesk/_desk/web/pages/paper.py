"""Printouts, on A4 from the browser. Each carries the event's revision and the time."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse

from judgedesk._core.i18n import Msg
from judgedesk._desk.storage import store
from judgedesk._desk.web import queues
from judgedesk._desk.web.dates import when
from judgedesk._desk.web.game_pages import Paper, game_context, pages_of
from judgedesk._desk.web.pages.backstage import links
from judgedesk._desk.web.pages.public import in_name_order
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import STAFF
from judgedesk._events.history import now
from judgedesk._events.running import ROLES

_DIPLOMAS = 3
_PAPERS = {
    "standings": Paper(Msg("Standings")),
    "diplomas": Paper(Msg("Diplomas")),
    "staff-cards": Paper(Msg("QR cards for the staff")),
    "player-cards": Paper(Msg("QR cards for the players")),
}


def papers_of(visit: Visit) -> dict[str, Paper]:
    return {**pages_of(visit.stored.game).papers, **_PAPERS}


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
    teams = [
        (each["team"], Msg("Teams: place {rank}", rank=each["rank"]))
        for each in scored.more.get("teams", ())
        if each["rank"] <= _DIPLOMAS
    ]
    return {"scored": scored, "diplomas": [*places, *teams, *pages_of(visit.stored.game).honours(visit)]}


@queues.a_report
@event_page(STAFF)
def printout(visit: Visit, paper: str) -> HttpResponse:
    pages, asked = pages_of(visit.stored.game), visit.asked_round()
    papers = papers_of(visit)
    if paper not in papers:
        raise Http404
    context = {**pages.context(visit), **papers[paper].context(visit)}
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
        template, papers[paper].title, stamp=stamp, in_name_order=in_name_order, rounds=rounds, **context
    )


@event_page(STAFF)
def more(visit: Visit) -> HttpResponse:
    papers = {name: paper.title for name, paper in papers_of(visit).items()}
    return visit.render("more.html", Msg("Print and more"), papers=papers, **game_context(visit))
