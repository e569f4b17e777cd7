"""Printouts, on A4 from the browser. Each carries the event's revision and the time."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.service.history import last_number
from judgedesk._desk.web import looks, queues
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.dates import when
from judgedesk._desk.web.game_pages import Paper, game_context, pages_of
from judgedesk._desk.web.offers import Offer
from judgedesk._desk.web.pages.backstage import links
from judgedesk._desk.web.pages.public import in_name_order
from judgedesk._desk.web.pages.standings import dividers
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import STAFF
from judgedesk._events.facts import Round
from judgedesk._events.history import now
from judgedesk._events.running import ROLES

_DIPLOMAS = 3


def _staff_cards(visit: Visit) -> Context:
    staff = visit.event.staff
    found = links(visit, "staff", list(staff))
    return {"cards": [(staff[each].name, ROLES[staff[each].role], link) for each, link in found.items()]}


def _player_cards(visit: Visit) -> Context:
    found = links(visit, "entrant", in_name_order(visit, visit.event.entrants))
    return {"cards": [(visit.view.names[each], Msg("Player"), link) for each, link in found.items()]}


def _standings(visit: Visit) -> Context:
    scored = visit.view.scored()
    return {"scored": scored, "dividers": dividers(scored, visit.view) if scored.rows else {}}


class _Diploma(NamedTuple):
    name: str
    honour: Text
    rank: int | None = None
    photo: looks.Shown | None = None


def _diplomas(visit: Visit) -> Context:
    view, look = visit.view, looks.of_event(visit.stored)
    scored = view.scored()
    places = [
        _Diploma(row.name, Msg("Place {rank}", rank=row.rank), row.rank, look.photo(view.ids.get(row.name)))
        for row in scored.rows
        if row.rank and row.rank <= _DIPLOMAS
    ]
    teams = [
        _Diploma(row.name, Msg("Teams: place {rank}", rank=row.rank), row.rank)
        for row in scored.teams
        if row.rank and row.rank <= _DIPLOMAS
    ]
    awards = [
        _Diploma(name, view.game.awards[award], photo=look.photo(view.ids.get(name)))
        for award, winners in scored.honours().items()
        for name, _ in winners
    ]
    return {"diplomas": [*places, *teams, *awards]}


_PAPERS = {
    "standings": Paper(
        Msg("Standings"),
        _standings,
        "print/standings.html",
        icon="trophy",
        about=Msg("The full table, as it is now"),
    ),
    "diplomas": Paper(
        Msg("Diplomas"),
        _diplomas,
        "print/diplomas.html",
        icon="award",
        about=Msg("A page for each prize"),
        use="people",
    ),
    **{
        name: Paper(
            title,
            cards,
            "print/cards.html",
            is_secret=True,
            icon="qr-code",
            about=Msg("Each card signs its owner in, so hand it over in person"),
            use="people",
        )
        for name, title, cards in (
            ("staff-cards", Msg("QR cards for the staff"), _staff_cards),
            ("player-cards", Msg("QR cards for the players"), _player_cards),
        )
    },
}
_USES = {"wall": Msg("For the wall"), "tables": Msg("For the tables"), "people": Msg("To hand out")}


def printed_rounds(visit: Visit) -> list[tuple[int, Round]]:
    """The round that was asked for, or else all that are published."""
    asked = visit.asked_round()
    return [(number, each) for number, each in visit.rounds() if each.published and asked in (None, number)]


def papers_of(game: str) -> dict[str, Paper]:
    return {**pages_of(game).papers, **_PAPERS}


@queues.a_report
@event_page(STAFF)
def printout(visit: Visit, paper: str) -> HttpResponse:
    found = papers_of(visit.stored.game).get(paper)
    if found is None:
        raise Http404
    if found.is_secret and not visit.is_organiser:
        raise PermissionDenied
    stamp = Msg("Revision {revision}, printed {time}", revision=last_number(visit), time=when(now()))
    return visit.render(
        found.template or f"{visit.stored.game}/{paper}.html",
        found.title,
        stamp=stamp,
        rounds=printed_rounds(visit),
        **{**game_context(visit), **found.context(visit)},
    )


@event_page(STAFF)
def papers(visit: Visit) -> HttpResponse:
    offered: dict[str, list[Offer]] = {use: [] for use in _USES}
    for name, paper in papers_of(visit.stored.game).items():
        if visit.is_organiser or not paper.is_secret:
            offered[paper.use].append(Offer(paper.title, visit.url("print", name), paper.icon, paper.about))
    groups = [(_USES[use], listed) for use, listed in offered.items()]
    return visit.render("papers.html", Msg("Print", context="page"), groups=groups)
