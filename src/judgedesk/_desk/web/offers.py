"""Links to what a visitor can do, each with a few words on what it is for."""

from typing import NamedTuple

from judgedesk._core.i18n import Text
from judgedesk._desk.web.visit import Visit


class Offer(NamedTuple):
    label: Text
    address: str
    icon: str
    note: Text = ""
    is_download: bool = False


def form_of(visit: Visit, action: str, icon: str, note: Text = "") -> list[Offer]:
    """A link to a command's form, or none if this visitor may not use it now."""
    if not visit.may(action):
        return []
    title = visit.event.kind.titles.get(action) or visit.events.commands[action].title
    return [Offer(title, visit.url("do", action, next=visit.request.path), icon, note)]
