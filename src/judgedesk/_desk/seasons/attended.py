"""A player's events with their games, as their own page and their page in a season list them."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from django.core.paginator import InvalidPage, Page, Paginator
from django.http import Http404

from judgedesk._clubs.results import BYE, DRAW, LOST, WON, Attended
from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs.visit import ClubVisit

T = TypeVar("T")

_EVENTS_A_PAGE = 10
OUTCOMES = {
    WON: Msg("won", context="a game"),
    LOST: Msg("lost", context="a game"),
    DRAW: Msg("draw", context="a game"),
    BYE: Msg("bye", context="a game"),
}


def page_of(events: Sequence[T], page: int | str) -> Page[T]:
    try:
        return Paginator(events[::-1], _EVENTS_A_PAGE).page(page)
    except InvalidPage:
        raise Http404 from None


def opponents(events: Iterable[Attended], player: int) -> set[int]:
    return {
        each.opponent(game, player)
        for each in events
        for game, play in each.plays_of(player)
        if not play.role
    }


def names_of(visit: ClubVisit, players: Iterable[int] | None) -> dict[int, str]:
    """Everyone's for None, since a query can list only so many."""
    rows = visit.club.players.all() if players is None else visit.club.players.filter(number__in=set(players))
    return dict(rows.values_list("number", "name"))
