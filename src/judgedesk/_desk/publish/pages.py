"""The same files as a zip, for an organiser who has no terminal."""

import io
import tempfile
from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.http import HttpResponse

from judgedesk._core.i18n import Msg
from judgedesk._core.problems import RefusedError, refusal
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.publish import folder, site, subjects
from judgedesk._desk.publish.subjects import Subject
from judgedesk._desk.web import queues, responses
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import ORGANISER
from judgedesk._events.history import now

MOST_EVENTS = 200
"""A zip is held in memory, and a browser waits for it."""


def _zipped(subject: Subject) -> bytes:
    today, packed = (*now().astimezone().timetuple()[:3], 0, 0, 0), io.BytesIO()

    def add(name: str, content: bytes) -> None:
        entry = ZipInfo(name, today)
        entry.external_attr = 0o100644 << 16  # or a host's web server could not read it
        archive.writestr(entry, content, ZIP_DEFLATED)

    with tempfile.TemporaryDirectory() as draft, ZipFile(packed, "w") as archive:
        names = site.write(subject, Path(draft))
        add(folder.LISTING, folder.listing(subject, names))
        for name in names:
            add(name, Path(draft, name).read_bytes())
    return packed.getvalue()


def _download(visit: Visit | ClubVisit, slug: str, subject: Callable[[], Subject], back: str) -> HttpResponse:
    try:
        return responses.attachment(_zipped(subject()), f"{slug}.zip")
    except RefusedError as error:
        title = Msg("Publish as files")
        return visit.render("publish/refused.html", title, 409, fault=error.faults[0], back=back)


@queues.a_long_read
@event_page(ORGANISER)
def event_zip(visit: Visit) -> HttpResponse:
    return _download(visit, visit.stored.slug, lambda: subjects.of_event(visit.stored), visit.url("settings"))


@queues.a_long_read
@club_page("organiser")
def club_zip(visit: ClubVisit) -> HttpResponse:
    def subject() -> Subject:
        whole = subjects.of_club(visit.club)
        if len(whole.events) > MOST_EVENTS:
            raise refusal(
                "too_many",
                Msg("A zip holds up to {most} of a club's events, and this club has more.", most=MOST_EVENTS),
                Msg(
                    "On the desk's computer, run: {command}",
                    command=f"judgedesk publish --club {visit.club.slug} --output {visit.club.slug}",
                ),
            )
        return whole

    return _download(visit, visit.club.slug, subject, visit.url("club_manage"))
