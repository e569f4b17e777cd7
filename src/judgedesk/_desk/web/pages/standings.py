"""The standings' page."""

from collections.abc import Sequence

from django.http import HttpResponse

from judgedesk._core.i18n import Msg, Text
from judgedesk._desk.web.game_pages import game_context, pages_of
from judgedesk._desk.web.league import League, league
from judgedesk._desk.web.now import latest
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.facts import Event
from judgedesk._events.game import Scored
from judgedesk._events.history import now
from judgedesk._events.view import View, differences
from judgedesk._games.registry import GAMES

_STAGES = {"final": Msg("Finalists"), "semifinal": Msg("Semifinalists"), "qualifying": Msg("Qualifying")}
_UNRANKED = Msg("Outside the ranking")


def dividers(scored: Scored, view: View[Event]) -> dict[int, Text]:
    """Without these, a player with more points than the one above would look misplaced."""
    out = {view.names[each]: GAMES[view.event.game].events.thrown_out for each in view.event.thrown_out()}
    stages = {**_STAGES, **scored.stages}
    groups = [stages[row.stage] if row.rank else out.get(row.name, _UNRANKED) for row in scored.rows]
    starts = {at: each for at, each in enumerate(groups) if not at or each is not groups[at - 1]}
    if starts.get(0) is stages["qualifying"]:
        del starts[0]
    return starts


def rounds_played(event: Event) -> list[int]:
    """Those with a result, which a bye is not."""
    settled = (
        at for at, _, table in event.tables() if len(table.players) > 1 and event.is_settled(at, table)
    )
    return sorted(set(filter(None, settled)))


def league_of(visit: Visit, scored: Scored, played: Sequence[int], upto: int | None) -> League:
    """Moves are counted from the round before the latest that is shown."""
    earlier = [number for number in played if not upto or number <= upto][:-1]
    order = pages_of(visit.event.game).order(visit.view, scored)
    is_decided = visit.event.progress.status != "running" or scored.rows[0].stage != "qualifying"
    before = visit.scored(earlier[-1]) if earlier else None
    return league(scored, before, order._replace(cut=0) if is_decided or not played else order)


@event_page(live=True)
def standings(visit: Visit) -> HttpResponse:
    event, upto = visit.event, visit.asked_round() or None
    scored = visit.scored(upto)
    played = rounds_played(event)
    first = event.announcements[min(event.announcements)] if event.announcements and scored else None
    return visit.render(
        "standings.html",
        Msg("Standings"),
        stands_for_event=True,
        scored=scored,
        dividers=dividers(scored, visit.view) if scored else {},
        is_ahead=not event.results and bool(event.info.date and event.info.date >= now().astimezone().date()),
        entered=sum(each.status == "entered" for each in event.entrants.values()),
        upto=upto,
        points=pages_of(event.game).summary.points,
        played=played,
        league=league_of(visit, scored, played, upto) if scored and scored.rows else None,
        latest=latest(event, visit.view.current_round()),
        announced=first,
        since=differences(first.table, visit.view.table_now()) if first else [],
        **game_context(visit),
    )
