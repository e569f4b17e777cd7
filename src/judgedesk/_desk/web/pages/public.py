"""What everyone sees. These pages update by themselves."""

from collections.abc import Iterable

from django.http import Http404, HttpResponse

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.text import alphabetical
from judgedesk._desk.storage import access
from judgedesk._desk.web.addresses import for_phones
from judgedesk._desk.web.game_pages import game_context, pages_of
from judgedesk._desk.web.ledger import OUTCOMES
from judgedesk._desk.web.now import latest, now_of
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.entrants import STATUSES
from judgedesk._events.unseated import outlook
from judgedesk._events.waiting import waiting_list


def in_name_order(visit: Visit, entrants: Iterable[int]) -> list[int]:
    return sorted(entrants, key=lambda each: alphabetical(visit.view.names[each]))


def status_labels(visit: Visit) -> dict[int, Text]:
    """For each who does not simply have a place."""
    event = visit.event
    return {
        **{
            each: STATUSES[facts.status]
            for each, facts in event.entrants.items()
            if facts.status != "entered"
        },
        **{
            each: Msg("Waiting list, number {position}", position=at)
            for at, each in enumerate(waiting_list(event), start=1)
        },
        **dict.fromkeys(event.thrown_out(), visit.events.thrown_out),
    }


@event_page(live=True)
def round_page(visit: Visit, number: int | None = None) -> HttpResponse:
    if number is None and visit.rounds():
        number = visit.round_at_hand()
    shown = None if number is None else visit.round(number)
    return visit.render(
        "round.html",
        Msg("Tables"),
        number=number,
        round=shown,
        latest=latest(visit.event, visit.view.current_round()),
        **game_context(visit),
    )


@event_page(live=True)
def table_page(visit: Visit, number: int, table: int) -> HttpResponse:
    seated, event = visit.table(number, table), visit.event
    is_out = visit.sees_points and event.is_settled(number, seated)
    appeals = {
        key: each
        for key, each in event.appeals.items()
        if (each.round, each.table) == (number, table)
        and (visit.oversees or each.by == visit.actor.name or (each.decision and is_out))
    }
    pages = pages_of(visit.stored.game)
    context = {**pages.context(visit), **pages.table(visit, number, seated)}
    return visit.render(
        (f"{event.game}/table.html", "table.html"),
        event.table_name(number, table),
        number=number,
        table=seated,
        appeals=appeals,
        **context,
    )


@event_page(live=True)
def players(visit: Visit) -> HttpResponse:
    event, number = visit.event, visit.event.current_round()
    tables = visit.round(number).tables if number is not None else ()
    if event.kind.has_queue:  # each game is a round, and several may be under way
        tables = tuple(each for _, each in reversed(event.open_tables()))
    places = {player: (table, at) for table in tables for at, player in enumerate(table.players)}
    return visit.render(
        "players.html",
        Msg("Where do I sit?"),
        number=number,
        places=places,
        latest=latest(event, number),
        labels=status_labels(visit),
        entrants=in_name_order(visit, visit.event.entrants),
        **game_context(visit),
    )


@event_page(live=True)
def player(visit: Visit, entrant: int) -> HttpResponse:
    view, event = visit.view, visit.event
    if entrant not in view.names:
        raise Http404
    name = view.names[entrant]
    scored = visit.scored()
    row = next((each for each in scored.rows if each.name == name), None) if scored else None
    pages, current = pages_of(event.game), view.current_round()
    explained = scored.explain(name) if scored and row else None
    earned = pages.ledger(visit, entrant, explained) if explained else ()
    seats = [(number, table) for number, _, table in event.tables() if entrant in table.players]
    counted = {each.at for each in earned}
    is_own = visit.actor.entrant == entrant
    token = access.tokens(visit.stored, "entrant", [entrant])[entrant] if is_own or visit.is_organiser else ""
    return visit.render(
        "player.html",
        name,
        entrant=entrant,
        is_own=is_own,
        outlook=outlook(event, entrant, draws_again=visit.events.draws_again(visit.unguarded_view))
        if is_own
        else "",
        labels=status_labels(visit),
        row=row,
        earned=earned,
        seats=seats,
        at=now_of(event, entrant, seats, current),
        latest=latest(event, current),
        ranked=len(scored.rows) if scored else 0,
        points=pages.summary.points,
        tie_breaks=pages.order(view, scored).tie_breaks[:1] if scored else (),
        reasons=explained.more if explained else (),
        outcomes=OUTCOMES,
        without_points=[
            (number, table)
            for number, table in seats
            if (number, table.number) not in counted and (table.rated or not event.is_settled(number, table))
        ],
        link=token and for_phones(visit.request) + url("join", token),
        **game_context(visit),
    )


@event_page(live=True)
def rules(visit: Visit) -> HttpResponse:
    return visit.render("rules.html", Msg("Rules"))
