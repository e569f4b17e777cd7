"""A player's form about a table that they may no longer see, or no longer sit at."""

from collections.abc import Mapping

from django.http import Http404, HttpResponse
from msgspec.structs import asdict

from judgedesk._core.i18n import Msg
from judgedesk._desk.service.history import unguarded_view_at
from judgedesk._desk.web.forms import CommandForm, carried
from judgedesk._desk.web.visit import Visit
from judgedesk._events.commands import Command
from judgedesk._events.facts import Event
from judgedesk._events.view import View


def turned_back(visit: Visit, kind: type[Command], given: Mapping[str, str]) -> HttpResponse | None:
    """What they typed, under the names that their form had. Nothing of a draft may show, even in a label."""
    if "command" in visit.request.POST:
        values = {name: str(value) for name, value in asdict(carried(given["command"], kind)).items()}
    else:
        values = dict(given)
    if visit.is_staff or "table" not in kind.__struct_fields__ or not values.get("round"):
        return None
    then = unguarded_view_at(visit, visit.basis) if visit.request.POST.get("basis") else None
    if then and _sits_there(then, visit, values) and not _sits_there(visit.view, visit, values):
        typed = [
            (each.label, dict(getattr(each.field, "choices", ())).get(each.data, each.data))
            for each in CommandForm(kind, then, values, values).visible_fields()
            if each.data
        ]
        return visit.render("withdrawn.html", Msg("Your table has changed"), 409, typed=typed)
    if values["round"] not in (str(number) for number, _ in visit.rounds()):
        raise Http404
    return None


def _sits_there(view: View[Event], visit: Visit, values: Mapping[str, str]) -> bool:
    return any(
        (str(number), str(table.number)) == (values["round"], values.get("table"))
        for number, table in view.seats_of(visit.actor.entrant or 0)
    )
