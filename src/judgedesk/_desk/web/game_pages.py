"""What a game adds to the shared pages.

The game's spec names a package. That holds `spec.py` with `PAGES`, and may hold `templates` and `static`.
`templates/<game>/parts.html` overrides any macros of `game_parts.html`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Generic, Literal, NamedTuple

from django.http import HttpResponse
from django.urls import URLPattern, URLResolver

from judgedesk._core.i18n import Text
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.deeds import Sentences
from judgedesk._desk.web.league import Order
from judgedesk._desk.web.ledger import Earned
from judgedesk._desk.web.offers import Offer
from judgedesk._desk.web.summary import Summary
from judgedesk._desk.web.tiles import Tile, plain_tiles
from judgedesk._desk.web.visit import Visit
from judgedesk._events.commands import E, Step
from judgedesk._events.facts import Table
from judgedesk._events.game import Explanation, Scored
from judgedesk._events.view import View
from judgedesk._games.registry import GAMES


class Paper(NamedTuple):
    """A printout, drawn by the template `<game>/<its name>.html` unless it names another."""

    title: Text
    context: Callable[[Visit[Any]], Context] = lambda _visit: {}
    template: str = ""
    is_secret: bool = False
    """Only the organiser may print it."""
    icon: str = "file-text"
    about: Text = ""
    use: Literal["wall", "tables", "people"] = "wall"


@dataclass(frozen=True)
class GamePages(Generic[E]):
    routes: Sequence[URLPattern | URLResolver] = ()
    """From the root of the desk."""
    context: Callable[[Visit[E]], Context] = lambda _visit: {}
    """For the game's macros, on any page."""
    table: Callable[[Visit[E], int, Table], Context] = lambda _visit, _round, _table: {}
    """For a table's page: `<game>/table.html`, or else the plain `table.html`."""
    own_board: Callable[[Visit[E]], HttpResponse | None] = lambda _visit: None
    """A screen that takes the place of the staff's first page."""
    tiles: Callable[[Visit[E], int], Sequence[Tile]] = plain_tiles
    """For the Desk, one for each table of a round."""
    changes: Callable[[Visit[E], int], Sequence[Step]] = lambda _visit, _round: ()
    """The menu beside a round's name on the Desk."""
    screens: Callable[[Visit[E]], Sequence[Offer]] = lambda _visit: ()
    """For the room, beside the projector."""
    settings: Callable[[Visit[E]], Sequence[Offer]] = lambda _visit: ()
    """On the page of settings, beside the rules."""
    sentences: Sentences = field(default_factory=dict)
    """For the history, one for each of the game's own commands."""
    ledger: Callable[[Visit[E], int, Explanation], Sequence[Earned]] = lambda _visit, _entrant, _explained: ()
    """An entrant's points, line by line."""
    order: Callable[[View[E], Scored], Order] = lambda _view, _scored: Order()
    """For the standings: the tie-breaks, and the cut."""
    papers: Mapping[str, Paper] = field(default_factory=dict)
    summary: Summary[E] = field(default_factory=Summary)
    api_keys: Callable[[Visit[E]], Context] = lambda _visit: {}
    """The game's own keys in the API's event."""


def pages_of(game: str) -> GamePages[Any]:
    pages: GamePages[Any] = import_module(f"{GAMES[game].pages}.spec").PAGES
    return pages


def game_context(visit: Visit) -> Context:
    """For any page that calls the game's macros."""
    return pages_of(visit.stored.game).context(visit)
