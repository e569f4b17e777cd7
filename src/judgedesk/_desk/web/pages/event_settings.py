"""An event's settings: what is set once, its files, and its end."""

from django.http import HttpResponse

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._desk.web.dates import day_beside
from judgedesk._desk.web.game_pages import pages_of
from judgedesk._desk.web.offers import Offer, form_of
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import RUNNERS


def _announcement(visit: Visit) -> list[Offer]:
    info = visit.event.info
    about = Joined(
        " · ",
        day_beside(info),
        info.venue,
        Msg("Public") if info.public else Msg("Only for those with a link"),
        Msg("Sign-up is open") if info.signup_open else "",
    )
    return form_of(visit, "edit_event", "megaphone", about)


def _rules(visit: Visit) -> list[Offer]:
    book, changed = visit.view.book, len(visit.event.settings)
    differs = Msg("{count} differs from the rulebook", "{count} differ from the rulebook", count=changed)
    return [
        Offer(Msg("Rules"), visit.url("rules"), "book-open", str(book.title) or book.name),
        *pages_of(visit.stored.game).settings(visit),
        *form_of(visit, "change_settings", "sliders-horizontal", differs if changed else ""),
        *form_of(visit, "use_rulebook", "file-up"),
    ]


def _exports(visit: Visit) -> list[Offer]:
    kinds: list[tuple[str, Text, str, Text]] = [
        ("xlsx", "XLSX", "sheet", Msg("The results, for a spreadsheet")),
        ("csv", "CSV", "file-text", Msg("The results, for another program")),
        ("json", "JSON", "braces", Msg("The whole event, with its history")),
        ("backup", Msg("Backup"), "archive", Msg("The whole event, its links and your account")),
    ]
    return [
        Offer(label, visit.url("export", form), icon, note, is_download=True)
        for form, label, icon, note in kinds
        if visit.is_organiser
    ]


def _ending(visit: Visit) -> list[Offer]:
    is_closed = visit.event.progress.status == "final"
    return [
        *(form_of(visit, "reopen", "lock-open") if is_closed else form_of(visit, "finish", "flag")),
        Offer(Msg("Delete the event"), visit.url("delete_event"), "trash-2"),
    ]


@event_page(RUNNERS)
def settings(visit: Visit) -> HttpResponse:
    return visit.render(
        "settings.html",
        Msg("Settings"),
        announcement=_announcement(visit),
        rules=_rules(visit),
        exports=_exports(visit),
        ending=_ending(visit),
    )
