"""The staff's pages."""

from django.http import Http404, HttpResponse

from judgedesk._core.i18n import Msg
from judgedesk._desk.backup import backups
from judgedesk._desk.service import transfer
from judgedesk._desk.service.links import revoke_link
from judgedesk._desk.storage import access
from judgedesk._desk.web import queues, responses
from judgedesk._desk.web.addresses import for_phones
from judgedesk._desk.web.game_pages import game_context
from judgedesk._desk.web.pages.commands import way_back
from judgedesk._desk.web.pages.public import in_name_order, status_labels
from judgedesk._desk.web.routes import url
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import JUDGES, ORGANISER, Step
from judgedesk._events.waiting import waiting_list, with_a_place


@event_page(JUDGES, live=True)
def entry_list(visit: Visit) -> HttpResponse:
    event, labels = visit.event, status_labels(visit)
    placed, line = set(with_a_place(event)), waiting_list(event)
    by_name = in_name_order(visit, event.entrants)
    reserves = [each for each in by_name if event.entrants[each].status == "reserve"]
    return visit.render(
        "entry_list.html",
        Msg("Entry list"),
        entrants=list(
            dict.fromkeys([*(each for each in by_name if each in placed), *reserves, *line, *by_name])
        ),
        placed=placed,
        changes=[
            Step("", action)
            for action, fits in (
                ("set_teams", event.kind.has_teams),
                ("bring_round", not event.kind.has_queue),
            )
            if fits
        ],
        labels=labels,
        out=event.thrown_out(),
        **game_context(visit),
    )


def links(visit: Visit, kind: str, subjects: list[int]) -> dict[int, str]:
    base = for_phones(visit.request)
    return {
        subject: base + url("join", token)
        for subject, token in access.tokens(visit.stored, kind, subjects).items()
    }


@event_page(ORGANISER)
def staff(visit: Visit) -> HttpResponse:
    return visit.render("staff.html", Msg("Staff"), links=links(visit, "staff", list(visit.event.staff)))


@event_page(ORGANISER, posts=True)
def replace_link(visit: Visit, kind: str, subject: int) -> HttpResponse:
    event = visit.event
    person = event.staff.get(subject) if kind == "staff" else event.entrants.get(subject)
    if person is None or kind not in ("staff", "entrant"):
        raise Http404
    if visit.request.method != "POST":
        return visit.render(
            "replace_link.html", Msg("Replace a link"), name=person.name, back=way_back(visit)
        )
    revoke_link(visit.stored, visit.actor, kind, subject, person.name)
    return responses.saved(way_back(visit))


@queues.a_report
@event_page(ORGANISER)
def export(visit: Visit, form: str) -> HttpResponse:
    if form not in (*transfer.FORMATS, "backup"):
        raise Http404
    data = (
        backups.for_download(visit.stored, visit.request.user.pk)
        if form == "backup"
        else transfer.exported(visit.stored, form)
    )
    name = f"{visit.stored.slug}-backup.json" if form == "backup" else f"{visit.stored.slug}.{form}"
    return responses.attachment(data, name)
