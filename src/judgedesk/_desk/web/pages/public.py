"""What everyone sees. These pages update by themselves."""

from collections.abc import Iterable

from django.http import Http404, HttpResponse

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.text import alphabetical
from judgedesk._desk.storage import access
from judgedesk._desk.web import queues
from judgedesk._desk.web.addresses import for_phones
from judgedesk._desk.web.figures import in_line
from judgedesk._desk.web.game_pages import game_context, pages_of
from judgedesk._desk.web.ledger import OUTCOMES
from judgedesk._desk.web.now import Latest, Now, as_it_began, latest, now_of, round_that_waits
from judgedesk._desk.web.rendering import is_update
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.entrants import STATUSES
from judgedesk._events.facts import Event
from judgedesk._events.unseated import outlook
from judgedesk._events.view import View
from judgedesk._events.waiting import waiting_list


def in_name_order(visit: Visit, entrants: Iterable[int]) -> list[int]:
    return sorted(entrants, key=lambda each: alphabetical(visit.view.names[each]))


def _waiting_positions(view: View[Event]) -> dict[int, int]:
    return {each: at for at, each in enumerate(waiting_list(view.event), start=1)}


def status_of(visit: Visit, entrant: int) -> Text:
    """Empty for one who simply has a place."""
    status = visit.event.entrants[entrant].status
    if entrant in visit.view.thrown_out():
        return visit.events.thrown_out
    if status == "waiting":
        return Msg(
            "Waiting list, number {position}", position=visit.view.derived(_waiting_positions)[entrant]
        )
    return "" if status == "entered" else STATUSES[status]


def status_labels(visit: Visit) -> dict[int, Text]:
    return {each: label for each in visit.event.entrants if (label := status_of(visit, each))}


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


def _seat_first(visit: Visit, entrant: int, at: Now, newest: Latest | None) -> HttpResponse | None:
    """A whole hall asks for a new round at once. Only the seat is urgent, and it is quicker to draw."""
    known = visit.request.headers.get("X-Position")
    if not (known and newest and at.seat) or known == str(newest.position):
        return None
    facts = {"entrant": entrant, "is_own": visit.actor.entrant == entrant, "at": at, "latest": newest}
    response = visit.render("player_seat.html", "", 200, **facts, **game_context(visit))
    response.headers["Cache-Control"] = "no-store"  # so it gets no ETag, and the next poll draws the page
    return response


@queues.a_players_page
@event_page(live=True, narrow=True)
def player(visit: Visit, entrant: int) -> HttpResponse:
    view, event = visit.view, visit.event
    if entrant not in view.names:
        raise Http404
    at, newest = now_of(view, entrant), latest(event, view.current_round())
    if visit.request.META.get(queues.IN_A_RUSH) and (seat := _seat_first(visit, entrant, at, newest)):
        return seat
    name, waiting = view.names[entrant], round_that_waits(view)
    counting = visit if waiting is None else visit.with_view(view.derived(as_it_began, waiting))
    scored = counting.scored()
    row = scored.by_name.get(name) if scored else None
    pages = pages_of(event.game)
    explained = scored.explain(name) if scored and row else None
    earned = pages.ledger(counting, entrant, explained) if explained else ()
    seats, counted = view.seats_of(entrant), {each.at for each in earned}
    uncounted = [seat for seat in seats if (seat[0], seat[1].number) not in counted]
    played = [seat for seat in uncounted if scored and waiting is not None and event.is_settled(*seat)]
    is_own = visit.actor.entrant == entrant
    keeps_link = is_own and not visit.is_staff  # it cannot change while they are signed in by it
    shows_link = not is_update(visit.request) if keeps_link else is_own or visit.is_organiser
    token = access.tokens(visit.stored, "entrant", [entrant])[entrant] if shows_link else ""
    return visit.render(
        "player.html",
        name,
        entrant=entrant,
        is_own=is_own,
        outlook=outlook(view, entrant, draws_again=visit.unguarded_view.derived(visit.events.draws_again))
        if is_own
        else "",
        label=status_of(visit, entrant),
        is_out=entrant in view.thrown_out(),
        waiting=None if waiting is None else event.round_name(waiting),
        played=[(number, table) for number, table in played if table.rated],
        row=row,
        earned=earned,
        totals=in_line([each.total() for each in earned]),
        seats=seats,
        at=at,
        latest=newest,
        ranked=len(scored.rows) if scored else 0,
        points=pages.summary.points,
        tie_breaks=pages.order(view, scored).tie_breaks[:1] if scored else (),
        reasons=explained.more if explained else (),
        outcomes=OUTCOMES,
        without_points=[
            seat
            for seat in uncounted
            if seat not in played and (seat[1].rated or not event.is_settled(*seat))
        ],
        keeps_link=keeps_link,
        link=token and for_phones(visit.request) + url("join", token),
        **game_context(visit),
    )


@event_page(live=True)
def rules(visit: Visit) -> HttpResponse:
    return visit.render("rules.html", Msg("Rules"))
