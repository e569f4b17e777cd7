"""The prizes in the order of a ceremony, and how those that it has shown stand against the results."""

from collections.abc import Sequence

from msgspec.structs import replace

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import show
from judgedesk._events.facts import Announced, Event, Prize
from judgedesk._events.game import Scored, Standing
from judgedesk._events.view import View

PODIUM = 3


def _places(scored: Scored, rows: Sequence[Standing], last: int, *, of_teams: bool) -> list[Prize]:
    """From the last to the first, and then the podium. Those who share a place come together."""
    winners = [
        Announced(row.rank, row.name, show(row.points) if scored.is_placed_by_points(row) else "")
        for row in rows
        if row.rank and row.rank <= last
    ]
    prizes = [
        Prize("place", tuple(each for each in winners if each.rank == rank), rank, of_teams=of_teams)
        for rank in sorted({each.rank or 0 for each in winners}, reverse=True)
    ]
    on_podium = tuple(each for each in winners if (each.rank or 0) <= PODIUM)
    return [*prizes, Prize("podium", on_podium, of_teams=of_teams)] if prizes else []


def programme(view: View[Event]) -> list[Prize]:
    """The awards, then the teams' places, then the players'."""
    scored, places = view.scored(), view.event.ceremony.places
    awards = [
        Prize("award", tuple(Announced(None, name, show(figure)) for name, figure in winners), award=award)
        for award, winners in reversed(scored.honours().items())
    ]
    return [
        *awards,
        *_places(scored, scored.teams, min(places, PODIUM), of_teams=True),
        *_places(scored, scored.rows, places, of_teams=False),
    ]


def _slot(prize: Prize) -> object:
    return prize.kind, prize.of_teams, prize.rank, prize.award


def to_come(view: View[Event]) -> list[Prize]:
    """What has not been shown, or has changed since. A prize that nobody holds now comes with no winners."""
    due = {_slot(each): each for each in programme(view)}
    shown = {_slot(each): each for each in view.event.ceremony.shown}
    lapsed = {slot: replace(each, winners=()) for slot, each in shown.items() if slot not in due}
    return [
        replace(each, is_correction=slot in shown)
        for slot, each in (lapsed | due).items()
        if slot not in shown or shown[slot].winners != each.winners
    ]


def as_last_shown(event: Event, prize: Prize) -> Prize:
    """What a correction replaces."""
    return next(each for each in reversed(event.ceremony.shown) if _slot(each) == _slot(prize))


def title_of(event: Event, prize: Prize) -> Text:
    if prize.kind == "award":
        return event.scoring.awards.get(prize.award, prize.award)
    if prize.kind == "podium":
        return Msg("The teams' podium") if prize.of_teams else Msg("The podium")
    if prize.of_teams:
        return Msg("Teams: place {rank}", rank=prize.rank)
    return Msg("Place {rank}", rank=prize.rank)


def winners_of(prize: Prize) -> Text:
    named = (f"{each.player} ({each.points})" if each.points else each.player for each in prize.winners)
    return Joined(", ", *named) if prize.winners else Msg("Not awarded")
