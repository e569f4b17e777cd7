"""The ways to pass an event on."""

from html import escape

from django.conf import settings
from django.http import Http404, HttpResponse

from judgedesk._core.i18n import Msg, language
from judgedesk._desk.service import history
from judgedesk._desk.sharing.calendar import calendar_file
from judgedesk._desk.sharing.card import one_line
from judgedesk._desk.sharing.event_card import offer
from judgedesk._desk.web import queues, responses
from judgedesk._desk.web.mirrored import for_spectators
from judgedesk._desk.web.visit import Visit, conditional, event_page
from judgedesk._events.history import now


@event_page(live=True)
def share(visit: Visit) -> HttpResponse:
    offered = offer(visit)
    address, name = escape(offered.address(f"embed/?lang={language()}")), escape(one_line(offered.card.title))
    return visit.render(
        "sharing/share.html",
        Msg("Share"),
        share=offered,
        frame_code=f'<iframe src="{address}" title="{name}" width="100%" height="600"></iframe>',
        is_local=not (settings.PUBLIC_URL or offered.mirror),
    )


@queues.a_report
@event_page()
def picture(visit: Visit) -> HttpResponse:
    return offer(visit).picture()


@event_page()
def embed(visit: Visit) -> HttpResponse:
    """The only page that another site may frame. It has no form, and shows everyone the same."""
    asked = visit.request.GET.get("top", "")
    top = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 7 else 0
    response = conditional(
        visit,
        lambda: visit.render("sharing/embed.html", Msg("Standings"), share=offer(visit), top=top or None),
    )
    # On a 304 too, whose headers replace those that the browser kept.
    if visit.stored.public:
        response.headers["Content-Security-Policy"] = "frame-ancestors *"
    return response


@queues.a_report
@event_page()
def calendar(visit: Visit) -> HttpResponse:
    stored, info = visit.stored, visit.event.info
    if info.date is None:
        raise Http404
    created = history.created_at(visit)
    identity = f"{stored.slug} {created.timestamp() if created else ''}"
    content = calendar_file(
        info, info.date, for_spectators(visit.request, stored), identity, history.last_number(visit), now()
    )
    return responses.attachment(content, f"{stored.slug}.ics")
