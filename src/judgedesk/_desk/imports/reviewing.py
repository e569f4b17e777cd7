"""A plan as the review shows it, and the answers that come back."""

import datetime
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
from django.core.exceptions import BadRequest
from django.http import QueryDict

from judgedesk._api.archive import ImportPlan
from judgedesk._clubs.archive.causes import causes
from judgedesk._clubs.archive.found import CHANGES, count_games
from judgedesk._clubs.archive.offers import DATES
from judgedesk._core.problems import Place
from judgedesk._desk.clubs.visit import ClubVisit
from judgedesk._desk.imports import archive_import
from judgedesk._desk.imports.uploads import Upload
from judgedesk._desk.web.forms import carried

SHOWN = 300
"""Lines in each list."""


class Links(NamedTuple):
    """The addresses of an upload's pages."""

    visit: ClubVisit
    upload: Upload

    def page(self, name: str = "import_review", /, **query: object) -> str:
        return self.visit.url(name, self.upload.token, **query)

    def cells(self, place: Place, **query: object) -> str:
        """Empty for a place that is in no file."""
        if place.file not in self.upload.names:
            return ""
        where = {"file": self.upload.names.index(place.file), "sheet": place.sheet, "row": place.row}
        return self.page("import_cells", **{name: value for name, value in where.items() if value}, **query)


class Listed(NamedTuple):
    name: str
    date: datetime.date | None
    slug: str
    games: int
    replaced: int
    hosts: list[str]

    def is_named_by_date(self) -> bool:
        return bool(self.date and str(self.date) in self.name)


def outcome(plan: ImportPlan) -> dict[str, Any]:
    """What both the review and the page after the import show."""
    replaced, redated = plan.taken()
    return {
        "plan": plan,
        "replaced": replaced,
        "left_differing": len(plan.changed) - replaced,
        "left_misdated": sum(offer.games for _, offer in plan.offers.redatings) - redated,
        "events": [
            Listed(
                archive_import.name_of(each),
                each.date,
                each.slug if each.marks or each.export else "",
                count_games(each.new),
                len(list(filter(None, each.replaced.values()))) + len(each.unrated),
                list(dict.fromkeys(filter(None, (one.host for one in each.new)))),
            )
            for each in plan.events
        ],
        "players": plan.new_players(),
        "faults": causes(plan.review.left_out),
        "warnings": causes(plan.review.warnings),
        "most": SHOWN,
    }


def questions(plan: ImportPlan) -> dict[str, Any]:
    differing = {kind: [each for each in plan.changed if each[1].kind == kind] for kind in CHANGES}
    similar = plan.similar()
    return {
        "has_questions": bool(plan.asked or similar or plan.offers.redatings or plan.changed or plan.doubted),
        "may_need_teaching": plan.archive.teaching is not None and 0 in plan.files.values(),
        "similar": [(msgspec.json.encode(pair).decode(), pair) for pair in similar],
        "differing": [(kind, CHANGES[kind], listed) for kind, listed in differing.items() if listed],
        "all_dates": DATES,
        "whole_file": Place,
    }


def answers(posted: QueryDict) -> dict[str, object]:
    """The fields of `Choices` that the review's form holds."""
    dates = {}
    for prefix in ("date-", "typed-"):  # a typed date outranks the one that is ticked beside it
        for name in _filled(posted, prefix):
            try:
                dates[name.removeprefix(prefix)] = datetime.date.fromisoformat(str(posted[name]))
            except ValueError:
                raise BadRequest from None
    return {
        "same": tuple(carried(each, tuple[str, str]) for each in posted.getlist("same")),
        "ticked": frozenset(posted.getlist("ticked")),
        "dates": dates,
    }


def _filled(posted: QueryDict, prefix: str) -> Iterable[str]:
    return (name for name in posted if name.startswith(prefix) and posted[name])
