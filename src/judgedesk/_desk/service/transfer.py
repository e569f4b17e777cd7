"""An event of the desk as a file."""

from judgedesk._api.events import opened_event
from judgedesk._api.scoring import Standings
from judgedesk._core.i18n import language
from judgedesk._desk.models import StoredEvent
from judgedesk._desk.storage import store
from judgedesk._events.facts import Event
from judgedesk._events.view import View
from judgedesk._games import event_file
from judgedesk._reports import formats

FORMATS = ("json", "xlsx", "csv")


def standings_of(view: View[Event], upto: int | None = None) -> Standings:
    opened = opened_event(view, upto=upto)
    return Standings(opened, opened.warnings, language())


def exported(stored: StoredEvent, form: str) -> bytes:
    """JSON is lossless. XLSX has the standings and the confirmed results, and CSV those results alone."""
    if form == "json":
        return event_file.dumps(store.export(stored))
    report = standings_of(store.view_of(stored))._report()
    if form == "xlsx":
        return formats.render(report._replace(title=stored.name), form)
    return formats.results_csv(report)
