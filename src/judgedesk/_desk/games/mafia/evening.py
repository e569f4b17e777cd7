"""A club evening's one screen, and starting an evening."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.http import require_POST

from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs.club_events import evening_name
from judgedesk._desk.clubs.regulars import regulars
from judgedesk._desk.games.mafia.pages import shared
from judgedesk._desk.server.addresses import for_phones
from judgedesk._desk.storage import creating
from judgedesk._desk.web.visit import Visit
from judgedesk._events.history import Entry, now
from judgedesk._events.unseated import not_admitted
from judgedesk._games.kinds import NewEvening
from judgedesk._games.mafia.event.evening import night_of
from judgedesk._games.mafia.event.queue import busy, queue, under_way
from judgedesk._games.mafia.record import SEATS


@require_POST
def new_evening(request: HttpRequest) -> HttpResponse:
    """One tap, with no form: the name and the rest can be edited later."""
    if not isinstance(request.user, User):
        return HttpResponseRedirect("/sign-in/")
    today = night_of(now())
    new = NewEvening(evening_name(today), today)
    entry = Entry(now(), request.user.username, new.action)
    stored = creating.create(new.event(), [entry], request.user, key=request.POST.get("key", ""))
    return HttpResponseRedirect(f"/e/{stored.slug}/desk/")


def evening_page(visit: Visit) -> HttpResponse:
    event, line = visit.event, queue(visit.event)
    return visit.render(
        "mafia/evening.html",
        Msg("Desk"),
        queue=line,
        is_enough=len(line.players) >= SEATS - 1,
        # The box for arrivals must not move from under a finger while people are still coming in.
        is_gathering=not event.rounds or len(line.players) < SEATS,
        regulars=regulars(visit.stored) if visit.is_judge else [],
        at_tables=busy(event),
        unsettled=list(not_admitted(visit.view)),
        under_way=under_way(event),
        played=[(number, table) for number, _, table, _ in event.confirmed(unrated=True)],
        away=[each for each in event.entrants if each not in {*event.present(), *event.thrown_out()}],
        address=for_phones(visit.request) + visit.url(),
        **shared(visit),
    )
