"""Sending a command from a page: its form, its questions, and the choice between two versions."""

import hashlib
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem, RefusedError
from judgedesk._desk.service.writing import Written, submit
from judgedesk._desk.storage import access
from judgedesk._desk.web import responses, wording
from judgedesk._desk.web.forms import CommandForm, carried
from judgedesk._desk.web.pages.withdrawn import turned_back
from judgedesk._desk.web.telling import Telling
from judgedesk._desk.web.visit import Visit, event_page
from judgedesk._events.commands import Command, ConflictError, ForbiddenError
from judgedesk._events.grounds import Difference, StaleError
from judgedesk._events.view import View


class Pause(NamedTuple):
    """Why a command was not written yet. With a command, a yes writes that."""

    faults: Sequence[Problem] = ()
    command: Command | None = None
    written: Written | None = None
    versions: Sequence[Difference] = ()
    moved: Sequence[Difference] = ()
    """What has changed since the form was opened. It is shown again, as typed."""

    def status(self, *, has_mistakes: bool = False) -> int:
        return 409 if self.versions or self.moved else 422 if self.faults or has_mistakes else 200

    def agreement(self) -> str:
        """A yes answers only the questions that were asked."""
        return " ".join(["to", *(self.written.marks() if self.written else ())])

    def carried(self) -> str:
        return msgspec.json.encode(self.command).decode()


def send(
    visit: Visit,
    command: Command,
    doubts: Sequence[Problem] = (),
    moved_outside: Callable[[View[Any]], Sequence[Difference]] = lambda _view: (),
) -> HttpResponse | Pause:
    posted = visit.request.POST
    # After Back, a form may be sent again with other values. That is a new request; the same values are not.
    key = (
        posted.get("key", "")
        and posted["key"] + hashlib.sha256(command.action.encode() + msgspec.json.encode(command)).hexdigest()
    )
    try:
        written = submit(
            visit.stored,
            visit.actor,
            command,
            key,
            basis=posted.get("basis", ""),
            moved_outside=moved_outside,
            agreed=marks if (marks := posted.get("agreed", "").split())[:1] == ["to"] else "agreed" in posted,
            doubts=[Joined(": ", str(each.place), each.message()) for each in doubts],
        )
    except ForbiddenError:
        raise PermissionDenied from None
    except StaleError as stale:
        visit.rebase()
        return Pause(moved=wording.what_changed(stale.moved, stale.unseen, visit.view))
    except ConflictError as conflict:
        return _choice(visit, command, conflict)
    except RefusedError as error:
        return Pause(error.faults)
    if not written.is_saved:
        return Pause(command=command, written=written)
    if command.action == "sign_up" and written.created and not visit.is_staff:
        link = access.link_of(access.tokens(visit.stored, "entrant", [written.created])[written.created])
        assert link is not None
        access.sign_in(visit.request, link)
        return responses.saved(visit.url("player", written.created))
    return responses.saved(way_back(visit))


def _choice(visit: Visit, command: Command, conflict: ConflictError) -> Pause:
    visit.reread()
    visit.rebase()
    mine = command.insisting(visit.unguarded_view, str(Msg("Chosen over another version")))
    try:
        written = submit(visit.stored, visit.actor, mine, trying=True)
    except RefusedError as error:
        return Pause((*conflict.faults, *error.faults))
    return Pause(
        command=mine,
        written=written,
        versions=wording.described(written.changes, visit.view) or [Difference("", "=", "=")],
    )


def way_back(visit: Visit) -> str:
    asked = visit.request.POST.get("next") or visit.request.GET.get("next", "")
    return (
        asked if asked.startswith(visit.url()) and asked.isascii() and asked.isprintable() else visit.home()
    )


def _entry(visit: Visit, number: int) -> Text:
    telling = Telling(visit)
    return telling.sentence(telling.deed(number)) if number in telling.log.rounds else ""


def _subject(visit: Visit, given: dict[str, Any], form: CommandForm) -> Text:
    """What a form is about, where its own fields do not show it."""
    hidden = {
        each.name: int(given[each.name])
        for each in form.hidden_fields()
        if re.fullmatch("[0-9]{1,9}", given.get(each.name, ""))
    }
    event, number, table = visit.event, hidden.get("round"), hidden.get("table")
    where: Text = ""
    if number in dict(visit.rounds()):
        where = event.round_name(number) if table is None else event.table_name(number, table)
    staff, appeal = event.staff.get(hidden.get("staff", 0)), event.appeals.get(hidden.get("appeal", 0))
    return Joined(
        " · ",
        _entry(visit, hidden["entry"]) if "entry" in hidden else "",
        where,
        visit.view.names.get(hidden.get("entrant", 0)),
        staff and staff.name,
        appeal and Joined(" · ", event.table_name(appeal.round, appeal.table), appeal.by, appeal.claim),
    )


@event_page(posts=True)
def do(visit: Visit, action: str) -> HttpResponse:
    kind, request = visit.events.commands.get(action), visit.request
    if kind is None:
        raise Http404
    given = (request.POST if request.method == "POST" else request.GET).dict()
    is_own = visit.is_judge or given.get("entrant", "") in ("", str(visit.actor.entrant))
    if not visit.actor.is_in(kind.who) or not is_own:
        raise PermissionDenied
    if page := turned_back(visit, kind, given):
        return page
    pause = Pause()
    if request.method != "POST":
        form = CommandForm(kind, visit.unguarded_view, given)
    else:
        command: Command | None
        if "command" in given:
            command, form = carried(given["command"], kind), CommandForm(kind, visit.unguarded_view, {})
        else:
            form = CommandForm(kind, visit.unguarded_view, given, request.POST, request.FILES)
            command = form.built()
        answer = send(visit, command, form.doubts) if command else pause
        if isinstance(answer, HttpResponse):
            return answer
        pause = answer._replace(command=command) if answer.moved and not form.is_bound else answer
        if form.is_bound:
            form.show(*pause.faults)
    title = wording.action_name(visit.event, action)
    context = {
        "form": form,
        "pause": pause,
        "command": kind,
        "button": visit.events.words.buttons.get(action, title),
        "subject": _subject(visit, given, form),
        "back": way_back(visit),
    }
    return visit.render("command.html", title, pause.status(has_mistakes=bool(form.errors)), **context)
