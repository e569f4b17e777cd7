"""How the Swiss's pages join the shared ones."""

from django.urls import path

from judgedesk._desk.games.swiss import board, league, papers, parts, results
from judgedesk._desk.games.swiss.bracket import ShownCut
from judgedesk._desk.games.swiss.decks import ShownDecks
from judgedesk._desk.games.swiss.sentences import SENTENCES
from judgedesk._desk.games.swiss.summary import SUMMARY
from judgedesk._desk.games.swiss.wishes import ShownWishes
from judgedesk._desk.web.game_pages import GamePages
from judgedesk._games.swiss.event.event import SwissEvent

PAGES = GamePages[SwissEvent](
    routes=[path("e/<slug:slug>/results/<n:number>/", results.results, name="results")],
    context=lambda visit: {
        "swiss": parts.SwissParts(visit),
        "wishes": ShownWishes(visit),
        "decks": ShownDecks(visit),
        "cut": ShownCut(visit),
    },
    tiles=board.tiles,
    changes=board.changes,
    settings=board.settings,
    sentences=SENTENCES,
    ledger=parts.ledger,
    order=league.order,
    papers=papers.PAPERS,
    summary=SUMMARY,
    api_keys=lambda visit: {**ShownDecks(visit).api_keys(), **ShownWishes(visit).api_keys()},
)
