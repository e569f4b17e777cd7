"""A table's log on the desk: handing the game to another phone, late steps, and files."""

from typing import NamedTuple

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpResponse
from msgspec.structs import replace

from judgedesk._api.logs import read_log
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._desk import access, responses
from judgedesk._desk.console import records
from judgedesk._desk.console.parts import Days, Status, days, status_of
from judgedesk._desk.forms import upload_bytes
from judgedesk._desk.visit import Visit, event_page
from judgedesk._events import file
from judgedesk._events.commands import JUDGES, Actor
from judgedesk._events.facts import Table
from judgedesk._events.mafia.games import may_judge
from judgedesk._events.mafia.logs import (
    Leftover,
    TableLog,
    Upload,
    as_file,
    game_key,
    received,
    reviewed,
    shared_start,
    table_of,
)
from judgedesk._games.mafia.play.course import followed
from judgedesk._games.mafia.play.steps import Step
from judgedesk._games.mafia.record import SEATS

_FILE = "file"


class _Version(NamedTuple):
    days: Days
    """From where the two versions part."""
    status: Status | None


def _versions(log: TableLog, leftover: Leftover) -> list[_Version]:
    """The desk's, then the phone's."""
    logs = [log, replace(log, steps=log.with_leftover(leftover))]
    both = [records.Recorded(each, followed(each.steps, each.settings)) for each in logs]
    ours, theirs = (each.course.state.story for each in both)
    shared = shared_start(ours, theirs)
    return [
        _Version(days(each.course.state.story[shared:], with_notes=True), status_of(each)) for each in both
    ]


def _own_table(visit: Visit, number: int, table: int) -> Table:
    seated = visit.table(number, table)
    if not may_judge(visit.actor, seated):
        raise PermissionDenied
    return seated


def _handovers(visit: Visit, number: int, seated: Table) -> list[tuple[str, str]]:
    """Links that sign a phone in and open this game. Nobody is shown one that allows more than their own."""
    judges = {
        key: staff.name
        for key, staff in visit.event.staff.items()
        if may_judge(Actor(staff.name, frozenset({staff.role}), key, staff.entrant), seated)
        and (key == visit.actor.staff or seated.judge in (None, key))
        and (key == visit.actor.staff or visit.is_organiser or (visit.is_senior and staff.role == "judge"))
    }
    game = visit.url(f"console/{number}/{seated.number}/")
    tokens = access.tokens(visit.stored, "staff", judges)
    return [(name, f"/join/{tokens[key]}/?next={game}") for key, name in judges.items()]


def _add_file(visit: Visit, seated: Table, log: TableLog) -> None:
    uploaded = visit.request.FILES.get("file")
    if uploaded is None or isinstance(uploaded, list):
        raise refusal("no_file", Msg("Choose a file."))
    name = uploaded.name or ""
    played = read_log(upload_bytes(uploaded), name, visit.view.book)
    names = [visit.view.names[each] for each in seated.players]
    if 2 * sum(map(str.__eq__, names, played.players)) < len(names):
        cause = Msg("This log is of other players: {players}.", players=played.players)
        raise refusal("other_game", cause, Msg("Check that it is the right file."), place=Place(name))
    upload = Upload(log.game, _FILE, played.settings, 0, played.steps)
    is_confirmed = visit.event.is_settled(table_of(log.game)[0], seated)

    def joined(log: TableLog) -> TableLog:
        """A file may continue the log, and the game stays with whichever phone has it."""
        is_open = not (is_confirmed and log.is_over())
        return replace(
            received(replace(log, devices=()), upload, visit.actor.name, may_continue=is_open),
            devices=log.devices,
        )

    records.change(visit.stored, TableLog(log.game, played.settings, players=tuple(names)), joined)


def _review(visit: Visit, logs: list[TableLog]) -> None:
    posted = visit.request.POST
    known = {f"{log.game}/{at}": (log, at) for log in logs for at in range(len(log.leftovers))}
    if posted.get("leftover") not in known:
        raise BadRequest
    log, at = known[posted["leftover"]]

    def decided(log: TableLog) -> TableLog:
        if posted.get("seen") != _seen(log):
            raise refusal(
                "log_changed", Msg("The log has changed since you opened this page."), Msg("Look again.")
            )
        return reviewed(log, at, visit.actor.name, records.milliseconds(), use="use" in posted)

    records.change(visit.stored, log, decided)


def _seen(log: TableLog) -> str:
    """The game may go on while it is reviewed. The leftovers must be those that were shown."""
    return " ".join(str(len(each.steps)) for each in log.leftovers)


@event_page(JUDGES, game="mafia", posts=True)
def log_page(visit: Visit, number: int, table: int) -> HttpResponse:
    seated = _own_table(visit, number, table)
    found = records.current(visit.stored, visit.view, number, table)
    logs = [each.log for each in records.among(records.at_table(visit.stored, number, table))]
    faults: tuple[Problem, ...] = ()
    if visit.request.method == "POST":
        try:
            if "leftover" in visit.request.POST:
                _review(visit, logs)
            else:
                _add_file(visit, seated, found.log)
        except RefusedError as error:
            faults = error.faults
        else:
            return responses.saved(visit.request, visit.request.path)
    return visit.render(
        "console/log.html",
        visit.event.table_name(number, table),
        422 if faults else 200,
        number=number,
        table=seated,
        found=found,
        logs=logs,
        now_at=status_of(found),
        days=days(found.course.state.story, with_notes=True),
        handovers=_handovers(visit, number, seated),
        versions=_versions,
        seen=_seen,
        faults=faults,
    )


@event_page(JUDGES, game="mafia")
def download(visit: Visit, number: int, table: int) -> HttpResponse:
    """The table's log, an earlier game's, or either as a late phone had it."""
    seated, asked = _own_table(visit, number, table), visit.request.GET
    current = game_key(visit.event, number, table)
    game = asked.get("game") or current
    logs = (each.log for each in records.among(records.at_table(visit.stored, number, table)))
    log = next((each for each in logs if each.game == game), None)
    if log is None:
        raise Http404
    late: dict[str, list[Step]] = {str(at): log.with_leftover(each) for at, each in enumerate(log.leftovers)}
    known = [visit.view.names[each] for each in seated.players] if game == current else log.players
    names = [*known, *map(str, range(len(known) + 1, SEATS + 1))]
    content = as_file(names, late.get(asked.get("leftover", ""), log.steps), log.settings)
    return responses.attachment(file.dumps(content), f"{visit.stored.slug}-{number}-{table}.json")
