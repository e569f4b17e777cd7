"""What a chat shows of a link to a page."""

from judgedesk._core.i18n import Joined, language
from judgedesk._desk.sharing.event_card import offer
from judgedesk._desk.web.additions import Context
from judgedesk._desk.web.addresses import for_phones
from judgedesk._desk.web.dates import when
from judgedesk._desk.web.event_names import in_own_words
from judgedesk._desk.web.mirrored import mirrored_at


def link_preview(page: Context) -> Context | None:
    """A page of an event that offers no card of its own shows the event's picture.

    One that `stands_for_event` is previewed by the event's whole card, with its leaders.
    """
    request, visit, share = page["request"], page["v"], page["share"]

    def public(path: str) -> str:
        mirror = visit and path.startswith(visit.url()) and mirrored_at(visit.stored)
        return mirror + path.removeprefix(visit.url()) if mirror else for_phones(request) + path

    if page.get("stands_for_event"):
        share = offer(visit)
    if share and share.is_public:
        name, description = share.card.title, share.card.summary() or page["title"]
        picture = share.address(share.picture_name(0))
    elif visit and visit.stored.public and not visit.is_staff and request.path.startswith(visit.url()):
        stored = visit.stored
        name = Joined(" · ", page["title"], in_own_words(stored.name))
        description = Joined(" · ", stored.date and when(stored.date), visit.event.info.venue)
        picture = public(visit.url("picture", page=0, lang=language()))
    else:
        return None
    address = f"{public(request.path)}?lang={language()}"
    return {"tags": (name, description, address, picture)}
