"""Moving in: the files, then a review that carries them in its own form, then the events."""

from collections.abc import Sequence

import msgspec
from django.conf import settings
from django.http import HttpResponse

from judgedesk._api import outcome
from judgedesk._api.archive import Plan, count_games
from judgedesk._core import limits
from judgedesk._core.i18n import Msg, language
from judgedesk._core.problems import Problem, in_sheet_order
from judgedesk._desk.clubs import moving_in
from judgedesk._desk.clubs.visit import ClubVisit, club_page
from judgedesk._desk.forms import carried

_SHOWN = 300
"""Lines in each list of the review."""
_Files = list[tuple[str, bytes]]


def _worded(problems: Sequence[Problem]) -> list[outcome.Problem]:
    return [outcome.Problem(each, language()) for each in in_sheet_order(problems)]


def _encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


@club_page("organiser", posts=True)
def import_files(visit: ClubVisit) -> HttpResponse:
    request, club = visit.request, visit.club
    evenings = club.game == "mafia" and request.POST.get("kind") != "tournaments"
    if "carried" in request.POST:
        same = [carried(each, tuple[str, str]) for each in request.POST.getlist("same")]
        plan = moving_in.plan_for(club, carried(request.POST["carried"], _Files), evenings=evenings)
        moving_in.carry_out(club, plan, visit.name, same)
        return _report(visit, plan, None)
    uploads, most = request.FILES.getlist("files"), settings.LARGEST_UPLOAD
    fault: Msg | None = None
    if sum(each.size or 0 for each in uploads) > most:
        fault = Msg(
            "These files are over {megabytes} MB together. Import them in parts.", megabytes=most // limits.MB
        )
    elif uploads:
        files = sorted((each.name or "", bytes(each.read())) for each in uploads)
        return _report(visit, moving_in.plan_for(club, files, evenings=evenings), files, evenings=evenings)
    elif request.method == "POST":
        fault = Msg("Choose at least one file.")
    return visit.render("clubs/import.html", Msg("Import the archive"), 422 if fault else 200, fault=fault)


def _report(visit: ClubVisit, plan: Plan, files: _Files | None, *, evenings: bool = False) -> HttpResponse:
    """The review. With no `files` to carry, what was done."""
    events = [
        {
            "name": moving_in.name_of(each),
            "date": each.date,
            "slug": each.slug,
            "games": count_games(each.new),
            "hosts": list(dict.fromkeys(filter(None, (one.host for one in each.new)))),
        }
        for each in plan.events
    ]
    return visit.render(
        "clubs/review.html",
        Msg("Review the import") if files else Msg("Imported"),
        plan=plan,
        events=events,
        undated=sum(each.date is None for each in plan.events),
        players=plan.new_players(),
        similar=[(_encoded(pair), *pair) for pair in plan.similar()] if files else [],
        left_out=_worded(plan.review.left_out),
        warnings=_worded(plan.review.warnings),
        carried=files and _encoded(files),
        evenings=evenings,
        most=_SHOWN,
    )
