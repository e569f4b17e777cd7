"""How mafia's pages join the shared ones."""

from django.http import HttpResponse
from django.urls import include, path

from judgedesk._desk.games.mafia import evening, pages, protocol
from judgedesk._desk.web.game_pages import GamePages, Paper
from judgedesk._desk.web.visit import Visit
from judgedesk._games.mafia.event.event import MafiaEvent


def _own_board(visit: Visit[MafiaEvent]) -> HttpResponse | None:
    is_going_on = visit.event.is_evening and visit.event.progress.status != "final"
    return evening.evening_page(visit) if is_going_on else None


PAGES = GamePages[MafiaEvent](
    routes=[
        path("", include("judgedesk._desk.games.mafia.console.urls")),
        path("", include("judgedesk._desk.games.mafia.urls")),
        path("e/<slug:slug>/fairness/", pages.fairness, name="fairness"),
        path("e/<slug:slug>/protocol/<n:number>/<n:table>/", protocol.protocol_page, name="protocol"),
    ],
    context=pages.shared,
    table=pages.table_context,
    own_board=_own_board,
    ledger=pages._ledger,
    papers={
        **{name: Paper(title) for name, title in pages.PAPERS.items()},
        "seating-by-player": Paper(
            pages.PAPERS["seating-by-player"], lambda visit: pages.paper_context(visit, "seating-by-player")
        ),
    },
    honours=pages.honours,
)
