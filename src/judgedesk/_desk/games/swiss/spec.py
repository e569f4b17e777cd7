"""How the Swiss's pages join the shared ones."""

from django.urls import path

from judgedesk._desk.games.swiss import pages
from judgedesk._desk.web.game_pages import GamePages, Paper
from judgedesk._games.swiss.event.event import SwissEvent

PAGES = GamePages[SwissEvent](
    routes=[path("e/<slug:slug>/results/<n:number>/", pages.results, name="results")],
    context=pages.shared,
    ledger=pages._ledger,
    papers={name: Paper(title) for name, title in pages.PAPERS.items()},
)
