"""A club's import: the files, their review, the import, and its undoing."""

import datetime
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Sum
from django.http import Http404, HttpResponse, HttpResponseRedirect, JsonResponse
from msgspec.structs import replace

from judgedesk._clubs.archive.causes import causes
from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import RefusedError
from judgedesk._desk.clubs.visit import ClubVisit, Page, club_page
from judgedesk._desk.imports import archive_import, planning, progress, reviewing, undoing, uploads
from judgedesk._desk.imports.models import Step
from judgedesk._desk.imports.reviewing import Links
from judgedesk._desk.imports.uploads import Upload
from judgedesk._desk.web import queues, responses
from judgedesk._desk.web.forms import carried
from judgedesk._events.kinds import EVENING

_PAST = 20
_A_PAGE = 50
GONE = Msg("The desk no longer has these files. Choose them again.")


def import_page(*, posts: bool = False) -> Callable[[Page], Page]:
    """For a club's organisers. A club whose game has no archive has none of these pages."""

    def decorate(page: Page) -> Page:
        @wraps(page)
        def respond(visit: ClubVisit, **arguments: Any) -> HttpResponse:
            if visit.club.spec.archive is None:
                raise Http404
            return page(visit, **arguments)

        return club_page("organiser", posts=posts)(respond)

    return decorate


@queues.an_archive
@import_page(posts=True)
def import_files(visit: ClubVisit) -> HttpResponse:
    request, club = visit.request, visit.club
    if request.method != "POST":
        return start_page(visit)
    evenings = request.POST.get("kind") != "tournaments"
    if "carried" in request.POST:
        token = request.POST["carried"]
        if token.startswith("["):  # a review of 0.1.0 carried the files themselves
            token = uploads.keep(club, carried(token, list[tuple[str, bytes]]), evenings=evenings).token
        upload = uploads.find(club, token)
        return _import(visit, upload) if upload else start_page(visit, GONE, 404)
    sent = request.FILES.getlist("files")
    if not sent:
        return start_page(visit, Msg("Choose at least one file."), 422)
    if sum(each.size or 0 for each in sent) > limits.ARCHIVE_BYTES:
        fault = Msg(
            "These files are over {megabytes} MB together. Import them in parts.",
            megabytes=limits.ARCHIVE_BYTES // limits.MB,
        )
        return start_page(visit, fault, 422)
    files = [(each.name or "", bytes(each.read())) for each in sent]
    return _review(visit, uploads.keep(club, files, evenings=evenings))


def start_page(visit: ClubVisit, fault: Text = "", status: int = 200) -> HttpResponse:
    club = visit.club
    past = club.imports.annotate(games=Sum("steps__games"), events=Count("steps__event", distinct=True))
    return visit.render(
        "imports/start.html",
        Msg("Import the archive"),
        status,
        fault=fault,
        under_way=progress.of(club),
        waiting=[Links(visit, each) for each in uploads.waiting(club)],
        past=[
            (each, datetime.datetime.fromisoformat(each.at)) for each in past.order_by("-at", "-pk")[:_PAST]
        ],
        has_evenings=EVENING in club.spec.events.kinds,
        has_layout=bool(planning.layout_of(club)),
        megabytes=limits.ARCHIVE_BYTES // limits.MB,
    )


@queues.an_archives_review
@import_page(posts=True)
def review(visit: ClubVisit, upload_id: str) -> HttpResponse:
    club, posted = visit.club, visit.request.POST
    if not (upload := uploads.find(club, upload_id)):
        return start_page(visit, GONE, 404)
    if visit.request.method != "POST":
        return _review(visit, upload)
    if "discard" in posted:
        uploads.discard(club, upload)
        return HttpResponseRedirect(visit.url("import"))
    return HttpResponseRedirect(
        Links(visit, uploads.choose(club, upload, **reviewing.answers(posted))).page()
    )


def _review(visit: ClubVisit, upload: Upload, refused: Sequence[str] = ()) -> HttpResponse:
    with limits.within(limits.ARCHIVES), progress.shown(visit.club) as tell:
        plan = planning.plan_of(visit.club, upload, tell)
    return visit.render(
        "imports/review.html",
        Msg("Review the import"),
        409 if refused else 200,
        links=Links(visit, upload),
        refused=refused,
        **reviewing.outcome(plan),
        **reviewing.questions(plan),
    )


def _import(visit: ClubVisit, upload: Upload) -> HttpResponse:
    club = visit.club
    if (under_way := progress.of(club)) and under_way.stage != "reading":
        return start_page(visit, Msg("Another import is under way. Wait for it to end."), 409)
    upload = uploads.choose(club, upload, **reviewing.answers(visit.request.POST))
    try:
        with limits.within(limits.ARCHIVES), progress.shown(club) as tell:
            plan = planning.plan_of(club, upload, tell)
            batch = archive_import.carry_out(club, plan, visit.name, tell)
    except RefusedError as error:
        return _review(visit, upload, [each.message() for each in error.faults])
    uploads.change(club, upload, lambda old: replace(old, is_imported=True))
    return visit.render(
        "imports/done.html",
        Msg("Imported"),
        links=Links(visit, upload),
        batch=batch,
        **reviewing.outcome(plan),
    )


@queues.an_archives_review
@import_page()
def one_cause(visit: ClubVisit, upload_id: str) -> HttpResponse:
    """Every fault, or every warning, that has one cause."""
    if not (upload := uploads.find(visit.club, upload_id)):
        return start_page(visit, GONE, 404)
    asked, links = visit.request.GET, Links(visit, upload)
    with limits.within(limits.ARCHIVES), progress.shown(visit.club) as tell:
        found = planning.plan_of(visit.club, upload, tell).review
    kind = "faults" if "faults" in asked else "warnings"
    listed = causes(found.left_out if kind == "faults" else found.warnings)
    cause = next((each for each in listed if each.code == asked.get(kind)), None)
    if cause is None:  # the last of them has been mended
        return HttpResponseRedirect(links.page())
    page = Paginator(cause.problems, _A_PAGE).get_page(asked.get("page"))
    title = Msg("Faults with one cause") if kind == "faults" else Msg("Warnings with one cause")
    return visit.render("imports/cause.html", title, links=links, kind=kind, code=cause.code, page=page)


@import_page()
def how_far(visit: ClubVisit) -> HttpResponse:
    now = progress.of(visit.club)
    return JsonResponse({"text": str(now.text()), "done": now.done, "total": now.total} if now else {})


@import_page()
def layout_file(visit: ClubVisit) -> HttpResponse:
    return responses.attachment(planning.layout_of(visit.club).encode(), f"{visit.club.slug}-layout.toml")


@queues.an_archive
@import_page(posts=True)
def undo(visit: ClubVisit, key: str) -> HttpResponse:
    club = visit.club
    if not (batch := club.imports.filter(key=key).first()):
        raise Http404
    if batch.undone:
        return HttpResponseRedirect(visit.url("import"))
    steps, refused = undoing.steps_left(batch), []
    try:
        if visit.request.method == "POST":
            with progress.shown(club) as tell:
                undoing.undo(club, batch, visit.name, tell)
            return visit.saved("import")
        undoing.check(batch, steps)
    except RefusedError as error:
        refused = [each.message() for each in error.faults]
    kinds = [each.kind for each in steps]
    return visit.render(
        "imports/undo.html",
        Msg("Undo the import"),
        409 if refused and visit.request.method == "POST" else 200,
        batch=batch,
        refused=refused,
        made=kinds.count(Step.Kind.MADE),
        amended=kinds.count(Step.Kind.AMENDED),
        joined=len(batch.joins()),
        edited=undoing.edited_since(batch),
    )
