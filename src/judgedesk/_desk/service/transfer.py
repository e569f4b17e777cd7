"""An event of the desk as a report or a file."""

from judgedesk._api.json_files import opened_event
from judgedesk._api.scoring import Standings
from judgedesk._core.i18n import language
from judgedesk._core.json_file import dumps
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.service.sight import HiddenPointsError, Sight
from judgedesk._desk.service.writing import refuse_a_copy
from judgedesk._desk.storage import store
from judgedesk._events.commands import ORGANISER, Actor
from judgedesk._events.facts import Event
from judgedesk._reports import formats
from judgedesk._reports.report import Report

FORMATS = ("json", "xlsx", "csv")


def standings(sight: Sight[Event], upto: int | None = None) -> Report:
    if not sight.sees_points:
        raise HiddenPointsError
    opened = opened_event(sight.view, upto=upto)
    return Standings(opened, opened.warnings, language())._report()


def exported(stored: StoredEvent, form: str) -> bytes:
    """For an organiser. JSON is lossless, XLSX has standings and results, and CSV the results alone.

    A game with no sheet of results gives its standings as the CSV.
    """
    refuse_a_copy(stored)
    if form == "json":
        return dumps(store.export(stored))
    report = standings(Sight(stored, Actor(roles=ORGANISER)))
    if form == "xlsx":
        return formats.render(report._replace(title=stored.name), form)
    return formats.results_csv(report) if report.form else formats.render(report, form)
